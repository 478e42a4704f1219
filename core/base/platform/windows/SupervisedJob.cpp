#include "lockscope/base/platform/SupervisedJob.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/windows/JobObject.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

#include <array>
#include <atomic>
#include <cstdlib>

namespace lockscope::platform {

namespace {

/// What we share with the supervisor.
struct JobMemory {
    /// As sinceBoot().
    std::atomic<Duration::rep> killAt;
    std::atomic<bool> isStopped;
};

/// Of ours and of the supervisor's, whose waits do not count the machine's sleep.
constexpr Milliseconds longestWait = 20ms;

JobMemory* mapJobMemory(HANDLE mapping)
{
    return static_cast<JobMemory*>(::MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, sizeof(JobMemory)));
}

/// cmd.exe splits a batch file's command line at more than spaces, and acts on some characters even in quotes.
Result<> setBatchFile(QProcess& process, const QString& path, const QStringList& arguments)
{
    static const QRegularExpression special(R"(["%&|<>^\r\n])");
    static const QRegularExpression plain(R"(\A[\w./:\\@+-]+\z)");
    if (arguments.join(u' ').contains(special) || path.contains(u'%')) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("A batch file cannot take an argument with a line break or any of %1 as text, nor have a "
                           "percent sign in its path.")
                        .arg(R"(" % & | < > ^)"));
    }
    QStringList words('"' + QDir::toNativeSeparators(path) + '"');
    for (const auto& argument : arguments)
        words << (argument.contains(plain) ? argument : '"' + argument + '"');
    setShellCommand(process, words.join(u' '));
    return {};
}

Result<> setCommand(QProcess& process, const QString& program, const QStringList& arguments)
{
    static const QRegularExpression batchFile(R"(\.(bat|cmd)[. ]*\z)", QRegularExpression::CaseInsensitiveOption);
    // One that does not exist fails to start, as a program does.
    if (program.contains(batchFile) && QFileInfo::exists(program))
        return setBatchFile(process, program, arguments);
    process.setProgram(program);
    if (QFileInfo(program).fileName().compare("cmd.exe", Qt::CaseInsensitive) != 0) {
        process.setArguments(arguments);
        return {};
    }
    // It would not understand the backslash that Qt puts before a quote.
    QStringList words;
    for (const auto& argument : arguments)
        words << (argument.contains(u' ') && !argument.contains(u'"') ? '"' + argument + '"' : argument);
    process.setNativeArguments(words.join(u' '));
    return {};
}

} // namespace

void superviseJob(const char* job, const char* memory, const char* parent)
{
    const auto handleIn = [](const char* text) { return reinterpret_cast<HANDLE>(std::strtoull(text, nullptr, 10)); };
    if (auto* shared = mapJobMemory(handleIn(memory))) {
        while (true) {
            const auto left = std::chrono::floor<Milliseconds>(Duration(shared->killAt) - sinceBoot());
            const auto wait = static_cast<DWORD>(std::min(left, longestWait).count());
            if (left <= 0ms || ::WaitForSingleObject(handleIn(parent), wait) != WAIT_TIMEOUT)
                break;
        }
        shared->isStopped = true;
    }
    ::TerminateJobObject(handleIn(job), 1);
    std::_Exit(0);
}

class SupervisedJob::Supervision {
public:
    explicit Supervision(Scheduler& scheduler)
        : m_scheduler(scheduler)
    {
    }

    ~Supervision()
    {
        if (!m_outcome)
            m_job->killAll();
        m_supervisor.kill();
        m_supervisor.waitForFinished();
        m_command.waitForFinished();
        ::UnmapViewOfFile(m_shared);
        ::CloseHandle(m_mapping);
    }

    Q_DISABLE_COPY_MOVE(Supervision)

    Result<> start(JobOptions options)
    {
        m_options = std::move(options);
        moveDeadline(m_options.deadline);
        if (m_shared == nullptr || !startSupervisor()) {
            return fail(ErrorCode::InvalidInput,
                        Tr::tr("Cannot start the command's supervisor: %1.").arg(m_supervisor.errorString()));
        }

        const auto words = textOf(m_options.command);
        // Unlike CreateProcess, this finds `mvn` as mvn.cmd.
        const auto program = QStandardPaths::findExecutable(words.first());
        if (auto set = setCommand(m_command, program.isEmpty() ? words.first() : program, words.mid(1)); !set)
            return set;
        m_command.setEnvironment(textOf(m_options.environment));
        m_command.setProcessChannelMode(QProcess::ForwardedChannels);
        m_command.setInputChannelMode(QProcess::ForwardedInputChannel);

        if (sinceBoot() >= m_options.deadline - m_options.grace) {
            m_outcome = {JobOutcome::Kind::TooLateToStart};
            return {};
        }
        m_command.start();
        if (!m_command.waitForStarted())
            m_outcome = {JobOutcome::Kind::CannotStart,
                         program.isEmpty() ? ERROR_FILE_NOT_FOUND : ERROR_BAD_EXE_FORMAT};
        return {};
    }

    void moveDeadline(Duration deadline)
    {
        m_options.deadline = deadline;
        if (m_shared != nullptr)
            m_shared->killAt = (deadline - m_options.margin()).count();
    }

    void stop()
    {
        m_shared->isStopped = true;
        m_job->killAll();
    }

    // A job object cannot be waited on, and Windows does not promise to deliver its messages.
    Task<std::optional<JobOutcome>> finish(std::stop_token stopToken)
    {
        while (!m_outcome) {
            if (co_await sleepFor(m_scheduler, longestWait, stopToken) == Wake::Stopped)
                co_return std::nullopt;
            m_outcome = outcomeByNow();
        }
        co_return m_outcome;
    }

private:
    static QStringList textOf(const std::vector<std::string>& words)
    {
        QStringList texts;
        for (const auto& word : words)
            texts << QString::fromStdString(word);
        return texts;
    }

    /// Its handles are inheritable only meanwhile: a command that held the job's would keep itself alive.
    bool startSupervisor()
    {
        auto* const self = ::GetCurrentProcess();
        std::array handles{m_job->handle(), m_mapping, self};
        QStringList arguments(supervisorOption);
        for (auto& handle : handles) {
            ::DuplicateHandle(self, handle, self, &handle, 0, TRUE, DUPLICATE_SAME_ACCESS);
            arguments << QString::number(reinterpret_cast<quintptr>(handle));
        }
        // With no console, it gets neither Ctrl-C nor the closing of ours.
        m_supervisor.setCreateProcessArgumentsModifier([](QProcess::CreateProcessArguments* creation) {
            creation->flags = (creation->flags & ~DWORD{CREATE_NO_WINDOW}) | DETACHED_PROCESS;
        });
        m_supervisor.start(QCoreApplication::applicationFilePath(), arguments);
        std::ranges::for_each(handles, ::CloseHandle);
        return m_supervisor.waitForStarted();
    }

    std::optional<JobOutcome> outcomeByNow()
    {
        const bool isUnsupervised = m_supervisor.state() == QProcess::NotRunning;
        const bool wasInTime = !m_shared->isStopped && sinceBoot() < m_options.deadline;
        if (isUnsupervised || !wasInTime) {
            m_job->killAll();
            if (!m_job->isEmpty())
                return std::nullopt;
            return JobOutcome{wasInTime ? JobOutcome::Kind::SupervisorDied : JobOutcome::Kind::Stopped};
        }
        if (m_command.state() != QProcess::NotRunning || !(m_options.allowsDaemons || m_job->isEmpty()))
            return std::nullopt;
        m_supervisor.kill();
        m_job->letGo();
        return JobOutcome{JobOutcome::Kind::Exited, m_command.exitCode()};
    }

    Scheduler& m_scheduler;
    JobOptions m_options;
    HANDLE m_mapping =
        ::CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, sizeof(JobMemory), nullptr);
    JobMemory* m_shared = mapJobMemory(m_mapping);
    QProcess m_supervisor;
    QProcess m_command;
    JobObject* m_job = new JobObject(m_command, 0);
    std::optional<JobOutcome> m_outcome;
};

SupervisedJob::SupervisedJob(Scheduler& scheduler)
    : m_supervision(std::make_unique<Supervision>(scheduler))
{
}

SupervisedJob::~SupervisedJob() = default;

Result<> SupervisedJob::start(JobOptions options)
{
    return m_supervision->start(std::move(options));
}

void SupervisedJob::moveDeadline(Duration deadline) const
{
    m_supervision->moveDeadline(deadline);
}

// The job shares our console, which has told it already.
void SupervisedJob::signal(int /*number*/) const {}

void SupervisedJob::stop() const
{
    m_supervision->stop();
}

Task<std::optional<JobOutcome>> SupervisedJob::finish(std::stop_token stop)
{
    return m_supervision->finish(std::move(stop));
}

std::vector<std::string> currentEnvironment()
{
    std::vector<std::string> entries;
    for (const auto& entry : QProcessEnvironment::systemEnvironment().toStringList())
        entries.push_back(entry.toStdString());
    return entries;
}

} // namespace lockscope::platform

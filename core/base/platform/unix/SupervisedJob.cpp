#include "lockscope/base/platform/unix/JobSupervisor.h"

#include <QSocketNotifier>

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lockscope::platform {

namespace {

tl::unexpected<Error> noSupervisor(const QString& cause)
{
    return fail(ErrorCode::InvalidInput, Tr::tr("Cannot start the command's supervisor: %1.").arg(cause));
}

} // namespace

/// Our end of the socket to the supervisor.
class SupervisedJob::Supervision {
public:
    explicit Supervision(Scheduler& scheduler)
        : m_scheduler(scheduler)
    {
        QObject::connect(&m_notifier, &QSocketNotifier::activated, &m_notifier, [this] { readReport(); });
    }

    ~Supervision()
    {
        m_notifier.setEnabled(false);
        if (m_socket >= 0)
            ::close(m_socket);
    }

    Q_DISABLE_COPY_MOVE(Supervision)

    Result<> start(JobOptions options)
    {
        if (!canListProcesses())
            return noSupervisor(Tr::tr("/proc is not mounted for this PID namespace"));
        // macOS has no packets here, but a message this small is never split.
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | closeOnExecFlag, 0, ends.data()) != 0)
            return noSupervisor(qt_error_string());
        for (const int end : ends)
            ::fcntl(end, F_SETFD, FD_CLOEXEC);
        m_socket = ends[0];

        // If the supervisor is killed, the job becomes ours to kill.
        adoptOrphans();
        m_supervisor = ::fork();
        if (m_supervisor == 0) {
            ::close(m_socket);
            superviseJob(std::move(options), ends[1]);
        }
        const int cause = errno;
        ::close(ends[1]);
        if (m_supervisor < 0)
            return noSupervisor(qt_error_string(cause));
        m_notifier.setSocket(m_socket);
        m_notifier.setEnabled(true);
        return {};
    }

    void send(const JobRequest& request) const
    {
        if (m_supervisor <= 0 || m_outcome)
            return;
        ::send(m_socket, &request, sizeof request, MSG_DONTWAIT | MSG_NOSIGNAL);
        // Somebody may have stopped it.
        ::kill(m_supervisor, SIGCONT);
    }

    Task<std::optional<JobOutcome>> finish(std::stop_token stop)
    {
        if (!m_outcome)
            co_await m_ended.wait(m_scheduler, never, stop);
        const auto outcome = m_outcome;
        if (outcome && outcome->kind == JobOutcome::Kind::SupervisorDied)
            co_await killOrphans();
        co_return outcome;
    }

private:
    void readReport()
    {
        JobReport report;
        // If it exits with a request unread, ECONNRESET comes once.
        if (::recv(m_socket, &report, sizeof report, MSG_DONTWAIT) < 0)
            return;
        if (report.command != 0) {
            m_command = report.command;
            return;
        }
        m_notifier.setEnabled(false);
        ::waitpid(m_supervisor, nullptr, 0);
        m_outcome = report.outcome;
        m_ended.notify();
    }

    Task<> killOrphans()
    {
        for (auto left = processesOfJob(m_command); !left.empty(); left = processesOfJob(m_command)) {
            signalGroupsOf(left, SIGKILL);
            co_await sleepFor(m_scheduler, 20ms);
            for (const auto& process : left)
                ::waitpid(process.id, nullptr, WNOHANG);
        }
    }

    Scheduler& m_scheduler;
    int m_socket = -1;
    int m_supervisor = 0;
    int m_command = 0;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    std::optional<JobOutcome> m_outcome;
    AsyncEvent m_ended;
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
    m_supervision->send({.kind = JobRequest::Kind::MoveDeadline, .deadline = deadline});
}

void SupervisedJob::signal(int number) const
{
    m_supervision->send({.kind = JobRequest::Kind::Signal, .signal = number});
}

void SupervisedJob::stop() const
{
    m_supervision->send({.kind = JobRequest::Kind::Stop});
}

Task<std::optional<JobOutcome>> SupervisedJob::finish(std::stop_token stop)
{
    return m_supervision->finish(std::move(stop));
}

} // namespace lockscope::platform

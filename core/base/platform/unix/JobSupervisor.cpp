// This runs in a fork of a process with threads. The C library keeps its allocator usable there; Qt must not be called.
#include "lockscope/base/platform/unix/JobSupervisor.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/platform/unix/Kernel.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>
#include <set>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ; // NOLINT(readability-redundant-declaration): on macOS no header has it

namespace lockscope::platform {

namespace {

std::vector<char*> pointersTo(std::vector<std::string>& words)
{
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

void closeDescriptorsExcept(const std::vector<int>& kept)
{
    std::vector<int> open;
    std::error_code error;
    for (std::filesystem::directory_iterator one(descriptorFolder, error), end; one != end; one.increment(error))
        open.push_back(std::atoi(one->path().filename().c_str()));
    for (const int descriptor : open) {
        if (std::ranges::find(kept, descriptor) == kept.end())
            ::close(descriptor);
    }
}

void sendReport(int socket, const JobReport& report)
{
    ::send(socket, &report, sizeof report, MSG_NOSIGNAL);
}

class JobSupervisor {
public:
    JobSupervisor(JobOptions options, int socket)
        : m_options(std::move(options))
        , m_socket(socket)
    {
    }

    JobOutcome run()
    {
        if (!prepare())
            return {JobOutcome::Kind::CannotStart, errno};
        if (sinceBoot() >= terminateAt())
            return {JobOutcome::Kind::TooLateToStart};
        if (const int cause = startCommand(); cause != 0)
            return {JobOutcome::Kind::CannotStart, cause};
        // Our parent's connections and pipes must close when it does.
        auto kept = m_events.descriptors();
        kept.push_back(m_socket);
        closeDescriptorsExcept(kept);

        while (true) {
            m_events.waitUntil(m_killAt.value_or(terminateAt()), m_hasParent ? m_socket : -1);
            // Before the deadline is checked, since one of them may move it.
            readRequests();
            if (!reapChildren() || (m_outcome && m_options.allowsDaemons)) {
                // After the machine has slept, the job may end before we get to stop it.
                const bool wasInTime = !m_killAt && sinceBoot() < m_options.deadline;
                return wasInTime ? m_outcome.value_or(JobOutcome()) : JobOutcome{JobOutcome::Kind::Stopped};
            }
            if (sinceBoot() >= terminateAt())
                beginStopping();
            if (m_killAt && sinceBoot() >= *m_killAt)
                killAll();
        }
    }

private:
    [[nodiscard]] Duration terminateAt() const { return m_options.deadline - m_options.grace; }

    bool prepare()
    {
        // What stops or kills our parent by its terminal, its process group or its name must not reach us.
        sigset_t signalSet;
        sigfillset(&signalSet);
        ::sigprocmask(SIG_SETMASK, &signalSet, &m_inheritedMask);
        ::setsid();
        nameThisProcess("job-supervisor");
        setProcessTitle({"job-supervisor"});

        adoptOrphans();
        std::signal(SIGCHLD, SIG_DFL);
        return m_events.open();
    }

    /// Yields an errno, or 0. It does not wait for exec(), which can hang on a network file system past the deadline.
    int startCommand()
    {
        const auto arguments = pointersTo(m_options.command);
        auto environment = pointersTo(m_options.environment);
        const pid_t supervisor = ::getpid();
        m_command = ::fork();
        if (m_command != 0)
            return m_command < 0 ? errno : 0;

        ::setsid();
        dieWith(supervisor);
        sendReport(m_socket, {.command = ::getpid()});
        restoreSignals();
        environ = environment.data();
        ::execvp(arguments.front(), arguments.data());
        // The first outcome on the socket is the one that counts.
        sendReport(m_socket, {.outcome = {JobOutcome::Kind::CannotStart, errno}});
        ::_exit(1);
    }

    /// What was ignored when the program started stays ignored, as under nohup. SIGPIPE is Qt's doing.
    void restoreSignals() const
    {
        for (int number = 1; number < NSIG; ++number) {
            if (std::signal(number, SIG_DFL) == SIG_IGN && number != SIGPIPE)
                std::signal(number, SIG_IGN);
        }
        ::sigprocmask(SIG_SETMASK, &m_inheritedMask, nullptr);
    }

    /// Says whether any of the job is left.
    bool reapChildren()
    {
        while (true) {
            int status = 0;
            const pid_t child = ::waitpid(-1, &status, WNOHANG | everyChildFlag);
            if (child <= 0)
                return child == 0 || hasOrphans(m_command);
            if (child == m_command && !m_outcome) {
                m_outcome = WIFSIGNALED(status) ? JobOutcome{JobOutcome::Kind::Signalled, WTERMSIG(status)}
                                                : JobOutcome{JobOutcome::Kind::Exited, WEXITSTATUS(status)};
            }
        }
    }

    void readRequests()
    {
        while (m_hasParent) {
            JobRequest request;
            const auto length = ::recv(m_socket, &request, sizeof request, MSG_DONTWAIT);
            if (length < 0 && errno == EAGAIN)
                return;
            m_hasParent = length > 0;
            if (!m_hasParent || request.kind == JobRequest::Kind::Stop)
                beginStopping();
            else if (request.kind == JobRequest::Kind::Signal)
                signalAll(request.signal);
            else
                m_options.deadline = request.deadline;
        }
    }

    void signalAll(int number)
    {
        const auto processes = processesOfJob(m_command);
        signalGroupsOf(processes, number);
        // The command has yet to make its session.
        if (!m_outcome && std::ranges::find(processes, m_command, &ProcessEntry::id) == processes.end())
            ::kill(m_command, number);
        if (number == SIGTERM) {
            // A stopped process could not act on it.
            signalGroupsOf(processes, SIGCONT);
            // The command may end before the workers that it was waiting for.
            m_options.allowsDaemons = false;
        }
    }

    /// No later deadline takes it back.
    void beginStopping()
    {
        if (m_killAt)
            return;
        m_killAt = std::min(sinceBoot() + m_options.grace, m_options.deadline - m_options.margin());
        signalAll(SIGTERM);
    }

    /// Again and again, since a process may leave its group while /proc is read. Ever more slowly, since one that has
    /// become another user's cannot be killed at all.
    void killAll()
    {
        signalAll(SIGKILL);
        m_killAt = sinceBoot() + m_killPause;
        m_killPause = std::min<Duration>(m_killPause * 2, 1s);
    }

    JobOptions m_options;
    int m_socket;
    JobEvents m_events;
    sigset_t m_inheritedMask{};
    pid_t m_command = 0;
    bool m_hasParent = true;
    /// The command's own, once it has ended.
    std::optional<JobOutcome> m_outcome;
    /// Set once the job is being stopped.
    std::optional<Duration> m_killAt;
    Duration m_killPause = 1ms;
};

} // namespace

void signalGroupsOf(const std::vector<ProcessEntry>& processes, int number)
{
    std::set<int> signalled;
    for (const auto& process : processes) {
        // A process that is being reaped shows 0 or -1, which kill() would take for our own group or for init.
        if (process.group > 1 && signalled.insert(process.group).second)
            ::kill(-process.group, number);
    }
}

std::vector<std::string> currentEnvironment()
{
    std::vector<std::string> entries;
    for (char* const* entry = environ; *entry != nullptr; ++entry)
        entries.emplace_back(*entry);
    return entries;
}

void superviseJob(JobOptions options, int socket)
{
    sendReport(socket, {.outcome = JobSupervisor(std::move(options), socket).run()});
    ::_exit(0);
}

} // namespace lockscope::platform

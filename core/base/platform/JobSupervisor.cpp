// This runs in a fork of a process with threads. glibc keeps its allocator usable there; Qt must not be called.
#include "lockscope/base/platform/JobSupervisor.h"

#include "lockscope/base/platform/ProcessTitle.h"
#include "lockscope/base/platform/ProcessTree.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <optional>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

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
    for (std::filesystem::directory_iterator one("/proc/self/fd", error), end; one != end; one.increment(error))
        open.push_back(std::atoi(one->path().filename().c_str()));
    for (const int descriptor : open) {
        if (std::ranges::find(kept, descriptor) == kept.end())
            ::close(descriptor);
    }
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
        closeDescriptorsExcept({m_socket, m_timer, m_childSignals});

        while (true) {
            waitUntil(m_killAt.value_or(terminateAt()));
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
        ::sigfillset(&signalSet);
        ::sigprocmask(SIG_SETMASK, &signalSet, &m_inheritedMask);
        ::setsid();
        ::prctl(PR_SET_NAME, "job-supervisor");
        setProcessTitle({"job-supervisor"});

        adoptOrphans();
        std::signal(SIGCHLD, SIG_DFL);
        ::sigemptyset(&signalSet);
        ::sigaddset(&signalSet, SIGCHLD);
        m_childSignals = ::signalfd(-1, &signalSet, SFD_NONBLOCK | SFD_CLOEXEC);
        m_timer = ::timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC);
        return m_childSignals >= 0 && m_timer >= 0;
    }

    /// Yields an errno, or 0. It does not wait for exec(), which can hang on a network file system past the deadline.
    int startCommand()
    {
        const auto arguments = pointersTo(m_options.command);
        const auto environment = pointersTo(m_options.environment);
        const pid_t supervisor = ::getpid();
        m_command = ::fork();
        if (m_command != 0)
            return m_command < 0 ? errno : 0;

        ::setsid();
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (::getppid() != supervisor)
            ::_exit(1);
        restoreSignals();
        ::execvpe(arguments.front(), arguments.data(), environment.data());
        // The first outcome on the socket is the one that counts.
        const JobOutcome failure{JobOutcome::Kind::CannotStart, errno};
        ::send(m_socket, &failure, sizeof failure, MSG_NOSIGNAL);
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

    /// Or until a child ends or a request arrives.
    void waitUntil(Duration moment) const
    {
        // Zero would disarm the timer.
        moment = std::max<Duration>(moment, 1ns);
        const itimerspec setting{.it_value = {.tv_sec = moment / 1s, .tv_nsec = (moment % 1s) / 1ns}};
        ::timerfd_settime(m_timer, TFD_TIMER_ABSTIME, &setting, nullptr);
        std::array sources{pollfd{m_timer, POLLIN, 0}, pollfd{m_childSignals, POLLIN, 0},
                           pollfd{m_hasParent ? m_socket : -1, POLLIN, 0}};
        ::poll(sources.data(), sources.size(), -1);
    }

    /// Says whether any is left. We adopt every orphan, so with no child there is no descendant.
    bool reapChildren()
    {
        signalfd_siginfo unused{};
        [[maybe_unused]] const auto length = ::read(m_childSignals, &unused, sizeof unused);
        while (true) {
            int status = 0;
            const pid_t child = ::waitpid(-1, &status, WNOHANG | __WALL);
            if (child <= 0)
                return child == 0;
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
        const auto processes = descendantsInOtherSessions();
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
        // Finding the processes takes time, and so does their end.
        const auto margin = std::min<Duration>(100ms, m_options.grace / 4);
        m_killAt = std::min(sinceBoot() + m_options.grace, m_options.deadline - margin);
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
    int m_timer = -1;
    int m_childSignals = -1;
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

Duration sinceBoot()
{
    timespec time{};
    ::clock_gettime(CLOCK_BOOTTIME, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void superviseJob(JobOptions options, int socket)
{
    const auto outcome = JobSupervisor(std::move(options), socket).run();
    ::send(socket, &outcome, sizeof outcome, MSG_NOSIGNAL);
    ::_exit(0);
}

} // namespace lockscope::platform

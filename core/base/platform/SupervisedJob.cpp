#include "lockscope/base/platform/SupervisedJob.h"

#include "lockscope/base/platform/ProcessTree.h"

#include <array>
#include <cerrno>
#include <csignal>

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

SupervisedJob::SupervisedJob(Scheduler& scheduler)
    : m_scheduler(scheduler)
{
    QObject::connect(&m_notifier, &QSocketNotifier::activated, &m_notifier, [this] { readOutcome(); });
}

SupervisedJob::~SupervisedJob()
{
    m_notifier.setEnabled(false);
    if (m_socket >= 0)
        ::close(m_socket);
}

Result<> SupervisedJob::start(JobOptions options)
{
    if (!canListProcesses())
        return noSupervisor(Tr::tr("/proc is not mounted for this PID namespace"));
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
        return noSupervisor(qt_error_string());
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

void SupervisedJob::moveDeadline(Duration deadline) const
{
    send({.kind = JobRequest::Kind::MoveDeadline, .deadline = deadline});
}

void SupervisedJob::signal(int number) const
{
    send({.kind = JobRequest::Kind::Signal, .signal = number});
}

void SupervisedJob::stop() const
{
    send({.kind = JobRequest::Kind::Stop});
}

void SupervisedJob::send(const JobRequest& request) const
{
    if (m_supervisor <= 0 || m_outcome)
        return;
    ::send(m_socket, &request, sizeof request, MSG_DONTWAIT | MSG_NOSIGNAL);
    // Somebody may have stopped it.
    ::kill(m_supervisor, SIGCONT);
}

void SupervisedJob::readOutcome()
{
    JobOutcome outcome;
    // If it exits with a request unread, ECONNRESET comes once, ahead of the outcome.
    if (::recv(m_socket, &outcome, sizeof outcome, MSG_DONTWAIT) < 0)
        return;
    m_notifier.setEnabled(false);
    ::waitpid(m_supervisor, nullptr, 0);
    m_outcome = outcome;
    m_ended.notify();
}

Task<std::optional<JobOutcome>> SupervisedJob::finish(std::stop_token stop)
{
    if (!m_outcome)
        co_await m_ended.wait(m_scheduler, never, stop);
    const auto outcome = m_outcome;
    if (outcome && outcome->kind == JobOutcome::Kind::SupervisorDied)
        co_await killOrphans();
    co_return outcome;
}

// Our other children, such as ssh, stay in our session.
Task<> SupervisedJob::killOrphans()
{
    for (auto left = descendantsInOtherSessions(); !left.empty(); left = descendantsInOtherSessions()) {
        signalGroupsOf(left, SIGKILL);
        co_await sleepFor(m_scheduler, 20ms);
        for (const auto& process : left)
            ::waitpid(process.id, nullptr, WNOHANG);
    }
}

std::vector<std::string> currentEnvironment()
{
    std::vector<std::string> entries;
    for (char* const* entry = environ; *entry != nullptr; ++entry)
        entries.emplace_back(*entry);
    return entries;
}

} // namespace lockscope::platform

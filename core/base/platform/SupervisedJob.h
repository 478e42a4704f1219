#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/base/platform/JobSupervisor.h"

#include <QSocketNotifier>

namespace lockscope::platform {

/// A command and every process that it starts, on our standard streams and in a session of their own. A supervisor
/// process enforces their deadline, so it holds while we are stopped. If we die, they are stopped at once.
/// It makes this process adopt orphans for good, so it is for a program and not for a library.
class SupervisedJob {
public:
    explicit SupervisedJob(Scheduler& scheduler);
    /// Stops a job that is still running, without waiting for it.
    ~SupervisedJob();
    Q_DISABLE_COPY_MOVE(SupervisedJob)

    /// Call it once. A command that cannot be run is an outcome, and no error here.
    [[nodiscard]] Result<> start(JobOptions options);

    /// As sinceBoot(). It comes too late for a job that has had its SIGTERM.
    void moveDeadline(Duration deadline) const;
    /// To every process of the job.
    void signal(int number) const;
    /// SIGTERM now, and SIGKILL after the grace or just before the deadline, whichever is first.
    void stop() const;

    /// Ends when the last process has, or yields nothing if the stop came first.
    [[nodiscard]] Task<std::optional<JobOutcome>> finish(std::stop_token stop = {});

private:
    void send(const JobRequest& request) const;
    void readOutcome();
    Task<> killOrphans();

    Scheduler& m_scheduler;
    int m_socket = -1;
    int m_supervisor = 0;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    std::optional<JobOutcome> m_outcome;
    AsyncEvent m_ended;
};

/// This process's, byte for byte, as `NAME=value`.
[[nodiscard]] std::vector<std::string> currentEnvironment();

} // namespace lockscope::platform

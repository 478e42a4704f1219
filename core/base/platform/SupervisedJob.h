#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Scope.h"

#include <memory>
#include <string>
#include <vector>

namespace lockscope::platform {

struct JobOptions {
    /// Looked up and run as a shell would, so a script needs no `#!`.
    std::vector<std::string> command;
    /// `NAME=value`
    std::vector<std::string> environment;
    /// As sinceBoot(). The job gets SIGTERM `grace` before it, where there are signals, and is killed just before it.
    Duration deadline{};
    Duration grace{};
    /// The job ends with its command and leaves the rest running, unless it has been sent SIGTERM.
    bool allowsDaemons = false;

    /// How long before the deadline it is killed. Finding the processes takes time, and so does their end.
    [[nodiscard]] Duration margin() const { return std::min<Duration>(100ms, grace / 4); }
};

struct JobOutcome {
    enum class Kind {
        Exited,      ///< `number` is the command's exit status.
        Signalled,   ///< `number` is the signal that ended the command.
        CannotStart, ///< `number` is an errno, or a Windows error code.
        TooLateToStart,
        Stopped, ///< For its deadline, or on request.
        SupervisorDied,
    };

    Kind kind = Kind::SupervisorDied;
    int number = 0;
};

/// A command and every process that it starts, on our standard streams. A supervisor process enforces their deadline,
/// so it holds while we are stopped. If we die, they are stopped at once. It is for a program that has called
/// startProgram(), and not for a library: on Linux it makes this process adopt orphans for good.
class SupervisedJob {
public:
    explicit SupervisedJob(Scheduler& scheduler);
    /// Stops a job that is still running, without waiting for it.
    ~SupervisedJob();
    Q_DISABLE_COPY_MOVE(SupervisedJob)

    /// Call it once. A command that cannot be run is an outcome, and no error here.
    [[nodiscard]] Result<> start(JobOptions options);

    /// As sinceBoot(). It comes too late for a job that is being stopped.
    void moveDeadline(Duration deadline) const;
    /// Passes on what a SignalWatcher received, to every process of the job.
    void signal(int number) const;
    /// SIGTERM now, and SIGKILL after the grace or just before the deadline, whichever is first. Windows kills at once.
    void stop() const;

    /// Ends when the last process has, or yields nothing if the stop came first.
    [[nodiscard]] Task<std::optional<JobOutcome>> finish(std::stop_token stop = {});

private:
    class Supervision;
    std::unique_ptr<Supervision> m_supervision;
};

/// This process's, byte for byte, as `NAME=value`.
[[nodiscard]] std::vector<std::string> currentEnvironment();

} // namespace lockscope::platform

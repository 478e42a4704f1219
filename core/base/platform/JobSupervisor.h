#pragma once

#include "lockscope/base/Time.h"

#include <string>
#include <vector>

/// The process between a SupervisedJob and its command, and the messages that the two exchange.
namespace lockscope::platform {

/// The time since boot. Unlike now(), it counts on while the machine sleeps.
[[nodiscard]] Duration sinceBoot();

struct JobOptions {
    /// Looked up and run as a shell would, so a script needs no `#!`.
    std::vector<std::string> command;
    /// `NAME=value`
    std::vector<std::string> environment;
    /// As sinceBoot(). The job gets SIGTERM `grace` before it, and SIGKILL just before it.
    Duration deadline{};
    Duration grace{};
    /// The job ends with its command and leaves the rest running, unless it has been sent SIGTERM.
    bool allowsDaemons = false;
};

struct JobRequest {
    enum class Kind { MoveDeadline, Signal, Stop };

    Kind kind = Kind::Stop;
    int signal = 0;
    Duration deadline{};
};

struct JobOutcome {
    enum class Kind {
        Exited,      ///< `number` is the command's exit status.
        Signalled,   ///< `number` is the signal that ended the command.
        CannotStart, ///< `number` is an errno.
        TooLateToStart,
        Stopped, ///< For its deadline, or on request.
        SupervisorDied,
    };

    Kind kind = Kind::SupervisorDied;
    int number = 0;
};

/// For a freshly forked child. Runs the job, obeys the JobRequests on `socket`, answers with one JobOutcome once the
/// last process has ended, and exits. If the other end closes, it stops the job.
[[noreturn]] void superviseJob(JobOptions options, int socket);

} // namespace lockscope::platform

#pragma once

#include "lockscope/base/platform/SupervisedJob.h"
#include "lockscope/base/platform/unix/Kernel.h"

/// The process between a SupervisedJob and its command, and the messages that the two exchange.
namespace lockscope::platform {

struct JobRequest {
    enum class Kind { MoveDeadline, Signal, Stop };

    Kind kind = Kind::Stop;
    int signal = 0;
    Duration deadline{};
};

/// Two are sent: one with the command's process id, and then one with the outcome.
struct JobReport {
    int command = 0;
    JobOutcome outcome;
};

/// Signals each of their process groups once. A group, unlike a list, includes a child that is being forked.
void signalGroupsOf(const std::vector<ProcessEntry>& processes, int number);

/// For a freshly forked child. Runs the job, obeys the JobRequests on `socket`, reports the outcome once the
/// last process has ended, and exits. If the other end closes, it stops the job.
[[noreturn]] void superviseJob(JobOptions options, int socket);

} // namespace lockscope::platform

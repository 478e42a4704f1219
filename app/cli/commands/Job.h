#pragma once

#include "cli/commands/Subcommand.h"
#include "lockscope/base/platform/SupervisedJob.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::cli {

/// A command and every process that it starts, which may run only while a lease is valid.
class Job : public QObject {
public:
    struct Options {
        std::vector<std::string> command;
        /// Of the fixed lease, or of the watchdog's.
        Duration leaseLength{};
        bool isRenewed = true;
        bool allowsDaemons = false;
    };

    /// `client` granted the lease, and holds no other.
    Job(Context context, const LockClient& client, Lease lease, Options options);

    /// Ends when the last process has, with the command's exit status as a shell would give it. A job that had to be
    /// stopped gives ErrorCode::LeaseLost and the cause.
    [[nodiscard]] Task<Ending> run();

    /// Whether the lease has run out by now. A job that ended by itself did so before that.
    [[nodiscard]] bool isPastDeadline() const { return platform::sinceBoot() >= m_deadline; }

private:
    [[nodiscard]] Duration leaseEnd() const;
    [[nodiscard]] std::vector<std::string> environment() const;
    [[nodiscard]] Ending endingFor(platform::JobOutcome outcome) const;
    [[nodiscard]] QString causeOfStop() const;

    Context m_context;
    Lease m_lease;
    Options m_options;
    /// As platform::sinceBoot().
    Duration m_deadline;
    /// The last since a renewal succeeded.
    std::optional<Error> m_renewalError;
    platform::SupervisedJob m_processes;
};

} // namespace lockscope::cli

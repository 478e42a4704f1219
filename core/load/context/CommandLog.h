#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/context/RunContext.h"
#include "lockscope/redis/Client.h"

namespace lockscope::load::engine {

/// Adds a client's commands to the run's trace, if it has one, with what each did to its lock.
///
/// The script that samples the lock is sent in the same write as the command. So it sees every state, however short,
/// and a pause or a crash that follows the reply cannot keep it from the server.
class CommandLog {
public:
    /// The samples are activities of `scope`.
    CommandLog(RunContext& context, Scope& scope, int node = 0);

    /// Notes the scripts, subscriptions and WAITs that a client sends for Redisson's locks, for as long as it lives.
    void listenTo(redis::Client& redis, const analysis::ContenderId& client) const;

    /// Notes a command that has just been sent, and yields its number in the trace.
    std::optional<size_t> note(redis::Client& redis, const analysis::ContenderId& sender, const redis::Command& command,
                               std::span<const QByteArray> locksToSample) const;
    void noteReply(std::optional<size_t> command, const Result<redis::Reply>& reply) const;

private:
    RunContext* m_context;
    Scope* m_scope;
    int m_node;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/verdicts/Verdict.h"
#include "lockscope/trace/live/MonitorCost.h"

namespace lockscope::trace {

struct HostQuery {
    redis::Server server;
    inspect::RuleTable rules;
    QByteArray lock;
    inspect::Holder holder;
    /// Those that are remembered.
    inspect::Hosts hosts;
    /// What is known from watching it saves waiting for a renewal that will not come, or for a second one.
    bool isAbandoned = false;
    std::optional<Milliseconds> lease;
};

[[nodiscard]] HostQuery hostQueryFor(const redis::Server& server, const inspect::RuleTable& rules,
                                     const inspect::TrackedLock& lock, const inspect::Holder& holder,
                                     const inspect::Hosts& hosts);

/// Where a holder's process is, and whether it is still there.
struct HostFinding {
    enum class State {
        Unknown,
        Running,   ///< It renews the lock.
        Connected, ///< It has connections, and this lock does not show whether it runs.
        Paused,    ///< It has connections, and has stopped renewing.
        Dead,      ///< Nothing is connected from its address under its name.
        Gone,      ///< The connections that it had are closed, and others from its address may or may not be its.
    };

    std::optional<inspect::ClientHost> host;
    /// Otherwise the host is the remembered one.
    bool wasHeard = false;
    State state = State::Unknown;
    /// No renewal came when one would have, which is also so under a fixed lease.
    bool isUnrenewed = false;
    /// Other clients that are known to be at its address, and whether one of them shares a connection with it.
    int neighbours = 0;
    bool isBehindProxy = false;
    /// Why the host or the state is unknown.
    QString obstacle;

    [[nodiscard]] QString describe() const;
};
inline constexpr Names<HostFinding::State, 6> processStateNames{{{HostFinding::State::Unknown, "unknown"},
                                                                 {HostFinding::State::Running, "running"},
                                                                 {HostFinding::State::Connected, "connected"},
                                                                 {HostFinding::State::Paused, "paused"},
                                                                 {HostFinding::State::Dead, "dead"},
                                                                 {HostFinding::State::Gone, "gone"}}};

/// What completes MonitorCost::describe() for this.
[[nodiscard]] QString hostSearchListening();

/// Polls the lock's TTL, runs MONITOR on its node from just before a renewal is due, and hangs up at the first thing
/// that the holder's client does. Ask first, as for a trace.
[[nodiscard]] Task<Result<HostFinding>> findHost(Scheduler& scheduler, HostQuery query, std::stop_token stop);

} // namespace lockscope::trace

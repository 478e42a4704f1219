#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/trace/TraceResult.h"
#include "lockscope/trace/live/MonitorCost.h"

namespace lockscope::trace {

/// Under the default watchdog, every holder and every waiter shows within this.
inline constexpr Duration defaultTraceLength = 35s;
inline constexpr Duration longestTrace = 1h;

struct TraceRequest {
    redis::Server server;
    inspect::RuleTable rules;
    /// A glob. Empty for all locks.
    QByteArray match;
    Duration length = defaultTraceLength;
};

/// For the question that must come before traceServer(). A server that must not be traced is an error.
[[nodiscard]] Task<Result<MonitorCost>> estimateTrace(Scheduler& scheduler, redis::Server server);

/// Listens on all primaries, for the locks of the server's database. It is an error only if it could not begin. If it
/// is stopped or has to hang up, the result is incomplete.
[[nodiscard]] Task<Result<TraceResult>> traceServer(Scheduler& scheduler, TraceRequest request, std::stop_token stop);

} // namespace lockscope::trace

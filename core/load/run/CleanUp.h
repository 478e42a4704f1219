#pragma once

#include "lockscope/load/run/RunServers.h"

namespace lockscope::load::engine {

/// What the clean-up takes off the servers, by computed names and with no scan.
enum class Leftovers {
    /// It only looks.
    Nothing,
    /// Every key of the names that were used.
    All,
    /// Only the holds of its own clients, since other shards may be at work.
    OwnHolds,
};

/// Yields the locks that were still held. Until a stop, it waits for a failover.
[[nodiscard]] Task<Result<std::vector<Slot>>> cleanUp(RunServers* servers, const RunContext* stage, Leftovers which,
                                                      std::stop_token stop);

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/context/RunServers.h"

namespace lockscope::load::engine {

/// What the clean-up takes off the servers, by computed names and with no scan.
enum class Leftovers {
    /// It only checks which locks are held.
    Nothing,
    /// Every key of the names that were used.
    All,
    /// Only the holds of its own clients, since other shards may be at work.
    OwnHolds,
};

/// Yields the locks that were still held. Until a stop, it waits for a failover.
[[nodiscard]] Task<Result<std::vector<analysis::LockId>>> cleanUp(RunServers* servers, const RunContext* context,
                                                                  Leftovers which, std::stop_token stop);

} // namespace lockscope::load::engine

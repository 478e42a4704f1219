#pragma once

#include "lockscope/inspect/Snapshot.h"
#include "lockscope/redis/Server.h"

namespace lockscope::cli {

/// A row for each holder. The locks keep their order.
[[nodiscard]] QString lockTable(const std::vector<inspect::LockPointer>& locks);

/// All that is known of one lock.
[[nodiscard]] QString lockDetails(const inspect::TrackedLock& lock, const redis::Server& server);

} // namespace lockscope::cli

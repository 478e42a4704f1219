#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/connections/Connection.h"

namespace lockscope::connections {

/// Sets `lockedBy` if a connection that is saved as read-only leads to the same server, by whatever name, node or
/// database. It contacts only the given server, and that only if such connections exist and no address gives it away.
/// It fails if that cannot be told. The tunnel must be open.
[[nodiscard]] Task<Result<Connection>> withSavedLock(Scheduler& scheduler, Connection connection, std::stop_token stop);

} // namespace lockscope::connections

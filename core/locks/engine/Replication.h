#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Client.h"

namespace lockscope::engine {

/// Whether a write to the key, whose reply had this origin, must be confirmed before it counts.
[[nodiscard]] bool needsReplication(const redis::Client& redis, const QByteArray& key, quint64 origin);

/// Yields whether a replica has the write, or the primary turns out to have none. It is an error if the node that took
/// the write may no longer be the primary.
[[nodiscard]] Task<Result<bool>> awaitReplication(redis::Client& redis, QByteArray key, quint64 origin,
                                                  Milliseconds timeout);

} // namespace lockscope::engine

#pragma once

#include "lockscope/base/Scope.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

struct KeyScan {
    QByteArray match;
    bool paced = true;
    /// Gets each page of names, and how far the pass has come, from 0 to 1. A name may come twice. The time that it
    /// takes counts for the pacing, and several calls may be under way.
    std::function<Task<Result<>>(QByteArrayList names, double progress)> visit;
};

/// One pass over the hashes of all primaries at once. One that fails does not stop the others, but fails the pass. It
/// starts again if a node takes over or a slot moves meanwhile. When it ends, so has every visit.
[[nodiscard]] Task<Result<>> scanHashes(redis::Client& client, KeyScan scan, std::stop_token stop);

/// SCAN counts through the buckets with its cursor's bits in reverse order, so reversing them gives the share done.
[[nodiscard]] double progressAt(quint64 cursor);

} // namespace lockscope::inspect

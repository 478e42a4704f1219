#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/limits/Needs.h"
#include "lockscope/redis/Server.h"

namespace lockscope::load {

/// What one node has said of its limits and its use of them. What it would not say is left out.
struct NodeHeadroom {
    redis::Endpoint endpoint;
    /// Any other is only asked where the primaries are, and gets no keys.
    bool isPrimary = true;

    std::optional<qint64> maxClients;
    std::optional<qint64> clients;
    /// 0 is no limit.
    std::optional<qint64> maxMemory;
    std::optional<qint64> usedMemory;
    /// What the replication backlog will grow by, once there are writes.
    qint64 backlogToFill = 0;
    /// Of the run's database: all keys, and those with an expiry.
    qint64 keys = 0;
    qint64 expiringKeys = 0;
    /// Whether it counts evictions and refused connections for us to read.
    bool hasCounters = false;
};

/// Of each node that a run would connect to.
using Headroom = std::vector<NodeHeadroom>;

/// Asks over connections of its own, and writes nothing. A Run does so by itself: this is for the question before it.
[[nodiscard]] Task<Result<Headroom>> readHeadroom(Scheduler* scheduler, redis::Server server,
                                                  std::stop_token stop = {});

/// Fails if a node is known not to have that much to spare.
[[nodiscard]] Result<> checkHeadroom(const Needs& needs, const Headroom& headroom);

/// Whether every node has told all that a run checks.
[[nodiscard]] bool isFullyKnown(const Headroom& headroom);

/// Lines for the question: what the run needs, and what could not be checked.
[[nodiscard]] QString describeHeadroom(const Needs& needs, const Headroom& headroom);

} // namespace lockscope::load

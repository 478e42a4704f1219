#pragma once

#include "lockscope/locks/LockKind.h"
#include "lockscope/redis/ClientOptions.h"

namespace lockscope {

namespace engine {
struct Policy;
}

struct LockOptions {
    redis::Server server;
    Profile profile = Profile::Native;
    /// The lease of a lock that was given none. It is renewed every third of this.
    Milliseconds watchdog = 30s;
    /// How long a dead waiter at the head of a fair lock's queue may hold up the others.
    Milliseconds fairWaitTimeout = 5min;
    /// An expiry for fair queues and fencing tokens, which have none in Redisson. For throwaway locks only: a token
    /// that expires starts again at 1.
    std::optional<Milliseconds> companionExpiry;
    /// Behind Sentinel or in a cluster, a grant counts only once a replica has it, if the primary has any. Left out, it
    /// counts at once, and a failover can then give the lock to a second owner.
    std::optional<Milliseconds> replicaTimeout = 1s;
    /// How long an owner that is already waiting goes on trying while the server cannot be reached.
    Milliseconds outageLimit = 30s;
    redis::Timeouts timeouts;
    /// Has no effect: no client polls for replies.
    bool pollsNearServer = true;
    /// Replaces the start of the client's random id, so that a family of clients can tell its own holds.
    QByteArray idPrefix;
    /// What CLIENT LIST shows for its connections, where the server allows it. Empty: no name.
    QByteArray clientName = "lockscope";
    /// For lockscope's own load tests: replaces the profile's policy, and must outlive the client.
    const engine::Policy* policy = nullptr;
};

} // namespace lockscope

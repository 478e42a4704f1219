#pragma once

#include "lockscope/base/text/Names.h"

namespace lockscope {

/// Every kind is re-entrant, and keeps the same state in Redis as Redisson's lock of that kind.
enum class LockKind {
    Reentrant, ///< RLock. Waiters are woken by a message, in no order.
    Spin,      ///< Waiters poll, and nothing is published.
    Fair,      ///< Waiters queue in Redis, and are served in order.
    Fenced,    ///< Each acquisition draws a higher token.
    Read,      ///< The shared side of a read/write lock.
    Write,     ///< Its exclusive side. A writer may also read; a reader cannot write.
};

inline constexpr Names<LockKind, 6> lockKindNames{{{LockKind::Reentrant, "reentrant"},
                                                   {LockKind::Spin, "spin"},
                                                   {LockKind::Fair, "fair"},
                                                   {LockKind::Fenced, "fenced"},
                                                   {LockKind::Read, "read"},
                                                   {LockKind::Write, "write"}}};

/// How a client goes about it. Clients of both profiles, and Redisson, can share a lock.
enum class Profile {
    Native,   ///< As fast as it can: batched scripts, one local waiter per lock, all-or-nothing MultiLocks.
    Redisson, ///< Waits, retries and orders as Redisson does, stalls included, to predict Java services.
};

inline constexpr Names<Profile, 2> profileNames{{{Profile::Native, "native"}, {Profile::Redisson, "redisson"}}};

} // namespace lockscope

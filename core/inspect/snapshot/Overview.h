#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/verdicts/Verdict.h"

namespace lockscope::inspect {

using LockPointer = std::shared_ptr<const TrackedLock>;
struct Snapshot;

/// The most urgent first. A leaked lock has a healthy TTL, so the verdict alone does not decide it.
enum class LockHealth {
    Stuck,     ///< Its verdict needs attention, or it has kept others waiting for too long.
    Contended, ///< Others wait for it.
    Unknown,   ///< It is too early to say, it is a guess, or it or its waiters cannot be seen.
    Healthy,
};

inline constexpr Names<LockHealth, 4> healthNames{{{LockHealth::Stuck, "stuck"},
                                                   {LockHealth::Contended, "contended"},
                                                   {LockHealth::Unknown, "unknown"},
                                                   {LockHealth::Healthy, "healthy"}}};

/// As of its last sample.
[[nodiscard]] LockHealth healthOf(const TrackedLock& lock);
/// Unknown too if its node did not answer the last round.
[[nodiscard]] LockHealth healthOf(const TrackedLock& lock, const Status& status);
[[nodiscard]] bool isOutOfReach(const TrackedLock& lock, const Status& status);

/// Whether it is between two holders, with nobody waiting and nothing wrong. Such a lock is tracked, but not shown.
[[nodiscard]] bool isUnused(const TrackedLock& lock);

/// What all the locks of a snapshot come to, stranded ones included.
struct Overview {
    std::array<qint64, healthNames.size()> byHealth{};
    /// Processes. One that waits for two locks counts twice.
    qint64 waiting = 0;
    qint64 waitingBehindStuck = 0;
    /// Among the contended locks.
    Duration longestBlocked{};
    /// The first in rank of the stuck locks, or else of the contended ones, or null.
    LockPointer worst;
    /// Whether every lock and every waiter can be seen.
    bool isComplete = false;

    [[nodiscard]] qint64 of(LockHealth health) const { return byHealth.at(static_cast<size_t>(health)); }
    [[nodiscard]] qint64 total() const;
};

[[nodiscard]] Overview overviewOf(const Snapshot& snapshot);

} // namespace lockscope::inspect

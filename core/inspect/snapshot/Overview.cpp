#include "lockscope/inspect/snapshot/Overview.h"

#include "lockscope/inspect/snapshot/Ranking.h"

#include <numeric>

namespace lockscope::inspect {

namespace {

void addToOverview(Overview& overview, const LockPointer& lock, LockHealth health)
{
    ++overview.byHealth.at(static_cast<size_t>(health));
    if (health > LockHealth::Contended)
        return;
    const auto waiting = lock->state().waitingClients.value_or(0);
    overview.waiting += waiting;
    if (health == LockHealth::Stuck)
        overview.waitingBehindStuck += waiting;
    else if (lock->state().isHeld())
        overview.longestBlocked = std::max(overview.longestBlocked, lock->history.blockedFor().value_or(0s));
    if (!overview.worst
        || std::pair(health, rankOf(*lock)) < std::pair(healthOf(*overview.worst), rankOf(*overview.worst)))
        overview.worst = lock;
}

} // namespace

LockHealth healthOf(const TrackedLock& lock)
{
    if (lock.state().isGuess)
        return LockHealth::Unknown;
    if (lock.isStuck())
        return LockHealth::Stuck;
    // Those who wait for a leader's lock stand by, as they are meant to.
    if (lock.history.blocking().goesOn() && !(lock.isHeldOnPurpose && lock.state().isHeld()))
        return LockHealth::Contended;
    // Other libraries' waiters never show, so a lock of theirs is as well as it can be known to be.
    const bool hidesWaiters = !lock.state().waitingClients && !lock.state().library;
    return lock.verdict == Verdict::Observing || hidesWaiters ? LockHealth::Unknown : LockHealth::Healthy;
}

bool isOutOfReach(const TrackedLock& lock, const Status& status)
{
    if (status.contact == ConnectionState::Live && status.nodes.outages.empty() && !status.readError
        && !status.nodes.isCluster() && status.scan.unreadableKeys == 0)
        return false;
    return !status.refreshedAt || status.isStaleAt(*status.refreshedAt, lock.state());
}

LockHealth healthOf(const TrackedLock& lock, const Status& status)
{
    return isOutOfReach(lock, status) ? LockHealth::Unknown : healthOf(lock);
}

bool isUnused(const TrackedLock& lock)
{
    return !lock.state().isHeld() && !lock.state().hasWaiters() && !lock.isStuck();
}

qint64 Overview::total() const
{
    return std::reduce(byHealth.begin(), byHealth.end());
}

Overview overviewOf(const Snapshot& snapshot)
{
    const auto& status = snapshot.status;
    Overview overview{.isComplete = status.contact == ConnectionState::Live && status.scan.completedPasses > 0
                                 && status.scan.phase != ScanPhase::Stopped && status.seesAll() && !status.gap()
                                 && !status.channelError && !status.nodes.refusesRenewals()};
    for (const auto* locks : {&snapshot.locks, &snapshot.stranded}) {
        for (const auto& lock : *locks) {
            if (!isUnused(*lock))
                addToOverview(overview, lock, healthOf(*lock, status));
        }
    }
    return overview;
}

} // namespace lockscope::inspect

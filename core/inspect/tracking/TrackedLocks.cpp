#include "lockscope/inspect/tracking/TrackedLocks.h"

#include "lockscope/inspect/reading/LockReader.h"

namespace lockscope::inspect {

namespace {

/// How long a name is remembered once it is free.
constexpr Duration freeLockRetention = 5s;
constexpr qsizetype manyLocks = 5'000;
/// The server compares each of these with every key that is written, where they are tracked.
constexpr qsizetype mostSemaphores = 32;

bool isWorthTracking(const TrackedLock& lock, bool isFew = true)
{
    const auto& state = lock.state();
    const auto heldAt = lock.history.lastHeldAt();
    if (lock.verdict == Verdict::Free)
        return state.hasWaiters() || (heldAt && state.readAt - *heldAt < freeLockRetention)
            || (isFew && !lock.history.lostLeases().isEmpty());
    return heldAt || state.counter || !isBracedAlias(state.name);
}

/// Yields how many were taken.
qsizetype visitRoundRobin(const std::map<QByteArray, LockPointer>& locks, QByteArray& last,
                          const TrackedLocks::LockVisitor& visit)
{
    qsizetype visited = 0;
    for (auto next = locks.upper_bound(last); visited < std::ssize(locks); ++next, ++visited) {
        if (next == locks.end())
            next = locks.begin();
        if (!visit(*next->second))
            break;
        last = next->first;
    }
    return visited;
}

} // namespace

TrackedLocks::TrackedLocks(VerdictRules rules, EventDetector& eventDetector)
    : m_rules(rules)
    , m_eventDetector(eventDetector)
{
}

LockPointer TrackedLocks::find(const QByteArray& name) const
{
    const auto found = m_locks.find(name);
    if (found != m_locks.end())
        return found->second;
    return isFocus(name) ? m_focus->lock : nullptr;
}

void TrackedLocks::visitAll(const LockVisitor& visit)
{
    m_visitsInPass += visitRoundRobin(m_locks, m_lastVisited, visit);
    if (m_visitsInPass >= size()) {
        m_visitsInPass = 0;
        m_passTime = now() - std::exchange(m_passStartedAt, now());
    }
    m_passTime = std::max(m_passTime, now() - m_passStartedAt);
}

void TrackedLocks::visitUrgent(const LockVisitor& visit)
{
    visitRoundRobin(m_urgent, m_lastUrgentVisited, visit);
}

void TrackedLocks::beginRound(const RoundContext& round)
{
    flushUnmatchedReleases(m_round.startedAt);
    m_notifiedOnce.removeIf(
        [&](QHash<QByteArray, TimePoint>::iterator entry) { return round.startedAt - *entry > freeLockRetention; });
    m_round = round;
}

QByteArrayList TrackedLocks::released(qsizetype most) const
{
    // Held locks come first, since the sample decides how their holds ended.
    auto names = m_releases.keys();
    std::ranges::partition(names, [this](const QByteArray& name) { return isHeld(name); });
    return names.mid(0, most);
}

bool TrackedLocks::isHeld(const QByteArray& name) const
{
    const auto known = find(name);
    return known && known->state().isHeld();
}

void TrackedLocks::flushUnmatchedReleases(TimePoint notifiedBefore)
{
    for (auto entry = m_releases.begin(); entry != m_releases.end();) {
        const bool isDone = entry->first() < notifiedBefore && !isHeld(entry.key());
        if (isDone)
            m_eventDetector.noteReleases(entry.key(), *entry);
        entry = isDone ? m_releases.erase(entry) : std::next(entry);
    }
}

void TrackedLocks::noteRelease(const QByteArray& name)
{
    constexpr qsizetype mostPendingReleases = 10'000;
    if (m_eventDetector.explainAsReleased(name))
        return;
    const auto known = find(name);
    // Nobody could have taken it, so this wakes the next in the queue after a waiter has left.
    if (known && known->verdict == Verdict::QueueBlocked)
        return;
    if (!known && !m_notifiedOnce.contains(name)) {
        m_notifiedOnce.insert(name, now());
        m_eventDetector.noteReleases(name, {now()});
    } else if (auto& releases = m_releases[name]; releases.size() < mostPendingReleases) {
        releases << now();
    }
}

QList<TimePoint> TrackedLocks::takeReleases(const TrackedLock* before, const LockState& sample)
{
    if (!m_releases.contains(sample.name))
        return {};
    // A release that was notified during the read counts as earlier only if the sample shows its effect.
    const bool showsIt =
        !sample.isHeld() || (before != nullptr && before->state().isHeld() && before->history.differsFrom(sample));
    auto releases = m_releases.take(sample.name);
    const auto count = std::ranges::upper_bound(releases, showsIt ? sample.readAt : sample.askedAt) - releases.begin();
    if (count < releases.size())
        m_releases.insert(sample.name, releases.sliced(count));
    return releases.first(count);
}

void TrackedLocks::noteUnlock(const QByteArray& name)
{
    if (m_locks.contains(name))
        m_unlocks.insert(name, now());
}

void TrackedLocks::noteEviction(const QByteArray& name)
{
    if (!m_eventDetector.explainAsEvicted(name) && find(name))
        m_eventDetector.expectEviction(name);
}

Duration TrackedLocks::shortestTtl() const
{
    auto shortest = Duration::max();
    for (const auto& [name, lock] : m_locks) {
        if (isHash(lock->state().kind) && now() - lock->state().readAt < 1s)
            shortest = std::min(shortest, lock->state().ttlAt(now()).value_or(shortest));
    }
    return shortest;
}

std::vector<LockPointer> TrackedLocks::ambiguousLocks() const
{
    std::vector<LockPointer> found;
    for (const auto& [name, lock] : m_urgent) {
        if (lock->history.mayBeRetaken() || lock->history.mayBeReentered())
            found.push_back(lock);
    }
    return found;
}

SampleContext TrackedLocks::contextOf(const TrackedLock* before, const LockState& sample) const
{
    const auto& name = sample.name;
    SampleContext context{.steadySince = m_steadySince,
                          .roundAt = m_round.startedAt,
                          .unlockNotifiedAt = m_unlocks.value(name),
                          .receivesReleases = m_round.receivesReleases,
                          .mayBePaused = m_round.mayBePaused,
                          .refusesWrites = m_round.refusesWrites};
    if (m_round.addDetails)
        m_round.addDetails(context, sample, before != nullptr ? &before->history : nullptr);
    // The sawtooth is most of a lock's memory, and only the focus is drawn.
    if (isFocus(name))
        context.samplesKept = 1200;
    else if (size() > manyLocks)
        context.samplesKept = 2;
    return context;
}

void TrackedLocks::record(const QByteArray& askedFor, Result<LockState> sample)
{
    const auto name = sample ? sample->name : askedFor;
    if (isFocus(askedFor))
        m_focus->name = name;
    const auto before = find(name);
    if (!sample)
        return recordFailure(name, before.get(), sample.error());
    if (before && sample->askedAt < before->state().askedAt)
        return;

    const auto releases = takeReleases(before.get(), *sample);
    auto context = contextOf(before.get(), *sample);
    if (m_forbidden.remove(name))
        context.steadySince = now();
    m_unlocks.remove(name);
    if (!m_round.trustsIdleTimes)
        sample->idleFor = 0s;
    const bool isKnownHere = sample->isHeld() || isCounter(sample->kind) || (before && before->history.lastHeldAt())
                          || !m_round.sharesChannels;
    if (isKnownHere)
        context.releasesNotified =
            static_cast<int>(releases.size()) + (!before && m_notifiedOnce.contains(name) ? 1 : 0);

    auto history = before ? before->history : LockHistory(*sample, context);
    const auto change = before ? history.record(std::move(*sample), context) : LockHistory::Change::Holders;
    const bool isOnPurpose = m_formats.isHeldOnPurpose(name);
    const auto verdict = m_deadlocks.judge(history.state(), judge(history, m_rules, isOnPurpose));
    const bool isBlocking = !isOnPurpose && blocksTooLong(history, m_rules);
    const auto lock = std::make_shared<const TrackedLock>(std::move(history), verdict, isOnPurpose, isBlocking);

    // Each pass of the scan meets a blocked queue under both of its names, and one of them is never kept.
    if (!before && verdict != Verdict::Free && !isWorthTracking(*lock))
        return keep(lock);

    const bool isNewHold = m_round.isDiscovered || context.releasesNotified > 0;
    m_eventDetector.noteSample(before.get(), *lock, change, releases,
                               isNewHold ? EventKind::Acquired : EventKind::Found);
    keep(lock);
}

void TrackedLocks::recordFailure(const QByteArray& name, const TrackedLock* before, const Error& error)
{
    if (before != nullptr && error.code == ErrorCode::WrongType)
        m_eventDetector.noteReplaced(*before);
    if (before != nullptr && before->isStuck() && redis::isKeyForbidden(error))
        m_forbidden << name;
    else if (concernsOneKey(error))
        forget(name);
    if (isFocus(name))
        m_focus = Focus{.name = name, .problem = error};
}

void TrackedLocks::keep(const LockPointer& lock)
{
    const auto& name = lock->state().name;
    if (isFocus(name))
        m_focus = Focus{.name = name, .lock = lock};
    if (!isWorthTracking(*lock, size() <= manyLocks))
        return forget(name);
    auto& entry = m_locks[name];
    m_heldCount += (lock->state().isHeld() ? 1 : 0) - (entry && entry->state().isHeld() ? 1 : 0);
    entry = lock;
    m_hasSeenRenewal =
        m_hasSeenRenewal || lock->history.renewals().count() > 0 || !lock->history.lostLeases().isEmpty();
    if (lock->state().kind == LockType::Semaphore && m_semaphores.size() < mostSemaphores
        && !m_semaphores.contains(name))
        m_semaphores << name;

    const bool isRenewalLate = lock->verdict != Verdict::Abandoned && isLate(lock->history);
    if (isRenewalLate)
        m_lateLock = name;
    const bool isChanging = lock->verdict == Verdict::Busy || lock->verdict == Verdict::LosingLease
                         || lock->history.mayBeRetaken() || lock->history.mayBeReentered();
    if (isRenewalLate || isChanging || (lock->verdict != Verdict::Free && lock->history.blocking().goesOn()))
        m_urgent.insert_or_assign(name, lock);
    else
        m_urgent.erase(name);
}

void TrackedLocks::forget(const QByteArray& name)
{
    if (const auto gone = m_locks.extract(name); gone && gone.mapped()->state().isHeld())
        --m_heldCount;
    m_unlocks.remove(name);
    m_urgent.erase(name);
    m_forbidden.remove(name);
}

void TrackedLocks::setFocus(const std::optional<QByteArray>& name)
{
    m_askedFocus = name.value_or(QByteArray());
    m_focus = name ? std::optional(Focus{.name = *name, .lock = find(*name)}) : std::nullopt;
}

void TrackedLocks::describeIn(Snapshot& snapshot) const
{
    snapshot.focus = m_focus;
    if (snapshot.focus)
        snapshot.focus->askedFor = m_askedFocus;
    snapshot.status.scan.unreadableKeys += m_forbidden.size();
    snapshot.locks.reserve(m_locks.size());
    auto oldest = never;
    for (const auto& [name, lock] : m_locks) {
        // The waiters of `{a}` are also those of an `a` that does not exist.
        if (const auto alias = isCounter(lock->state().kind) && !lock->state().counter ? aliasOf(name) : std::nullopt;
            alias && m_locks.contains(*alias))
            continue;
        if (lock->verdict != Verdict::Free) {
            snapshot.locks.push_back(lock);
            oldest = std::min(oldest, lock->state().readAt);
        } else if (lock->state().hasWaiters() && !isBracedAlias(name)) {
            const auto alias = find(aliasOf(name).value_or(name));
            if (!alias || alias->verdict == Verdict::Free)
                snapshot.stranded.push_back(lock);
            snapshot.status.scan.unreadableKeys +=
                lock->state().queueIsHidden && lock->state().kind == LockType::Fair ? 1 : 0;
        }
    }
    snapshot.status.oldestReadAt = oldest == never ? std::nullopt : std::optional(oldest);
}

} // namespace lockscope::inspect

#include "lockscope/inspect/tracking/TrackedLocks.h"

#include "lockscope/inspect/reading/LockReader.h"

namespace lockscope::inspect {

namespace {

/// How long a name is remembered once it is free.
constexpr Duration afterlife = 5s;
constexpr qsizetype manyLocks = 5'000;
/// The server compares each of these with every key that is written, where they are tracked.
constexpr qsizetype mostSemaphores = 32;

bool isWorthFollowing(const TrackedLock& lock, bool isFew = true)
{
    const auto& state = lock.state();
    const auto heldAt = lock.history.lastHeldAt();
    if (lock.verdict == Verdict::Free)
        return state.hasWaiters() || (heldAt && state.readAt - *heldAt < afterlife)
            || (isFew && !lock.history.lostLeases().isEmpty());
    return heldAt || state.counter || !isSecondTwin(state.name);
}

/// Yields how many were taken.
qsizetype takeInTurn(const std::map<QByteArray, LockPointer>& locks, QByteArray& last, const TrackedLocks::Taker& take)
{
    qsizetype taken = 0;
    for (auto next = locks.upper_bound(last); taken < std::ssize(locks); ++next, ++taken) {
        if (next == locks.end())
            next = locks.begin();
        if (!take(*next->second))
            break;
        last = next->first;
    }
    return taken;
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

void TrackedLocks::takeTurns(const Taker& take)
{
    m_turnsInPass += takeInTurn(m_locks, m_lastTurn, take);
    if (m_turnsInPass >= size()) {
        m_turnsInPass = 0;
        m_passTime = now() - std::exchange(m_passStartedAt, now());
    }
    m_passTime = std::max(m_passTime, now() - m_passStartedAt);
}

void TrackedLocks::takeUrgentTurns(const Taker& take)
{
    takeInTurn(m_urgent, m_lastUrgentTurn, take);
}

void TrackedLocks::beginRound(const Round& round)
{
    giveUpOnReleases(m_round.startedAt);
    m_heardOnce.removeIf(
        [&](QHash<QByteArray, TimePoint>::iterator entry) { return round.startedAt - *entry > afterlife; });
    m_round = round;
}

QByteArrayList TrackedLocks::released(qsizetype most) const
{
    // Those that were held come first, since their holders' fate hangs on the look.
    auto names = m_releases.keys();
    std::ranges::partition(names, [this](const QByteArray& name) { return isHeld(name); });
    return names.mid(0, most);
}

bool TrackedLocks::isHeld(const QByteArray& name) const
{
    const auto known = find(name);
    return known && known->state().isHeld();
}

void TrackedLocks::giveUpOnReleases(TimePoint heardBefore)
{
    for (auto entry = m_releases.begin(); entry != m_releases.end();) {
        const bool isDone = entry->first() < heardBefore && !isHeld(entry.key());
        if (isDone)
            m_eventDetector.noteReleases(entry.key(), *entry);
        entry = isDone ? m_releases.erase(entry) : std::next(entry);
    }
}

void TrackedLocks::noteRelease(const QByteArray& name)
{
    constexpr qsizetype mostWaitingForALook = 10'000;
    if (m_eventDetector.explainAsReleased(name))
        return;
    const auto known = find(name);
    // Nobody could have taken it, so this wakes the next in the queue after a waiter has left.
    if (known && known->verdict == Verdict::QueueBlocked)
        return;
    if (!known && !m_heardOnce.contains(name)) {
        m_heardOnce.insert(name, now());
        m_eventDetector.noteReleases(name, {now()});
    } else if (auto& releases = m_releases[name]; releases.size() < mostWaitingForALook) {
        releases << now();
    }
}

QList<TimePoint> TrackedLocks::takeReleases(const TrackedLock* before, const LockState& look)
{
    if (!m_releases.contains(look.name))
        return {};
    // One that was heard while the look was under way came before it, if the look shows so.
    const bool showsIt =
        !look.isHeld() || (before != nullptr && before->state().isHeld() && before->history.differsFrom(look));
    auto releases = m_releases.take(look.name);
    const auto count = std::ranges::upper_bound(releases, showsIt ? look.readAt : look.askedAt) - releases.begin();
    if (count < releases.size())
        m_releases.insert(look.name, releases.sliced(count));
    return releases.first(count);
}

void TrackedLocks::noteUnlock(const QByteArray& name)
{
    if (m_locks.contains(name))
        m_unlocks.insert(name, now());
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

std::vector<LockPointer> TrackedLocks::suspects() const
{
    std::vector<LockPointer> found;
    for (const auto& [name, lock] : m_urgent) {
        if (lock->history.mayBeRetaken() || lock->history.mayBeReentered())
            found.push_back(lock);
    }
    return found;
}

SampleContext TrackedLocks::circumstancesOf(const TrackedLock* before, const LockState& look) const
{
    const auto& name = look.name;
    SampleContext around{.steadySince = m_steadySince,
                         .roundAt = m_round.startedAt,
                         .unlockHeardAt = m_unlocks.value(name),
                         .hearsReleases = m_round.hearsReleases,
                         .mayBePaused = m_round.mayBePaused,
                         .refusesWrites = m_round.refusesWrites};
    if (m_round.addDetails)
        m_round.addDetails(around, look, before != nullptr ? &before->history : nullptr);
    // The sawtooth is most of a lock's memory, and only the focus is drawn.
    if (isFocus(name))
        around.samplesKept = 1200;
    else if (size() > manyLocks)
        around.samplesKept = 2;
    return around;
}

void TrackedLocks::record(const QByteArray& askedFor, Result<LockState> look)
{
    const auto name = look ? look->name : askedFor;
    if (isFocus(askedFor))
        m_focus->name = name;
    const auto before = find(name);
    if (!look) {
        if (before && look.error().code == ErrorCode::WrongType)
            m_eventDetector.noteReplaced(*before);
        if (concernsOneKey(look.error()))
            forget(name);
        if (isFocus(name))
            m_focus = Focus{.name = name, .problem = look.error()};
        return;
    }
    if (before && look->askedAt < before->state().askedAt)
        return;

    const auto releases = takeReleases(before.get(), *look);
    auto around = circumstancesOf(before.get(), *look);
    m_unlocks.remove(name);
    if (!m_round.trustsIdleTimes)
        look->idleFor = 0s;
    const bool isKnownHere =
        look->isHeld() || isCounter(look->kind) || (before && before->history.lastHeldAt()) || !m_round.sharesChannels;
    if (isKnownHere)
        around.releasesHeard = static_cast<int>(releases.size()) + (!before && m_heardOnce.contains(name) ? 1 : 0);

    auto history = before ? before->history : LockHistory(*look, around);
    const auto change = before ? history.record(std::move(*look), around) : LockHistory::Change::Holders;
    const auto verdict = judge(history, m_rules);
    const auto lock = std::make_shared<const TrackedLock>(std::move(history), verdict);

    // Each pass of the scan meets a blocked queue under both of its names, and one of them is never kept.
    if (!before && verdict != Verdict::Free && !isWorthFollowing(*lock))
        return keep(lock);

    const bool isNews = m_round.isDiscovered || around.releasesHeard > 0;
    m_eventDetector.noteLook(before.get(), *lock, change, releases, isNews ? EventKind::Acquired : EventKind::Found);
    keep(lock);
}

void TrackedLocks::keep(const LockPointer& lock)
{
    const auto& name = lock->state().name;
    if (isFocus(name))
        m_focus = Focus{.name = name, .lock = lock};
    if (!isWorthFollowing(*lock, size() <= manyLocks))
        return forget(name);
    auto& entry = m_locks[name];
    m_heldCount += (lock->state().isHeld() ? 1 : 0) - (entry && entry->state().isHeld() ? 1 : 0);
    entry = lock;
    m_hasSeenRenewal =
        m_hasSeenRenewal || lock->history.renewals().count() > 0 || !lock->history.lostLeases().isEmpty();
    if (lock->state().kind == Kind::Semaphore && m_semaphores.size() < mostSemaphores && !m_semaphores.contains(name))
        m_semaphores << name;

    const bool mayBeDying = lock->verdict != Verdict::Abandoned && isLate(lock->history);
    if (mayBeDying)
        m_lateLock = name;
    const bool isInFlux = lock->verdict == Verdict::Busy || lock->verdict == Verdict::LosingLease
                       || lock->history.mayBeRetaken() || lock->history.mayBeReentered();
    if (mayBeDying || isInFlux || (lock->verdict != Verdict::Free && lock->history.blocking().goesOn()))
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
    snapshot.locks.reserve(m_locks.size());
    auto oldest = never;
    for (const auto& [name, lock] : m_locks) {
        // The waiters of `{a}` are also those of an `a` that does not exist.
        if (const auto twin = isCounter(lock->state().kind) && !lock->state().counter ? twinOf(name) : std::nullopt;
            twin && m_locks.contains(*twin))
            continue;
        if (lock->verdict != Verdict::Free) {
            snapshot.locks.push_back(lock);
            oldest = std::min(oldest, lock->state().readAt);
        } else if (lock->state().hasWaiters() && !isSecondTwin(name)) {
            const auto twin = find(twinOf(name).value_or(name));
            if (!twin || twin->verdict == Verdict::Free)
                snapshot.stranded.push_back(lock);
            snapshot.status.scan.unreadableKeys +=
                lock->state().queueIsHidden && lock->state().kind == Kind::Fair ? 1 : 0;
        }
    }
    snapshot.status.oldestReadAt = oldest == never ? std::nullopt : std::optional(oldest);
}

} // namespace lockscope::inspect

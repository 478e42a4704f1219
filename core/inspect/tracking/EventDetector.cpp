#include "lockscope/inspect/tracking/EventDetector.h"

#include <QMap>

namespace lockscope::inspect {

namespace {

/// One for each owner, since a writer may read too, and a group's owner hold many values.
QMap<QByteArray, Holder> holdersByOwner(const LockState& state)
{
    QMap<QByteArray, Holder> holders;
    for (const auto& holder : state.holders)
        holders.insert(holder.owner, holder);
    return holders;
}

bool hasRunOut(const LockState& before, const Holder& holder, TimePoint moment)
{
    constexpr auto rounding = 2ms;
    const auto lease = holder.lease ? holder.lease : before.ttl;
    return lease && before.askedAt + toDuration(*lease) <= moment + rounding;
}

} // namespace

EventDetector::EventDetector(QString server)
    : m_server(std::move(server))
{
}

ObservedEvent& EventDetector::add(TimePoint at, EventKind kind, const LockState& lock, const QByteArray& owner)
{
    auto& event = add(at, kind, lock.name);
    event.owner = owner;
    event.isOfGuess = lock.isGuess;
    return event;
}

ObservedEvent& EventDetector::add(TimePoint at, EventKind kind, const QByteArray& name)
{
    ObservedEvent event{.timeMs = epochMsAt(at), .kind = kind, .server = m_server, .name = name};
    return m_pending.emplace(at, std::move(event))->second;
}

void EventDetector::noteSample(const TrackedLock* before, const TrackedLock& after, LockHistory::Change change,
                               QList<TimePoint> releases, EventKind beginning)
{
    using Change = LockHistory::Change;
    if (m_isMute)
        return;
    const auto& state = after.state();
    if (!before) {
        noteReleases(state.name, releases);
        noteBeginnings(state, beginning, {});
    } else if (change != Change::None && change != Change::Renewed) {
        const auto staying = noteEndings(*before, state, change, releases);
        noteReleases(state.name, releases);
        noteBeginnings(state, EventKind::Acquired, staying);
    } else {
        // What was announced while the same holder kept the lock was a wake-up, or another database's release.
        releases.removeIf([&](TimePoint notifiedAt) { return state.isHeld() && notifiedAt > before->state().readAt; });
        noteReleases(state.name, releases);
    }

    if (change == Change::Renewed)
        noteRenewal(after);
    if (needsAttention(after.verdict) && !state.isGuess && (!before || before->verdict != after.verdict))
        noteFlag(after, EventKind::Flagged);
    if (after.blocksTooLong && !state.isGuess && (!before || !before->blocksTooLong))
        noteFlag(after, EventKind::Blocked);
    m_evicted.remove(state.name);
}

void EventDetector::noteBeginnings(const LockState& state, EventKind kind, const QSet<QByteArray>& staying)
{
    for (const auto& holder : holdersByOwner(state)) {
        if (staying.contains(holder.owner))
            continue;
        auto& beginning = add(state.readAt, kind, state, holder.owner);
        if (state.isGuess)
            beginning.detail = EventNote::Guess;
    }
}

void EventDetector::noteRenewal(const TrackedLock& lock)
{
    const auto& state = lock.state();
    const auto owner = state.holders.size() == 1 ? state.holders.first().owner : QByteArray();
    auto& renewal = add(state.readAt, EventKind::Renewed, state, owner);
    if (lock.history.mayBeRetaken())
        renewal.detail = EventNote::MayBeRetaken;
}

void EventDetector::noteFlag(const TrackedLock& lock, EventKind kind)
{
    auto& flag = add(lock.state().readAt, kind, lock.state(), lock.suspect());
    flag.verdict = lock.verdict;
    flag.heldFor = lock.history.heldFor();
    flag.detail = std::make_shared<const VerdictEvidence>(lock);
}

QSet<QByteArray> EventDetector::noteEndings(const TrackedLock& before, const LockState& after,
                                            LockHistory::Change change, QList<TimePoint>& releases)
{
    const auto former = holdersByOwner(before.state());
    const auto present = holdersByOwner(after);
    if (change == LockHistory::Change::Released && !former.isEmpty()) {
        const auto notifiedAt = std::max(releases.takeFirst(), before.state().readAt);
        for (const auto& holder : former) {
            // The last live reader takes the dead ones out.
            const bool hasLapsed = holder.lease && hasRunOut(before.state(), holder, notifiedAt);
            add(notifiedAt, hasLapsed ? EventKind::Expired : EventKind::Released, before.state(), holder.owner)
                .heldFor = before.history.heldFor(holder);
        }
        return {};
    }
    QSet<QByteArray> staying(former.keyBegin(), former.keyEnd());
    staying.removeIf(
        [&](const QByteArray& owner) { return !present.contains(owner) || change == LockHistory::Change::Expired; });
    for (const auto& holder : former) {
        if (!staying.contains(holder.owner))
            noteEnd(before, holder, after.readAt, !staying.isEmpty());
    }
    return staying;
}

void EventDetector::noteEnd(const TrackedLock& before, const Holder& holder, TimePoint seenAt, bool leftOthers)
{
    const auto& last = before.state();
    const bool wasUnwatched = last.readAt < m_interruptedAt;
    const bool hasExpired = hasRunOut(last, holder, seenAt);
    // Only an unlock takes one reader out and leaves the others, and it is not announced.
    auto kind = EventKind::Gone;
    if (!wasUnwatched && (hasExpired || leftOthers))
        kind = hasExpired ? EventKind::Expired : EventKind::Released;
    auto& event = add(seenAt, kind, last, holder.owner);
    event.heldFor = before.history.heldFor(holder);

    if (wasUnwatched) {
        const bool isLost = m_restart && before.history.heldFor() >= m_restart->losesHoldsOlderThan;
        if ((isLost || !m_restart) && !m_lostLocks.endsWith(last.name))
            m_lostLocks << last.name;
        event.detail = isLost ? EventNote::LostInRestart : EventNote::NotWatched;
    } else if (kind == EventKind::Expired) {
        event.detail = before.history.renewals().showWatchdog() ? EventNote::RenewalsStopped : EventNote::NeverRenewed;
    } else if (kind == EventKind::Gone) {
        if (const auto left = last.ttlAt(seenAt))
            event.detail = EarlyEnd{*left};
        m_unexplained.insert(last.name, &event);
        if (m_evicted.contains(last.name))
            explainAsEvicted(last.name);
    }
}

void EventDetector::noteReplaced(const TrackedLock& before)
{
    for (const auto& holder : holdersByOwner(before.state()))
        noteEnd(before, holder, now(), false);
    m_evicted.remove(before.state().name);
}

void EventDetector::noteReleases(const QByteArray& name, const QList<TimePoint>& releases)
{
    for (const auto notifiedAt : releases)
        add(notifiedAt, EventKind::Released, name);
}

void EventDetector::noteInterruption(const Interruption& interruption)
{
    add(m_interruptedAt, EventKind::Interrupted, {}).detail = std::make_shared<const Interruption>(interruption);
}

bool EventDetector::explainAsReleased(const QByteArray& name)
{
    for (auto* event : m_unexplained.values(name)) {
        event->kind = EventKind::Released;
        event->detail = QString();
    }
    return m_unexplained.remove(name) > 0;
}

bool EventDetector::explainAsEvicted(const QByteArray& name)
{
    for (auto* event : m_unexplained.values(name))
        event->detail = EventNote::Evicted;
    return m_unexplained.remove(name) > 0;
}

void EventDetector::setInterruptedAt(TimePoint moment, std::optional<Restart> restart)
{
    m_interruptedAt = moment;
    m_restart = std::move(restart);
    m_lostLocks.clear();
}

QList<ObservedEvent> EventDetector::take(TimePoint until)
{
    QList<ObservedEvent> events;
    while (!m_pending.empty() && m_pending.begin()->first <= until) {
        auto node = m_pending.extract(m_pending.begin());
        auto& event = node.mapped();
        m_unexplained.remove(event.name, &event);
        event.id = ++m_lastId;
        events << std::move(event);
    }
    return events;
}

} // namespace lockscope::inspect

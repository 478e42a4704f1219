#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/inspect/model/LockState.h"
#include "lockscope/inspect/verdicts/HoldFacts.h"

#include <QByteArrayList>
#include <QList>

namespace lockscope::inspect {

/// Appends, and keeps the last `count`. It leaves no spare capacity, which counts with 100,000 locks.
template <typename T>
void appendKeeping(QList<T>& list, T entry, qsizetype count)
{
    const auto kept = std::min(list.size(), count - 1);
    QList<T> next;
    next.reserve(kept + 1);
    std::copy(list.cend() - kept, list.cend(), std::back_inserter(next));
    next << std::move(entry);
    list = std::move(next);
}

/// The steps by which the deadline of one hold has moved on, and whether a watchdog is behind them. A re-entry between
/// two samples moves the deadline just as a renewal does.
class Renewals {
public:
    struct DeadlineStep {
        Duration length;
        /// What the sample after it found.
        Milliseconds ttl;
        /// It is as long as a watchdog on this lease would make it.
        bool isOnTime = false;
        /// The previous sample saw no move, so this is the holder's period and not our polling interval.
        bool followedNoMove = false;
    };

    /// One that follows a break in our watching may stand for several.
    void add(const DeadlineStep& step, bool mayBeSeveral);
    /// Something other than a watchdog is known to move the deadline too.
    void noteOtherCause() { m_hasOtherCause = true; }

    [[nodiscard]] int count() const { return m_count; }
    /// The usual step. Empty before the first.
    [[nodiscard]] std::optional<Duration> period() const;
    [[nodiscard]] Milliseconds longestTtl() const;
    [[nodiscard]] bool showWatchdog() const;
    [[nodiscard]] bool mayBeReentries() const { return m_count == 0 || (m_hasOtherCause && !showWatchdog()); }
    /// The longest that a live watchdog on this lease should leave between two steps.
    [[nodiscard]] Duration longestPause(Duration lease) const;

private:
    [[nodiscard]] bool areSteady() const;

    QList<DeadlineStep> m_recent;
    Duration m_longestStep{};
    int m_count = 0;
    int m_onTime = 0;
    bool m_hasOtherCause = false;
};

/// How long one hold has kept others waiting. Those who try with a timeout come and go, and are blocked all along.
class BlockedTime {
public:
    BlockedTime() = default;
    /// As it stood at that moment.
    BlockedTime(const HoldFacts& facts, TimePoint moment);

    /// Takes each sample of the hold, and when its round began. The first samples of a hold may still show the holder's
    /// own subscription, so a waiter that leaves then `mayBeServed`.
    void note(const LockState& sample, TimePoint roundAt, bool mayBeServed);

    /// Up to the last sample that found a waiter. Empty if none has.
    [[nodiscard]] std::optional<Duration> length() const;
    /// Whether someone waits, or gave up a moment ago and may be back.
    [[nodiscard]] bool goesOn() const { return m_goesOn; }
    /// The round in which waiters were first seen, while it goes on. Locks that were blocked when we came have the
    /// same.
    [[nodiscard]] std::optional<TimePoint> sinceRound() const;
    /// How often a waiter was seen to leave without the lock.
    [[nodiscard]] int timesGivenUp() const { return m_timesGivenUp; }

private:
    TimePoint m_since = never;
    TimePoint m_sinceRound;
    TimePoint m_lastSeenAt;
    int m_waiting = 0;
    int m_timesGivenUp = 0;
    bool m_goesOn = false;
};

/// The holders of a shared lock that have been there at every sample of a hold. Others come and go and keep the key's
/// TTL full, so one of these is judged by its own lease: the one that seems least alive.
class LongTermHolders {
public:
    LongTermHolders() = default;
    explicit LongTermHolders(QList<Holder> holders);

    /// Those that are left at a sample `passed` later. After an unlock, one with a fresh lease may have left and come
    /// back.
    [[nodiscard]] LongTermHolders after(const LockState& next, Duration passed, bool followsUnlock) const;

    [[nodiscard]] bool isEmpty() const { return m_holders.isEmpty(); }
    [[nodiscard]] bool contains(const Holder& holder) const { return find(holder.field) != nullptr; }
    /// Null if there are none.
    [[nodiscard]] const Holder* judged() const { return find(m_judged); }
    /// How far a holder's own deadline has moved on since, if it surely has.
    [[nodiscard]] std::optional<Duration> stepOf(const Holder& later, Duration passed) const;

private:
    /// Far sooner than a watchdog would.
    [[nodiscard]] bool isRefreshedEarly(const Holder& later, Duration passed) const;
    [[nodiscard]] const Holder* find(const QByteArray& field) const;

    /// In the order of their fields.
    QList<Holder> m_holders;
    QByteArray m_judged;
};

/// The owners whose leases on one lock have lately run out under them.
class LostLeases {
public:
    void noteLoss(const QByteArray& owner, Milliseconds lease, TimePoint moment);
    /// A hold that ended in good time makes up for one loss.
    void noteUnlock(const QByteArray& owner);
    void forgetOld(TimePoint moment);

    [[nodiscard]] bool isEmpty() const { return m_owners.isEmpty(); }
    /// The latest owner that has lost more than one, or nothing.
    [[nodiscard]] QByteArray repeatLoser() const;
    [[nodiscard]] qsizetype countOf(const QByteArray& owner) const { return m_owners.count(owner); }
    /// The longest of those that were lost.
    [[nodiscard]] Milliseconds lease() const { return isEmpty() ? 0ms : m_lease; }

private:
    /// One entry for each loss, oldest first.
    QByteArrayList m_owners;
    Milliseconds m_lease{};
    TimePoint m_lastLossAt;
};

} // namespace lockscope::inspect

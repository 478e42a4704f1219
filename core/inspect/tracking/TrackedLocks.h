#pragma once

#include "lockscope/inspect/model/Snapshot.h"
#include "lockscope/inspect/tracking/EventDetector.h"

#include <map>

namespace lockscope::inspect {

/// The locks that are being followed, with their histories and verdicts. It does no reading of its own, and tells the
/// chronicle what each look has changed.
class TrackedLocks {
public:
    /// What holds for all the looks of a round.
    struct Round {
        TimePoint startedAt;
        bool hearsReleases = false;
        bool mayBePaused = false;
        bool refusesWrites = false;
        bool trustsIdleTimes = true;
        /// Adds what is known of one lock. `before` is null at the first look.
        std::function<void(SampleContext& around, const LockState& look, const LockHistory* before)> addDetails;
        /// Every key has been seen once, so a lock that turns up now has been taken since.
        bool isDiscovered = false;
        /// Other databases are in use, and a release that is heard may be theirs.
        bool sharesChannels = false;
    };

    /// Gets one lock after another, until it yields false for one that it has no time for.
    using Taker = std::function<bool(const TrackedLock&)>;

    /// The chronicle must outlive it.
    TrackedLocks(VerdictRules rules, EventDetector& eventDetector);

    /// Null if it is not followed. A lock is followed for a while after it goes, in case it is changing hands.
    [[nodiscard]] LockPointer find(const QByteArray& name) const;
    [[nodiscard]] bool isHeld(const QByteArray& name) const;
    [[nodiscard]] qsizetype size() const { return std::ssize(m_locks); }

    /// Each goes on from where its last call ended, at most once around: through all locks, and through those that
    /// keep others waiting, change hands or are late.
    void takeTurns(const Taker& take);
    void takeUrgentTurns(const Taker& take);
    /// How long takeTurns() last needed to get around.
    [[nodiscard]] Duration passTime() const { return m_passTime; }
    /// One whose renewal is late, but which has not been called abandoned yet.
    [[nodiscard]] std::optional<QByteArray> takeLateLock() { return std::exchange(m_lateLock, std::nullopt); }

    /// Those that LockHistory::mayBeRetaken() or mayBeReentered().
    [[nodiscard]] std::vector<LockPointer> suspects() const;
    /// Until the first of the held locks runs out. It looks at them all.
    [[nodiscard]] Duration shortestTtl() const;
    /// Whether any lock has shown that it needs unlocks to be heard.
    [[nodiscard]] bool hasSeenRenewal() const { return m_hasSeenRenewal; }
    /// The first few that have been listed.
    [[nodiscard]] const QByteArrayList& semaphores() const { return m_semaphores; }
    [[nodiscard]] qsizetype heldCount() const { return m_heldCount; }

    void beginRound(const Round& round);
    /// Takes in a look at a name, or its failure. A lock that is merely out of reach stays as it was.
    void record(const QByteArray& askedFor, Result<LockState> look);
    /// We could not look for a while, up to now.
    void noteBreak() { m_steadySince = now(); }
    [[nodiscard]] TimePoint steadySince() const { return m_steadySince; }

    /// It waits for the next look at that name, which tells whose release it was.
    void noteRelease(const QByteArray& name);
    void noteUnlock(const QByteArray& name);
    /// The names whose releases wait for a look: those that are followed, and those that have been heard before.
    [[nodiscard]] QByteArrayList released(qsizetype most) const;
    /// Tells those without an owner that no look came for, unless their lock is thought to be held.
    void giveUpOnReleases(TimePoint heardBefore);

    void setFocus(const std::optional<QByteArray>& name);
    [[nodiscard]] const std::optional<Focus>& focus() const { return m_focus; }

    /// Fills in the locks, the stranded waiters, the focus and the oldest look.
    void describeIn(Snapshot& snapshot) const;

private:
    [[nodiscard]] bool isFocus(const QByteArray& name) const { return m_focus && m_focus->name == name; }
    [[nodiscard]] QList<TimePoint> takeReleases(const TrackedLock* before, const LockState& look);
    [[nodiscard]] SampleContext circumstancesOf(const TrackedLock* before, const LockState& look) const;
    void keep(const LockPointer& lock);
    void forget(const QByteArray& name);

    VerdictRules m_rules;
    EventDetector& m_eventDetector;
    std::map<QByteArray, LockPointer> m_locks;
    std::map<QByteArray, LockPointer> m_urgent;
    std::optional<Focus> m_focus;
    QByteArray m_askedFocus;
    std::optional<QByteArray> m_lateLock;
    Round m_round;
    TimePoint m_steadySince;
    qsizetype m_heldCount = 0;
    bool m_hasSeenRenewal = false;
    QByteArrayList m_semaphores;

    QByteArray m_lastTurn;
    QByteArray m_lastUrgentTurn;
    qsizetype m_turnsInPass = 0;
    TimePoint m_passStartedAt = now();
    Duration m_passTime{};

    QHash<QByteArray, QList<TimePoint>> m_releases;
    /// When each was last heard, until the next look.
    QHash<QByteArray, TimePoint> m_unlocks;
    /// Names that are not followed, and when each was heard. Most are never used again, and are not worth a look.
    QHash<QByteArray, TimePoint> m_heardOnce;
};

} // namespace lockscope::inspect

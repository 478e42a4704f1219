#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/inspect/tracking/EventDetector.h"
#include "lockscope/inspect/verdicts/KnownDeadlocks.h"

#include <QSet>

#include <map>

namespace lockscope::inspect {

/// The locks that are being tracked, with their histories and verdicts. It reads nothing itself, and passes each change
/// to the event detector.
class TrackedLocks {
public:
    /// What holds for all the samples of a round.
    struct RoundContext {
        TimePoint startedAt;
        bool receivesReleases = false;
        bool mayBePaused = false;
        bool refusesWrites = false;
        bool trustsIdleTimes = true;
        /// Adds what is known of one lock. `before` is null at the first sample.
        std::function<void(SampleContext& context, const LockState& sample, const LockHistory* before)> addDetails;
        /// Every key has been seen once, so a lock that turns up now has been taken since.
        bool isDiscovered = false;
        /// Other databases are in use, and a release notification may be theirs.
        bool sharesChannels = false;
    };

    /// Gets one lock after another, until it returns false.
    using LockVisitor = std::function<bool(const TrackedLock&)>;

    /// The event detector must outlive it.
    TrackedLocks(VerdictRules rules, EventDetector& eventDetector);

    /// Null if it is not tracked. A lock is tracked for a while after it goes, in case it is changing hands.
    [[nodiscard]] LockPointer find(const QByteArray& name) const;
    [[nodiscard]] bool isHeld(const QByteArray& name) const;
    [[nodiscard]] qsizetype size() const { return std::ssize(m_locks); }

    /// Round robin, at most once around per call: over all locks, and over those that have waiters, change hands or are
    /// late.
    void visitAll(const LockVisitor& visit);
    void visitUrgent(const LockVisitor& visit);
    /// How long visitAll() last needed to get around.
    [[nodiscard]] Duration passTime() const { return m_passTime; }
    /// One whose renewal is late, but which has not been called abandoned yet.
    [[nodiscard]] std::optional<QByteArray> takeLateLock() { return std::exchange(m_lateLock, std::nullopt); }

    /// Those that LockHistory::mayBeRetaken() or mayBeReentered().
    [[nodiscard]] std::vector<LockPointer> ambiguousLocks() const;
    /// Until the first held lock expires. It visits every lock.
    [[nodiscard]] Duration shortestTtl() const;
    /// Whether any lock has been renewed, which is when unlock notifications matter.
    [[nodiscard]] bool hasSeenRenewal() const { return m_hasSeenRenewal; }
    /// The first few that have been listed.
    [[nodiscard]] const QByteArrayList& semaphores() const { return m_semaphores; }
    [[nodiscard]] qsizetype heldCount() const { return m_heldCount; }

    void beginRound(const RoundContext& round);
    /// Takes in a sample of a name, or its failure. A lock that is merely out of reach stays as it was.
    void record(const QByteArray& askedFor, Result<LockState> sample);
    /// We could not sample for a while, up to now.
    void noteGap() { m_steadySince = now(); }
    [[nodiscard]] TimePoint steadySince() const { return m_steadySince; }

    /// It waits for the next sample of that name, which tells whose release it was.
    void noteRelease(const QByteArray& name);
    void noteUnlock(const QByteArray& name);
    void noteEviction(const QByteArray& name);
    /// The names whose releases wait for a sample: those that are tracked, and those that were notified before.
    [[nodiscard]] QByteArrayList released(qsizetype most) const;
    /// Emits, with no owner, the releases that no sample has matched, unless their lock is thought to be held.
    void flushUnmatchedReleases(TimePoint notifiedBefore);

    void setDeadlocks(const QList<DeadlockedLocks>& deadlocks) { m_deadlocks = KnownDeadlocks(deadlocks); }
    void setFormats(const RuleTable& formats) { m_formats = formats; }
    void setFocus(const std::optional<QByteArray>& name);
    [[nodiscard]] const std::optional<Focus>& focus() const { return m_focus; }
    [[nodiscard]] bool isFocus(const QByteArray& name) const { return m_focus && m_focus->name == name; }

    /// Fills in the locks, the stranded waiters, the focus and the oldest sample's time.
    void describeIn(Snapshot& snapshot) const;

private:
    [[nodiscard]] QList<TimePoint> takeReleases(const TrackedLock* before, const LockState& sample);
    [[nodiscard]] SampleContext contextOf(const TrackedLock* before, const LockState& sample) const;
    void recordFailure(const QByteArray& name, const TrackedLock* before, const Error& error);
    void keep(const LockPointer& lock);
    void forget(const QByteArray& name);

    VerdictRules m_rules;
    RuleTable m_formats;
    KnownDeadlocks m_deadlocks;
    EventDetector& m_eventDetector;
    std::map<QByteArray, LockPointer> m_locks;
    std::map<QByteArray, LockPointer> m_urgent;
    std::optional<Focus> m_focus;
    QByteArray m_askedFocus;
    std::optional<QByteArray> m_lateLock;
    RoundContext m_round;
    TimePoint m_steadySince;
    qsizetype m_heldCount = 0;
    bool m_hasSeenRenewal = false;
    QByteArrayList m_semaphores;

    QByteArray m_lastVisited;
    QByteArray m_lastUrgentVisited;
    qsizetype m_visitsInPass = 0;
    TimePoint m_passStartedAt = now();
    Duration m_passTime{};

    QHash<QByteArray, QList<TimePoint>> m_releases;
    /// The last unlock notification of each lock, until its next sample.
    QHash<QByteArray, TimePoint> m_unlocks;
    /// Stuck locks that this user may no longer read. They stay, since that is no recovery.
    QSet<QByteArray> m_forbidden;
    /// Untracked names, and when their first release was notified. Most are never used again, and are not worth a
    /// sample.
    QHash<QByteArray, TimePoint> m_notifiedOnce;
};

} // namespace lockscope::inspect

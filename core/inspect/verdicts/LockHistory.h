#pragma once

#include "lockscope/inspect/verdicts/HoldFacts.h"
#include "lockscope/inspect/verdicts/HoldStatistics.h"

namespace lockscope::inspect {

/// A corner of a lock's TTL or waiters over time. Straight lines between corners draw the sawtooth.
struct TtlSample {
    TimePoint at;
    /// Empty while the lock was free or had no expiry: draw a gap.
    std::optional<Milliseconds> ttl;
    /// The first holder, or empty.
    QByteArray owner;
    std::optional<int> waiting;
    /// We could not sample for a while before this: do not join it to the sample before.
    bool afterGap = false;
};

[[nodiscard]] TtlSample ttlSampleOf(const LockState& state, bool afterGap);

/// What is known at one sample, besides the lock itself.
struct SampleContext {
    /// When the last break in our own watching ended.
    TimePoint steadySince;
    /// When the round of samples began that this one belongs to.
    TimePoint roundAt;
    /// How many releases were announced since the sample before.
    int releasesNotified = 0;
    /// When the last unlock notification arrived. That unlock may have ended only a re-entry.
    TimePoint unlockNotifiedAt;
    /// Whether every release notification reaches us.
    bool receivesReleases = true;
    /// The server may be holding back writes, and so renewals.
    bool mayBePaused = false;
    bool refusesWrites = false;
    /// Its holder has been found to renew far more often than it needs to.
    bool renewsQuickly = false;
    /// Its count has been seen above 1 between two samples.
    bool wasReentered = false;
    qsizetype samplesKept = 24;
};

/// How far back changes of hands count.
inline constexpr Duration handOverMemory = 10s;

/// What successive samples of one name have shown. It is a value, and reads no clock.
///
/// A hold ends with a release, a new owner, a missing key or a passed deadline. Of a shared lock, it lasts while any of
/// the holders that it began with is left.
class LockHistory {
public:
    enum class Change {
        None,
        Renewed,
        Holders,  ///< Some have come or gone.
        Released, ///< A release was notified, so any present hold is new, even of the same thread.
        Expired,  ///< The same, after the lease ran out.
    };

    explicit LockHistory(LockState first, const SampleContext& context = {});

    /// As a recording has it. It tells the same as the original did, and takes no further sample.
    LockHistory(LockState state, const HoldFacts& facts, QList<TtlSample> samples);

    /// Adds a later sample.
    Change record(LockState next, const SampleContext& context = {});
    /// Whether a later sample has other holders or another deadline.
    [[nodiscard]] bool differsFrom(const LockState& next) const;

    [[nodiscard]] const LockState& state() const { return m_state; }
    [[nodiscard]] HoldFacts facts() const;
    /// Oldest first.
    [[nodiscard]] const QList<TtlSample>& samples() const { return m_samples; }

    /// Lower bounds, up to the last sample: of the hold, and of the time for which it has kept others waiting.
    [[nodiscard]] std::optional<Duration> heldFor() const;
    [[nodiscard]] std::optional<Duration> blockedFor() const { return m_hold.blocking.length(); }
    [[nodiscard]] const BlockedTime& blocking() const { return m_hold.blocking; }
    /// The same for one of its holders. Empty for one that joined later.
    [[nodiscard]] std::optional<Duration> heldFor(const Holder& holder) const;
    /// The one whose renewals are followed. Null if nobody holds it.
    [[nodiscard]] const Holder* judgedHolder() const;
    /// The first sample of the hold.
    [[nodiscard]] TimePoint heldSince() const { return m_hold.since; }
    /// For how long nobody had renewed or tried it when it was first sampled, unless its deadline has moved since.
    [[nodiscard]] Duration untouchedFor() const { return m_hold.hasMoved ? 0ms : m_hold.idleAtFirstSight; }
    /// The longest TTL seen lately in this hold: the full length of a TTL bar.
    [[nodiscard]] Milliseconds lease() const;

    /// The moves of the deadline while the holders and their counts stayed the same.
    [[nodiscard]] const Renewals& renewals() const { return m_hold.renewals; }
    /// Whether all that is known is that the TTL is constantly reset. A busy JVM's watchdog shows that, and so does a
    /// thread that unlocks and locks again unannounced. With waiters, or a count above 1, it is taken for the former.
    [[nodiscard]] bool mayBeRetaken() const;
    /// Whether its last holds were told apart only by unlocks, which may have ended mere re-entries of a leaked hold.
    [[nodiscard]] bool mayBeReentered() const { return m_endsByUnlock > 0 && m_hold.highestCount == 1; }
    /// As of the last sample.
    [[nodiscard]] bool mayMissReleases() const { return !m_receivesReleases; }
    [[nodiscard]] bool cannotBeRenewed() const { return m_refusesWrites; }

    /// For how long the deadline had stood still at the last sample, and at the one before.
    [[nodiscard]] Duration unrenewedFor() const { return m_hold.unrenewedFor; }
    [[nodiscard]] Duration unrenewedBefore() const { return m_hold.unrenewedBefore; }
    /// The longest part of that in which we watched without a break, and the holder could have renewed it.
    [[nodiscard]] Duration steadilyUnrenewedFor() const { return m_hold.steadilyUnrenewedFor; }
    /// For how long we have watched the same hold, or the same lack of one, without a break of our own.
    [[nodiscard]] Duration steadilyWatchedFor() const;

    /// How often other holders were seen to take it, or the same to take it again, in `span` before the last sample.
    [[nodiscard]] int handOversWithin(Duration span) const;
    [[nodiscard]] std::optional<TimePoint> lastHeldAt() const { return m_lastHeldAt; }
    [[nodiscard]] const LostLeases& lostLeases() const { return m_lostLeases; }

private:
    struct CurrentHold {
        TimePoint since;
        /// Empty unless the lock is shared.
        LongTermHolders longTerm;
        BlockedTime blocking;
        Renewals renewals;
        Duration idleAtFirstSight{};
        /// The last sample before the deadline moved, or else the first of this hold.
        TimePoint beforeDeadlineMoved;
        /// The last sample at which it mayBeRetaken().
        TimePoint ambiguousAt;
        Milliseconds ttlWhenMoved{};
        Duration unrenewedFor{};
        Duration unrenewedBefore{};
        Duration steadilyUnrenewedFor{};
        /// Of a sole holder.
        qint64 lowestCount = 0;
        qint64 highestCount = 0;
        int movesInARow = 0;
        /// Samples since the deadline last moved that followed an announced release, and found nothing changed.
        int spuriousReleases = 0;
        bool hasMoved = false;
        bool renewsQuickly = false;
    };

    [[nodiscard]] Change changeIn(const LockState& next, const SampleContext& context) const;
    [[nodiscard]] bool hasRunOut(const LockState& next) const;
    [[nodiscard]] bool isEndedByUnlock(const SampleContext& context) const;
    [[nodiscard]] bool hasUnlocked(const SampleContext& context) const;

    void endHold(const LockState& next, Change change, const SampleContext& context);
    void beginHold(const LockState& state);
    void continueHold(const LockState& next, LongTermHolders longTerm, const SampleContext& context);
    void noteStep(const LockState& next, Duration step, Milliseconds ttl);
    void noteHandOvers(const LockState& next, int acquisitions);
    void addTtlSample(const LockState& next, qsizetype samplesKept);
    void setState(LockState state, const SampleContext& context);

    LockState m_state;
    CurrentHold m_hold;
    TimePoint m_steadySince;
    std::optional<TimePoint> m_lastHeldAt;
    QList<TimePoint> m_handOvers;
    LostLeases m_lostLeases;
    QList<TtlSample> m_samples;
    std::shared_ptr<const HoldFacts> m_recorded;
    /// The last sample only ends a straight line, and the next on that line replaces it.
    bool m_lastSampleIsProvisional = false;
    int m_endsByUnlock = 0;
    /// A release has been announced on its channel, and so the next will be.
    bool m_announcesReleases = false;
    bool m_receivesReleases = false;
    bool m_refusesWrites = false;
};

} // namespace lockscope::inspect

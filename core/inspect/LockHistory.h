#pragma once

#include "lockscope/inspect/LockState.h"

namespace lockscope::inspect {

/// A corner of a lock's TTL over time. Straight lines between corners draw the sawtooth.
struct TtlSample {
    TimePoint at;
    /// Empty while the lock was free or had no expiry: draw a gap.
    std::optional<Milliseconds> ttl;
    /// The first holder, or empty.
    QByteArray owner;
    /// We could not look for a while before this: do not join it to the sample before.
    bool afterGap = false;
};

/// What is known around one look, besides the lock itself.
struct Circumstances {
    /// When the last break in our own watching ended.
    TimePoint steadySince;
    /// When the round of looks began that this one belongs to.
    TimePoint roundAt;
    /// How many releases were announced since the look before.
    int releasesHeard = 0;
    /// Whether every release that is announced is heard.
    bool hearsReleases = false;
    /// The server may be holding back writes, and so renewals.
    bool mayBePaused = false;
    qsizetype samplesKept = 24;
};

/// What successive looks at one name have shown. It is a value, and reads no clock.
class LockHistory {
public:
    enum class Change {
        None,
        Renewed,
        Holders,  ///< Some have come or gone.
        Released, ///< A release was heard, so whoever holds it now has taken it since, even if that is the same thread.
    };

    explicit LockHistory(LockState first, const Circumstances& around = {});

    /// Adds a later look.
    Change record(LockState next, const Circumstances& around = {});
    /// Whether a later look has other holders or another deadline.
    [[nodiscard]] bool differsFrom(const LockState& next) const;

    [[nodiscard]] const LockState& state() const { return m_state; }
    /// Oldest first.
    [[nodiscard]] const QList<TtlSample>& samples() const { return m_samples; }

    /// Lower bounds, up to the last look: with the same holders, and with those and waiters too.
    [[nodiscard]] std::optional<Duration> heldFor() const;
    [[nodiscard]] std::optional<Duration> blockedFor() const;
    /// The round in which its waiters were first seen. Locks that were blocked when we came have the same.
    [[nodiscard]] std::optional<TimePoint> blockedSinceRound() const;
    /// The lowest and the highest count of a sole holder in this hold.
    [[nodiscard]] std::pair<qint64, qint64> countRange() const { return {m_hold.lowestCount, m_hold.highestCount}; }
    /// The longest TTL seen lately in this hold: the full length of a TTL bar.
    [[nodiscard]] Milliseconds lease() const;

    /// How often the deadline was seen to move on while the holders and their counts stayed the same.
    [[nodiscard]] int renewals() const { return m_hold.renewals; }
    /// The usual step between deadlines. Empty before the first renewal.
    [[nodiscard]] std::optional<Duration> renewalPeriod() const;
    /// Whether that rests on several like steps, each longer than the time between our looks.
    [[nodiscard]] bool hasSteadyRhythm() const;
    /// Whether the lease was fresh at each of the last few looks, far sooner than a watchdog would renew it. That is
    /// all there is to see of a thread that unlocks and locks again between looks.
    [[nodiscard]] bool looksRetaken() const;

    /// For how long the deadline had stood still at the last look, and at the one before.
    [[nodiscard]] Duration unrenewedFor() const { return m_hold.unrenewedFor; }
    [[nodiscard]] Duration unrenewedBefore() const { return m_hold.unrenewedBefore; }
    /// The longest part of that in which we watched without a break, and the holder could have renewed it.
    [[nodiscard]] Duration steadilyUnrenewedFor() const { return m_hold.steadilyUnrenewedFor; }
    /// For how long we have watched the same holders, or the same lack of one, without a break of our own.
    [[nodiscard]] Duration steadilyWatchedFor() const;

    /// How often other holders were seen to take it, or the same to take it again, in `span` before the last look.
    [[nodiscard]] int handOversWithin(Duration span) const;
    [[nodiscard]] std::optional<TimePoint> lastHeldAt() const { return m_lastHeldAt; }

private:
    struct Renewal {
        Duration step;
        Milliseconds ttl;
        /// The look before saw no move, so the step is the holder's rhythm and not ours.
        bool followedStillness;
    };

    /// What starts afresh when the holders change.
    struct Hold {
        TimePoint since;
        TimePoint blockedSince = never;
        TimePoint blockedSinceRound;
        /// The last look before the deadline moved, or else the first of this hold.
        TimePoint beforeDeadlineMoved;
        Milliseconds ttlWhenMoved{};
        QList<Renewal> recentRenewals;
        int renewals = 0;
        int movesInARow = 0;
        Duration unrenewedFor{};
        Duration unrenewedBefore{};
        Duration steadilyUnrenewedFor{};
        qint64 lowestCount = 0;
        qint64 highestCount = 0;
        /// Looks since the deadline last moved that followed an announced release, and found nothing changed.
        int falseAlarms = 0;
        bool isSurelyUnreleased = false;
    };

    void beginHold(const LockState& state);
    void continueHold(const LockState& next, std::optional<Duration> step, const Circumstances& around);
    void noteHandOvers(const LockState& next, int acquisitions);
    void noteSample(const LockState& next, bool isStraight, qsizetype samplesKept);
    void adopt(LockState state, const Circumstances& around);

    LockState m_state;
    Hold m_hold;
    TimePoint m_steadySince;
    std::optional<TimePoint> m_lastHeldAt;
    QList<TimePoint> m_handOvers;
    QList<TtlSample> m_samples;
    /// The last sample only ends a straight line, and the next on that line replaces it.
    bool m_lineIsOpen = false;
};

} // namespace lockscope::inspect

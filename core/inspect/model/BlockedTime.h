#pragma once

#include "lockscope/inspect/model/LockState.h"

namespace lockscope::inspect {

/// How long one hold has kept others waiting. Those who try with a timeout come and go, and are blocked all along.
class BlockedTime {
public:
    /// Takes each look of the hold, and when its round began. The first looks of a hold may still show the holder's own
    /// subscription, so a waiter that leaves then `mayBeServed`.
    void note(const LockState& look, TimePoint roundAt, bool mayBeServed);

    /// Up to the last look that found a waiter. Empty if none has.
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

} // namespace lockscope::inspect

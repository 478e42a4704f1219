#include "lockscope/inspect/model/BlockedTime.h"

namespace lockscope::inspect {

namespace {

/// A longer time with no waiter is not counted as blocked.
constexpr Duration longestPauseBetweenTries = 10s;
constexpr Duration longestBackOff = 1min;

} // namespace

void BlockedTime::note(const LockState& look, TimePoint roundAt, bool mayBeServed)
{
    const auto waiting = static_cast<int>(look.waitingCount().value_or(0));
    const auto before = std::exchange(m_waiting, waiting);
    if (!mayBeServed)
        m_timesGivenUp += std::max(before - waiting, 0);

    if (waiting == 0) {
        if (mayBeServed)
            *this = {};
        m_goesOn = m_goesOn && look.askedAt - m_lastSeenAt < longestBackOff;
        return;
    }
    if (m_since == never) {
        m_since = look.readAt;
        m_sinceRound = roundAt;
    } else if (const auto pause = look.askedAt - m_lastSeenAt; before == 0 && pause > longestPauseBetweenTries) {
        m_since += pause;
    }
    m_lastSeenAt = look.askedAt;
    m_goesOn = true;
}

std::optional<Duration> BlockedTime::length() const
{
    return m_since == never ? std::nullopt : std::optional(std::max(m_lastSeenAt - m_since, Duration::zero()));
}

std::optional<TimePoint> BlockedTime::sinceRound() const
{
    return m_goesOn ? std::optional(m_sinceRound) : std::nullopt;
}

} // namespace lockscope::inspect

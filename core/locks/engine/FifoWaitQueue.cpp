#include "lockscope/locks/engine/FifoWaitQueue.h"

#include "lockscope/locks/engine/Acquisition.h"

namespace lockscope::engine {

namespace {

/// Saves subscribing again when the next waiter comes soon. Others count us as a rival meanwhile, so it is short.
constexpr auto subscriptionLinger = 20ms;
/// Ending a streak costs a round trip, and is how a rival is noticed.
constexpr auto longestStreakAlone = 16ms;
constexpr auto longestStreakWithRivals = 4ms;
constexpr int holdsInAStreakWithRivals = 4;
/// Time for a rival on the same network to learn of a release and take the lock. Up to as much again is added by
/// chance.
constexpr Duration shortestStandBack = 2ms;
constexpr auto secondLookDelay = 20ms;

} // namespace

FifoWaitQueue::FifoWaitQueue(redis::Client& redis, QByteArray channel, std::function<void()> close)
    : WaitQueue(redis, std::move(channel), subscriptionLinger, std::move(close))
    , m_standingBack(scheduler(), [this] { wakeFirst(); })
    , m_secondLook(scheduler(), [this] { mayBeFree(); })
{
}

void FifoWaitQueue::countHold(TimePoint grantedAt)
{
    if (m_streak++ == 0)
        m_streakStart = grantedAt;
    const auto length = now() - m_streakStart;
    m_isStreakOver = m_rivals > 0 ? length >= longestStreakWithRivals || m_streak >= holdsInAStreakWithRivals
                                  : length >= longestStreakAlone;
}

Acquisition* FifoWaitQueue::successor()
{
    m_isHandingOver = !m_isStreakOver && !isEmpty() && waiters().front()->acquisition.canTakeOver();
    m_hasHandedOver = m_hasHandedOver || m_isHandingOver;
    return m_isHandingOver ? &waiters().front()->acquisition : nullptr;
}

void FifoWaitQueue::beforeOwnRelease()
{
    m_isHandingOver = false;
    if (subscribed() == Subscribed::Yes)
        ++m_ownMessagesDue;
}

void FifoWaitQueue::afterOwnRelease(std::optional<qint64> subscribers, bool ownReadersWait)
{
    if (!subscribers)
        m_ownMessagesDue = std::max(m_ownMessagesDue - 1, 0);
    m_rivals = subscribers.value_or(0) - (subscribed() == Subscribed::No || ownReadersWait ? 0 : 1);
    m_releasesToSitOut = 0;
    if (m_isStreakOver) {
        // A rival's streak is much like ours. A stand-back that ended with it would jump the queue of clients.
        const auto length = now() - m_streakStart;
        const bool wasShortStreak = std::exchange(m_hasHandedOver, false) && length < 2 * longestStreakWithRivals;
        m_standBack = wasShortStreak ? std::max(shortestStandBack, length * 3 / 2) : shortestStandBack;
        m_streak = 0;
        m_releasesToSitOut = m_rivals;
    }
    standBackIfDue();
    mayBeFree();
}

void FifoWaitQueue::mayBeFree()
{
    m_mayBeFreeSince = now();
    wakeFirst();
}

void FifoWaitQueue::heard(const QByteArray& /*message*/, bool mayBeACopy)
{
    if (m_ownMessagesDue > 0) {
        // Messages carry no sender, so this one is worth a try too. Not at once: that try would be under way just when
        // the next holder wants to hand over.
        m_ownMessagesDue -= mayBeACopy ? 0 : 1;
        return m_secondLook.setAfter(secondLookDelay);
    }
    if (!mayBeACopy && !m_isHandingOver) {
        m_streak = 0;
        --m_releasesToSitOut;
        standBackIfDue();
    }
    mayBeFree();
}

TimePoint FifoWaitQueue::waiterSleeps(Waiter& /*waiter*/, TimePoint /*retryAt*/)
{
    if (subscribed() != Subscribed::Yes)
        m_ownMessagesDue = 0;
    wakeFirst();
    return never;
}

void FifoWaitQueue::waiterLeft(const Waiter& /*waiter*/)
{
    wakeFirst();
}

// The rivals may have stopped waiting, so it never lasts for long after a release.
void FifoWaitQueue::standBackIfDue()
{
    if (m_releasesToSitOut > 0)
        m_standingBack.setAfter(scheduler().drawBetween(m_standBack, 2 * m_standBack));
    else
        m_standingBack.cancel();
}

void FifoWaitQueue::wakeFirst()
{
    if (!isEmpty() && !isStandingBack() && m_mayBeFreeSince >= takenAt())
        waiters().front()->wake();
}

} // namespace lockscope::engine

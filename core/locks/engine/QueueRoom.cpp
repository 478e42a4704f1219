#include "lockscope/locks/engine/QueueRoom.h"

namespace lockscope::engine {

namespace {

/// Saves subscribing again when the next waiter comes soon. Others count us as a rival meanwhile, so it is short.
constexpr auto subscriptionLinger = 20ms;
constexpr auto longestStreak = 4ms;
constexpr int holdsInAStreakWithRivals = 4;
/// Time for a rival on the same network to hear a release and take the lock. Up to as much again is added by chance.
constexpr Duration shortestPause = 2ms;

} // namespace

QueueRoom::QueueRoom(redis::Client& redis, QByteArray channel, std::function<void()> close)
    : Room(redis, std::move(channel), subscriptionLinger, std::move(close))
    , m_expiry(clock(), [this] { noteChance(); })
    , m_pause(clock(), [this] { callFirst(); })
{
}

void QueueRoom::noteTaken(Seat& /*seat*/, TimePoint askedAt, TimePoint retryAt)
{
    m_takenAt = std::max(m_takenAt, askedAt);
    m_expiry.setAt(retryAt);
}

void QueueRoom::countHold(const Hold& hold)
{
    if (m_streak++ == 0)
        m_streakStart = hold.since;
    m_isStreakOver = now() - m_streakStart >= longestStreak || (m_rivals > 0 && m_streak >= holdsInAStreakWithRivals);
}

std::optional<FutureOutcome> QueueRoom::offerToNext(const Hold& hold)
{
    if (m_isStreakOver || isEmpty())
        return std::nullopt;
    auto& next = *seats().front();
    if (!next.m_takesOffers || next.m_state == Seat::State::Trying)
        return std::nullopt;
    next.offer = std::make_unique<Seat::Offer>(Seat::Offer{hold.field, Promise<Result<Outcome>>(clock())});
    next.call();
    return next.offer->outcome.future();
}

void QueueRoom::expectOwnRelease()
{
    if (hearing() == Hearing::Yes)
        ++m_ownMessagesDue;
}

void QueueRoom::noteOwnRelease(const Result<Outcome>& outcome, bool ownReadersWait)
{
    const bool wasPublished = outcome && outcome->isDone();
    if (!wasPublished)
        m_ownMessagesDue = std::max(m_ownMessagesDue - 1, 0);
    m_rivals = wasPublished ? outcome->detail.value_or(0) - (hearing() == Hearing::No || ownReadersWait ? 0 : 1) : 0;
    m_releasesToSitOut = 0;
    if (m_isStreakOver) {
        m_streak = 0;
        m_releasesToSitOut = m_rivals;
    }
    pause();
    noteChance();
}

void QueueRoom::startedHearing()
{
    m_ownMessagesDue = 0;
    noteChance();
}

void QueueRoom::heard(const QByteArray& /*message*/, bool mayBeACopy)
{
    // It must wake a waiter, but a release must not be counted twice.
    if (mayBeACopy)
        return noteChance();
    // Messages carry no sender. If another's is taken for ours, the reply to our release makes up for it.
    if (m_ownMessagesDue > 0) {
        --m_ownMessagesDue;
        return;
    }
    m_streak = 0;
    --m_releasesToSitOut;
    pause();
    noteChance();
}

void QueueRoom::seatRests(Seat& /*seat*/)
{
    callFirst();
}

void QueueRoom::seatLeft(const Seat& /*seat*/)
{
    callFirst();
}

void QueueRoom::noteChance()
{
    m_chanceAt = now();
    callFirst();
}

// The rivals may have stopped waiting, so standing back never lasts for more than a pause after a release.
void QueueRoom::pause()
{
    if (m_releasesToSitOut > 0)
        m_pause.setAfter(clock().drawBetween(shortestPause, 2 * shortestPause));
    else
        m_pause.cancel();
}

void QueueRoom::callFirst()
{
    if (!isEmpty() && !isStandingBack() && m_chanceAt >= m_takenAt)
        seats().front()->call();
}

} // namespace lockscope::engine

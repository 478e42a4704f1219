#include "lockscope/locks/engine/WaitQueue.h"

namespace lockscope::engine {

Waiter::Waiter(WaitQueue& itsQueue, Acquisition& itsAcquisition)
    : queue(itsQueue)
    , acquisition(itsAcquisition)
    , m_place(queue.m_waiters.insert(queue.m_waiters.end(), this))
{
    queue.m_closing.cancel();
}

Waiter::~Waiter()
{
    queue.m_waiters.erase(m_place);
    queue.waiterLeft(*this);
    if (queue.isEmpty())
        queue.m_closing.setAfter(queue.m_linger);
}

const Error* Waiter::failure() const
{
    return m_hasFailed ? queue.m_failure.get() : nullptr;
}

Wait Waiter::sleep(TimePoint deadline, std::stop_token stop)
{
    m_state = State::Asleep;
    queue.subscribe();
    const auto retryAt = queue.waiterSleeps(*this, m_retryAt);
    m_hasSlept = true;
    const bool isDue = m_state == State::Woken || m_hasFailed;
    return m_woken.wait(queue.scheduler(), isDue ? TimePoint() : std::min(deadline, retryAt), std::move(stop));
}

void Waiter::wake()
{
    if (m_state != State::Asleep)
        return;
    m_state = State::Woken;
    m_woken.notify();
}

void Waiter::noteTaken(TimePoint askedAt, TimePoint retryAt)
{
    m_state = State::Awake;
    m_retryAt = retryAt;
    if (askedAt >= queue.m_takenAt) {
        queue.m_takenAt = askedAt;
        queue.m_expiry.setAt(retryAt);
    }
}

WaitQueue::WaitQueue(redis::Client& redis, QByteArray channel, Duration linger, std::function<void()> close)
    : m_redis(redis)
    , m_channel(std::move(channel))
    , m_linger(linger)
    , m_expiry(redis.scheduler(), [this] { mayBeFree(); })
    , m_closing(redis.scheduler(), std::move(close))
{
    m_closing.setAfter(m_linger);
}

void WaitQueue::failAll(const Error& error)
{
    m_failure = std::make_unique<const Error>(error);
    for (auto* waiter : m_waiters) {
        waiter->m_hasFailed = true;
        waiter->wake();
    }
}

void WaitQueue::subscribe()
{
    if (m_subscribed != Subscribed::No)
        return;
    m_subscribed = Subscribed::Asked;
    m_subscriptionHandle = m_redis.addReceiver({.name = m_channel}, *this);
}

void WaitQueue::subscriptionConfirmed()
{
    m_subscribed = Subscribed::Yes;
    mayBeFree();
}

void WaitQueue::receive(const QByteArray& /*channel*/, const QByteArray& payload, bool mayBeACopy)
{
    heard(payload, mayBeACopy);
}

// A subscription that worked is made again. If that fails too, the server is gone or will not have us.
void WaitQueue::subscriptionEnded(const Error& error)
{
    if (std::exchange(m_subscribed, Subscribed::No) != Subscribed::Yes) {
        failAll({error.code == ErrorCode::OutcomeUnknown ? ErrorCode::Unreachable : error.code, error.message});
    } else if (!isEmpty()) {
        m_subscribeAgain = std::make_unique<Timer>(scheduler(), [this] { subscribe(); });
        m_subscribeAgain->setAtEndOfTick();
    }
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/BroadcastWaitQueue.h"

namespace lockscope::engine {

BroadcastWaitQueue::BroadcastWaitQueue(redis::Client& redis, QByteArray channel, std::function<void()> close)
    : WaitQueue(redis, std::move(channel), 0s, std::move(close))
{
}

void BroadcastWaitQueue::mayBeFree()
{
    // A try that is under way may have been answered before this news.
    m_permits = std::ranges::count(waiters(), Waiter::State::Trying, &Waiter::state);
    for (auto* waiter : waiters())
        waiter->wake();
}

void BroadcastWaitQueue::heard(const QByteArray& message, bool /*mayBeACopy*/)
{
    if (message == "0")
        wakeOne();
    else if (message == "1")
        mayBeFree();
}

TimePoint BroadcastWaitQueue::waiterSleeps(Waiter& waiter, TimePoint retryAt)
{
    moveToBack(waiter);
    if (subscribed() != Subscribed::Yes)
        return retryAt;
    // A newcomer tries once more, as the release may have come between its first try and its joining.
    if (!waiter.hasSlept()) {
        waiter.wake();
    } else if (m_permits > 0) {
        --m_permits;
        waiter.wake();
    }
    return retryAt;
}

void BroadcastWaitQueue::waiterLeft(const Waiter& waiter)
{
    if (waiter.state() == Waiter::State::Woken || waiter.state() == Waiter::State::Trying)
        wakeOne();
}

void BroadcastWaitQueue::wakeOne()
{
    const auto asleep = std::ranges::find(waiters(), Waiter::State::Asleep, &Waiter::state);
    if (asleep != waiters().end())
        (*asleep)->wake();
    else
        m_permits = std::min<qsizetype>(m_permits + 1, std::ssize(waiters()));
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/WaitQueues.h"

namespace lockscope::engine {

WaitQueues::WaitQueues(redis::Client& redis, const Policy& policy)
    : m_redis(redis)
    , m_policy(policy)
{
}

template <typename Queue>
Queue& WaitQueues::openIn(Map<Queue>& queues, Key key)
{
    auto& [kept, queue] = *queues.try_emplace(std::move(key)).first;
    if (!queue)
        queue = std::make_unique<Queue>(m_redis, kept.channel, [this, &queues, own = &kept] {
            m_stripes.unsubscribe(own->channel);
            queues.erase(queues.find(*own));
        });
    return *queue;
}

WaitQueues::Key WaitQueues::keyOf(const Hold& hold)
{
    const auto& lock = *hold.lock;
    return {lock.name, lock.traits.isFair() ? lock.channel + hold.field : lock.channel};
}

WaitQueue& WaitQueues::open(const Hold& hold)
{
    if (!m_policy.queuesWaiters || hold.lock->traits.isShared())
        return openIn(m_broadcasts, keyOf(hold));
    return openIn(m_fifos, keyOf(hold));
}

bool WaitQueues::hasRoomFor(const Key& key) const
{
    const auto room = m_policy.redisson->subscriptions * std::ssize(m_redis.topology()->primaries);
    return std::ssize(m_broadcasts) + m_stripes.lingering() < room || m_broadcasts.contains(key);
}

bool WaitQueues::canSubscribe(const Hold& hold) const
{
    if (!m_policy.redisson)
        return true;
    const auto key = keyOf(hold);
    return hasRoomFor(key) && m_stripes.isFree(key.channel);
}

Task<bool> WaitQueues::awaitSubscription(const Hold* hold, TimePoint deadline, std::stop_token stop)
{
    const auto& settings = *m_policy.redisson;
    auto& scheduler = m_redis.scheduler();
    const auto key = keyOf(*hold);
    deadline = std::min(deadline, deadlineAfter(settings.subscriptionTimeout));
    const bool hasEntered = co_await m_stripes.enter(&scheduler, key.channel, deadline, stop);
    if (!hasEntered)
        co_return false;
    bool hasRoom = hasRoomFor(key);
    // It does not look again after its last pause.
    for (int attempt = 0; !hasRoom && attempt <= settings.retryAttempts && !stop.stop_requested() && now() < deadline;
         ++attempt) {
        co_await sleepUntil(scheduler, std::min(now() + settings.pauseAfter(attempt, scheduler), deadline), stop);
        hasRoom = attempt < settings.retryAttempts && hasRoomFor(key);
    }
    m_stripes.leave(key.channel);
    co_return hasRoom;
}

bool WaitQueues::sharesAFifo(const SingleLock& lock) const
{
    return m_policy.queuesWaiters && lock.traits.canBeHandedOver();
}

FifoWaitQueue* WaitQueues::sharedFifoOf(const SingleLock& lock) const
{
    if (m_fifos.empty() || !sharesAFifo(lock))
        return nullptr;
    const auto found = m_fifos.find({lock.name, lock.channel});
    return found != m_fifos.end() ? found->second.get() : nullptr;
}

bool WaitQueues::isContended(const SingleLock& lock) const
{
    return sharedFifoOf(lock) != nullptr || m_broadcasts.contains({lock.name, lock.channel});
}

void WaitQueues::countPoller(const QByteArray& name, int change)
{
    m_pollers[name] += change;
    if (m_pollers[name] == 0)
        m_pollers.erase(name);
}

Acquisition* WaitQueues::successorOf(const Hold& hold) const
{
    auto* queue = sharedFifoOf(*hold.lock);
    if (queue == nullptr)
        return nullptr;
    queue->countHold(hold.grantedAt);
    return queue->successor();
}

void WaitQueues::beforeRelease(const Hold& hold) const
{
    if (auto* queue = sharedFifoOf(*hold.lock))
        queue->beforeOwnRelease();
}

Duration WaitQueues::afterRelease(const Hold& hold, const Result<Outcome>& outcome)
{
    const auto& lock = *hold.lock;
    const auto subscribers = outcome && outcome->isDone() ? std::optional(outcome->details.value(0)) : std::nullopt;
    auto* queue = sharedFifoOf(lock);
    // Others wait for a lock that nobody here has had to wait for yet.
    if (queue == nullptr && subscribers > 0 && sharesAFifo(lock)) {
        queue = &openIn(m_fifos, {lock.name, lock.channel});
        queue->countHold(hold.grantedAt);
    }
    if (queue != nullptr)
        queue->afterOwnRelease(subscribers, m_broadcasts.contains({lock.name, lock.channel}));

    if (lock.traits.polls())
        return m_pollers.contains(lock.name) ? m_policy.afterSpinRelease.draw(m_redis.scheduler()) : 0s;
    return subscribers > 0 ? m_policy.afterRelease.draw(m_redis.scheduler()) : 0s;
}

void WaitQueues::failAll(const Error& error)
{
    for (const auto& [key, queue] : m_broadcasts)
        queue->failAll(error);
    for (const auto& [key, queue] : m_fifos)
        queue->failAll(error);
}

} // namespace lockscope::engine

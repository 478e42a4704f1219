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

bool WaitQueues::hasRoomFor(const Hold& hold) const
{
    const auto room = m_policy.redisson->subscriptions * std::ssize(m_redis.topology()->primaries);
    return std::ssize(m_broadcasts) + m_stripes.lingering() < room || m_broadcasts.contains(keyOf(hold));
}

std::unique_ptr<SubscriptionStripes::Turn> WaitQueues::turnToSubscribe(const Hold& hold)
{
    if (!m_policy.redisson || (hasRoomFor(hold) && m_stripes.isFree(keyOf(hold).channel)))
        return nullptr;
    return std::make_unique<SubscriptionStripes::Turn>(m_stripes, keyOf(hold).channel,
                                                       deadlineAfter(m_policy.redisson->subscriptionTimeout));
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

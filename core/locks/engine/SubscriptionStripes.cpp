#include "lockscope/locks/engine/SubscriptionStripes.h"

#include <QHashFunctions>

namespace lockscope::engine {

namespace {

int stripeOf(const QByteArray& channel)
{
    constexpr size_t stripes = 50;
    return static_cast<int>(qHash(channel) % stripes);
}

} // namespace

SubscriptionStripes::Turn::Turn(SubscriptionStripes& stripes, const QByteArray& channel, TimePoint timeout)
    : givesUpAt(timeout)
    , m_stripes(stripes)
    , m_stripe(stripeOf(channel))
    , m_unsubscriptions(stripes.m_taken[m_stripe].unsubscriptions)
{
    auto& queue = stripes.m_taken[m_stripe].queue;
    m_place = queue.insert(queue.end(), this);
}

SubscriptionStripes::Turn::~Turn()
{
    auto& stripe = m_stripes.m_taken[m_stripe];
    const bool wasFirst = m_place == stripe.queue.begin();
    stripe.queue.erase(m_place);
    if (!wasFirst)
        return;
    const int passed = stripe.queue.empty() ? stripe.unsubscriptions : stripe.queue.front()->m_unsubscriptions;
    m_stripes.m_lingering -= passed - std::exchange(stripe.unsubscribed, passed);
    if (stripe.queue.empty())
        m_stripes.m_taken.erase(m_stripe);
    else
        stripe.queue.front()->becameFirst.notify();
}

bool SubscriptionStripes::isFree(const QByteArray& channel) const
{
    return m_taken.empty() || !m_taken.contains(stripeOf(channel));
}

void SubscriptionStripes::unsubscribe(const QByteArray& channel)
{
    if (isFree(channel))
        return;
    ++m_taken[stripeOf(channel)].unsubscriptions;
    ++m_lingering;
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/SubscriptionStripes.h"

#include <QHashFunctions>

namespace lockscope::engine {

namespace {

size_t stripeOf(const QByteArray& channel)
{
    constexpr size_t stripes = 50;
    return qHash(channel) % stripes;
}

} // namespace

bool SubscriptionStripes::isFree(const QByteArray& channel) const
{
    return m_taken.empty() || !m_taken.contains(stripeOf(channel));
}

Task<bool> SubscriptionStripes::enter(Scheduler* scheduler, QByteArray channel, TimePoint deadline,
                                      std::stop_token stop)
{
    const auto [taken, wasFree] = m_taken.try_emplace(stripeOf(channel));
    if (wasFree) {
        taken->second = std::make_shared<Stripe>();
        co_return true;
    }
    // One that has timed out may resume after the stripe has been left.
    const auto stripe = taken->second;
    const auto turn = stripe->queue.emplace(stripe->queue.end());
    turn->unsubscriptions = stripe->unsubscriptions;
    const auto wake = co_await turn->event.wait(*scheduler, deadline, stop);
    stripe->queue.erase(turn);
    co_return wake == Wake::Notified;
}

void SubscriptionStripes::leave(const QByteArray& channel)
{
    const auto taken = m_taken.find(stripeOf(channel));
    auto& stripe = *taken->second;
    const auto next = std::ranges::find_if(stripe.queue, &AsyncEvent::notify, &Turn::event);
    const int passed = next != stripe.queue.end() ? next->unsubscriptions : stripe.unsubscriptions;
    m_lingering -= passed - std::exchange(stripe.unsubscribed, passed);
    if (next == stripe.queue.end())
        m_taken.erase(taken);
}

void SubscriptionStripes::unsubscribe(const QByteArray& channel)
{
    if (isFree(channel))
        return;
    ++m_taken[stripeOf(channel)]->unsubscriptions;
    ++m_lingering;
}

} // namespace lockscope::engine

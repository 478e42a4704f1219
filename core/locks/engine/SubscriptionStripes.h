#pragma once

#include "lockscope/base/async/Wait.h"

#include <QByteArray>

#include <list>
#include <map>

namespace lockscope::engine {

/// Redisson spreads its channels over 50 semaphores. A thread that finds no room for a subscription keeps its semaphore
/// through all its retries, so that nobody can subscribe to the other channels of that stripe, or unsubscribe.
class SubscriptionStripes {
public:
    /// A place in the queue of a stripe, for as long as it lives. The first has the semaphore.
    class Turn {
    public:
        Turn(SubscriptionStripes& stripes, const QByteArray& channel, TimePoint timeout);
        ~Turn();
        Q_DISABLE_COPY_MOVE(Turn)

        [[nodiscard]] bool isFirst() const { return m_place == m_stripes.m_taken.at(m_stripe).queue.begin(); }

        const TimePoint givesUpAt;
        AsyncEvent becameFirst;

    private:
        SubscriptionStripes& m_stripes;
        std::list<Turn*>::iterator m_place;
        int m_stripe;
        /// The stripe's count when this one came. Those are ahead of it.
        int m_unsubscriptions;
    };

    [[nodiscard]] bool isFree(const QByteArray& channel) const;
    void unsubscribe(const QByteArray& channel);
    /// Subscriptions that nobody needs, and that still take room.
    [[nodiscard]] int lingering() const { return m_lingering; }

private:
    struct Stripe {
        std::list<Turn*> queue;
        int unsubscriptions = 0;
        int unsubscribed = 0;
    };

    std::map<int, Stripe> m_taken;
    int m_lingering = 0;
};

} // namespace lockscope::engine

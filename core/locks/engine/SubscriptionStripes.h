#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Wait.h"

#include <QByteArray>

#include <list>
#include <map>

namespace lockscope::engine {

/// Redisson spreads its channels over 50 semaphores. A thread that finds no room for a subscription keeps its semaphore
/// through all its retries, so that nobody can subscribe to the other channels of that stripe, or unsubscribe.
class SubscriptionStripes {
public:
    [[nodiscard]] bool isFree(const QByteArray& channel) const;
    /// First come, first served. If it yields true, call leave().
    [[nodiscard]] Task<bool> enter(Scheduler* scheduler, QByteArray channel, TimePoint deadline, std::stop_token stop);
    void leave(const QByteArray& channel);

    void unsubscribe(const QByteArray& channel);
    /// Subscriptions that nobody needs, and that still take room.
    [[nodiscard]] int lingering() const { return m_lingering; }

private:
    struct Turn {
        AsyncEvent event;
        /// The stripe's count of unsubscriptions when this one came. Those are ahead of it.
        int unsubscriptions = 0;
    };
    struct Stripe {
        std::list<Turn> queue;
        int unsubscriptions = 0;
        int unsubscribed = 0;
    };

    /// Those that are taken.
    std::map<size_t, std::shared_ptr<Stripe>> m_taken;
    int m_lingering = 0;
};

} // namespace lockscope::engine

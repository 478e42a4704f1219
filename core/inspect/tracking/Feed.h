#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/tracking/ReadBudget.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

class PrefixTracking;

/// Subscribes to the notifications that need no server configuration: Redisson's releases, by PSUBSCRIBE, which does
/// not count as a waiter; and, if the watched names have a prefix, every change to such a key.
class Feed : public QObject {
    Q_OBJECT

public:
    /// The client and the status must outlive it. The budget is in messages a second.
    Feed(redis::Client& client, FeedStatus& status, int budget);
    ~Feed() override;

    /// Subscribes, drops or renews, as is due. Call it in each round, with the glob of the names that matter.
    void maintain(const QByteArray& match);
    /// The same for evictions, if a node may evict, and for changes to keys.
    void trackEvictions(const NodeReport& nodes);
    void trackKeys(const NodeReport& nodes, const QByteArray& match);
    /// The same for the unlocks of newer Redissons, whatever the kind of lock and of channel, and for semaphores.
    void trackUnlocks(const NodeReport& nodes);
    void trackPermits();
    /// With sharded channels, a change to one of these keys counts as a returned permit.
    void trackSemaphores(const NodeReport& nodes, const QByteArrayList& names);

Q_SIGNALS:
    void releaseNotified(const QByteArray& channel);
    /// A subscription to releases has broken, so some may be missed.
    void interrupted();
    void unlockNotified(const QByteArray& name);
    void permitNotified(const QByteArray& channel);
    void changeNotified(const QByteArray& key);
    /// Only if keyspace notifications are enabled on the server.
    void evictionNotified(const QByteArray& key);

private:
    void subscribe(const QByteArray& literalStart);
    void end(const Error& error);
    /// Counts a message, and yields whether it is within the budget.
    bool admit(const QByteArray& channel = {});
    [[nodiscard]] QHash<QByteArray, double> highestRates() const;

    redis::Client& m_client;
    FeedStatus& m_status;
    RateLimit m_budget;
    /// By channel, in the second that the budget counts.
    QHash<QByteArray, int> m_releaseCounts;

    std::vector<std::unique_ptr<redis::Subscription>> m_releases;
    std::unique_ptr<redis::Subscription> m_evictions;
    std::unique_ptr<redis::Subscription> m_permits;
    size_t m_confirmed = 0;
    /// An ACL grants patterns letter for letter, so it may refuse one that is narrower than it allows.
    bool m_mayNarrow = true;
    bool m_isNarrowed = false;
    /// When to subscribe next. While the subscriptions stand, never.
    TimePoint m_due;
    Duration m_pauseAfterDrop = 30s;

    /// A busy cache can share the prefix, so each has a budget of its own, and release notifications go on without it.
    std::unique_ptr<PrefixTracking> m_tracking;
    std::unique_ptr<PrefixTracking> m_unlocks;
    std::unique_ptr<PrefixTracking> m_semaphores;
    QByteArrayList m_semaphoreNames;
};

} // namespace lockscope::inspect

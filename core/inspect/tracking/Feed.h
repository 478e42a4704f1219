#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/tracking/RateLimit.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

class PrefixTracking;

/// Hears what the server pushes without being configured for it: the releases that Redisson announces, by a pattern,
/// which does not count as a waiter; and, where the names that matter have a prefix, every change to such a key.
class Feed : public QObject {
    Q_OBJECT

public:
    /// The client and the status must outlive it. The budget is in messages a second.
    Feed(redis::Client& client, FeedStatus& status, int budget);
    ~Feed() override;

    /// Subscribes, drops or renews, as is due. Call it in each round, with the glob of the names that matter.
    void tend(const QByteArray& match);
    /// The same for evictions, if a node may evict, and for changes to keys.
    void trackEvictions(const NodeReport& nodes);
    void trackKeys(const NodeReport& nodes, const QByteArray& match);
    /// The same for the unlocks of newer Redissons, whatever the kind of lock and of channel, and for semaphores.
    void trackUnlocks(const NodeReport& nodes);
    void trackPermits();
    /// Where no pattern hears permits, a change to one of these keys stands for one.
    void trackSemaphores(const NodeReport& nodes, const QByteArrayList& names);

Q_SIGNALS:
    void releaseHeard(const QByteArray& channel);
    /// A subscription to releases has broken, so some may go unheard.
    void interrupted();
    void unlockHeard(const QByteArray& name);
    void permitHeard(const QByteArray& channel);
    void changeHeard(const QByteArray& key);
    /// Only from a server that someone has told to send such notifications.
    void evictionHeard(const QByteArray& key);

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

    /// A busy cache can share the prefix, so each has a budget of its own, and releases are still heard without it.
    std::unique_ptr<PrefixTracking> m_tracking;
    std::unique_ptr<PrefixTracking> m_unlocks;
    std::unique_ptr<PrefixTracking> m_semaphores;
    QByteArrayList m_semaphoreNames;
};

} // namespace lockscope::inspect

#pragma once

#include "lockscope/locks/engine/BroadcastWaitQueue.h"
#include "lockscope/locks/engine/FifoWaitQueue.h"
#include "lockscope/locks/engine/SubscriptionStripes.h"
#include "lockscope/locks/engine/Transitions.h"

#include <unordered_map>

namespace lockscope::engine {

/// The wait queues of one client. A lock that nobody waits for has none, and costs nothing here.
class WaitQueues {
public:
    WaitQueues(redis::Client& redis, const Policy& policy);

    /// Where this hold waits, unless its kind polls.
    [[nodiscard]] WaitQueue& open(const Hold& hold);
    /// Null if open() may be called at once, within the subscriptions that the policy allows.
    [[nodiscard]] std::unique_ptr<SubscriptionStripes::Turn> turnToSubscribe(const Hold& hold);
    /// For the turn that is first.
    [[nodiscard]] bool hasRoomFor(const Hold& hold) const;
    /// The queue that a newcomer to this lock must not jump, if there is one.
    [[nodiscard]] FifoWaitQueue* sharedFifoOf(const SingleLock& lock) const;
    /// Whether a local waiter is already after this lock.
    [[nodiscard]] bool isContended(const SingleLock& lock) const;
    /// Counts the local waiters of a lock that is polled, of which the server knows nothing.
    void countPoller(const QByteArray& name, int change);

    /// Once for each hold that ends. Yields the waiter to hand it to, if any.
    [[nodiscard]] Acquisition* successorOf(const Hold& hold) const;
    void beforeRelease(const Hold& hold) const;
    /// Yields how long its owner is to pause.
    [[nodiscard]] Duration afterRelease(const Hold& hold, const Result<Outcome>& outcome);

    void failAll(const Error& error);

private:
    /// `a` and `{a}` share a channel, and each waiter for a fair lock has its own.
    struct Key {
        QByteArray name;
        QByteArray channel;

        bool operator==(const Key&) const = default;
    };
    struct HashOfKey {
        size_t operator()(const Key& key) const { return qHash(key.channel); }
    };
    template <typename Queue>
    using Map = std::unordered_map<Key, std::unique_ptr<Queue>, HashOfKey>;

    template <typename Queue>
    Queue& openIn(Map<Queue>& queues, Key key);
    [[nodiscard]] static Key keyOf(const Hold& hold);
    [[nodiscard]] bool sharesAFifo(const SingleLock& lock) const;

    redis::Client& m_redis;
    const Policy& m_policy;
    SubscriptionStripes m_stripes;
    Map<BroadcastWaitQueue> m_broadcasts;
    Map<FifoWaitQueue> m_fifos;
    std::unordered_map<QByteArray, int> m_pollers;
};

} // namespace lockscope::engine

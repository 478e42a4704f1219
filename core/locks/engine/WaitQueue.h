#pragma once

#include "lockscope/base/async/Wait.h"
#include "lockscope/redis/Client.h"

#include <list>

namespace lockscope::engine {

class Acquisition;
class WaitQueue;

/// One acquisition's place in a wait queue.
class Waiter {
public:
    enum class State : quint8 {
        Awake,  ///< It knows what the server last said, and has not gone to sleep on it yet.
        Asleep, ///< Only this state can be woken.
        Woken,  ///< It owes the queue a try.
        Trying, ///< A command for it is under way.
    };

    Waiter(WaitQueue& itsQueue, Acquisition& itsAcquisition);
    ~Waiter();
    Q_DISABLE_COPY_MOVE(Waiter)

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] bool hasSlept() const { return m_hasSlept; }
    /// Null unless the queue could not subscribe, or its client is closing.
    [[nodiscard]] const Error* failure() const;

    /// Until it is woken, or until the deadline or the stop.
    [[nodiscard]] Wait sleep(TimePoint deadline, std::stop_token stop);
    void wake();
    void startTry() { m_state = State::Trying; }
    /// The try that was sent at `askedAt` left the lock taken, by this waiter or another, until `retryAt` at most.
    void noteTaken(TimePoint askedAt, TimePoint retryAt);

    WaitQueue& queue;
    Acquisition& acquisition;

private:
    friend class WaitQueue;

    std::list<Waiter*>::iterator m_place;
    State m_state = State::Awake;
    bool m_hasSlept = false;
    bool m_hasFailed = false;
    TimePoint m_retryAt = never;
    AsyncEvent m_woken;
};

/// The waiters of one client for one lock, which share a subscription. Subclasses decide who tries when.
class WaitQueue : private redis::Receiver {
public:
    /// `close` destroys the queue, once it has been empty for `linger`.
    WaitQueue(redis::Client& redis, QByteArray channel, Duration linger, std::function<void()> close);
    ~WaitQueue() override = default;
    Q_DISABLE_COPY_MOVE(WaitQueue)

    [[nodiscard]] bool isEmpty() const { return m_waiters.empty(); }
    void failAll(const Error& error);

protected:
    enum class Subscribed : quint8 { No, Asked, Yes };

    /// The lock may be free, although no message has said so: its TTL is over, or messages may have been missed.
    virtual void mayBeFree() = 0;
    virtual void heard(const QByteArray& message, bool mayBeACopy) = 0;
    /// Returns when the waiter is to try again of its own accord, given when the TTL that it saw is over.
    virtual TimePoint waiterSleeps(Waiter& waiter, TimePoint retryAt) = 0;
    virtual void waiterLeft(const Waiter& waiter) = 0;

    [[nodiscard]] Scheduler& scheduler() const { return m_redis.scheduler(); }
    [[nodiscard]] Subscribed subscribed() const { return m_subscribed; }
    [[nodiscard]] const std::list<Waiter*>& waiters() const { return m_waiters; }
    void moveToBack(const Waiter& waiter) { m_waiters.splice(m_waiters.end(), m_waiters, waiter.m_place); }
    /// When the latest try was sent that left the lock taken.
    [[nodiscard]] TimePoint takenAt() const { return m_takenAt; }

private:
    friend class Waiter;

    void subscribe();
    void subscriptionConfirmed() override;
    void receive(const QByteArray& channel, const QByteArray& payload, bool mayBeACopy) override;
    void subscriptionEnded(const Error& error) override;

    redis::Client& m_redis;
    QByteArray m_channel;
    Duration m_linger;
    std::list<Waiter*> m_waiters;
    Subscribed m_subscribed = Subscribed::No;
    std::shared_ptr<redis::SubscriptionHandle> m_subscriptionHandle;
    TimePoint m_takenAt;
    /// The latest, for the waiters that were here then.
    std::unique_ptr<const Error> m_failure;
    /// At the end of the latest TTL that any waiter saw, since that waiter may leave before then.
    Timer m_expiry;
    /// Null until a subscription breaks.
    std::unique_ptr<Timer> m_subscribeAgain;
    Timer m_closing;
};

} // namespace lockscope::engine

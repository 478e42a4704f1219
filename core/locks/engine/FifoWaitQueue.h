#pragma once

#include "lockscope/locks/engine/WaitQueue.h"

namespace lockscope::engine {

/// Native waiting: only the first waiter talks to the server.
///
/// Local holders may hand the lock straight down the queue for a short streak. Then it is released for real, and if
/// other clients wait, this one backs off until each could have had it. Without that, a pipelined client would beat
/// every Java waiter for ever. Among native clients it comes to a round robin with few failed tries.
class FifoWaitQueue final : public WaitQueue {
public:
    FifoWaitQueue(redis::Client& redis, QByteArray channel, std::function<void()> close);

    [[nodiscard]] bool isStandingBack() const { return m_standingBack.isSet(); }

    /// A local hold that began at this moment is about to end.
    void countHold(TimePoint grantedAt);
    /// The waiter to hand the lock to, if there is to be a hand-over.
    [[nodiscard]] Acquisition* successor();
    void beforeOwnRelease();
    /// `subscribers` is empty if nothing was published. Readers of this client are a rival too, though they share its
    /// connection.
    void afterOwnRelease(std::optional<qint64> subscribers, bool ownReadersWait);

protected:
    void mayBeFree() override;
    void heard(const QByteArray& message, bool mayBeACopy) override;
    TimePoint waiterSleeps(Waiter& waiter, TimePoint retryAt) override;
    void waiterLeft(const Waiter& waiter) override;

private:
    void standBackIfDue();
    void wakeFirst();

    /// The first waiter tries unless a try that was sent after this moment has left the lock taken.
    TimePoint m_mayBeFreeSince;

    // These only share the lock out. If they miscount, a waiter is late by some milliseconds.
    int m_streak = 0;
    TimePoint m_streakStart;
    bool m_isStreakOver = false;
    bool m_isHandingOver = false;
    bool m_hasHandedOver = false;
    Duration m_standBack{};
    qint64 m_rivals = 0;
    qint64 m_releasesToSitOut = 0;
    int m_ownMessagesDue = 0;
    Timer m_standingBack;
    Timer m_secondLook;
};

} // namespace lockscope::engine

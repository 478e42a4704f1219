#pragma once

#include "lockscope/locks/engine/WaitQueue.h"

namespace lockscope::engine {

/// Waiting as Redisson does it: each waiter has its own timer, the message `0` wakes one and `1` wakes all, and a
/// newcomer tries even if others wait. It also suits readers in any profile, since they get in together.
class BroadcastWaitQueue final : public WaitQueue {
public:
    BroadcastWaitQueue(redis::Client& redis, QByteArray channel, std::function<void()> close);

protected:
    void mayBeFree() override;
    void heard(const QByteArray& message, bool mayBeACopy) override;
    TimePoint waiterSleeps(Waiter& waiter, TimePoint retryAt) override;
    void waiterLeft(const Waiter& waiter) override;

private:
    void wakeOne();

    /// Wake-ups that found nobody asleep.
    qsizetype m_permits = 0;
};

} // namespace lockscope::engine

#pragma once

#include "lockscope/locks/engine/Room.h"

namespace lockscope::engine {

/// Waiting as Redisson does it: each waiter has its own timer, the message `0` wakes one and `1` wakes all, and a
/// newcomer tries whoever else waits. It also suits readers in any profile, since they get in together.
class HerdRoom final : public Room {
public:
    HerdRoom(redis::Client& redis, QByteArray channel, std::function<void()> close);

    void noteTaken(Seat& seat, TimePoint askedAt, TimePoint retryAt) override;

protected:
    void startedHearing() override;
    void heard(const QByteArray& message, bool mayBeACopy) override;
    void seatRests(Seat& seat) override;
    void seatLeft(const Seat& seat) override;

private:
    void callOne();
    void callAll();

    /// Wake-ups that found nobody asleep.
    qsizetype m_permits = 0;
};

} // namespace lockscope::engine

#pragma once

#include "lockscope/locks/engine/Room.h"

namespace lockscope::engine {

/// Native waiting: local waiters stand in line, and only the first talks to the server.
///
/// A local holder may pass the lock straight down the line for a short streak. Then it releases for real, and if other
/// clients wait, this one stands back until each could have had its turn. Without that, a pipelined client would beat
/// every Java waiter for ever. Among native clients it comes to a round robin with no failed tries.
class QueueRoom final : public Room {
public:
    QueueRoom(redis::Client& redis, QByteArray channel, std::function<void()> close);

    void noteTaken(Seat& seat, TimePoint askedAt, TimePoint retryAt) override;

    [[nodiscard]] bool isStandingBack() const { return m_pause.isSet(); }

    /// A local hold is about to end.
    void countHold(const Hold& hold);
    /// Yields the outcome of the hand-over, if there is to be one.
    [[nodiscard]] std::optional<FutureOutcome> offerToNext(const Hold& hold);
    void expectOwnRelease();
    /// Readers of this client are a rival too, though they share its connection.
    void noteOwnRelease(const Result<Outcome>& outcome, bool ownReadersWait);

protected:
    void startedHearing() override;
    void heard(const QByteArray& message, bool mayBeACopy) override;
    void seatRests(Seat& seat) override;
    void seatLeft(const Seat& seat) override;

private:
    void noteChance();
    void pause();
    void callFirst();

    /// The lock may be free if there has been a chance since the last try that left it taken was sent.
    TimePoint m_chanceAt;
    TimePoint m_takenAt;
    Timer m_expiry;

    int m_streak = 0;
    TimePoint m_streakStart;
    bool m_isStreakOver = false;
    qint64 m_rivals = 0;
    qint64 m_releasesToSitOut = 0;
    int m_ownMessagesDue = 0;
    Timer m_pause;
};

} // namespace lockscope::engine

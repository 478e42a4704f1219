#pragma once

#include "lockscope/locks/engine/Batcher.h"

#include <list>

namespace lockscope::engine {

class Room;

/// One waiter's place in a room.
class Seat {
public:
    /// A lock that its holder would pass straight to this waiter, who sends the command and reports back.
    struct Offer {
        QByteArray holder;
        Promise<Result<Outcome>> outcome;
    };

    Seat(Room& room, bool takesOffers);
    ~Seat();
    Q_DISABLE_COPY_MOVE(Seat)

    [[nodiscard]] Room& room() const { return m_room; }

    /// Sleeps until it is worth trying again, until an offer or a failure, or until the deadline or the stop.
    [[nodiscard]] Wait rest(TimePoint deadline, std::stop_token stop);
    /// The waiter is trying, so it has used up its call.
    void rise() { m_state = State::Trying; }

    /// Pointers, since few seats ever have either.
    std::unique_ptr<Offer> offer;
    std::shared_ptr<const Error> failure;

private:
    friend class Room;
    friend class HerdRoom;
    friend class QueueRoom;

    enum class State : quint8 { Trying, Resting, Called };

    void call();

    Room& m_room;
    std::list<Seat*>::iterator m_place;
    const bool m_takesOffers;
    State m_state = State::Trying;
    bool m_hasRested = false;
    TimePoint m_retryAt = never;
    AsyncEvent m_bell;
};

/// Where the waiters of one client share a subscription to one channel. Subclasses decide who tries when.
class Room : private redis::Receiver {
public:
    /// `close` destroys the room, once it has been empty for `linger`.
    Room(redis::Client& redis, QByteArray channel, Duration linger, std::function<void()> close);
    ~Room() override = default;
    Q_DISABLE_COPY_MOVE(Room)

    /// A try that was sent at `askedAt` left the lock taken, by this waiter or another, until `retryAt` at the latest.
    virtual void noteTaken(Seat& seat, TimePoint askedAt, TimePoint retryAt) = 0;

    [[nodiscard]] bool isEmpty() const { return m_seats.empty(); }
    void failAll(const Error& error);

protected:
    enum class Hearing { No, Asked, Yes };

    /// Anything may have happened before this.
    virtual void startedHearing() = 0;
    virtual void heard(const QByteArray& message, bool mayBeACopy) = 0;
    virtual void seatRests(Seat& seat) = 0;
    virtual void seatLeft(const Seat& seat) = 0;

    [[nodiscard]] Clock& clock() const { return m_redis.clock(); }
    [[nodiscard]] Hearing hearing() const { return m_hearing; }
    [[nodiscard]] std::list<Seat*>& seats() { return m_seats; }

private:
    friend class Seat;

    void listen();
    void subscriptionConfirmed() override;
    void receive(const QByteArray& channel, const QByteArray& payload, bool mayBeACopy) override;
    void subscriptionEnded(const Error& error) override;

    redis::Client& m_redis;
    QByteArray m_channel;
    Duration m_linger;
    std::list<Seat*> m_seats;
    Hearing m_hearing = Hearing::No;
    std::shared_ptr<redis::Enrolment> m_enrolment;
    /// Null until a subscription breaks.
    std::unique_ptr<Timer> m_listenAgain;
    Timer m_closing;
};

} // namespace lockscope::engine

#include "lockscope/locks/engine/Room.h"

namespace lockscope::engine {

Seat::Seat(Room& room, bool takesOffers)
    : m_room(room)
    , m_place(room.m_seats.insert(room.m_seats.end(), this))
    , m_takesOffers(takesOffers)
{
    m_room.m_closing.cancel();
}

Seat::~Seat()
{
    m_room.m_seats.erase(m_place);
    m_room.seatLeft(*this);
    if (m_room.isEmpty())
        m_room.m_closing.setAfter(m_room.m_linger);
}

Wait Seat::rest(TimePoint deadline, std::stop_token stop)
{
    m_state = State::Resting;
    m_room.listen();
    m_room.seatRests(*this);
    m_hasRested = true;
    const bool isDue = m_state == State::Called || failure;
    return m_bell.wait(m_room.clock(), isDue ? TimePoint() : std::min(deadline, m_retryAt), std::move(stop));
}

void Seat::call()
{
    if (m_state != State::Resting)
        return;
    m_state = State::Called;
    m_bell.notify();
}

Room::Room(redis::Client& redis, QByteArray channel, Duration linger, std::function<void()> close)
    : m_redis(redis)
    , m_channel(std::move(channel))
    , m_linger(linger)
    , m_closing(redis.clock(), std::move(close))
{
    m_closing.setAfter(m_linger);
}

void Room::failAll(const Error& error)
{
    const auto failure = std::make_shared<const Error>(error);
    for (auto* seat : m_seats) {
        seat->failure = failure;
        seat->call();
    }
}

void Room::listen()
{
    if (m_hearing != Hearing::No)
        return;
    m_hearing = Hearing::Asked;
    m_enrolment = m_redis.enrol({.name = m_channel}, *this);
}

void Room::subscriptionConfirmed()
{
    m_hearing = Hearing::Yes;
    startedHearing();
}

void Room::receive(const QByteArray& /*channel*/, const QByteArray& payload, bool mayBeACopy)
{
    heard(payload, mayBeACopy);
}

// A subscription that worked is made again. If that fails too, the server is gone or will not have us.
void Room::subscriptionEnded(const Error& error)
{
    if (std::exchange(m_hearing, Hearing::No) != Hearing::Yes) {
        failAll({error.code == ErrorCode::OutcomeUnknown ? ErrorCode::Unreachable : error.code, error.message});
    } else if (!isEmpty()) {
        m_listenAgain = std::make_unique<Timer>(clock(), [this] { listen(); });
        m_listenAgain->setAtEndOfTurn();
    }
}

} // namespace lockscope::engine

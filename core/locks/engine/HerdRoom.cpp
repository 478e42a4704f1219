#include "lockscope/locks/engine/HerdRoom.h"

namespace lockscope::engine {

HerdRoom::HerdRoom(redis::Client& redis, QByteArray channel, std::function<void()> close)
    : Room(redis, std::move(channel), 0s, std::move(close))
{
}

void HerdRoom::noteTaken(Seat& seat, TimePoint /*askedAt*/, TimePoint retryAt)
{
    seat.m_retryAt = retryAt;
}

void HerdRoom::startedHearing()
{
    callAll();
}

void HerdRoom::heard(const QByteArray& message, bool /*mayBeACopy*/)
{
    if (message == "0")
        callOne();
    else if (message == "1")
        callAll();
}

void HerdRoom::seatRests(Seat& seat)
{
    seats().splice(seats().end(), seats(), seat.m_place);
    if (hearing() != Hearing::Yes)
        return;
    // A newcomer tries once more, as the release may have come between its first try and its joining.
    if (!seat.m_hasRested) {
        seat.call();
    } else if (m_permits > 0) {
        --m_permits;
        seat.call();
    }
}

void HerdRoom::seatLeft(const Seat& seat)
{
    if (seat.m_state == Seat::State::Called)
        callOne();
}

void HerdRoom::callOne()
{
    const auto resting = std::ranges::find(seats(), Seat::State::Resting, &Seat::m_state);
    if (resting != seats().end())
        (*resting)->call();
    else
        m_permits = std::min<qsizetype>(m_permits + 1, std::ssize(seats()));
}

void HerdRoom::callAll()
{
    // A try that is under way may have been answered before this news.
    m_permits = std::ranges::count(seats(), Seat::State::Trying, &Seat::m_state);
    for (auto* seat : seats())
        seat->call();
}

} // namespace lockscope::engine

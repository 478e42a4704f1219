#include "lockscope/load/clients/ArrivalSchedule.h"

#include <cmath>

namespace lockscope::load::engine {

namespace {

/// The inverse of Group::arrivalsBy(), in seconds from the group's start. It is infinite if the rate ends at 0 before.
double secondsUntilArrival(const Group& group, double count)
{
    double seconds = 0;
    double rate = *group.rate;
    for (const auto& [to, over] : group.ramp) {
        const double length = toSeconds(over);
        const double within = (rate + to) / 2 * length;
        if (count < within) {
            // The root of rate·t + slope·t²/2 = count, in the form that also holds for no slope.
            const double rateThen = std::sqrt(std::max(0.0, rate * rate + 2 * (to - rate) / length * count));
            return seconds + (count > 0 ? 2 * count / (rate + rateThen) : 0);
        }
        count -= within;
        seconds += length;
        rate = to;
    }
    return rate > 0 ? seconds + count / rate : std::numeric_limits<double>::infinity();
}

} // namespace

ArrivalSchedule::ArrivalSchedule(const Group& group, int client, Random random)
    : m_group(group)
    , m_random(random)
{
    if (group.every)
        moveTo(0);
    else
        moveTo(group.arrivals == Arrivals::Even ? client : drawStride());
}

Arrival ArrivalSchedule::take()
{
    const Arrival arrival{.due = m_next, .random = Random(m_random())};
    moveTo(m_position + drawStride());
    return arrival;
}

qint64 ArrivalSchedule::expectedBefore(Duration end) const
{
    if (end <= m_next)
        return 0;
    const double position = m_group.every ? 1.0 * (end - m_group.delay) / *m_group.every : m_group.arrivalsBy(end);
    return static_cast<qint64>(std::ceil((position - m_position) / meanStride()));
}

void ArrivalSchedule::skip(qint64 count)
{
    if (count > 0)
        moveTo(m_position + static_cast<double>(count) * meanStride());
}

double ArrivalSchedule::meanStride() const
{
    return m_group.every ? 1 : m_group.clients;
}

double ArrivalSchedule::drawStride()
{
    return m_group.every || m_group.arrivals == Arrivals::Even ? meanStride() : meanStride() * m_random.exponential();
}

void ArrivalSchedule::moveTo(double position)
{
    m_position = position;
    const double seconds =
        m_group.every ? position * toSeconds(*m_group.every) : secondsUntilArrival(m_group, position);
    // A firing that is late holds up the next, and that is no wait for a lock.
    m_next = std::max(m_next, m_group.delay + cappedAtAYear(seconds) + m_random.draw(m_group.skew));
}

} // namespace lockscope::load::engine

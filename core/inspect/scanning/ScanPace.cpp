#include "lockscope/inspect/scanning/ScanPace.h"

#include <algorithm>

namespace lockscope::inspect {

ScanPace::ScanPace(double serverShare, Duration roundTrip)
    : m_restPerWork(1 / serverShare - 1)
    , m_roundTrip(roundTrip)
{
}

Duration ScanPace::restAfter(Duration scanning, Duration reading)
{
    constexpr int roundTripsToRead = 5;
    constexpr Duration leastWorkPerKey = 1us;
    constexpr Duration longestRest = 2s;

    m_roundTrip = std::min(m_roundTrip, scanning);
    const auto scanWork = std::max(scanning - m_roundTrip, leastWorkPerKey * m_pageSize);
    const auto readWork = std::max(reading - m_roundTrip * roundTripsToRead, Duration::zero());

    // A long line jitters, and smaller pages would only add round trips.
    const auto tooLong = std::max<Duration>(5ms, m_roundTrip / 2);
    if (scanWork > tooLong)
        m_pageSize = std::max(m_pageSize / 2, smallestPage);
    else if (scanWork < tooLong / 2)
        m_pageSize = std::min(m_pageSize * 2, largestPage);
    return std::min(fromSeconds(toSeconds(scanWork + readWork) * m_restPerWork), longestRest);
}

} // namespace lockscope::inspect

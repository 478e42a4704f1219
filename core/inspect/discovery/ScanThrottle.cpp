#include "lockscope/inspect/discovery/ScanThrottle.h"

#include <algorithm>

namespace lockscope::inspect {

ScanThrottle::ScanThrottle(double serverShare, Duration roundTrip)
    : m_serverShare(serverShare)
    , m_roundTrip(roundTrip)
{
}

Duration ScanThrottle::restAfter(const Effort& page)
{
    constexpr int roundTripsToRead = 5;
    constexpr Duration leastWorkPerKey = 1us;
    constexpr Duration longestRest = 2s;
    // The server works while we do, but a read costs it only a fraction of what it costs us.
    constexpr int ourTimePerServerTime = 4;

    const auto& [scanning, reading, computing, distracted] = page;
    m_roundTrip = std::min(m_roundTrip, scanning);
    const auto scanWork = std::max(scanning - distracted - m_roundTrip, leastWorkPerKey * m_pageSize);
    const auto waited = std::max(reading - computing - m_roundTrip * roundTripsToRead, Duration::zero());

    // A long line jitters, and smaller pages would only add round trips.
    const auto tooLong = std::max<Duration>(5ms, m_roundTrip / 2);
    if (scanWork > tooLong)
        m_pageSize = std::max(m_pageSize / 2, smallestPage);
    else if (scanWork < tooLong / 2)
        m_pageSize = std::min(m_pageSize * 2, largestPage);

    const auto work = scanWork + waited + computing / ourTimePerServerTime;
    const auto passed = scanWork + waited + computing;
    return std::clamp(fromSeconds(toSeconds(work) / m_serverShare) - passed, Duration::zero(), longestRest);
}

} // namespace lockscope::inspect

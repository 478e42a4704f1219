#include "lockscope/load/run/CpuMeter.h"

#include <algorithm>

namespace lockscope::load::engine {

void CpuMeter::read(TimePoint at, Duration cpuTime)
{
    const bool hasGoneBack = cpuTime < m_latest.cpuTime;
    m_latest = {at, cpuTime};
    // A server that was restarted counts from nothing again.
    if (!m_first || hasGoneBack)
        m_first = m_startOfSecond = m_latest;
    if (at - m_startOfSecond.at >= 1s) {
        m_peak = std::max(m_peak.value_or(0), shareSince(m_startOfSecond));
        m_startOfSecond = m_latest;
    }
}

std::optional<double> CpuMeter::share() const
{
    if (!m_first || m_latest.at - m_first->at < 100ms)
        return std::nullopt;
    return shareSince(*m_first);
}

double CpuMeter::shareSince(const Reading& earlier) const
{
    return std::clamp(toSeconds(m_latest.cpuTime - earlier.cpuTime) / toSeconds(m_latest.at - earlier.at), 0., 1.);
}

} // namespace lockscope::load::engine

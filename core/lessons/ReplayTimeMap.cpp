#include "lockscope/lessons/ReplayTimeMap.h"

#include <algorithm>
#include <cmath>

namespace lockscope::lessons {

namespace {

constexpr Duration slowBeat = 450ms;
constexpr Duration quickBeat = 110ms;
/// How many events ahead of a moment get the slow beat.
constexpr std::ptrdiff_t runUp = 5;
constexpr Duration longestWait = 3s;

Duration interpolate(const std::vector<Duration>& from, const std::vector<Duration>& to, Duration time)
{
    time = std::max(time, Duration());
    const size_t next = std::ranges::upper_bound(from, time) - from.begin();
    const auto since = time - from[next - 1];
    if (next == from.size())
        return to.back() + since;
    const double share = toSeconds(since) / toSeconds(from[next] - from[next - 1]);
    return to[next - 1] + std::chrono::floor<Duration>(share * (to[next] - to[next - 1]));
}

} // namespace

ReplayTimeMap::ReplayTimeMap(std::vector<Duration> events, const std::vector<Duration>& moments)
{
    events.insert(events.end(), moments.begin(), moments.end());
    std::erase_if(events, [](Duration time) { return time <= 0s; });
    std::ranges::sort(events);
    events.erase(std::ranges::unique(events).begin(), events.end());

    for (auto event = events.begin(); event != events.end(); ++event) {
        const auto horizon = event[std::min(runUp, events.end() - event) - 1];
        const bool leadsToMoment =
            std::ranges::any_of(moments, [&](Duration moment) { return moment >= *event && moment <= horizon; });
        const auto gap = (*event - m_real.back()) * 2;
        m_replay.push_back(m_replay.back() + std::clamp(gap, leadsToMoment ? slowBeat : quickBeat, longestWait));
        m_real.push_back(*event);
    }
}

Duration ReplayTimeMap::replayTimeAt(Duration realTime) const
{
    return interpolate(m_real, m_replay, realTime);
}

Duration ReplayTimeMap::realTimeAt(Duration replayTime) const
{
    return interpolate(m_replay, m_real, replayTime);
}

} // namespace lockscope::lessons

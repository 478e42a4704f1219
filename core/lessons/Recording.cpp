#include "lockscope/lessons/Recording.h"

#include <algorithm>
#include <cmath>

namespace lockscope::lessons {

namespace {

constexpr Duration minGapBeforeMoment = 450ms;
constexpr Duration minGap = 110ms;
/// How many events before a moment get the longer gap.
constexpr std::ptrdiff_t eventsBeforeMoment = 5;
constexpr Duration maxGap = 3s;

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
        const auto horizon = event[std::min(eventsBeforeMoment, events.end() - event) - 1];
        const bool leadsToMoment =
            std::ranges::any_of(moments, [&](Duration moment) { return moment >= *event && moment <= horizon; });
        const auto gap = (*event - m_real.back()) * 2;
        m_replay.push_back(m_replay.back() + std::clamp(gap, leadsToMoment ? minGapBeforeMoment : minGap, maxGap));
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

namespace {

/// Null if the first is later.
template <typename Change>
const Change* latestBy(const QList<Change>& changes, Duration time)
{
    const auto next = std::ranges::upper_bound(changes, time, {}, &Change::at);
    return next == changes.begin() ? nullptr : &*std::prev(next);
}

} // namespace

std::optional<int> RecordedClient::lineAt(Duration time) const
{
    const auto* position = latestBy(positions, time);
    return position != nullptr ? position->line : std::nullopt;
}

KeyState RecordedKey::stateAt(Duration time) const
{
    const auto* state = latestBy(states, time);
    return state != nullptr ? *state : KeyState{};
}

const CounterValue& Recording::counterAt(Duration time) const
{
    return *latestBy(counterValues, std::max(time, Duration()));
}

std::optional<Duration> Recording::ttlAt(const RecordedKey& key, Duration time) const
{
    const auto expiry = key.stateAt(time).realExpiry;
    if (!expiry)
        return std::nullopt;
    return std::max(*expiry - timeMap.realTimeAt(time), Duration());
}

} // namespace lockscope::lessons

#include "lockscope/lessons/Recording.h"

namespace lockscope::lessons {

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

RecordedKey::State RecordedKey::stateAt(Duration time) const
{
    const auto* state = latestBy(states, time);
    return state != nullptr ? *state : State{};
}

const Tally& Recording::tallyAt(Duration time) const
{
    return *latestBy(tallies, std::max(time, Duration()));
}

std::optional<Duration> Recording::ttlAt(const RecordedKey& key, Duration time) const
{
    const auto expiry = key.stateAt(time).realExpiry;
    if (!expiry)
        return std::nullopt;
    return std::max(*expiry - pace.realTimeAt(time), Duration());
}

} // namespace lockscope::lessons

#include "lockscope/lessons/recorder/Parts.h"

namespace lockscope::lessons::recorder {

namespace {

using End = RecordedKey::Tenure::End;

/// The server counts a TTL in whole milliseconds.
constexpr Duration ttlPrecision = 3ms;
constexpr int mostLocksShown = 5;

/// Where a lane's key is.
struct Place {
    load::engine::Slot slot;
    int node;
    /// How many primaries have failed before its own.
    int reign;

    auto operator<=>(const Place&) const = default;
};

struct Sighting {
    const Message* after;
    const load::Trace::Look* look;
};

std::vector<Duration> timesOf(load::TimelineMark::Kind kind, const Evidence& evidence)
{
    std::vector<Duration> times;
    for (const auto& mark : evidence.result.marks) {
        if (mark.kind == kind)
            times.push_back(mark.at);
    }
    return times;
}

/// Marks do not name their node, so they are matched to the faults in their order.
std::optional<Duration> stopOf(int node, const Evidence& evidence)
{
    const auto stops = timesOf(load::TimelineMark::Kind::NodeStop, evidence);
    for (auto stop = stops.begin(); const auto& fault : evidence.result.scenario.faults) {
        if (fault.kind != load::Fault::Kind::Stop || stop == stops.end())
            continue;
        if (fault.node.value_or(0) == node)
            return *stop;
        ++stop;
    }
    return std::nullopt;
}

QString labelOf(const Place& place, const Evidence& evidence)
{
    if (evidence.result.scenario.groups.front().lock == load::Locking::RedLock)
        return Tr::tr("Node %1").arg(place.node + 1);
    if (evidence.result.scenario.has(load::Fault::Kind::Failover))
        return place.reign == 0 ? Tr::tr("Primary") : Tr::tr("Replica");
    return evidence.lockAt(place.slot);
}

void vacate(RecordedKey& key, Duration time, End end)
{
    key.tenures.last().to = std::max(time, key.states.last().at);
    key.tenures.last().end = end;
    key.states.push_back({.at = key.tenures.last().to});
}

/// Ends the present tenure, if what was seen means that it is over.
void noteEnd(RecordedKey& key, const Sighting& seen, std::optional<int> owner, Duration time)
{
    const auto state = key.stateAt(Duration::max());
    if (!state.owner)
        return;
    const auto expiry = state.realExpiry.value_or(Duration::max());
    const bool isOverdue = time - ttlPrecision > expiry;
    if (owner == state.owner && !isOverdue)
        return;
    const auto& reply = seen.after->sent->reply;
    if (!isOverdue && !owner && seen.after->client == state.owner)
        vacate(key, time, End::Released);
    else if (!isOverdue && seen.after->verb == "del" && reply && reply->integer > 0)
        vacate(key, time, End::DeletedByAnother);
    else
        vacate(key, std::min(expiry, time - 1us), End::Expired);
}

void follow(RecordedKey& key, const Sighting& seen, const Evidence& evidence)
{
    const auto& look = *seen.look;
    const auto time = std::max(evidence.timeOf(look.at), key.stateAt(Duration::max()).at);
    const auto owner = evidence.clientBehind(look.owner);
    noteEnd(key, seen, owner, time);
    if (!owner)
        return;

    const auto before = key.stateAt(Duration::max());
    const RecordedKey::State state{time, owner, look.holdCount,
                                   look.ttl ? std::optional(time + *look.ttl) : std::nullopt};
    const auto moved = state.realExpiry.value_or(0s) - before.realExpiry.value_or(0s);
    if (!before.owner)
        key.tenures.push_back({*owner, time, evidence.end, End::StillThere});
    if (!before.owner || state.holdCount != before.holdCount || std::chrono::abs(moved) > ttlPrecision)
        key.states << state;
    key.longestTtl = std::max<Duration>(key.longestTtl, look.ttl.value_or(0ms));
}

RecordedKey keyFrom(std::vector<Sighting> sightings, RecordedKey key, const Evidence& evidence)
{
    std::ranges::sort(sightings, {}, [](const Sighting& seen) { return std::pair(seen.look->at, seen.after); });
    for (const auto& seen : sightings)
        follow(key, seen, evidence);

    const auto last = key.stateAt(Duration::max());
    if (last.realExpiry && *last.realExpiry < key.downFrom.value_or(evidence.end))
        vacate(key, *last.realExpiry, End::Expired);
    else if (last.owner && key.downFrom)
        vacate(key, *key.downFrom, End::LostWithNode);
    return key;
}

} // namespace

QList<RecordedKey> keysOf(const Evidence& evidence)
{
    const auto& group = evidence.result.scenario.groups.front();
    if (!group.usesRedis())
        return {};
    const auto failovers = timesOf(load::TimelineMark::Kind::ForcedFailover, evidence);
    const int nodes = group.lock == load::Locking::RedLock ? load::primariesOf(load::SandboxTopology::RedLock) : 1;

    std::map<Place, std::vector<Sighting>> sightings;
    for (const auto& message : evidence.messages) {
        for (const auto& look : message.sent->looks) {
            const auto reign = std::ranges::upper_bound(failovers, evidence.timeOf(look.at)) - failovers.begin();
            sightings[{look.slot, message.sent->node, static_cast<int>(reign)}].push_back({&message, &look});
        }
    }

    QList<RecordedKey> keys;
    for (int slot = 0; slot < std::min(evidence.keys.size(), mostLocksShown); ++slot) {
        for (int node = 0; node < nodes; ++node) {
            for (int reign = 0; reign <= std::ssize(failovers); ++reign) {
                const Place place{slot, node, reign};
                const auto downFrom = reign < std::ssize(failovers) ? failovers[reign] : stopOf(node, evidence);
                keys << keyFrom(sightings[place], {.label = labelOf(place, evidence), .downFrom = downFrom}, evidence);
            }
        }
    }
    return keys;
}

} // namespace lockscope::lessons::recorder

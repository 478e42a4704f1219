#include "lockscope/lessons/recorder/RunLog.h"

namespace lockscope::lessons::recorder {

namespace {

/// The server counts a TTL in whole milliseconds.
constexpr Duration ttlPrecision = 3ms;
constexpr int maxLocksShown = 5;

/// Identifies the key that a lane shows.
struct KeyLocation {
    analysis::LockId slot;
    int node;
    /// The number of failovers before its primary took over.
    int epoch;

    auto operator<=>(const KeyLocation&) const = default;
};

struct KeyObservation {
    const LoggedCommand* after;
    const load::Trace::LockSample* look;
};

std::vector<Duration> timesOf(analysis::TimelineMark::Kind kind, const RunLog& log)
{
    std::vector<Duration> times;
    for (const auto& mark : log.result.marks) {
        if (mark.kind == kind)
            times.push_back(mark.at);
    }
    return times;
}

/// Marks do not name their node, so they are matched to the faults in their order.
std::optional<Duration> stopOf(int node, const RunLog& log)
{
    const auto stops = timesOf(analysis::TimelineMark::Kind::NodeStop, log);
    for (auto stop = stops.begin(); const auto& fault : log.result.scenario.faults) {
        if (fault.kind != load::Fault::Kind::Stop || stop == stops.end())
            continue;
        if (fault.node.value_or(0) == node)
            return *stop;
        ++stop;
    }
    return std::nullopt;
}

QString labelOf(const KeyLocation& location, const RunLog& log)
{
    if (log.result.scenario.groups.front().lock == load::Locking::RedLock)
        return Tr::tr("Node %1").arg(location.node + 1);
    if (log.result.scenario.has(load::Fault::Kind::Failover))
        return location.epoch == 0 ? Tr::tr("Primary") : Tr::tr("Replica");
    return log.lockAt(location.slot);
}

void endOwnership(RecordedKey& key, Duration time, KeyOwnership::EndReason end)
{
    key.ownerships.last().to = std::max(time, key.states.last().at);
    key.ownerships.last().end = end;
    key.states.push_back({.at = key.ownerships.last().to});
}

/// Ends the present ownership, if the observation shows that it is over.
void detectEnd(RecordedKey& key, const KeyObservation& observation, std::optional<int> owner, Duration time,
               bool mayFailOver)
{
    const auto state = key.stateAt(Duration::max());
    if (!state.owner)
        return;
    const auto expiry = state.realExpiry.value_or(Duration::max());
    const bool isOverdue = time - ttlPrecision > expiry;
    if (owner == state.owner && !isOverdue)
        return;
    const auto& reply = observation.after->sent->reply;
    if (!isOverdue && !owner && observation.after->client == state.owner)
        endOwnership(key, time, KeyOwnership::EndReason::Released);
    else if (!isOverdue && observation.after->verb == "del" && reply && reply->integer > 0)
        endOwnership(key, time, KeyOwnership::EndReason::DeletedByAnother);
    else if (mayFailOver && time + ttlPrecision < expiry)
        endOwnership(key, time - 1us, KeyOwnership::EndReason::LostWithNode);
    else
        endOwnership(key, std::min(expiry, time - 1us), KeyOwnership::EndReason::Expired);
}

void applyObservation(RecordedKey& key, const KeyObservation& observation, const RunLog& log)
{
    const auto& look = *observation.look;
    const auto time = std::max(log.timeOf(look.at), key.stateAt(Duration::max()).at);
    const auto owner = log.clientOf(look.owner);
    detectEnd(key, observation, owner, time, log.result.scenario.has(load::Fault::Kind::Failover));
    if (!owner)
        return;

    const auto before = key.stateAt(Duration::max());
    const KeyState state{time, owner, look.holdCount, look.ttl ? std::optional(time + *look.ttl) : std::nullopt};
    const auto moved = state.realExpiry.value_or(0s) - before.realExpiry.value_or(0s);
    if (!before.owner)
        key.ownerships.push_back({*owner, time, log.end, KeyOwnership::EndReason::StillThere});
    if (!before.owner || state.holdCount != before.holdCount || std::chrono::abs(moved) > ttlPrecision)
        key.states << state;
    key.longestTtl = std::max<Duration>(key.longestTtl, look.ttl.value_or(0ms));
}

RecordedKey keyFrom(std::vector<KeyObservation> observations, RecordedKey key, const RunLog& log)
{
    std::ranges::sort(observations, {}, [](const KeyObservation& observation) {
        return std::pair(observation.look->at, observation.after);
    });
    for (const auto& observation : observations)
        applyObservation(key, observation, log);

    const auto last = key.stateAt(Duration::max());
    if (last.realExpiry && *last.realExpiry < key.downFrom.value_or(log.end))
        endOwnership(key, *last.realExpiry, KeyOwnership::EndReason::Expired);
    else if (last.owner && key.downFrom)
        endOwnership(key, *key.downFrom, KeyOwnership::EndReason::LostWithNode);
    return key;
}

} // namespace

QList<RecordedKey> keysOf(const RunLog& log)
{
    const auto& group = log.result.scenario.groups.front();
    if (!group.usesRedis())
        return {};
    const auto failovers = timesOf(analysis::TimelineMark::Kind::ForcedFailover, log);
    const int nodes = group.lock == load::Locking::RedLock ? load::primariesOf(load::SandboxTopology::RedLock) : 1;

    std::map<KeyLocation, std::vector<KeyObservation>> observations;
    for (const auto& command : log.commands) {
        for (const auto& look : command.sent->samples) {
            const auto locationAt = [&](Duration time) {
                const auto epoch = std::ranges::upper_bound(failovers, time) - failovers.begin();
                return KeyLocation{look.lockId, command.sent->node, static_cast<int>(epoch)};
            };
            // A primary may still answer just after its failover is marked. Its successor lacks that grant.
            const auto before = observations.find(locationAt(log.timeOf(look.at) - 250ms));
            const bool isSameGrant = before != observations.end() && !look.owner.isEmpty()
                                  && before->second.back().look->owner == look.owner;
            (isSameGrant ? before->second : observations[locationAt(log.timeOf(look.at))]).push_back({&command, &look});
        }
    }

    QList<RecordedKey> keys;
    for (int slot = 0; slot < std::min(log.keys.size(), maxLocksShown); ++slot) {
        for (int node = 0; node < nodes; ++node) {
            for (int epoch = 0; epoch <= std::ssize(failovers); ++epoch) {
                const KeyLocation location{slot, node, epoch};
                const auto downFrom = epoch < std::ssize(failovers) ? failovers[epoch] : stopOf(node, log);
                keys << keyFrom(observations[location], {.label = labelOf(location, log), .downFrom = downFrom}, log);
            }
        }
    }
    return keys;
}

} // namespace lockscope::lessons::recorder

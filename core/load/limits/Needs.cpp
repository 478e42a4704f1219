#include "lockscope/load/limits/Needs.h"

#include "lockscope/load/recipes/RedisRecipe.h"
#include "lockscope/load/scenario/Ceilings.h"
#include "lockscope/load/scenario/SweepPlan.h"

#include <QThread>

#include <cmath>

namespace lockscope::load {

namespace {

/// In bytes, without the names. They are generous: the tests hold their sum against the peak of a real server.
namespace cost {
/// The scripts, and a latency histogram for each command that the server has not run before.
constexpr double run = 768 * 1024;
/// Its buffers for commands and for replies.
constexpr double connection = 64 * 1024;
constexpr double key = 200;
/// A holder in a lock or a cross-shard key, or a waiter in a queue and among the deadlines.
constexpr double entry = 250;
constexpr double subscription = 300;
/// A script call that waits in a buffer, as behind WAIT.
constexpr double command = 300;
} // namespace cost

/// The controller's, the latency guard's, and one to try whether the server still takes connections.
constexpr int connectionsOfAProcess = 3;

/// What one group may have on a server at the same time. These are doubles, since some have no bound.
struct Footprint {
    double keys = 0;
    double entries = 0;
    double subscriptions = 0;
    double commands = 0;
};

int connectionsOfAClient(const Scenario& scenario, const Group& group)
{
    if (group.lock == Locking::WatchMulti)
        return 1 + std::min<int>(group.threads, engine::RedisRecipe::pooledConnections);
    const auto subscribes = [&](const LockUse& use) {
        return (use.keys || !scenario.faults.empty()) && use.kind() && use.kind() != LockKind::Spin;
    };
    return group.takesAny(subscribes) ? 2 : 1;
}

double mostTurnsOf(const Scenario& scenario, const Group& group)
{
    // Arrivals and holds are drawn, so there may be more than their mean gives.
    constexpr double luck = 1.25;
    const auto ceilings = ceilingsOf(scenario, group);
    const double seconds = toSeconds(scenario.length());
    double iterations = std::numeric_limits<double>::infinity();
    if (ceilings.threads)
        iterations = *ceilings.threads * seconds;
    if (group.rate)
        iterations = std::min(iterations, group.arrivalsBy(scenario.length()));
    else if (ceilings.offered)
        iterations = std::min(iterations, *ceilings.offered * seconds);
    iterations = iterations * luck + group.contenders();
    return group.iterations ? std::min(iterations, 1.0 * *group.iterations * group.clients) : iterations;
}

/// The iterations whose locks may be on the server at the same time: those under way, and those that never unlocked.
double openTurnsOf(const Scenario& scenario, size_t index)
{
    const auto& group = scenario.groups[index];
    const double all = mostTurnsOf(scenario, group);
    if (group.unlocks && *group.unlocks <= group.reenter)
        return all;
    double iterations = group.contenders();
    for (const auto& fault : scenario.faults) {
        const bool hitsAllThreads = fault.kind == Fault::Kind::Crash || fault.kind == Fault::Kind::Cut;
        if (scenario.groupOf(fault) != index || !(hitsAllThreads || fault.altersTheUnlock()))
            continue;
        const double strikes = fault.every ? 1 + toSeconds(scenario.length()) / toSeconds(*fault.every) : 1;
        iterations += strikes * (hitsAllThreads ? group.threads : 1);
    }
    return std::min(iterations, all);
}

Footprint footprintOf(const Scenario& scenario, size_t index, size_t depth, bool hasWitnesses)
{
    const auto& group = scenario.groups[index];
    const auto& use = group.useAt(depth);
    const double pool = group.poolSize(depth);
    const double asked = 1.0 * group.contenders() * use.namesTaken();
    const double open = openTurnsOf(scenario, index) * use.namesTaken();
    const double locks = std::min(pool, open);

    Footprint footprint;
    if (hasWitnesses)
        footprint = {.keys = std::min(pool, asked), .entries = asked, .commands = asked};
    if (!use.usesRedis())
        return footprint;
    footprint.keys += locks;
    footprint.entries += locks;
    footprint.commands += asked;
    // A client listens once for each name that its threads wait for, but each waiter for a fair lock has a channel.
    if (connectionsOfAClient(scenario, group) > 1 && use.kind())
        footprint.subscriptions = use.kind() == LockKind::Fair ? asked : std::min(asked, pool * group.clients);

    if (use.kind() == LockKind::Fair) {
        footprint.keys += 2 * locks;
        footprint.entries += asked;
    } else if (use.kind() == LockKind::Fenced) {
        // A counter outlives its lock.
        footprint.keys += std::min(pool, mostTurnsOf(scenario, group) * use.namesTaken());
    } else if (use.kind() == LockKind::Read) {
        // Each hold has a key for its lease. A reader that never unlocks piles them up.
        footprint.keys += open * (1 + group.reenter);
        footprint.entries += std::min(open, pool * group.contenders());
    }
    return footprint;
}

double bytesOf(const Footprint& footprint, double nameLength)
{
    // A companion's name may hold the lock's twice. A cluster has a plain and a sharded channel for each.
    return footprint.keys * (cost::key + 2 * nameLength) + footprint.entries * cost::entry
         + footprint.subscriptions * 2 * (cost::subscription + nameLength)
         + footprint.commands * (cost::command + 3 * nameLength);
}

qint64 wholeAmount(double amount)
{
    constexpr double beyondAnyServer = 1e15;
    return static_cast<qint64>(std::ceil(std::min(amount, beyondAnyServer)));
}

} // namespace

Needs shareOf(const Needs& needs, int shards)
{
    const auto share = [shards](qint64 whole) { return (whole + shards - 1) / shards; };
    return {.connections = share(needs.connections),
            .discoveryConnections = share(needs.discoveryConnections),
            .keys = share(needs.keys),
            .bytes = share(needs.bytes)};
}

Needs needsOf(const Scenario& scenario, const Target& target)
{
    // The usual prefix, and the number that a name ends in.
    constexpr qsizetype aroundAName = 28;
    const auto added =
        aroundAName + target.prefix.value_or(QByteArray()).size() + (target.shard ? target.shard->runId.size() : 0);
    const qint64 shards = target.shard ? target.shard->count : 1;
    // Each worker has a CrossShardChecker. The other shards' machines are taken to be like this one.
    const qint64 workers = shards * target.workers.value_or(QThread::idealThreadCount());
    const qint64 own =
        shards * connectionsOfAProcess + (shards > 1 ? std::min<qint64>(workers, scenario.clients()) : 0);

    Needs needs{.connections = own, .discoveryConnections = own};
    double keys = 0;
    double bytes = cost::run;
    for (size_t index = 0; index < scenario.groups.size(); ++index) {
        const auto& group = scenario.groups[index];
        const qint64 connections = qint64{group.clients} * connectionsOfAClient(scenario, group);
        needs.connections += connections;
        needs.discoveryConnections += group.lock == Locking::WatchMulti ? connections : group.clients;

        for (size_t depth = 0; depth < group.depth(); ++depth) {
            const auto footprint = footprintOf(scenario, index, depth, shards > 1);
            keys += footprint.keys;
            bytes += bytesOf(footprint, static_cast<double>(added + group.useAt(depth).key.toUtf8().size()));
            // A shard that ends leaves a bit for each name, which passes through a buffer too.
            if (shards > 1)
                bytes += 2.0 * static_cast<double>(shards) * group.poolSize(depth) / CHAR_BIT;
        }
    }
    needs.keys = wholeAmount(keys);
    needs.bytes = wholeAmount(bytes + static_cast<double>(needs.connections) * cost::connection);
    return needs;
}

Needs needsOf(const SweepPlan& plan, const Target& target)
{
    Needs most;
    for (const auto& step : plan.steps) {
        const auto needs = needsOf(step.scenario, target);
        for (const auto amount : {&Needs::connections, &Needs::discoveryConnections, &Needs::keys, &Needs::bytes})
            most.*amount = std::max(most.*amount, needs.*amount);
    }
    return most;
}

} // namespace lockscope::load

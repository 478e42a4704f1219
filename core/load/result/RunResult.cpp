#include "lockscope/load/result/RunResult.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/scenario/ScenarioRules.h"

namespace lockscope::load {

namespace {

Duration lockLifetimeOf(const Group& group)
{
    Duration longest{};
    for (size_t depth = 0; depth < group.depth(); ++depth) {
        const auto& use = group.useAt(depth);
        // A dead waiter keeps its turn in a fair lock's queue for five minutes.
        const Duration inQueue = use.kind() == LockKind::Fair ? use.wait.value_or(5min) : 0ms;
        longest = std::max(longest,
                           use.mayNeverExpire() ? limits::anyDuration : use.lease.value_or(group.watchdog) + inQueue);
    }
    return longest;
}

bool shareALock(const Scenario& scenario, const engine::KeySpace& keys, size_t one, size_t other)
{
    for (size_t depth = 0; depth < scenario.groups[one].depth(); ++depth) {
        for (size_t otherDepth = 0; otherDepth < scenario.groups[other].depth(); ++otherDepth) {
            const auto offset = keys.firstOf(other, otherDepth) - keys.firstOf(one, depth);
            if (offset < scenario.groups[one].poolSize(depth) && -offset < scenario.groups[other].poolSize(otherDepth))
                return true;
        }
    }
    return false;
}

void joinContentionSets(analysis::Workload& workload, const Scenario& scenario, const engine::KeySpace& keys)
{
    auto& groups = workload.groups;
    for (size_t later = 0; later < groups.size(); ++later) {
        for (size_t earlier = 0; earlier < later; ++earlier) {
            if (!shareALock(scenario, keys, earlier, later))
                continue;
            for (const int joined = groups[later].contentionSet; auto& group : groups)
                group.contentionSet =
                    group.contentionSet == joined ? groups[earlier].contentionSet : group.contentionSet;
        }
    }
}

} // namespace

qint64 RunResult::countOf(analysis::Finding::Kind kind) const
{
    switch (kind) {
    case analysis::Finding::Kind::Overlap:
        return violations;
    case analysis::Finding::Kind::LostUpdate:
        return lostUpdates;
    case analysis::Finding::Kind::Oversale:
        return scenario.stock ? oversold : 0;
    case analysis::Finding::Kind::ForeignRelease:
        return foreignReleases;
    case analysis::Finding::Kind::TokenOrder:
        return tokensOutOfOrder;
    case analysis::Finding::Kind::LostLease:
        return leasesLost;
    case analysis::Finding::Kind::LeakedLock:
        return locksLeft.value_or(0);
    case analysis::Finding::Kind::Starvation:
        return starved;
    case analysis::Finding::Kind::WaitCycle:
        break;
    }
    return waitCycles;
}

std::vector<analysis::Stall> RunResult::stallsOf(size_t group) const
{
    auto stalls = groups[group].stalls;
    const auto& asked = scenario.groups[group];
    const auto shortest =
        analysis::Stall::shortest + generatorLag.max()
        + scenario.rtt * 4 * (asked.lock == Locking::RedLock ? primariesOf(topology) : asked.namesTaken());
    // A shard cannot tell whether the holders of another are at work.
    std::erase_if(stalls,
                  [&](const auto& one) { return !one.isCycle && (isOneOfShards() || one.length() < shortest); });
    return stalls;
}

std::optional<analysis::Stall> RunResult::worstStall() const
{
    std::vector<analysis::Stall> all;
    for (size_t group = 0; group < groups.size(); ++group)
        std::ranges::copy(stallsOf(group), std::back_inserter(all));
    const auto worst =
        std::ranges::max_element(all, {}, [](const auto& one) { return std::pair(!one.cause, one.length()); });
    return worst == all.end() ? std::nullopt : std::optional(*worst);
}

int RunResult::contenders() const
{
    int total = 0;
    for (int client = 0; const auto& group : scenario.groups) {
        for (const int end = client + group.clients; client < end; ++client)
            total += !shard || shard->owns(client) ? group.threads : 0;
    }
    return total;
}

qint64 RunResult::allowedMissesOf(size_t group) const
{
    const auto& figures = groups[group];
    const auto isStated = [&](auto threshold) {
        return figures.offered && (scenario.thresholds.*threshold || scenario.groups[group].thresholds.*threshold);
    };
    return (isStated(&Thresholds::maxTimeouts) ? figures.timeouts : 0)
         + (isStated(&Thresholds::maxErrors) ? figures.errors : 0);
}

std::optional<size_t> RunResult::groupThatFellBehind() const
{
    for (size_t index = 0; groups.size() > 1 && index < groups.size(); ++index) {
        const auto& group = groups[index];
        const auto due = group.offered.value_or(0) - std::min(group.unfinished, arrivedTooLate);
        if ((group.acquisitions + allowedMissesOf(index)) * 100 < due * 99)
            return index;
    }
    return std::nullopt;
}

bool RunResult::acquiredNothing() const
{
    // Other shards may have had the locks, and a stop may have come before the first grant.
    const bool hasWaited = timeouts + unfinished > 0 && !isOneOfShards() && !stoppedEarly;
    return acquisitions == 0 && (errors > 0 || hasWaited);
}

QString RunResult::labelOf(const analysis::ContenderId& contender) const
{
    if (trace) {
        const auto& client = trace->clients.at(contender.client).label;
        return contender.thread == 0 ? client : QStringLiteral("%1 #%2").arg(client, QString::number(contender.thread));
    }
    auto group = scenario.groups.at(contender.group).name;
    if (!group.isEmpty() && scenario.groups[contender.group].contenders() == 1)
        return group;
    if (group.isEmpty() && scenario.groups.size() > 1)
        group = Tr::tr("group %1").arg(contender.group + 1);
    const auto thread = Tr::tr("client %1, thread %2").arg(contender.client + 1).arg(contender.thread + 1);
    return group.isEmpty() ? thread : Tr::tr("%1, %2").arg(group, thread);
}

RunResult resultOfTrace(analysis::Measurements measurements, analysis::TraceFacts facts, QString source)
{
    RunResult result{std::move(measurements)};
    result.scenario = {.duration = result.elapsed, .groups = {Group()}};
    result.server = std::move(source);
    result.phase = RunPhase::Finished;
    result.passed = facts.isComplete() && facts.deadlocks.empty();
    result.trace = std::move(facts);
    return result;
}

analysis::Workload workloadOf(const RunResult& run, const engine::KeySpace& keys)
{
    analysis::Workload workload{.contenders = run.contenders(),
                                .lockCount = keys.size(),
                                .lockName =
                                    [&keys, prefixLength = run.prefix.size()](analysis::LockId lockId) {
                                        return escaped(keys.nameOf(lockId).mid(prefixLength));
                                    },
                                .warmup = run.scenario.warmup,
                                .length = run.scenario.length(),
                                .hasFiniteStock = run.scenario.stock.has_value()};
    for (const auto& group : run.scenario.groups) {
        // A renewal is due when a third of the lease has gone. A RedLock also allows for clock drift.
        const Duration lease = group.watchdog;
        const Duration drift = group.lock == Locking::RedLock ? group.watchdog / 100 + 2ms : 0ms;
        const auto firstLock = keys.firstOf(workload.groups.size());
        workload.groups.push_back({.clients = group.clients,
                                   .threads = group.threads,
                                   .firstLock = firstLock,
                                   .lockCount = group.poolSize(),
                                   .locksPerAttempt = group.namesTaken(),
                                   .hasRate = group.isOpen(),
                                   .leaseLeftAtRenewal = lease - lease / 3 - drift,
                                   .lockLifetime = lockLifetimeOf(group),
                                   .contentionSet = static_cast<int>(workload.groups.size())});
    }
    joinContentionSets(workload, run.scenario, keys);
    return workload;
}

} // namespace lockscope::load

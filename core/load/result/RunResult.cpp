#include "lockscope/load/result/RunResult.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope::load {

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

int RunResult::contenders() const
{
    int total = 0;
    for (int client = 0; const auto& group : scenario.groups) {
        for (const int end = client + group.clients; client < end; ++client)
            total += !shard || shard->owns(client) ? group.threads : 0;
    }
    return total;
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
                                   .takesReadLocks = group.kind() == LockKind::Read,
                                   .hasRate = group.isOpen(),
                                   .leaseLeftAtRenewal = lease - lease / 3 - drift});
    }
    return workload;
}

} // namespace lockscope::load

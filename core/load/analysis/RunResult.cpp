#include "lockscope/load/analysis/RunResult.h"

namespace lockscope::load {

GroupResult& GroupResult::operator+=(const GroupResult& other)
{
    acquisitions += other.acquisitions;
    if (other.offered)
        offered = offered.value_or(0) + *other.offered;
    timeouts += other.timeouts;
    rollbacks += other.rollbacks;
    unfinished += other.unfinished;
    renewals += other.renewals;
    leasesLost += other.leasesLost;
    violations += other.violations;
    starved += other.starved;
    waits += other.waits;
    holds += other.holds;
    return *this;
}

void RunResult::addUpGroups()
{
    GroupResult all;
    for (const auto& group : groups)
        all += group;
    acquisitions = all.acquisitions;
    offered = all.offered;
    timeouts = all.timeouts;
    rollbacks = all.rollbacks;
    unfinished = all.unfinished;
    renewals = all.renewals;
    leasesLost = all.leasesLost;
    violations = all.violations;
    starved = all.starved;
    waits = all.waits;
    acquire = waits.percentiles();
}

qint64 RunResult::countOf(Finding::Kind kind) const
{
    switch (kind) {
    case Finding::Kind::Overlap:
        return violations;
    case Finding::Kind::LostUpdate:
        return lostUpdates;
    case Finding::Kind::Oversale:
        return scenario.stock ? oversold : 0;
    case Finding::Kind::ForeignRelease:
        return foreignReleases;
    case Finding::Kind::TokenOrder:
        return tokensOutOfOrder;
    case Finding::Kind::LostLease:
        return leasesLost;
    case Finding::Kind::LeakedLock:
        return locksLeft.value_or(0);
    case Finding::Kind::Starvation:
        return starved;
    case Finding::Kind::WaitCycle:
        break;
    }
    return waitCycles;
}

bool RunResult::isViolated() const
{
    return std::max({violations, lostUpdates, oversold, foreignReleases, tokensOutOfOrder}) > 0;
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

QString RunResult::labelOf(const ContenderId& contender) const
{
    auto group = scenario.groups.at(contender.group).name;
    if (!group.isEmpty() && scenario.groups[contender.group].contenders() == 1)
        return group;
    if (group.isEmpty())
        group = scenario.groups.size() == 1 ? Tr::tr("client") : Tr::tr("group %1, client").arg(contender.group + 1);
    return QStringLiteral("%1 %2.%3")
        .arg(group, QString::number(contender.client + 1), QString::number(contender.thread + 1));
}

} // namespace lockscope::load

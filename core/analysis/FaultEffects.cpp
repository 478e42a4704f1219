#include "lockscope/analysis/FaultEffects.h"

#include "lockscope/analysis/Measurements.h"

#include <ranges>

namespace lockscope::analysis {

namespace {

/// The time that clients take to connect again, or to find a new primary.
Duration recoveryAfter(TimelineMark::Kind kind)
{
    switch (kind) {
    case TimelineMark::Kind::ForcedFailover:
        return 15s;
    case TimelineMark::Kind::NodeStop:
    case TimelineMark::Kind::NodeRestart:
    case TimelineMark::Kind::LinkCut:
        return 3s;
    default:
        return 100ms;
    }
}

} // namespace

FaultEffects::FaultEffects(const Workload& workload)
    : m_groups(workload.groups)
{
}

void FaultEffects::add(const TimelineMark& mark)
{
    // One that was only seen is part of what the run tests.
    if (mark.kind == TimelineMark::Kind::Failover)
        return;
    const auto end = mark.until.value_or(mark.at) + recoveryAfter(mark.kind);
    if (!mark.who) {
        m_allFailUntil = std::max(m_allFailUntil, end);
        for (int group = 0; group < std::ssize(m_groups) && mark.kind != TimelineMark::Kind::ForcedRelease; ++group)
            addBlockage(group, mark, end);
        return;
    }
    auto& client = m_clients[{mark.who->group, mark.who->client}];
    client.failsUntil = std::max(client.failsUntil, end);
    if (mark.until && mark.kind != TimelineMark::Kind::SlowWork)
        client.heldUpUntil = std::max(client.heldUpUntil, *mark.until);
    if (mark.kind == TimelineMark::Kind::Forget)
        addBlockage(mark.who->group, mark, bounds::summedTime);
    else if (mark.kind != TimelineMark::Kind::SlowWork)
        addBlockage(mark.who->group, mark, mark.kind == TimelineMark::Kind::Crash ? mark.at : end);
}

void FaultEffects::addBlockage(int group, const TimelineMark& mark, Duration from)
{
    auto& blockages = m_blockages[m_groups[group].contentionSet];
    const bool mayAbandonALock = mark.kind != TimelineMark::Kind::Pause && mark.kind != TimelineMark::Kind::LinkDelay;
    const auto until = from + (mayAbandonALock ? m_groups[group].lockLifetime : 0s);
    if (!blockages.empty() && mark.at <= blockages.back().until)
        blockages.back().until = std::max(*blockages.back().until, until);
    else
        blockages.push_back({.kind = mark.kind, .at = mark.at, .until = until});
}

void FaultEffects::cutShort(TimelineMark::Kind kind, const ContenderId& victim, Duration at)
{
    auto& client = m_clients[{victim.group, victim.client}];
    if (kind != TimelineMark::Kind::SlowWork)
        client.heldUpUntil = at;
    client.failsUntil = std::max(at, client.heldUpUntil) + recoveryAfter(kind);
}

bool FaultEffects::hasHeldUp(const ContenderId& who, Duration since) const
{
    const auto client = m_clients.find({who.group, who.client});
    return client != m_clients.end() && since < client->second.heldUpUntil;
}

bool FaultEffects::explainsFailure(const ContenderId& who, Duration since) const
{
    const auto client = m_clients.find({who.group, who.client});
    return since < m_allFailUntil || (client != m_clients.end() && since < client->second.failsUntil);
}

std::optional<TimelineMark::Kind> FaultEffects::causeOfWait(int group, Duration since) const
{
    const auto blockages = m_blockages.find(m_groups[group].contentionSet);
    if (blockages == m_blockages.end())
        return std::nullopt;
    // A wait that was long before the fault came is not its doing.
    for (const auto& blockage : blockages->second | std::views::reverse) {
        if (blockage.at < since + Stall::shortest)
            return since < blockage.until ? std::optional(blockage.kind) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace lockscope::analysis

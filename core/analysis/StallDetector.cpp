#include "lockscope/analysis/StallDetector.h"

namespace lockscope::analysis {

StallDetector::StallDetector(const Workload& workload, const FaultEffects& faults)
    : m_faults(faults)
    , m_sets(workload.groups.size())
{
    for (int index = 0; const auto& group : workload.groups) {
        m_groups.push_back({.contentionSet = group.contentionSet});
        m_sets[group.contentionSet].groups.push_back(index++);
    }
}

void StallDetector::beginWait(int group, Duration at)
{
    auto& state = m_groups[group];
    // Those who give up and soon try again are kept out all along.
    if (state.waiting == 0 && at - state.lastWaitEnded > Stall::shortest)
        endStall(group, at);
    ++state.waiting;
    if (!state.stalledSince && m_sets[state.contentionSet].working == 0)
        state.stalledSince = at;
}

void StallDetector::endWait(int group, Duration at)
{
    --m_groups[group].waiting;
    m_groups[group].lastWaitEnded = at;
}

void StallDetector::beginWork(int group, Duration at)
{
    auto& set = m_sets[m_groups[group].contentionSet];
    if (set.working++ > 0)
        return;
    for (const int member : set.groups)
        endStall(member, at);
}

void StallDetector::endWork(int group, Duration at)
{
    auto& set = m_sets[m_groups[group].contentionSet];
    if (--set.working > 0)
        return;
    set.idleSince = at;
    for (const int member : set.groups) {
        if (m_groups[member].waiting > 0)
            m_groups[member].stalledSince = at;
    }
}

void StallDetector::addSlowRelease(int group, Duration from, Duration to)
{
    const auto& set = m_sets[m_groups[group].contentionSet];
    from = std::max(from, set.idleSince);
    if (set.working == 0 && to - from >= Stall::shortest)
        keepLongest(m_groups[group].stalls, {.from = from, .to = to, .cause = m_faults.causeOfWait(group, from)});
}

void StallDetector::addCycle(int group, Duration from, Duration to)
{
    keepLongest(m_groups[group].stalls, {.from = from, .to = to, .isCycle = true});
}

Stall StallDetector::openStallOf(int group, Duration at) const
{
    const auto& state = m_groups[group];
    return {.from = *state.stalledSince,
            .to = state.waiting > 0 ? at : std::min(at, state.lastWaitEnded),
            .cause = m_faults.causeOfWait(group, *state.stalledSince)};
}

void StallDetector::endStall(int group, Duration at)
{
    auto& state = m_groups[group];
    if (state.stalledSince && at - *state.stalledSince >= Stall::shortest)
        keepLongest(state.stalls, openStallOf(group, at));
    state.stalledSince.reset();
}

std::vector<Stall> StallDetector::stallsOf(int group, Duration end) const
{
    auto stalls = m_groups[group].stalls;
    if (m_groups[group].stalledSince)
        keepLongest(stalls, openStallOf(group, end));
    return stalls;
}

} // namespace lockscope::analysis

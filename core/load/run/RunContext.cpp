#include "lockscope/load/run/RunContext.h"

#include <QUuid>

namespace lockscope::load::engine {

namespace {

std::vector<Picker> pickersOf(const Scenario& scenario, const KeySpace& keys)
{
    std::vector<Picker> pickers;
    pickers.reserve(scenario.groups.size());
    for (size_t index = 0; const auto& group : scenario.groups)
        pickers.emplace_back(group, keys.firstOf(index++));
    return pickers;
}

TimelineMark::Kind markKindOf(Fault::Kind kind)
{
    switch (kind) {
    case Fault::Kind::Pause:
        return TimelineMark::Kind::Pause;
    case Fault::Kind::Crash:
        return TimelineMark::Kind::Crash;
    case Fault::Kind::Forget:
        return TimelineMark::Kind::Forget;
    case Fault::Kind::Slow:
        return TimelineMark::Kind::SlowWork;
    case Fault::Kind::Error:
        return TimelineMark::Kind::WorkError;
    case Fault::Kind::Cut:
        return TimelineMark::Kind::LinkCut;
    case Fault::Kind::Delay:
        return TimelineMark::Kind::LinkDelay;
    case Fault::Kind::Stop:
        return TimelineMark::Kind::NodeStop;
    case Fault::Kind::Restart:
        return TimelineMark::Kind::NodeRestart;
    case Fault::Kind::Failover:
        break;
    }
    return TimelineMark::Kind::ForcedFailover;
}

} // namespace

std::vector<Role> castOf(const Scenario& scenario, const std::optional<Shard>& shard)
{
    std::vector<Role> cast;
    int client = 0;
    for (size_t group = 0; group < scenario.groups.size(); ++group) {
        for (int number = 0; number < scenario.groups[group].clients; ++number, ++client) {
            if (!shard || shard->owns(client))
                cast.push_back({group, number});
        }
    }
    return cast;
}

Milliseconds companionExpiryOf(const Scenario& scenario)
{
    return std::chrono::ceil<Milliseconds>(scenario.length() + 1min);
}

RunContext::RunContext(const RunResult& blank, Arena& names, std::vector<redis::Server> nodes, int workerCount)
    : scenario(blank.scenario)
    , prefix(blank.prefix)
    , hasOtherShards(blank.shard && blank.shard->count > 1)
    , idPrefix(hasOtherShards ? QUuid::createUuid().toByteArray(QUuid::WithoutBraces).last(8) : QByteArray())
    , cast(castOf(scenario, blank.shard))
    , servers(std::move(nodes))
    , workers(workerCount)
    , pickers(pickersOf(scenario, names.keys))
    , arena(names)
    , faults(scenario.groups.size())
    , metrics(blank, names.keys, workerCount)
    , m_cues(scenario.groups.size())
{
}

void RunContext::begin(TimePoint start)
{
    m_start = start;
    m_end = m_start + scenario.length();
    metrics.begin(m_start);
    if (arena.eventBuffer)
        arena.eventBuffer->begin(m_start, servers.front());
    for (auto cue = m_cues.begin(); const auto& group : scenario.groups) {
        const auto give = std::bind_front(&std::stop_source::request_stop, *cue++);
        if (!group.follows.isEmpty())
            faults.watchFor(Step::Set, *scenario.groupNamed(group.follows), give);
    }
}

void RunContext::retire()
{
    if (++m_retired == cast.size() && scenario.isFinite())
        conclude();
}

void RunContext::conclude()
{
    if (now() >= end())
        return;
    m_isConcluded = true;
    endNow();
}

void RunContext::mark(const Fault& fault, std::optional<ContenderId> victim)
{
    const bool isMomentary = fault.altersTheUnlock() || fault.kind == Fault::Kind::Failover
                          || (fault.kind == Fault::Kind::Restart && !fault.lasting);
    metrics.mark(markKindOf(fault.kind),
                 isMomentary ? std::nullopt : std::optional(fault.lasting.value_or(Duration::max())), victim);
}

void RunContext::endMark(const Fault& fault, const ContenderId& victim)
{
    metrics.endMark(markKindOf(fault.kind), victim);
}

} // namespace lockscope::load::engine

#include "lockscope/load/engine/Stage.h"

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

} // namespace

FaultSchedule::FaultSchedule(const Scenario& scenario)
    : m_entries(scenario.faults.size())
{
    for (auto entry = m_entries.begin(); const auto& fault : scenario.faults) {
        entry->fault = fault;
        entry->group = *scenario.groupOf(fault);
        ++entry;
    }
}

void FaultSchedule::begin(TimePoint start)
{
    for (auto& entry : m_entries)
        entry.due = start + entry.fault.at;
}

TimePoint FaultSchedule::nextFor(size_t group) const
{
    auto next = never;
    for (const auto& entry : m_entries) {
        if (entry.group == group)
            next = std::min(next, entry.due.load());
    }
    return next;
}

const Fault* FaultSchedule::claimFor(size_t group)
{
    for (auto& entry : m_entries) {
        auto due = entry.due.load();
        if (entry.group != group || due > now())
            continue;
        // Turns that passed while nobody held a lock are not made up for.
        const auto& every = entry.fault.every;
        if (entry.due.compare_exchange_strong(due, every ? due + *every * ((now() - due) / *every + 1) : never))
            return &entry.fault;
    }
    return nullptr;
}

Stage::Stage(const RunResult& blank, Arena& names, std::vector<redis::Server> nodes, int workerCount)
    : scenario(blank.scenario)
    , servers(std::move(nodes))
    , workers(workerCount)
    , pickers(pickersOf(scenario, names.keys))
    , arena(names)
    , faults(scenario)
    , metrics(blank, names.keys, workerCount)
{
}

void Stage::begin()
{
    m_start = now();
    m_end = m_start + scenario.length();
    faults.begin(m_start);
    metrics.begin(m_start);
}

} // namespace lockscope::load::engine

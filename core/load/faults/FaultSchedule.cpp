#include "lockscope/load/faults/FaultSchedule.h"

namespace lockscope::load::engine {

TimePoint nextTurnOf(const Fault& fault, TimePoint due)
{
    return fault.every ? due + *fault.every * ((now() - due) / *fault.every + 1) : never;
}

FaultSchedule::FaultSchedule(size_t groups)
    : m_next(groups)
{
    for (auto& next : m_next)
        next = never;
}

void FaultSchedule::add(const Fault& fault, size_t group, TimePoint due)
{
    insert({.fault = fault, .group = group, .due = due});
}

void FaultSchedule::watchFor(Step step, size_t group, std::function<void()> reached)
{
    insert({.fault = {.after = step}, .group = group, .due = now(), .reached = std::move(reached)});
}

std::optional<Fault> FaultSchedule::claim(size_t group, std::optional<Step> step)
{
    if (const auto next = nextFor(group); next == never || next > now())
        return std::nullopt;

    const std::scoped_lock lock(m_mutex);
    std::optional<Fault> claimed;
    for (auto& entry : m_entries) {
        // In the middle of a hold, the thread that a slow fault would hold up is asleep already.
        const bool takesAnyHolder = !entry.fault.after && (step || entry.fault.kind != Fault::Kind::Slow);
        const bool isItsStep = entry.fault.after ? entry.fault.after == step
                                                 : takesAnyHolder && step.value_or(Step::Acquired) == Step::Acquired;
        if (entry.group != group || !isItsStep || entry.due > now())
            continue;
        entry.due = nextTurnOf(entry.fault, entry.due);
        if (!entry.reached) {
            claimed = entry.fault;
            break;
        }
        entry.reached();
    }
    update(group);
    return claimed;
}

void FaultSchedule::insert(Entry entry)
{
    const std::scoped_lock lock(m_mutex);
    update(m_entries.emplace_back(std::move(entry)).group);
}

void FaultSchedule::update(size_t group)
{
    m_entries.remove_if([](const Entry& entry) { return entry.due == never; });
    auto next = never;
    for (const auto& entry : m_entries) {
        if (entry.group == group)
            next = std::min(next, entry.due);
    }
    m_next[group] = next;
}

} // namespace lockscope::load::engine

#include "lockscope/load/context/FaultSchedule.h"

namespace lockscope::load::engine {

TimePoint nextDueOf(const Fault& fault, TimePoint due)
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

void FaultSchedule::watchFor(IterationStep step, size_t group, std::function<void()> reached)
{
    insert({.fault = {.after = step}, .group = group, .due = now(), .reached = std::move(reached)});
}

std::optional<Fault> FaultSchedule::claim(size_t group, std::optional<IterationStep> step)
{
    if (const auto next = nextFor(group); next == never || next > now())
        return std::nullopt;

    const std::scoped_lock lock(m_mutex);
    std::optional<Fault> claimed;
    for (auto& entry : m_entries) {
        // In the middle of a hold, the thread that a slow fault would hold up is asleep already.
        const bool takesAnyHolder = !entry.fault.after && (step || entry.fault.kind != Fault::Kind::Slow);
        const bool isItsStep = entry.fault.after
                                 ? entry.fault.after == step
                                 : takesAnyHolder && step.value_or(IterationStep::Acquired) == IterationStep::Acquired;
        if (entry.group != group || !isItsStep || entry.due > now())
            continue;
        entry.due = nextDueOf(entry.fault, entry.due);
        if (!entry.reached) {
            claimed = entry.fault;
            break;
        }
        entry.reached();
    }
    update(group);
    return claimed;
}

void FaultSchedule::insert(ScheduledFault entry)
{
    const std::scoped_lock lock(m_mutex);
    update(m_entries.emplace_back(std::move(entry)).group);
}

void FaultSchedule::update(size_t group)
{
    m_entries.remove_if([](const ScheduledFault& entry) { return entry.due == never; });
    auto next = never;
    for (const auto& entry : m_entries) {
        if (entry.group == group)
            next = std::min(next, entry.due);
    }
    m_next[group] = next;
}

Task<> awaitTrigger(Scheduler* scheduler, std::stop_token trigger, TimePoint deadline, std::stop_token stop)
{
    const std::stop_source either;
    const std::function<void()> wake = std::bind_front(&std::stop_source::request_stop, either);
    const std::stop_callback<std::function<void()>> onTrigger(trigger, wake);
    const std::stop_callback<std::function<void()>> onStop(stop, wake);
    co_await sleepUntil(*scheduler, deadline, either.get_token());
}

std::stop_token FaultBarriers::open(const analysis::ContenderId& victim, std::span<const analysis::LockId> names,
                                    IterationStep until)
{
    const std::scoped_lock lock(m_mutex);
    m_open.push_back({.victim = victim, .names = {names.begin(), names.end()}, .until = until});
    m_count = m_open.size();
    return m_open.back().rivalHasCome.get_token();
}

std::optional<std::stop_token> FaultBarriers::meet(const analysis::ContenderId& rival,
                                                   std::span<const analysis::LockId> names, IterationStep step)
{
    const std::scoped_lock lock(m_mutex);
    for (auto& barrier : m_open) {
        const bool isRival = barrier.victim != rival && std::ranges::find_first_of(names, barrier.names) != names.end();
        if (isRival && barrier.until == step && barrier.rivalHasCome.request_stop())
            return barrier.iterationEnded.get_token();
    }
    return std::nullopt;
}

void FaultBarriers::endIterationOf(const analysis::ContenderId& victim)
{
    if (!isAny())
        return;
    const std::scoped_lock lock(m_mutex);
    m_open.remove_if([&](Barrier& one) { return one.victim == victim && one.iterationEnded.request_stop(); });
    m_count = m_open.size();
}

} // namespace lockscope::load::engine

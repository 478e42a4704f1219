#include "lockscope/load/faults/FaultBarriers.h"

namespace lockscope::load::engine {

Task<> awaitCue(Scheduler* scheduler, std::stop_token cue, TimePoint deadline, std::stop_token stop)
{
    const std::stop_source either;
    const std::function<void()> wake = std::bind_front(&std::stop_source::request_stop, either);
    const std::stop_callback<std::function<void()>> onCue(cue, wake);
    const std::stop_callback<std::function<void()>> onStop(stop, wake);
    co_await sleepUntil(*scheduler, deadline, either.get_token());
}

std::stop_token FaultBarriers::open(const ContenderId& victim, std::span<const Slot> names, Step until)
{
    const std::scoped_lock lock(m_mutex);
    m_open.push_back({.victim = victim, .names = {names.begin(), names.end()}, .until = until});
    m_count = m_open.size();
    return m_open.back().rivalHasCome.get_token();
}

std::optional<std::stop_token> FaultBarriers::meet(const ContenderId& rival, std::span<const Slot> names, Step step)
{
    const std::scoped_lock lock(m_mutex);
    for (auto& interlude : m_open) {
        const bool isRival =
            interlude.victim != rival && std::ranges::find_first_of(names, interlude.names) != names.end();
        if (isRival && interlude.until == step && interlude.rivalHasCome.request_stop())
            return interlude.turnIsOver.get_token();
    }
    return std::nullopt;
}

void FaultBarriers::endTurnOf(const ContenderId& victim)
{
    if (!isAny())
        return;
    const std::scoped_lock lock(m_mutex);
    m_open.remove_if([&](Interlude& one) { return one.victim == victim && one.turnIsOver.request_stop(); });
    m_count = m_open.size();
}

} // namespace lockscope::load::engine

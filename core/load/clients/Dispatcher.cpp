#include "lockscope/load/clients/Dispatcher.h"

#include "lockscope/load/clients/EventStream.h"
#include "lockscope/load/context/RunContext.h"

namespace lockscope::load::engine {

Dispatcher::Dispatcher(const RunContext& context, Scheduler& scheduler, std::optional<int> iterations)
    : m_context(context)
    , m_scheduler(scheduler)
    , m_iterationsLeft(iterations)
    , m_timer(scheduler, [this] { dispatch(); })
{
}

Future<std::optional<Arrival>> Dispatcher::next()
{
    auto future = m_idle.emplace_back(m_scheduler).future();
    if (!m_timer.isSet())
        dispatch();
    return future;
}

void Dispatcher::dispatch()
{
    for (const auto moment = now(); !m_idle.empty() && nextDue() < m_context.end(); m_idle.pop_front()) {
        if (nextDue() > moment)
            return m_timer.setAt(nextDue());
        m_idle.front().fulfil(m_schedule->take());
    }
}

void Dispatcher::dismissIdleThreads()
{
    m_timer.cancel();
    for (const auto& thread : std::exchange(m_idle, {}))
        thread.fulfil(std::nullopt);
}

qint64 Dispatcher::backlogAt(TimePoint moment) const
{
    return m_schedule->expectedBefore(moment - m_context.start());
}

TimePoint Dispatcher::nextDue() const
{
    return m_context.start() + m_schedule->next();
}

void Dispatcher::reportBacklog(EventStream& events, size_t group)
{
    // A huge one is counted in steps, to end the run promptly.
    constexpr qint64 mostSteps = 2000;
    const auto end = m_context.end();
    const auto step = std::max<qint64>(1, backlogAt(end) / mostSteps);
    while (nextDue() < end) {
        const auto count = std::clamp<qint64>(backlogAt(end), 1, step);
        events.addBacklog(group, end - nextDue(), count, end);
        m_schedule->take();
        m_schedule->skip(count - 1);
    }
}

} // namespace lockscope::load::engine

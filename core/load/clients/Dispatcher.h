#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/load/clients/ArrivalSchedule.h"

#include <deque>

namespace lockscope::load::engine {

class EventStream;
class RunContext;

/// Hands out a client's iterations. With a schedule it is a thread pool, which gives each arrival, once it is due, to
/// the thread that has been idle longest.
class Dispatcher {
public:
    Dispatcher(const RunContext& context, Scheduler& scheduler, std::optional<int> iterations);

    /// Says whether there was one left.
    [[nodiscard]] bool claimIteration() { return !m_iterationsLeft || (*m_iterationsLeft)-- > 0; }
    /// Without one, each thread starts again when it is done.
    void setSchedule(const ArrivalSchedule& schedule) { m_schedule.emplace(schedule); }
    [[nodiscard]] bool hasSchedule() const { return m_schedule.has_value(); }
    [[nodiscard]] bool expectsArrivals() const { return hasSchedule() && m_iterationsLeft.value_or(0) >= 0; }

    /// For an idle thread. It yields nothing if the thread is dismissed.
    [[nodiscard]] Future<std::optional<Arrival>> next();
    void dismissIdleThreads();

    /// About how many arrivals wait for a thread, and since when.
    [[nodiscard]] qint64 backlogAt(TimePoint moment) const;
    [[nodiscard]] TimePoint nextDue() const;
    /// When the run is over: the arrivals that no thread got round to have waited too.
    void reportBacklog(EventStream& events, size_t group);

private:
    void dispatch();

    const RunContext& m_context;
    Scheduler& m_scheduler;
    /// Below 0 once a thread has asked in vain.
    std::optional<qint64> m_iterationsLeft;
    std::optional<ArrivalSchedule> m_schedule;
    std::deque<Promise<std::optional<Arrival>>> m_idle;
    Timer m_timer;
};

} // namespace lockscope::load::engine

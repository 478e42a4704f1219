#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/load/clients/ArrivalSchedule.h"

#include <deque>

namespace lockscope::load::engine {

class EventStream;
class RunContext;

/// A client's thread pool: it gives each arrival, once it is due, to the thread that has been idle longest.
class Dispatcher {
public:
    Dispatcher(const RunContext& stage, Scheduler& scheduler, const ArrivalSchedule& schedule);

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

    const RunContext& m_stage;
    Scheduler& m_scheduler;
    ArrivalSchedule m_schedule;
    std::deque<Promise<std::optional<Arrival>>> m_idle;
    Timer m_timer;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/engine/Contender.h"
#include "lockscope/load/engine/Stage.h"
#include "lockscope/locks/LockClient.h"

namespace lockscope::load::engine {

/// One application process: its own id, connections and watchdog, and a clock that stops when the process does.
/// It lives on one worker thread.
class SimulatedClient {
public:
    /// `number` is its place in its group. `realTime` is a clock that is never frozen.
    SimulatedClient(Stage& stage, EventStream& events, Clock& realTime, size_t group, int number);
    Q_DISABLE_COPY_MOVE(SimulatedClient)

    /// Logs in ahead of the run, which keeps that out of the first latencies.
    [[nodiscard]] Task<Result<>> connect();
    /// Ends when the run is over and its connections are closed.
    [[nodiscard]] Task<> run();
    /// Ends its waits and holds, and lets it go on if it is paused.
    void stop();
    /// Fails whatever it has sent or will send.
    void cutOff();

    void addTo(Gauges& gauges) const;

private:
    friend class Contender;

    void boot();
    void suffer(const Fault& fault, ContenderId victim);
    void reportBacklog();
    [[nodiscard]] Lockable lockableOf(std::span<const Slot> names) const;

    Stage& m_stage;
    EventStream& m_events;
    const size_t m_groupIndex;
    const Group& m_group;
    const std::optional<LockKind> m_kind;
    std::optional<ArrivalSchedule> m_arrivals;

    Clock m_clock;
    Alarm m_endOfPause;
    /// Set while it is down after a crash.
    std::optional<TimePoint> m_restartAt;
    /// Stopped by a crash, or at the end of the run.
    std::stop_source m_life;
    /// One for each server that it uses.
    std::vector<std::unique_ptr<LockClient>> m_nodes;
    std::vector<Contender> m_contenders;
    Scope m_threads;
};

} // namespace lockscope::load::engine

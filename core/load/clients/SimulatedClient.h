#pragma once

#include "lockscope/load/clients/Contender.h"

namespace lockscope::load::engine {

/// One application process with its threads: it starts them, restarts them after a crash, and stops them. It lives on
/// one worker thread.
class SimulatedClient {
public:
    SimulatedClient(RunContext& context, WorkerResources worker, ClientIndex index);
    Q_DISABLE_COPY_MOVE(SimulatedClient)

    /// Logs in ahead of the run, which keeps that out of the first latencies.
    [[nodiscard]] Task<Result<>> connect() { return m_locks.connect(); }
    /// Ends when the run is over. Its watchdog goes on until close().
    [[nodiscard]] Task<> run();
    [[nodiscard]] Task<> close() { return m_locks.close(); }
    /// Ends its waits and holds, and any pause or link fault.
    void stop();
    /// A cancelled wait may have a queue to leave, or members to give back.
    [[nodiscard]] bool stopsWithCommands() const
    {
        return m_locks.kind() == LockKind::Fair || m_group.namesTaken() > 1 || m_group.depth() > 1
            || m_locks.nodes().size() > 1;
    }
    /// Fails whatever it has sent or will send.
    void cutOff() { m_process.cutOff(); }
    /// Injects the faults that are due into one of its holders, if it has any.
    void injectDueFaults();

    [[nodiscard]] int contenders() const { return m_group.threads; }
    void addTo(analysis::Gauges& gauges) const;
    [[nodiscard]] qsizetype backlog() const { return m_locks.backlog(); }

private:
    void boot();
    Task<> awaitStart();
    [[nodiscard]] bool expectsArrivals() const;

    RunContext& m_context;
    const ClientIndex m_index;
    const Group& m_group;
    ClientProcess m_process;
    Dispatcher m_dispatcher;
    ClientLocks m_locks;
    ContenderFaults m_faults;
    const ClientResources m_resources;
    std::deque<Contender> m_contenders;
    Scope m_threads;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/faults/FaultInjector.h"
#include "lockscope/load/limits/LimitGuard.h"
#include "lockscope/load/run/ShardRegistry.h"
#include "lockscope/load/run/Worker.h"

#include <deque>

namespace lockscope::load::engine {

/// Takes a run from its servers' start to its clean-up, on the thread that made it. Its destructor stops the run, and
/// still cleans up.
class RunController {
public:
    /// Gets each snapshot, and last of all a result whose phase is Finished.
    using Listener = std::function<void(const RunResult&)>;

    /// `blank` has the scenario, which is valid and has a seed, and the prefix.
    RunController(RunResult blank, Target target, RunLocks& locks, Listener listener, std::function<void()> onClosed);

    void stop() { m_scope.stop(); }
    void inject(const Fault& fault);
    void markForcedRelease();

private:
    Task<> runToEnd();
    Task<Result<>> prepare();
    /// Fails if the server cannot spare what the run needs.
    Task<Result<>> admit();
    /// Yields the start, once it has come, or nothing after a stop.
    Task<Result<std::optional<TimePoint>>> awaitStart();
    Task<RunResult> execute(TimePoint start);
    Task<> linger();
    Task<> closeClients();
    Task<Result<>> watchLatency();
    Task<> probeServers();
    Task<Result<>> watchLimits();
    Task<Result<>> checkLimits();
    Task<Result<std::vector<analysis::LockId>>> cleanUpAfterRun();
    Task<Result<>> watchServers();
    void checkForStall();
    Task<> reportProgress();
    [[nodiscard]] bool isUnderWay() const { return m_context && m_context->end() != never && now() < m_context->end(); }
    void endEarly();
    void report(RunPhase phase);
    [[nodiscard]] RunResult resultWith(analysis::Measurements measurements) const;

    RunResult m_blank;
    Target m_target;
    RunLocks& m_locks;
    Listener m_listener;
    std::function<void()> m_onClosed;
    Scheduler m_scheduler;
    RunServers m_servers;
    /// Of a server that has other users.
    std::optional<LimitGuard> m_limitGuard;
    std::optional<RunContext> m_context;
    std::optional<ShardRegistry> m_shardRegistry;
    std::optional<FaultInjector> m_faultInjector;
    std::deque<Worker> m_workers;
    /// That were injected on request, at the times when they were.
    std::vector<Fault> m_requestedFaults;
    /// Of the last heartbeat, and how long it has been so.
    std::optional<qint64> m_standstill;
    Duration m_stillFor{};
    Scope m_scope;
};

} // namespace lockscope::load::engine

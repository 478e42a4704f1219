#pragma once

#include "lockscope/load/context/RunServers.h"

namespace lockscope::load::engine {

/// Carries out the faults of nodes when they are due, and puts those of clients on the FaultSchedule. It lives on the
/// controller's thread.
class FaultInjector {
public:
    FaultInjector(Scheduler& scheduler, RunContext& context, RunServers& servers);

    /// Before the run begins, so that a failover which is due at once can lose the very first grant.
    [[nodiscard]] Task<Result<>> prepare();
    /// The scenario's faults, once the run has begun.
    void planAll();
    void plan(const Fault& fault, TimePoint due);
    /// Cancels what is still to come, and starts the nodes that are down, for the clean-up.
    [[nodiscard]] Task<> stop();

private:
    [[nodiscard]] std::pair<Deployment*, Sandbox*> targetOf(const Fault& fault) const;
    Task<> repeat(Fault fault, TimePoint due);
    Task<Result<>> injectOnce(Fault fault);
    /// Says whether the run goes on.
    Task<bool> awaitStep(Fault fault);
    Task<> restartNode(Deployment* deployment, Sandbox* node, TimePoint when);

    Scheduler& m_scheduler;
    RunContext& m_context;
    RunServers& m_servers;
    /// The replica that lags for that failover.
    const Sandbox* m_firstSuccessor = nullptr;
    Scope m_scope;
};

} // namespace lockscope::load::engine

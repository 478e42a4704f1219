#pragma once

#include "lockscope/load/run/RunServers.h"

namespace lockscope::load::engine {

/// Sees that each fault strikes in its time. Those of clients go on the stage's schedule, and it harms the nodes
/// itself. It lives on the conductor's thread.
class FaultInjector {
public:
    FaultInjector(Scheduler& scheduler, RunContext& stage, RunServers& servers);

    /// Before the stage begins, so that a failover which is due at once can lose the very first grant.
    [[nodiscard]] Task<Result<>> getReady();
    /// The scenario's faults, once the stage has begun.
    void planAll();
    void plan(const Fault& fault, TimePoint due);
    /// Calls off what is still to come, and starts the nodes that are down, for the clean-up.
    [[nodiscard]] Task<> standDown();

private:
    [[nodiscard]] std::pair<Deployment*, Sandbox*> victimOf(const Fault& fault) const;
    Task<> pursue(Fault fault, TimePoint due);
    Task<Result<>> strike(Fault fault);
    /// Says whether the run goes on.
    Task<bool> awaitStep(Fault fault);
    Task<> revive(Deployment* deployment, Sandbox* node, TimePoint when);

    Scheduler& m_scheduler;
    RunContext& m_stage;
    RunServers& m_servers;
    /// The replica that lags for that failover.
    const Sandbox* m_firstHeir = nullptr;
    Scope m_scope;
};

} // namespace lockscope::load::engine

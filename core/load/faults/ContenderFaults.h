#pragma once

#include "lockscope/load/faults/ClientProcess.h"

namespace lockscope::load::engine {

/// A contender's present acquire-hold-release cycle, as far as faults need to see or change it.
struct Iteration {
    analysis::ContenderId who;
    bool isWaiting = false;
    bool isHolding = false;
    /// These two are set by faults.
    bool forgetsUnlock = false;
    bool hasThrown = false;
    /// Of a flow's locks, the one that this is about. Faults meet only the outermost.
    quint8 depth = 0;
    /// In the order in which they are taken.
    std::vector<analysis::LockId> lockIds;
};

/// Injects the faults that are due as the contenders of one client reach the steps of their iterations. It carries out
/// those that affect one contender, and passes the others on to the process.
class ContenderFaults {
public:
    ContenderFaults(RunContext& context, size_t group, ClientProcess& process, Scheduler& realTime);

    /// As pass(). It returns nothing, and so allocates no coroutine, unless a fault is near.
    [[nodiscard]] std::optional<Task<>> passIfNear(Iteration* iteration, IterationStep step)
    {
        if (!m_context.isFaultNear(m_group))
            return std::nullopt;
        return pass(iteration, step);
    }
    /// As injectDue(). It also ends a rival's fault that lasts until this step, and waits for that rival.
    Task<> pass(Iteration* iteration, IterationStep step);
    /// Injects the faults that are due at that step, or with none in the middle of a hold, before it first suspends.
    Task<> injectDue(Iteration* iteration, std::optional<IterationStep> step);

private:
    /// For a slow fault, or a pause that waits for a rival.
    Task<> awaitEndOf(Iteration* iteration, Fault fault);

    RunContext& m_context;
    const size_t m_group;
    ClientProcess& m_process;
    Scheduler& m_realTime;
};

} // namespace lockscope::load::engine

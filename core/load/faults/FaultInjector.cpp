#include "lockscope/load/faults/FaultInjector.h"

#include "lockscope/sandbox/Lag.h"

namespace lockscope::load::engine {

namespace {

/// How long a failover with no step waits for a grant that its replica will lack.
constexpr Duration longestLag = 1s;

} // namespace

FaultInjector::FaultInjector(Scheduler& scheduler, RunContext& context, RunServers& servers)
    : m_scheduler(scheduler)
    , m_context(context)
    , m_servers(servers)
    , m_scope(scheduler)
{
}

Task<Result<>> FaultInjector::prepare()
{
    const auto& faults = m_context.scenario.faults;
    const auto first = std::ranges::find_if(
        faults, [](const Fault& fault) { return fault.kind == Fault::Kind::Failover && fault.at == 0s; });
    if (first == faults.end())
        co_return Result<>();
    const auto [deployment, node] = targetOf(*first);
    if (node == nullptr)
        co_return Result<>();
    const auto successor = co_await lagSuccessorOf(deployment, node);
    co_return successor.map([this](const Sandbox* lagging) { m_firstSuccessor = lagging; });
}

void FaultInjector::planAll()
{
    for (const auto& fault : m_context.scenario.faults) {
        // It is injected once in the whole run, in the shard that has its group's first client.
        const auto group = *m_context.scenario.groupOf(fault);
        if (std::ranges::any_of(m_context.clients,
                                [&](ClientIndex client) { return client.group == group && client.number == 0; }))
            plan(fault, m_context.start() + fault.at);
    }
}

void FaultInjector::plan(const Fault& fault, TimePoint due)
{
    if (fault.targetsNode())
        m_scope.spawn(repeat(fault, due));
    else
        m_context.faults.add(fault, *m_context.scenario.groupOf(fault), due);
}

Task<> FaultInjector::stop()
{
    m_scope.stop();
    co_await m_scope.drain();
}

Task<> FaultInjector::repeat(Fault fault, TimePoint due)
{
    for (; due < m_context.end(); due = nextDueOf(fault, due)) {
        // One that is due at the start must watch for its step before the first contender can reach it.
        if (due > now())
            co_await sleepUntil(m_scheduler, due, m_scope.stopToken());
        if (m_scope.isStopping())
            break;
        if (const auto injected = co_await injectOnce(fault); !injected)
            m_context.metrics.noteError(injected.error());
    }
}

std::pair<Deployment*, Sandbox*> FaultInjector::targetOf(const Fault& fault) const
{
    const auto& keys = m_context.locks.keys;
    return m_servers.primaryOf(fault.node, keys.nameOf(keys.firstOf(*m_context.scenario.groupOf(fault))));
}

Task<Result<>> FaultInjector::injectOnce(Fault fault)
{
    const auto [deployment, node] = targetOf(fault);
    if (node == nullptr || !node->isRunning())
        co_return Result<>();

    const bool failsOver = fault.kind == Fault::Kind::Failover;
    const Sandbox* successor = failsOver ? std::exchange(m_firstSuccessor, nullptr) : nullptr;
    if (failsOver && successor == nullptr) {
        const auto lagging = co_await lagSuccessorOf(deployment, node);
        if (!lagging)
            co_return fail(lagging.error());
        successor = *lagging;
    }
    const bool goesOn = co_await awaitStep(fault);
    const bool injects = goesOn && node->isRunning();
    const auto unlessGiven = fault.kind == Fault::Kind::Restart ? now() : never;
    const auto backAt = fault.lasting ? now() + *fault.lasting : unlessGiven;
    if (injects) {
        m_servers.expectOutages();
        m_context.mark(fault);
        node->stop();
    }
    if (injects && failsOver)
        co_await deployment->promote(successor);
    // A primary that came back before the takeover would call it off.
    if (successor != nullptr)
        co_await endLag(deployment, successor, &m_scheduler, m_scope.stopToken());
    if (injects)
        m_scope.spawn(restartNode(deployment, node, backAt));
    co_return Result<>();
}

Task<bool> FaultInjector::awaitStep(Fault fault)
{
    if (fault.after || fault.kind == Fault::Kind::Failover) {
        const std::stop_source reached;
        m_context.faults.watchFor(fault.after.value_or(IterationStep::Acquired), *m_context.scenario.groupOf(fault),
                                  std::bind_front(&std::stop_source::request_stop, reached));
        const auto deadline = fault.after ? never : now() + longestLag;
        co_await awaitTrigger(&m_scheduler, reached.get_token(), deadline, m_scope.stopToken());
    }
    co_return !m_scope.isStopping() && now() < m_context.end();
}

Task<> FaultInjector::restartNode(Deployment* deployment, Sandbox* node, TimePoint when)
{
    co_await sleepUntil(m_scheduler, when, m_scope.stopToken());
    if (const auto started = co_await node->start(); !started)
        m_context.metrics.noteError(started.error());
    co_await deployment->assignRoles();
}

} // namespace lockscope::load::engine

#include "lockscope/load/faults/FaultInjector.h"

#include "lockscope/sandbox/Lag.h"

namespace lockscope::load::engine {

namespace {

/// How long a failover with no step waits for a grant that its replica will lack.
constexpr Duration longestLag = 1s;

} // namespace

FaultInjector::FaultInjector(Scheduler& scheduler, RunContext& stage, RunServers& servers)
    : m_scheduler(scheduler)
    , m_stage(stage)
    , m_servers(servers)
    , m_scope(scheduler)
{
}

Task<Result<>> FaultInjector::getReady()
{
    const auto& faults = m_stage.scenario.faults;
    const auto first = std::ranges::find_if(
        faults, [](const Fault& fault) { return fault.kind == Fault::Kind::Failover && fault.at == 0s; });
    if (first == faults.end())
        co_return Result<>();
    const auto [deployment, node] = victimOf(*first);
    if (node == nullptr)
        co_return Result<>();
    const auto heir = co_await lagHeirOf(deployment, node);
    co_return heir.map([this](const Sandbox* lagging) { m_firstHeir = lagging; });
}

void FaultInjector::planAll()
{
    for (const auto& fault : m_stage.scenario.faults) {
        // It strikes once in the whole run, in the shard that has its group's first client.
        const auto group = *m_stage.scenario.groupOf(fault);
        if (std::ranges::any_of(m_stage.cast, [&](Role role) { return role.group == group && role.number == 0; }))
            plan(fault, m_stage.start() + fault.at);
    }
}

void FaultInjector::plan(const Fault& fault, TimePoint due)
{
    if (fault.befallsNode())
        m_scope.spawn(pursue(fault, due));
    else
        m_stage.faults.add(fault, *m_stage.scenario.groupOf(fault), due);
}

Task<> FaultInjector::standDown()
{
    m_scope.stop();
    co_await m_scope.drain();
}

Task<> FaultInjector::pursue(Fault fault, TimePoint due)
{
    for (; due < m_stage.end(); due = nextTurnOf(fault, due)) {
        // One that is due at the start must watch for its step before the first contender can reach it.
        if (due > now())
            co_await sleepUntil(m_scheduler, due, m_scope.stopToken());
        if (m_scope.isStopping())
            break;
        if (const auto struck = co_await strike(fault); !struck)
            m_stage.metrics.noteError(struck.error());
    }
}

std::pair<Deployment*, Sandbox*> FaultInjector::victimOf(const Fault& fault) const
{
    const auto& keys = m_stage.arena.keys;
    return m_servers.primaryOf(fault.node, keys.nameOf(keys.firstOf(*m_stage.scenario.groupOf(fault))));
}

Task<Result<>> FaultInjector::strike(Fault fault)
{
    const auto [deployment, node] = victimOf(fault);
    if (node == nullptr || !node->isRunning())
        co_return Result<>();

    const bool failsOver = fault.kind == Fault::Kind::Failover;
    const Sandbox* heir = failsOver ? std::exchange(m_firstHeir, nullptr) : nullptr;
    if (failsOver && heir == nullptr) {
        const auto lagging = co_await lagHeirOf(deployment, node);
        if (!lagging)
            co_return fail(lagging.error());
        heir = *lagging;
    }
    const bool goesOn = co_await awaitStep(fault);
    const bool strikes = goesOn && node->isRunning();
    const auto unlessGiven = fault.kind == Fault::Kind::Restart ? now() : never;
    const auto backAt = fault.lasting ? now() + *fault.lasting : unlessGiven;
    if (strikes) {
        m_servers.expectOutages();
        node->stop();
        m_stage.mark(fault);
    }
    if (strikes && failsOver)
        co_await deployment->promote(heir);
    // A primary that came back before the takeover would call it off.
    if (heir != nullptr)
        co_await endLag(deployment, heir, &m_scheduler, m_scope.stopToken());
    if (strikes)
        m_scope.spawn(revive(deployment, node, backAt));
    co_return Result<>();
}

Task<bool> FaultInjector::awaitStep(Fault fault)
{
    if (fault.after || fault.kind == Fault::Kind::Failover) {
        const std::stop_source reached;
        m_stage.faults.watchFor(fault.after.value_or(Step::Acquired), *m_stage.scenario.groupOf(fault),
                                std::bind_front(&std::stop_source::request_stop, reached));
        const auto deadline = fault.after ? never : now() + longestLag;
        co_await awaitCue(&m_scheduler, reached.get_token(), deadline, m_scope.stopToken());
    }
    co_return !m_scope.isStopping() && now() < m_stage.end();
}

Task<> FaultInjector::revive(Deployment* deployment, Sandbox* node, TimePoint when)
{
    co_await sleepUntil(m_scheduler, when, m_scope.stopToken());
    if (const auto started = co_await node->start(); !started)
        m_stage.metrics.noteError(started.error());
    co_await deployment->assignRoles();
}

} // namespace lockscope::load::engine

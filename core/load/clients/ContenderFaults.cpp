// What befalls a contender at the steps of its turn.

#include "lockscope/load/clients/SimulatedClient.h"

namespace lockscope::load::engine {

namespace {

/// A victim may itself be held up, and two that wait for each other must not do so for ever.
constexpr Duration longestWaitForVictim = 5s;

} // namespace

std::optional<Task<>> Contender::reach(Step step)
{
    if (!m_client.m_stage.isFaultNear(m_client.m_role.group))
        return std::nullopt;
    return pass(step);
}

Task<> Contender::pass(Step step)
{
    const auto steps = m_client.m_group.stepsAt(step);
    std::vector<Task<>> delays;
    for (const Step passed : steps) {
        if (const auto victimIsDone = m_client.m_stage.faultBarriers.meet(id(), m_names, passed)) {
            delays.push_back(awaitCue(&m_client.m_scheduler, *victimIsDone, now() + longestWaitForVictim,
                                      m_client.m_life.get_token()));
        }
        delays.push_back(sufferFaults(passed));
    }
    for (auto& delay : delays)
        co_await delay;
}

Task<> Contender::sufferFaults(std::optional<Step> step)
{
    auto& stage = m_client.m_stage;
    std::vector<Task<>> delays;
    // Another pause that is due is left for another client.
    while (!isOver() && !m_client.m_scheduler.isFrozen()) {
        const auto fault = stage.faults.claim(m_client.m_role.group, step);
        if (!fault)
            break;
        stage.mark(*fault, id());
        if (fault->kind == Fault::Kind::Forget)
            m_forgets = true;
        else if (fault->kind == Fault::Kind::Error)
            m_hasThrown = true;
        else if (fault->kind != Fault::Kind::Slow)
            m_client.suffer(*fault);
        if (fault->kind == Fault::Kind::Slow || fault->until)
            delays.push_back(sitOut(*fault));
    }
    for (auto& delay : delays)
        co_await delay;
    if (m_client.m_scheduler.isFrozen())
        co_await Yield(m_client.m_scheduler);
}

Task<> Contender::sitOut(Fault fault)
{
    auto& stage = m_client.m_stage;
    const auto rivalHasCome = fault.until ? stage.faultBarriers.open(id(), m_names, *fault.until) : std::stop_token();
    const auto deadline = fault.lasting ? now() + *fault.lasting : never;
    co_await awaitCue(&m_client.m_worker.realTime, rivalHasCome, deadline, m_client.m_life.get_token());

    stage.endMark(fault, id());
    if (fault.kind == Fault::Kind::Pause)
        m_client.m_endOfPause.setAt(TimePoint());
    // A victim that has yet to get the lock may need what its rival has.
    if (!rivalHasCome.stop_requested() || m_recorder.waitingSince())
        stage.faultBarriers.endTurnOf(id());
}

} // namespace lockscope::load::engine

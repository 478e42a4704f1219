#include "lockscope/load/faults/ContenderFaults.h"

namespace lockscope::load::engine {

namespace {

/// A victim may itself be held up, and two that wait for each other must not do so for ever.
constexpr Duration longestWaitForVictim = 5s;

} // namespace

ContenderFaults::ContenderFaults(RunContext& context, size_t group, ClientProcess& process, Scheduler& realTime)
    : m_context(context)
    , m_group(group)
    , m_process(process)
    , m_realTime(realTime)
{
}

Task<> ContenderFaults::pass(Iteration* iteration, IterationStep step)
{
    const auto steps = m_context.scenario.groups[m_group].stepsAt(step);
    std::vector<Task<>> delays;
    for (const IterationStep passed : steps) {
        if (const auto victimIsDone = m_context.faultBarriers.meet(iteration->who, iteration->lockIds, passed)) {
            delays.push_back(
                awaitTrigger(&m_process.scheduler(), *victimIsDone, now() + longestWaitForVictim, m_process.life()));
        }
        delays.push_back(injectDue(iteration, passed));
    }
    for (auto& delay : delays)
        co_await delay;
}

Task<> ContenderFaults::injectDue(Iteration* iteration, std::optional<IterationStep> step)
{
    std::vector<Task<>> delays;
    // Another pause that is due is left for another client.
    while (!m_process.isEnding() && !m_process.scheduler().isFrozen()) {
        const auto fault = m_context.faults.claim(m_group, step);
        if (!fault)
            break;
        m_context.mark(*fault, iteration->who);
        if (fault->kind == Fault::Kind::Forget)
            iteration->forgetsUnlock = true;
        else if (fault->kind == Fault::Kind::Error)
            iteration->hasThrown = true;
        else if (fault->kind != Fault::Kind::Slow)
            m_process.inject(*fault);
        if (fault->kind == Fault::Kind::Slow || fault->until)
            delays.push_back(awaitEndOf(iteration, *fault));
    }
    for (auto& delay : delays)
        co_await delay;
    if (m_process.scheduler().isFrozen())
        co_await NextTurn(m_process.scheduler());
}

Task<> ContenderFaults::awaitEndOf(Iteration* iteration, Fault fault)
{
    const auto rivalHasCome = fault.until
                                ? m_context.faultBarriers.open(iteration->who, iteration->lockIds, *fault.until)
                                : std::stop_token();
    const auto deadline = fault.lasting ? now() + *fault.lasting : never;
    co_await awaitTrigger(&m_realTime, rivalHasCome, deadline, m_process.life());

    m_context.endMark(fault, iteration->who);
    if (fault.kind == Fault::Kind::Pause)
        m_process.endPause();
    // A victim that has yet to get the lock may need what its rival has.
    if (!rivalHasCome.stop_requested() || iteration->isWaiting)
        m_context.faultBarriers.endIterationOf(iteration->who);
}

} // namespace lockscope::load::engine

#include "lockscope/load/clients/Contender.h"

namespace lockscope::load::engine {

Contender::Contender(const ClientResources& client, analysis::ContenderId id, Random random)
    : m_section(client, id, Owner())
    , m_random(random)
{
}

Task<> Contender::run(Scope* scope)
{
    const Scope::Activity activity(*scope);
    while (true) {
        const bool hasIteration = co_await prepare();
        if (!hasIteration)
            break;
        // Two statements, or the wait's frames would last through the hold.
        const auto attempt = co_await m_section.acquire();
        co_await m_section.finish(&attempt);
    }
}

Task<bool> Contender::prepare()
{
    while (true) {
        client().context.faultBarriers.endIterationOf(m_section.iteration.who);
        if (m_section.outcome() == analysis::LockEvent::Kind::Retried) {
            co_await backOff();
        } else {
            if (isSoldOut() || !client().dispatcher.claimIteration())
                co_return false;
            if (m_think > 0s)
                co_await think();
            if (client().process.isEnding())
                co_return false;
            if (!client().dispatcher.hasSchedule())
                beginIteration(now(), m_random);
            else if (const bool hasArrived = co_await awaitArrival(); !hasArrived)
                co_return false;
        }
        if (client().locks.kind()) {
            co_await client().locks.awaitRoom(OperationLimiter::Priority::Starting);
            co_return true;
        }
        co_await m_section.runWithRecipe();
    }
}

Task<bool> Contender::awaitArrival()
{
    auto arrival = co_await client().dispatcher.next();
    if (arrival)
        beginIteration(client().context.start() + arrival->due, arrival->random);
    co_return arrival.has_value();
}

// Everything is drawn before the outcome is known, so that the seed alone decides the choices.
void Contender::beginIteration(TimePoint planned, Random& random)
{
    const auto& group = client().group;
    m_section.draw(random);
    m_think = random.draw(group.think);
    m_planned = planned;
    m_retriesLeft = group.retry ? group.retry->times : 0;
    m_section.ask(planned, m_retriesLeft > 0);
}

// The tries that failed, with their work and their pauses, are part of the wait.
Task<> Contender::backOff()
{
    const auto pause =
        m_random.branch(m_planned.time_since_epoch().count() + m_retriesLeft).draw(client().group.retry->backoff);
    co_await sleepFor(client().process.scheduler(), pause, client().process.life());
    m_section.ask(m_planned, --m_retriesLeft > 0);
}

Task<> Contender::think()
{
    const auto since = now();
    co_await sleepFor(client().process.scheduler(), std::exchange(m_think, 0s), client().process.life());
    m_section.recorder.thought(since);
}

bool Contender::isSoldOut() const
{
    const auto& group = client().group;
    return client().context.scenario.stock && group.keys.value_or(group.namesTaken()) == group.namesTaken()
        && m_section.recorder.foundSoldOut();
}

} // namespace lockscope::load::engine

#include "lockscope/load/clients/Contender.h"

#include "lockscope/load/clients/SimulatedClient.h"

namespace lockscope::load::engine {

namespace {

/// Keeps a server that refuses at once from being hammered.
constexpr Duration pauseAfterError = 20ms;
/// What a lock that is never to expire is taken with: longer than any run.
constexpr Milliseconds leaseBeforePersist = std::chrono::days(7);

Task<Attempt> calledOff()
{
    co_return fail(ErrorCode::Cancelled, {});
}

} // namespace

Contender::Contender(SimulatedClient& client, int thread, Random random)
    : m_client(client)
    , m_thread(thread)
    , m_random(random)
    , m_recorder(client.m_worker.events, id())
{
}

Task<> Contender::run()
{
    const Scope::Activity activity(m_client.m_threads);
    while (true) {
        const bool hasTurn = co_await prepare();
        if (!hasTurn)
            break;
        // Two statements, or the wait's frames would last through the hold.
        const auto attempt = co_await acquire();
        co_await endTurn(&attempt);
    }
}

Task<bool> Contender::prepare()
{
    while (true) {
        m_client.m_stage.faultBarriers.endTurnOf(id());
        if (isSoldOut() || !m_client.claimTurn())
            co_return false;
        if (m_think > 0s)
            co_await think();
        if (isOver())
            co_return false;
        if (m_client.m_dispatcher) {
            const bool hasArrived = co_await awaitArrival();
            if (!hasArrived)
                co_return false;
        } else {
            beginTurn(now(), m_random);
        }

        if (m_client.m_kind) {
            co_await m_client.awaitRoom(OperationLimiter::Purpose::Starting);
            co_return true;
        }
        co_await takeTurnByHand();
    }
}

Task<bool> Contender::awaitArrival()
{
    auto arrival = co_await m_client.m_dispatcher->next();
    if (arrival)
        beginTurn(m_client.m_stage.start() + arrival->due, arrival->random);
    co_return arrival.has_value();
}

// Everything is drawn before the outcome is known, so that the seed alone decides the choices.
void Contender::beginTurn(TimePoint planned, Random& random)
{
    const auto& [group, number] = m_client.m_role;
    m_client.m_stage.pickers[group].pick(random, number * m_client.m_group.threads + m_thread, m_names);
    m_hold = random.draw(m_client.m_group.hold);
    m_think = random.draw(m_client.m_group.think);
    m_forgets = m_hasThrown = false;
    // Between shards, even a turn with no lock writes a witness.
    if (m_client.m_group.usesRedis() || m_client.m_stage.hasOtherShards) {
        for (const Slot slot : m_names)
            m_client.m_stage.arena.used.add(slot);
    }
    m_recorder.asked(m_names, planned, m_owner);
}

Task<Attempt> Contender::acquire()
{
    m_askedAt = now();
    if (isOver())
        return calledOff();
    m_lockable = m_client.lockableOf(m_names);
    return m_lockable->acquire(m_owner, terms());
}

Task<> Contender::endTurn(const Attempt* outcome)
{
    const auto& attempt = *outcome;
    if (!attempt) {
        if (endWait(LockEvent::Kind::Failed, isOver()))
            noteFailure(attempt.error());
        co_await sleepFor(m_client.m_scheduler, pauseAfterError, m_client.m_life.get_token());
    } else if (!*attempt) {
        endWait(LockEvent::Kind::TimedOut, true);
        // A refusal can come without a round trip, and the holder must get its turn.
        co_await Yield(m_client.m_scheduler);
    } else if (const auto& lease = **attempt; endWait(LockEvent::Kind::Acquired, lease.waited())) {
        const std::stop_callback<std::function<void()>> onLoss(lease.lostToken(), [this] { noteLostLease(); });
        const int reentries = co_await work(&lease);
        if (const int unlocks = unlocksFor(1 + reentries); unlocks > 0)
            co_await release(unlocks);
    } else {
        co_await release(1);
    }
    m_lockable.reset();
}

// The critical section. Like real work, it goes on when the lease is lost.
Task<int> Contender::work(const Lease* lease)
{
    const auto& group = m_client.m_group;
    const bool hasOverlapped = m_recorder.entered(lease);
    std::unique_ptr<Visit> visit;
    if (auto& witness = m_client.m_worker.witness)
        visit = witness->enter(m_names, id(), m_client.m_kind == LockKind::Read, hasOverlapped);
    int reentries = 0;
    if (lease != nullptr && (group.reenter > 0 || group.lease == endlessLease))
        reentries = co_await deepen();

    m_isHolding = true;
    auto faults = reach(Step::Acquired);
    if (faults)
        co_await *faults;
    // It suspends in any case, so that even a hold of no length can be seen to overlap, and a pause takes effect.
    if (m_hold > 0s && !m_hasThrown && !isOver())
        co_await sleepFor(m_client.m_scheduler, m_hold, m_client.m_life.get_token());
    else
        co_await Yield(m_client.m_scheduler);
    m_isHolding = false;

    faults = reach(Step::Worked);
    if (m_client.isDown())
        m_recorder.left(Ending::Crashed, false);
    else
        m_recorder.left(unlocksFor(1 + reentries) > reentries ? Ending::Released : Ending::Forgot, !m_hasThrown);
    if (visit)
        co_await leaveWitness(std::move(visit));
    if (faults)
        co_await *faults;
    co_return reentries;
}

// Re-enters the lock and removes its expiry, as far as the group asks.
Task<int> Contender::deepen()
{
    int reentries = 0;
    for (; reentries < m_client.m_group.reenter; ++reentries) {
        co_await m_client.awaitRoom(OperationLimiter::Purpose::Finishing);
        const auto again = co_await m_lockable->acquire(m_owner, terms());
        if (!again)
            noteFailure(again.error());
        if (!again || !*again)
            break;
    }
    if (m_client.m_group.lease != endlessLease)
        co_return reentries;

    for (const auto& node : m_client.m_nodes) {
        for (const Slot slot : m_names) {
            const redis::Command persist("PERSIST", m_client.m_stage.arena.keys.nameOf(slot));
            if (const auto reply = co_await node->redis().send(persist); !reply)
                noteFailure(reply.error());
        }
    }
    co_return reentries;
}

Task<> Contender::leaveWitness(std::unique_ptr<Visit> visit)
{
    co_await m_client.awaitRoom(OperationLimiter::Purpose::Finishing);
    const auto intrusion = co_await m_client.m_worker.witness->leave(std::move(visit));
    if (!intrusion)
        noteFailure(intrusion.error());
    else if (intrusion->entries > 0)
        m_recorder.intrudedFromElsewhere(intrusion->slot, intrusion->entries, intrusion->firstAt, intrusion->first);
    // The witness answers on a clock that no pause stops.
    co_await Yield(m_client.m_scheduler);
}

Task<> Contender::release(int depth)
{
    for (; depth > 0; --depth) {
        co_await m_client.awaitRoom(OperationLimiter::Purpose::Finishing);
        if (m_client.isDown())
            co_return;
        if (const auto released = co_await m_lockable->unlock(m_owner); !released)
            noteFailure(released.error());
    }
    if (m_client.m_stage.arena.eventBuffer)
        m_recorder.released();
    if (auto faults = reach(Step::Released))
        co_await *faults;
}

Task<> Contender::think()
{
    const auto since = now();
    co_await sleepFor(m_client.m_scheduler, std::exchange(m_think, 0s), m_client.m_life.get_token());
    m_recorder.thought(since);
}

ContenderId Contender::id() const
{
    return {.group = static_cast<int>(m_client.m_role.group), .client = m_client.m_role.number, .thread = m_thread};
}

Terms Contender::terms() const
{
    const auto& group = m_client.m_group;
    return {.wait = group.wait,
            .lease = group.lease == endlessLease ? leaseBeforePersist : group.lease,
            .stop = m_client.m_life.get_token()};
}

bool Contender::isOver() const
{
    return m_client.m_life.stop_requested() || now() >= m_client.m_stage.end();
}

bool Contender::isSoldOut() const
{
    const auto& group = m_client.m_group;
    return m_client.m_stage.scenario.stock && group.keys.value_or(group.namesTaken()) == group.namesTaken()
        && m_recorder.foundSoldOut();
}

int Contender::unlocksFor(int entries) const
{
    const auto& group = m_client.m_group;
    if (m_forgets || (m_hasThrown && group.lock == Locking::NoFinally))
        return 0;
    return std::min(entries, group.unlocks.value_or(entries));
}

bool Contender::endWait(LockEvent::Kind outcome, bool wasBlocked)
{
    const auto end = m_client.m_stage.end();
    const auto at = std::min(now(), end);
    auto kind = outcome;
    if (at == end)
        kind = LockEvent::Kind::Unfinished;
    else if (m_client.isDown())
        kind = LockEvent::Kind::DiedWaiting;
    m_recorder.waitEnded(kind, wasBlocked ? std::max<Duration>(at - m_askedAt, 0s) : 0s, at);
    return kind == outcome;
}

void Contender::noteLostLease()
{
    if (!m_client.isDown())
        m_recorder.lostLease();
}

void Contender::noteFailure(const Error& error)
{
    if (error.code == ErrorCode::Refused && error.message.contains("OOM command not allowed"))
        m_client.m_stage.hasMetFullServer = true;
    if (error.code == ErrorCode::NotOwner || error.code == ErrorCode::LeaseLost)
        noteLostLease();
    else if (error.code != ErrorCode::Cancelled && !m_client.isDown())
        m_client.m_stage.metrics.noteError(error);
}

} // namespace lockscope::load::engine

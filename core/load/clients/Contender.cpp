#include "lockscope/load/clients/Contender.h"

namespace lockscope::load::engine {

namespace {

/// Keeps a server that refuses at once from being hammered.
constexpr Duration pauseAfterError = 20ms;
/// What a lock that is never to expire is taken with: longer than any run.
constexpr Milliseconds leaseBeforePersist = std::chrono::days(7);

Task<Attempt> cancelledAttempt()
{
    co_return fail(ErrorCode::Cancelled, {});
}

} // namespace

Contender::Contender(const ClientResources& client, analysis::ContenderId id, Random random)
    : m_client(client)
    , m_random(random)
    , m_iteration{.who = id}
    , m_recorder(client.worker.events, m_iteration)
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
        const auto attempt = co_await acquire();
        co_await finishIteration(&attempt);
    }
}

Task<bool> Contender::prepare()
{
    while (true) {
        m_client.context.faultBarriers.endIterationOf(m_iteration.who);
        if (isSoldOut() || !m_client.dispatcher.claimIteration())
            co_return false;
        if (m_think > 0s)
            co_await think();
        if (m_client.process.isEnding())
            co_return false;
        if (m_client.dispatcher.hasSchedule()) {
            const bool hasArrived = co_await awaitArrival();
            if (!hasArrived)
                co_return false;
        } else {
            beginIteration(now(), m_random);
        }

        if (m_client.locks.kind()) {
            co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Starting);
            co_return true;
        }
        co_await iterateWithRecipe();
    }
}

Task<bool> Contender::awaitArrival()
{
    auto arrival = co_await m_client.dispatcher.next();
    if (arrival)
        beginIteration(m_client.context.start() + arrival->due, arrival->random);
    co_return arrival.has_value();
}

// Everything is drawn before the outcome is known, so that the seed alone decides the choices.
void Contender::beginIteration(TimePoint planned, Random& random)
{
    const auto& [group, client, thread] = m_iteration.who;
    m_client.context.pickers[group].pick(random, client * m_client.group.threads + thread, m_iteration.lockIds);
    m_hold = random.draw(m_client.group.hold);
    m_think = random.draw(m_client.group.think);
    m_iteration.forgetsUnlock = m_iteration.hasThrown = false;
    // Between shards, even an iteration with no lock writes a cross-shard key.
    if (m_client.group.usesRedis() || m_client.context.hasOtherShards) {
        for (const analysis::LockId lockId : m_iteration.lockIds)
            m_client.context.locks.used.add(lockId);
    }
    m_recorder.asked(planned, m_owner);
}

Task<Attempt> Contender::acquire()
{
    m_askedAt = now();
    if (m_client.process.isEnding())
        return cancelledAttempt();
    m_lockable = m_client.locks.lockableOf(m_iteration.lockIds);
    return m_lockable->acquire(m_owner, terms());
}

Task<> Contender::finishIteration(const Attempt* outcome)
{
    const auto& attempt = *outcome;
    if (!attempt) {
        if (endWait(analysis::LockEvent::Kind::Failed, m_client.process.isEnding()))
            noteFailure(attempt.error());
        co_await sleepFor(m_client.process.scheduler(), pauseAfterError, m_client.process.life());
    } else if (!*attempt) {
        endWait(analysis::LockEvent::Kind::TimedOut, true);
        // A refusal can come without a round trip, and the holder must get to run.
        co_await Yield(m_client.process.scheduler());
    } else if (const auto& lease = **attempt; endWait(analysis::LockEvent::Kind::Acquired, lease.waited())) {
        const std::stop_callback<std::function<void()>> onLoss(lease.lostToken(), [this] { noteLostLease(); });
        const int reentries = co_await work(&lease);
        if (const int unlocks = unlocksFor(1 + reentries); unlocks > 0)
            co_await release(unlocks);
    } else {
        co_await release(1);
    }
    m_lockable.reset();
}

Task<> Contender::iterateWithRecipe()
{
    const LockRequest request{
        .who = m_iteration.who, .lockId = m_iteration.lockIds.front(), .pass = std::bind_front(&Contender::pass, this)};
    m_askedAt = now();
    Result<bool> granted = true;
    bool hasWaited = false;
    if (m_client.locks.recipe() != nullptr) {
        const auto& wait = m_client.group.wait;
        const auto deadline = wait ? deadlineAfter(*wait) : never;
        granted = co_await m_client.locks.recipe()->tryLock(&request);
        while (granted == false && now() < deadline && !m_client.process.isEnding()) {
            hasWaited = true;
            co_await m_client.locks.recipe()->awaitChance(request.lockId, deadline, m_client.process.life());
            if (!m_client.process.isEnding())
                granted = co_await m_client.locks.recipe()->tryLock(&request);
        }
    }

    if (granted != true) {
        const auto refusal = granted.map([](bool) { return std::optional<Lease>(); });
        co_await finishIteration(&refusal);
        co_return;
    }
    if (endWait(analysis::LockEvent::Kind::Acquired, hasWaited))
        co_await work(nullptr);
    if (m_client.process.isDown() || unlocksFor(1) == 0)
        co_return;
    if (m_client.locks.recipe() != nullptr)
        co_await unlockWithRecipe(&request);
    // With nothing left to unlock, this only passes the last step.
    co_await release(0);
}

Task<> Contender::unlockWithRecipe(const LockRequest* request)
{
    const auto unlocking = co_await m_client.locks.recipe()->unlock(request);
    if (!unlocking) {
        noteFailure(unlocking.error());
        co_return;
    }
    if (unlocking->deletedOwner)
        m_recorder.deletedLockOf(*unlocking->deletedOwner);
    if (!unlocking->wasStillHeld)
        noteLostLease();
}

// The critical section. Like real work, it goes on when the lease is lost.
Task<int> Contender::work(const Lease* lease)
{
    const auto& group = m_client.group;
    const bool hasOverlapped = m_recorder.entered(lease);
    std::unique_ptr<CrossShardHold> hold;
    if (auto& checker = m_client.worker.crossShardChecker)
        hold = checker->enter(m_iteration.lockIds, m_iteration.who, m_client.locks.kind() == LockKind::Read,
                              hasOverlapped);
    int reentries = 0;
    if (lease != nullptr && (group.reenter > 0 || group.lease == endlessLease))
        reentries = co_await reenterAndPersist();

    m_iteration.isHolding = true;
    auto faults = m_client.faults.passIfNear(&m_iteration, IterationStep::Acquired);
    if (faults)
        co_await *faults;
    // It suspends in any case, so that even a hold of no length can be seen to overlap, and a pause takes effect.
    if (m_hold > 0s && !m_iteration.hasThrown && !m_client.process.isEnding())
        co_await sleepFor(m_client.process.scheduler(), m_hold, m_client.process.life());
    else
        co_await Yield(m_client.process.scheduler());
    m_iteration.isHolding = false;

    faults = m_client.faults.passIfNear(&m_iteration, IterationStep::Worked);
    if (m_client.process.isDown())
        m_recorder.left(analysis::AttemptEnd::Crashed, false);
    else
        m_recorder.left(unlocksFor(1 + reentries) > reentries ? analysis::AttemptEnd::Released
                                                              : analysis::AttemptEnd::Forgot,
                        !m_iteration.hasThrown);
    if (hold)
        co_await leaveCrossShardCheck(std::move(hold));
    if (faults)
        co_await *faults;
    co_return reentries;
}

// Re-enters the lock and removes its expiry, as far as the group asks.
Task<int> Contender::reenterAndPersist()
{
    int reentries = 0;
    for (; reentries < m_client.group.reenter; ++reentries) {
        co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
        const auto again = co_await m_lockable->acquire(m_owner, terms());
        if (!again)
            noteFailure(again.error());
        if (!again || !*again)
            break;
    }
    if (m_client.group.lease != endlessLease)
        co_return reentries;

    for (const auto& node : m_client.locks.nodes()) {
        for (const analysis::LockId lockId : m_iteration.lockIds) {
            const redis::Command persist("PERSIST", m_client.context.locks.keys.nameOf(lockId));
            if (const auto reply = co_await node->redis().send(persist); !reply)
                noteFailure(reply.error());
        }
    }
    co_return reentries;
}

Task<> Contender::leaveCrossShardCheck(std::unique_ptr<CrossShardHold> hold)
{
    co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
    const auto overlap = co_await m_client.worker.crossShardChecker->leave(std::move(hold));
    if (!overlap)
        noteFailure(overlap.error());
    else if (overlap->entries > 0)
        m_recorder.overlappedAcrossShards(overlap->lockId, overlap->entries, overlap->firstAt, overlap->first);
    // The reply came on the worker's scheduler, so return to the client's, which a pause freezes.
    co_await Yield(m_client.process.scheduler());
}

Task<> Contender::release(int depth)
{
    for (; depth > 0; --depth) {
        co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
        if (m_client.process.isDown())
            co_return;
        if (const auto released = co_await m_lockable->unlock(m_owner); !released)
            noteFailure(released.error());
    }
    if (m_client.context.locks.eventBuffer)
        m_recorder.released();
    if (auto faults = m_client.faults.passIfNear(&m_iteration, IterationStep::Released))
        co_await *faults;
}

Task<> Contender::think()
{
    const auto since = now();
    co_await sleepFor(m_client.process.scheduler(), std::exchange(m_think, 0s), m_client.process.life());
    m_recorder.thought(since);
}

Terms Contender::terms() const
{
    const auto& group = m_client.group;
    return {.wait = group.wait,
            .lease = group.lease == endlessLease ? leaseBeforePersist : group.lease,
            .stop = m_client.process.life()};
}

bool Contender::isSoldOut() const
{
    const auto& group = m_client.group;
    return m_client.context.scenario.stock && group.keys.value_or(group.namesTaken()) == group.namesTaken()
        && m_recorder.foundSoldOut();
}

int Contender::unlocksFor(int entries) const
{
    const auto& group = m_client.group;
    if (m_iteration.forgetsUnlock || (m_iteration.hasThrown && group.lock == Locking::NoFinally))
        return 0;
    return std::min(entries, group.unlocks.value_or(entries));
}

bool Contender::endWait(analysis::LockEvent::Kind outcome, bool wasBlocked)
{
    const auto end = m_client.context.end();
    const auto at = std::min(now(), end);
    auto kind = outcome;
    if (at == end)
        kind = analysis::LockEvent::Kind::Unfinished;
    else if (m_client.process.isDown())
        kind = analysis::LockEvent::Kind::DiedWaiting;
    m_recorder.waitEnded(kind, wasBlocked ? std::max<Duration>(at - m_askedAt, 0s) : 0s, at);
    return kind == outcome;
}

void Contender::noteLostLease()
{
    if (!m_client.process.isDown())
        m_recorder.lostLease();
}

void Contender::noteFailure(const Error& error)
{
    if (error.code == ErrorCode::Refused && error.message.contains("OOM command not allowed"))
        m_client.context.hasMetFullServer = true;
    if (error.code == ErrorCode::NotOwner || error.code == ErrorCode::LeaseLost)
        noteLostLease();
    else if (error.code != ErrorCode::Cancelled && !m_client.process.isDown())
        m_client.context.metrics.noteError(error);
}

} // namespace lockscope::load::engine

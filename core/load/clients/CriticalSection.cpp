#include "lockscope/load/clients/CriticalSection.h"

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

CriticalSection::CriticalSection(const ClientResources& client, analysis::ContenderId id, Owner owner, quint8 depth)
    : iteration{.who = id, .depth = depth}
    , recorder(client.worker.events, iteration)
    , m_client(client)
    , m_owner(owner)
    , m_inner(depth < client.group.inner.size() ? std::make_unique<CriticalSection>(client, id, owner, depth + 1)
                                                : nullptr)
{
}

void CriticalSection::drawOwn(Random& random)
{
    const auto& [group, client, thread] = iteration.who;
    m_client.context.pickers[group][iteration.depth].pick(random, client * m_client.group.threads + thread,
                                                          iteration.lockIds);
    m_hold = random.draw(use().hold);
    // Between shards, even an iteration with no lock writes a cross-shard key.
    if (use().usesRedis() || m_client.context.hasOtherShards) {
        for (const analysis::LockId lockId : iteration.lockIds)
            m_client.context.locks.used.add(lockId);
    }
}

// A name that the flow holds already would be entered again at once, so it is not asked for.
void CriticalSection::draw(Random& random)
{
    drawOwn(random);
    auto* lastTaken = this;
    for (auto* inner = m_inner.get(); inner != nullptr; inner = inner->m_inner.get()) {
        inner->drawOwn(random);
        for (const auto* outer = this; outer != inner; outer = outer->m_inner.get()) {
            for (const analysis::LockId held : outer->iteration.lockIds)
                std::erase(inner->iteration.lockIds, held);
        }
        if (inner->iteration.lockIds.empty())
            lastTaken->m_hold += inner->m_hold;
        else
            lastTaken = inner;
    }
}

CriticalSection* CriticalSection::nextInner() const
{
    auto* inner = m_inner.get();
    while (inner != nullptr && inner->iteration.lockIds.empty())
        inner = inner->m_inner.get();
    return inner;
}

void CriticalSection::ask(TimePoint planned, bool mayRetry)
{
    m_mayRetry = mayRetry;
    iteration.forgetsUnlock = iteration.hasThrown = false;
    recorder.asked(planned, m_owner);
}

std::optional<TimePoint> CriticalSection::waitingSince() const
{
    const auto since = recorder.waitingSince();
    return since || !m_inner ? since : m_inner->waitingSince();
}

std::optional<Task<>> CriticalSection::faultsAt(IterationStep step)
{
    return iteration.depth == 0 ? m_client.faults.passIfNear(&iteration, step) : std::nullopt;
}

Task<Attempt> CriticalSection::acquire()
{
    m_askedAt = now();
    if (m_client.process.isEnding())
        return cancelledAttempt();
    m_lockable = m_client.locks.lockableOf(iteration.lockIds, iteration.depth);
    return m_lockable->acquire(m_owner, terms());
}

Task<> CriticalSection::finish(const Attempt* outcome)
{
    const auto& attempt = *outcome;
    if (!attempt) {
        if (endWait(analysis::LockEvent::Kind::Failed, m_client.process.isEnding()))
            noteFailure(attempt.error());
    } else if (!*attempt) {
        endWait(m_mayRetry ? analysis::LockEvent::Kind::Retried : analysis::LockEvent::Kind::TimedOut, true);
        // A refusal can come without a round trip, and the holder must get to run.
        co_await NextTurn(m_client.process.scheduler());
    } else if (const auto& lease = **attempt;
               endWait(nextInner() ? analysis::LockEvent::Kind::AcquiredOuter : analysis::LockEvent::Kind::Acquired,
                       lease.waited())) {
        const std::stop_callback<std::function<void()>> onLoss(lease.lostToken(),
                                                               [this, &lease] { noteLostLease(lease.validUntil()); });
        const int reentries = co_await work(&lease);
        if (const int unlocks = unlocksFor(1 + reentries); unlocks > 0)
            co_await release(unlocks);
    } else {
        co_await release(1);
    }
    m_lockable.reset();
    if (m_outcome == analysis::LockEvent::Kind::Failed && iteration.depth == 0)
        co_await sleepFor(m_client.process.scheduler(), pauseAfterError, m_client.process.life());
}

Task<> CriticalSection::runWithRecipe()
{
    const LockRequest request{.who = iteration.who,
                              .lockId = iteration.lockIds.front(),
                              .pass = std::bind_front(&ContenderFaults::pass, &m_client.faults, &iteration)};
    m_askedAt = now();
    Result<bool> granted = true;
    bool hasWaited = false;
    auto triedAt = now();
    if (m_client.locks.recipe() != nullptr) {
        const auto& wait = m_client.group.wait;
        const auto deadline = wait ? deadlineAfter(*wait) : never;
        granted = co_await m_client.locks.recipe()->tryLock(&request);
        while (granted == false && now() < deadline && !m_client.process.isEnding()) {
            hasWaited = true;
            co_await m_client.locks.recipe()->awaitChance(request.lockId, deadline, m_client.process.life());
            triedAt = now();
            if (!m_client.process.isEnding())
                granted = co_await m_client.locks.recipe()->tryLock(&request);
        }
    }

    if (granted != true) {
        const auto refusal = granted.map([](bool) { return std::optional<Lease>(); });
        co_await finish(&refusal);
        co_return;
    }
    if (endWait(analysis::LockEvent::Kind::Acquired, hasWaited))
        co_await work(nullptr);
    if (m_client.process.isDown() || unlocksFor(1) == 0)
        co_return;
    if (m_client.locks.recipe() != nullptr)
        co_await unlockWithRecipe(&request, triedAt + use().lease.value_or(m_client.group.watchdog));
    // With nothing left to unlock, this only passes the last step.
    co_await release(0);
}

Task<> CriticalSection::unlockWithRecipe(const LockRequest* request, TimePoint expiry)
{
    const auto unlocking = co_await m_client.locks.recipe()->unlock(request);
    if (!unlocking) {
        noteFailure(unlocking.error());
        co_return;
    }
    if (unlocking->deletedOwner)
        recorder.deletedLockOf(*unlocking->deletedOwner);
    if (!unlocking->wasStillHeld)
        noteLostLease(expiry);
}

// The critical section. Like real work, it goes on when the lease is lost.
Task<int> CriticalSection::work(const Lease* lease)
{
    const auto& group = m_client.group;
    const auto waited = m_inner ? recorder.waited() : 0s;
    const bool hasOverlapped = recorder.entered(lease);
    std::unique_ptr<CrossShardHold> hold;
    if (auto& checker = m_client.worker.crossShardChecker)
        hold = checker->enter(iteration.lockIds, iteration.who, use().kind() == LockKind::Read, hasOverlapped);
    int reentries = 0;
    if (lease != nullptr && iteration.depth == 0 && (group.reenter > 0 || group.lease == endlessLease))
        reentries = co_await reenterAndPersist();

    iteration.isHolding = true;
    auto faults = faultsAt(IterationStep::Acquired);
    if (faults)
        co_await *faults;
    // It suspends in any case, so that even a hold of no length can be seen to overlap, and a pause takes effect.
    if (m_hold > 0s && !iteration.hasThrown && !m_client.process.isEnding())
        co_await sleepFor(m_client.process.scheduler(), m_hold, m_client.process.life());
    else
        co_await NextTurn(m_client.process.scheduler());
    Duration onInnerLocks{};
    if (nextInner() && !iteration.hasThrown)
        onInnerLocks = co_await runInner(waited);
    iteration.isHolding = false;
    // After a pause, this may come before the lease's own timer.
    if (lease != nullptr && lease->isLost())
        noteLostLease(lease->validUntil());

    faults = faultsAt(IterationStep::Worked);
    if (m_client.process.isDown())
        recorder.left(analysis::AttemptEnd::Crashed, false, onInnerLocks);
    else
        recorder.left(unlocksFor(1 + reentries) > reentries ? analysis::AttemptEnd::Released
                                                            : analysis::AttemptEnd::Forgot,
                      !iteration.hasThrown && m_outcome == analysis::LockEvent::Kind::Acquired, onInnerLocks);
    if (hold)
        co_await leaveCrossShardCheck(std::move(hold));
    if (faults)
        co_await *faults;
    co_return reentries;
}

// The flow's wait goes on where it left off, so that the work in between is no part of it.
Task<Duration> CriticalSection::runInner(Duration waited)
{
    const auto began = now();
    auto* inner = nextInner();
    inner->ask(began - waited, m_mayRetry);
    co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
    const auto attempt = co_await inner->acquire();
    co_await inner->finish(&attempt);
    m_outcome = inner->m_outcome;
    co_return now() - began;
}

// Re-enters the lock and removes its expiry, as far as the group asks.
Task<int> CriticalSection::reenterAndPersist()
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
        for (const analysis::LockId lockId : iteration.lockIds) {
            const redis::Command persist("PERSIST", m_client.context.locks.keys.nameOf(lockId));
            if (const auto reply = co_await node->redis().send(persist); !reply)
                noteFailure(reply.error());
        }
    }
    co_return reentries;
}

Task<> CriticalSection::leaveCrossShardCheck(std::unique_ptr<CrossShardHold> hold)
{
    co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
    const auto overlap = co_await m_client.worker.crossShardChecker->leave(std::move(hold));
    if (!overlap)
        noteFailure(overlap.error());
    else if (overlap->entries > 0)
        recorder.overlappedAcrossShards(overlap->lockId, overlap->entries, overlap->firstAt, overlap->first);
    // The reply came on the worker's scheduler, so return to the client's, which a pause freezes.
    co_await NextTurn(m_client.process.scheduler());
}

Task<> CriticalSection::release(int depth)
{
    for (; depth > 0; --depth) {
        co_await m_client.locks.awaitRoom(OperationLimiter::Priority::Finishing);
        if (m_client.process.isDown())
            co_return;
        const auto since = now();
        if (const auto released = co_await m_lockable->unlock(m_owner); !released)
            noteFailure(released.error());
        recorder.unlocked(since);
    }
    if (m_client.context.locks.eventBuffer && iteration.depth == 0)
        recorder.released();
    if (auto faults = faultsAt(IterationStep::Released))
        co_await *faults;
}

Terms CriticalSection::terms() const
{
    return {.wait = use().wait,
            .lease = use().lease == endlessLease ? leaseBeforePersist : use().lease,
            .stop = m_client.process.life()};
}

int CriticalSection::unlocksFor(int entries) const
{
    const auto& group = m_client.group;
    if (iteration.forgetsUnlock || (iteration.hasThrown && group.lock == Locking::NoFinally))
        return 0;
    return iteration.depth == 0 ? std::min(entries, group.unlocks.value_or(entries)) : entries;
}

bool CriticalSection::endWait(analysis::LockEvent::Kind outcome, bool wasBlocked)
{
    const auto end = m_client.context.end();
    const auto at = std::min(now(), end);
    auto kind = outcome;
    if (at == end)
        kind = analysis::LockEvent::Kind::Unfinished;
    else if (m_client.process.isDown())
        kind = analysis::LockEvent::Kind::DiedWaiting;
    recorder.waitEnded(kind, wasBlocked ? std::max<Duration>(at - m_askedAt, 0s) : 0s, at);
    m_outcome = kind;
    return kind == outcome;
}

void CriticalSection::noteLostLease(TimePoint at)
{
    if (!m_client.process.isDown())
        recorder.lostLease(at);
}

void CriticalSection::noteFailure(const Error& error)
{
    if (error.code == ErrorCode::Refused && error.message.contains("OOM command not allowed"))
        m_client.context.hasMetFullServer = true;
    if (error.code == ErrorCode::NotOwner || error.code == ErrorCode::LeaseLost)
        noteLostLease(now());
    else if (error.code != ErrorCode::Cancelled && !m_client.process.isDown())
        m_client.context.metrics.noteError(error, iteration.who, m_askedAt);
}

} // namespace lockscope::load::engine

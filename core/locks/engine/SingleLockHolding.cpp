// The calls of a SingleLock that change what an owner holds.

#include "lockscope/locks/engine/Contest.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

namespace {

/// Makes `level` the last of `count` on the server. `entering` is the handle of a re-entry, which may draw a token.
Task<Result<Outcome>> recount(Session& session, std::shared_ptr<Hold> hold, qsizetype count, Hold::Level level,
                              const SingleLock* entering)
{
    const auto askedAt = now();
    level.validUntil = hold->lock->leaseEnd(askedAt, level.lease);
    if (hold->lock->kind != LockKind::Read)
        hold->distrustAfter(level.validUntil);
    const auto operation = transitions::recount(*hold, count, level.lease, entering);
    const auto outcome = co_await session.batcher.run(operation);
    if (!hold->isHeld()) {
        // The lease ran out meanwhile, and we may just have prolonged it.
        session.holds.giveBack(hold);
        co_return fail(hold->lock->lostLease());
    }
    if (outcome && !outcome->isDone()) {
        session.holds.lose(hold);
        co_return fail(hold->lock->lostLease());
    }

    hold->isInDoubt = !outcome;
    if (outcome)
        session.holds.setLevel(hold, count, level);
    co_return outcome;
}

Task<Attempt> reenter(Session& session, std::shared_ptr<const SingleLock> lock, Turn turn, Terms terms)
{
    const auto hold = turn.hold();
    auto level = hold->nextLevel(terms.lease);
    // Re-entering a write lock never shortens it.
    if (lock->kind == LockKind::Write)
        level.lease = std::max(level.lease, timeUntil(hold->validUntil()));
    const auto outcome = co_await recount(session, hold, hold->count() + 1, level, lock.get());
    turn.end();
    if (!outcome)
        co_return fail(outcome.error());
    if (terms.stop.stop_requested()) {
        co_await lock->release(hold->owner, std::nullopt);
        co_return fail(lock->cancelled());
    }
    co_return Lease(hold, outcome->detail, false);
}

Task<Result<>> leaveOneLevel(Session& session, std::shared_ptr<Hold> hold)
{
    hold->dropLevel();
    if (hold->lock->kind == LockKind::Read) {
        // Each read hold has a lease of its own, which goes on running.
        const auto outcome = co_await session.batcher.run(transitions::recount(*hold, hold->count(), 0ms, nullptr));
        if (!outcome || outcome->isDone())
            co_return outcome.map([](const Outcome&) {});
        session.holds.lose(hold);
        co_return fail(hold->lock->notOwner());
    }
    const auto outcome = co_await recount(session, hold, hold->count(), hold->lastLevel(), nullptr);
    if (!outcome)
        co_return fail(outcome.error().code == ErrorCode::LeaseLost ? hold->lock->notOwner() : outcome.error());
    co_return Result<>();
}

} // namespace

// No coroutine itself, so that the usual waiter has one frame less.
Task<Attempt> SingleLock::acquire(Owner owner, Terms terms) const
{
    auto* session = home->session;
    if (admit(terms) && !session->holds.awaitsCleanUp(owner, *this) && !session->holds.find(owner, *this))
        return Contest::enter(*session, owner, {shared()}, std::move(terms));
    return acquireWithCare(owner, std::move(terms));
}

Task<Attempt> SingleLock::acquireWithCare(Owner owner, Terms terms) const
{
    if (const auto admitted = admit(terms); !admitted)
        co_return fail(admitted.error());
    const auto self = shared();
    auto& session = *home->session;
    const Scope::Activity activity(session.scope);
    const auto deadline = deadlineOf(terms);

    for (const auto limit = deadlineAfter(session.options.timeouts.reply); session.holds.awaitsCleanUp(owner, *this);) {
        if (co_await session.holds.cleanUpEnded.wait(session.clock, limit, terms.stop) == Wake::TimedOut)
            co_return fail(ErrorCode::Unreachable, Tr::tr("The server has not answered since the last failure."));
        if (const auto admitted = admit(terms); !admitted)
            co_return fail(admitted.error());
    }

    auto hold = session.holds.find(owner, *this);
    while (hold && hold->isBusy()) {
        // Even a single try waits for the owner's own command, such as the release that its last guard started.
        const auto limit = hold->isContending() ? deadline : never;
        if (now() >= limit)
            co_return std::nullopt;
        co_await hold->turnEnded.wait(session.clock, limit, terms.stop);
        if (const auto admitted = admit(terms); !admitted)
            co_return fail(admitted.error());
        hold = session.holds.find(owner, *this);
    }
    if (hold)
        co_return co_await reenter(session, self, Turn(hold), terms);

    if (terms.wait)
        terms.wait = timeUntil(deadline);
    const Members alone(1, self);
    co_return co_await Contest::enter(session, owner, alone, terms);
}

Task<Result<>> SingleLock::release(Owner owner, std::optional<Lease> only) const
{
    if (home->session == nullptr)
        co_return fail(cancelled());
    const auto self = shared();
    auto& session = *home->session;
    const Scope::Activity activity(session.scope);

    const auto hold = session.holds.find(owner, *this);
    while (hold && hold->isHeld() && hold->isBusy())
        co_await hold->turnEnded.wait(session.clock);
    if (!hold || !hold->isHeld() || (only && !hold->isPartOf(*only)))
        co_return fail(notOwner());

    Turn turn(hold);
    if (hold->count() > 1)
        co_return co_await leaveOneLevel(session, hold);

    hold->startRelease();
    auto handOver = session.rooms.beforeRelease(*hold);
    auto reply = handOver ? *handOver : session.batcher.run(transitions::release(*hold));
    const auto outcome = co_await reply;
    if (!handOver)
        session.rooms.afterRelease(*hold, outcome);

    if (outcome && !outcome->isDone()) {
        session.holds.reportLoss(*hold);
        co_return fail(notOwner());
    }
    hold->finishRelease();
    if (!outcome) {
        session.holds.giveBack(hold);
        co_return fail(outcome.error());
    }
    turn.end();
    if (session.rooms.mustDawdleAfter(*hold, *outcome))
        co_await session.rooms.dawdleAfterRelease(*this);
    co_return Result<>();
}

Task<Result<>> SingleLock::changeLease(Owner owner, Milliseconds lease) const
{
    if (home->session == nullptr)
        co_return fail(cancelled());
    const auto self = shared();
    auto& session = *home->session;
    const Scope::Activity activity(session.scope);

    const auto hold = session.holds.find(owner, *this);
    while (hold && hold->isHeld() && hold->isBusy())
        co_await hold->turnEnded.wait(session.clock);
    if (!hold || !hold->isHeld())
        co_return fail(lostLease());

    const Turn turn(hold);
    auto level = hold->lastLevel();
    if (!level.isRenewed)
        level.lease = lease;
    const auto outcome = co_await recount(session, hold, hold->count(), level, nullptr);
    co_return outcome.map([](const Outcome&) {});
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/HoldChanges.h"

#include "lockscope/locks/engine/Acquisition.h"
#include "lockscope/locks/engine/ClientContext.h"

namespace lockscope::engine {

namespace {

using State = Hold::State;

/// After a command for a hold that was held. Ends the hold if that or the clock says so, and says whether it goes on.
bool isStillHeld(ClientContext& context, const std::shared_ptr<Hold>& hold, const Result<Outcome>& outcome)
{
    if (hold->state() == State::Held && outcome && !outcome->isDone())
        context.holds.noteGone(hold);
    else if (hold->state() == State::Held && hold->isLost())
        context.holds.expire(hold);
    return hold->state() == State::Held;
}

/// After an entry has gone and others remain. As in Redisson, the last one's lease starts again, but not a reader's.
Task<Result<>> recount(ClientContext& context, std::shared_ptr<Hold> hold)
{
    const CommandSlot slot(hold);
    const auto lease =
        hold->lock->traits.isShared() ? std::max(timeUntil(hold->validUntil()), 1ms) : hold->lastEntry().lease;
    const auto askedAt = LeaseClock::now();
    const auto outcome = co_await context.batcher.run(transitions::extend(*hold, hold->count(), lease));
    if (isStillHeld(context, hold, outcome) && outcome && outcome->isReplicated)
        hold->confirm(askedAt, lease);
    co_return outcome.map([](const Outcome&) {});
}

Result<> finishRelease(ClientContext& context, const std::shared_ptr<Hold>& hold, const Result<Outcome>& outcome)
{
    // A release that a failover loses would keep the waiters out until the lock expires.
    if (!outcome || !outcome->isReplicated)
        context.holds.giveBack(hold);
    if (outcome && !outcome->isDone()) {
        context.holds.noteGone(hold);
        return fail(hold->lock->notOwner());
    }
    hold->end(std::nullopt);
    return outcome.map([](const Outcome&) {});
}

} // namespace

Task<Attempt> reenter(ClientContext& context, std::shared_ptr<const SingleLock> lock, std::shared_ptr<Hold> hold,
                      Request request)
{
    CommandSlot slot(hold);
    hold->mayLastLonger = true;
    const auto lease = hold->leaseFor(request);
    // It was given the watchdog's lease, so it must be renewed even if the entry around it goes meanwhile.
    if (hold->isRenewed())
        request.lease.reset();
    const auto askedAt = LeaseClock::now();
    const auto outcome = co_await context.batcher.run(transitions::reenter(*hold, *lock, lease));
    if (!isStillHeld(context, hold, outcome))
        co_return hold->isLost() ? Attempt(fail(*hold->lossCause())) : Attempt();
    if (const auto granted = outcome.and_then(std::bind_front(&Batcher::asGrant, &context.batcher)); !granted)
        co_return fail(granted.error());

    hold->enter(request, askedAt, lease);
    slot.free();
    if (const auto admitted = lock->admit(request); !admitted) {
        co_await leave(context, hold, request.id);
        co_return fail(admitted.error());
    }
    co_return Lease(hold, request.id, outcome->tokensOf({lock}), false);
}

Task<Result<>> leave(ClientContext& context, std::shared_ptr<Hold> hold, qint64 request)
{
    const Scope::Activity activity(context.scope);
    if (hold->count() > 1 && hold->isLost()) {
        context.holds.expire(hold);
        co_return fail(hold->lock->notOwner());
    }
    hold->removeEntry(request);
    const bool wasLast = hold->state() == State::Releasing;
    if (!wasLast && !hold->lock->traits.isShared())
        hold->restart(hold->lastEntry());
    while (hold->isBusy() && hold->state() != State::Over)
        co_await hold->becameIdle.wait(context.scheduler);
    if (!wasLast) {
        Result<> counted;
        if (hold->state() == State::Held)
            counted = co_await recount(context, hold);
        // If the entries that remain have run out, this one still lasted.
        co_return hold->isGone ? Result<>(fail(hold->lock->notOwner())) : counted;
    }

    const CommandSlot slot(hold);
    if (auto* successor = context.queues.successorOf(*hold)) {
        const auto outcome = co_await successor->takeOverFrom(hold);
        if (outcome ? outcome->isDone() : outcome.error().code == ErrorCode::OutcomeUnknown)
            co_return finishRelease(context, hold, outcome);
    }
    context.queues.beforeRelease(*hold);
    auto outcome = co_await context.batcher.run(transitions::release(*hold));
    for (int retries = 0; !outcome && context.policy.retries(outcome.error(), retries); ++retries) {
        co_await context.policy.pauseBeforeRetry(context.scheduler, retries);
        outcome = co_await context.batcher.run(transitions::release(*hold));
    }
    const auto pause = context.queues.afterRelease(*hold, outcome);
    auto released = finishRelease(context, hold, outcome);
    if (pause > 0s)
        co_await sleepFor(context.scheduler, pause);
    co_return released;
}

Task<Result<>> replaceLease(std::shared_ptr<const SingleLock> lock, Request request)
{
    const auto hold = lock->heldBy(request.owner);
    if (!hold)
        co_return fail(lock->ranOut());
    auto& context = *lock->client->context();
    const Scope::Activity activity(context.scope);
    while (hold->isBusy() && hold->state() == State::Held)
        co_await hold->becameIdle.wait(context.scheduler);
    auto* entry = hold->findEntry(request.id);
    if (entry == nullptr || hold->isLost())
        co_return fail(lock->ranOut());
    if (entry->isRenewed)
        co_return Result<>();

    const CommandSlot slot(hold);
    const auto lease = *request.lease;
    const auto askedAt = LeaseClock::now();
    // With another entry, somebody already counts on the TTL.
    const bool mayShorten = hold->count() == 1;
    hold->mayLastLonger = true;
    entry->lease = lease;
    hold->restart(*entry);
    if (mayShorten)
        hold->distrustBeyond(askedAt, lease);
    const auto operation = mayShorten ? transitions::setLease(*hold, lease) : transitions::extend(*hold, 0, lease);
    const auto outcome = co_await context.batcher.run(operation);
    if (!isStillHeld(context, hold, outcome))
        co_return fail(hold->lossCause().value_or(lock->ranOut()));

    auto granted = outcome.and_then(std::bind_front(&Batcher::asGrant, &context.batcher));
    if (granted) {
        hold->confirm(askedAt, lease);
    } else if (mayShorten) {
        context.holds.giveBack(hold);
        context.holds.lose(hold, {ErrorCode::LeaseLost, granted.error().message});
    }
    co_return granted;
}

Task<Result<>> raiseToken(std::shared_ptr<const SingleLock> lock, Owner owner, qint64 token)
{
    const auto hold = lock->heldBy(owner);
    if (!hold)
        co_return fail(lock->ranOut());
    auto& context = *lock->client->context();
    const Scope::Activity activity(context.scope);
    const auto outcome = co_await context.batcher.run(transitions::raiseToken(*hold, token));
    if (!isStillHeld(context, hold, outcome))
        co_return fail(hold->lossCause().value_or(lock->ranOut()));
    co_return outcome.and_then(std::bind_front(&Batcher::asGrant, &context.batcher));
}

} // namespace lockscope::engine

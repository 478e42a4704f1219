#include "lockscope/locks/engine/SingleLock.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/locks/engine/Acquisition.h"
#include "lockscope/locks/engine/ClientContext.h"
#include "lockscope/locks/engine/HoldChanges.h"

namespace lockscope::engine {

namespace {

Task<Result<redis::Reply>> ask(std::shared_ptr<const SingleLock> lock, redis::Command question)
{
    auto* context = lock->client->context();
    if (context == nullptr)
        co_return fail(lock->client->unavailable());
    const Scope::Activity activity(context->scope);
    co_return co_await context->redis->send(question);
}

} // namespace

size_t identityOf(GroupKind kind, const Members& members)
{
    size_t identity = 1;
    for (const auto& member : members)
        identity += 2 * qHashMulti(static_cast<size_t>(kind), member->client.get(), member->name);
    return identity;
}

SingleLock::SingleLock(std::shared_ptr<ClientHandle> itsClient, QByteArray itsName, LockKind itsKind)
    : client(std::move(itsClient))
    , name(std::move(itsName))
    , kind(itsKind)
    , traits(KindTraits::of(kind))
    , channel(traits.channel(name))
{
}

// No coroutine itself, so that the usual waiter has one frame less.
Task<Attempt> SingleLock::acquire(Request request) const
{
    if (const auto admitted = admit(request); !admitted)
        return finished<Attempt>(fail(admitted.error()));
    auto& context = *client->context();
    if (context.holds.inTheWayOf(request.owner, *this))
        return acquireAgain(std::move(request));
    return Acquisition::run(context, {shared()}, std::move(request));
}

Task<Attempt> SingleLock::acquireAgain(Request request) const
{
    const auto self = shared();
    auto& context = *client->context();
    const Scope::Activity activity(context.scope);
    while (const auto hold = context.holds.inTheWayOf(request.owner, *this)) {
        if (hold->state() == Hold::State::Held && !hold->isBusy()) {
            auto attempt = co_await reenter(context, self, hold, request);
            // Otherwise the owner has unlocked meanwhile, and starts afresh.
            if (!attempt || *attempt)
                co_return attempt;
        } else {
            // Even a single try waits for the owner's own command, such as the release that its last guard started.
            const auto limit = hold->state() == Hold::State::Acquiring ? request.deadline : never;
            if (now() >= limit)
                co_return std::nullopt;
            co_await hold->becameIdle.wait(context.scheduler, limit, request.stop);
        }
        if (const auto admitted = admit(request); !admitted)
            co_return fail(admitted.error());
    }
    const Members alone(1, self);
    co_return co_await Acquisition::run(context, alone, request);
}

Task<Result<>> SingleLock::release(Owner owner, const Lease* lease) const
{
    return releaseFor(0, owner, lease);
}

Task<Result<>> SingleLock::releaseFor(size_t group, Owner owner, const Lease* lease) const
{
    auto* context = client->context();
    if (context == nullptr)
        return releaseWithoutContext(*client, owner, lease);
    auto hold = heldBy(owner);
    const auto* entry = hold ? hold->entryToUndo(lease, group) : nullptr;
    if (entry == nullptr)
        return finished<Result<>>(fail(notOwner()));
    const bool wasAnothers = lease == nullptr && (entry->isGuarded || entry->group != group);
    auto leaving = leave(*context, hold, entry->request);
    // The guard or MultiLock that took it must not seem to hold it still.
    if (wasAnothers && hold->state() != Hold::State::Held)
        hold->markLost(lost(Tr::tr("Another call of its owner unlocked “%1”.")));
    return leaving;
}

Task<Result<bool>> SingleLock::forceRelease() const
{
    auto* context = client->context();
    if (context == nullptr)
        co_return fail(client->unavailable());
    const Scope::Activity activity(context->scope);
    const auto outcome = co_await context->batcher.run(transitions::force(*this));
    co_return outcome.map(&Outcome::isDone);
}

Task<Result<bool>> SingleLock::isLocked() const
{
    const auto self = shared();
    const redis::Command countFields("HLEN", name);
    const auto fields = co_await ask(self, countFields);
    if (!fields || fields->integer == 0 || traits.side == Side::Exclusive)
        co_return fields.map([](const redis::Reply& reply) { return reply.integer > 0; });

    const redis::Command readMode("HGET", name, keys::modeField.toByteArray());
    const auto mode = co_await ask(self, readMode);
    if (!mode)
        co_return fail(mode.error());
    // Besides the mode and the writer there is a field only if the writer also reads.
    co_return mode->bytes == traits.mode || (mode->bytes == "write" && fields->integer > 2);
}

// The count is the client's, since a late command can leave a wrong one on the server.
Task<Result<int>> SingleLock::holdCount(Owner owner) const
{
    if (client->context() == nullptr && client->unavailable().code != ErrorCode::Cancelled)
        co_return fail(client->unavailable());
    const auto hold = heldBy(owner);
    if (!hold)
        co_return 0;
    const redis::Command hasField("HEXISTS", name, hold->field);
    const auto found = co_await ask(shared(), hasField);
    co_return found.map([&](const redis::Reply& reply) { return reply.integer == 1 ? int(hold->count()) : 0; });
}

Task<Result<bool>> SingleLock::isHeld(Owner owner) const
{
    const auto count = co_await holdCount(owner);
    co_return count.map([](int entries) { return entries > 0; });
}

Task<Result<std::optional<Milliseconds>>> SingleLock::remainingTtl() const
{
    const redis::Command readTtl("PTTL", name);
    const auto ttl = co_await ask(shared(), readTtl);
    co_return ttl.map([](const redis::Reply& reply) -> std::optional<Milliseconds> {
        if (reply.integer == -2)
            return std::nullopt;
        return reply.integer == -1 ? Milliseconds::max() : Milliseconds(reply.integer);
    });
}

std::shared_ptr<Hold> SingleLock::heldBy(Owner owner) const
{
    const auto* context = client->context();
    auto hold = context != nullptr ? context->holds.find(owner, traits.side, name) : nullptr;
    return hold && hold->state() == Hold::State::Held ? hold : nullptr;
}

Result<> SingleLock::admit(const Request& request) const
{
    // Redis would refuse a wilder lease only after the lock was written, and leave it with no expiry.
    const auto lease = request.lease.value_or(client->options.watchdog);
    if (lease < 1ms || lease > longestLease)
        return fail(ErrorCode::InvalidInput, Tr::tr("A lease must last between a millisecond and a year."));
    if (const auto* context = client->context(); context == nullptr || context->scope.isStopping())
        return fail(client->unavailable());
    if (request.stop.stop_requested())
        return fail(cancelled());
    return {};
}

std::shared_ptr<const SingleLock> SingleLock::shared() const
{
    return std::static_pointer_cast<const SingleLock>(shared_from_this());
}

Error SingleLock::cancelled() const
{
    return {ErrorCode::Cancelled, Tr::tr("The wait for “%1” was cancelled.").arg(escaped(name))};
}

Error SingleLock::notOwner() const
{
    return {ErrorCode::NotOwner,
            Tr::tr("“%1” is not held by this owner: it was not taken, or its lease was lost.").arg(escaped(name))};
}

Error SingleLock::lost(const QString& sentence) const
{
    return {ErrorCode::LeaseLost, sentence.arg(escaped(name))};
}

Error SingleLock::ranOut() const
{
    return lost(Tr::tr("The lease on “%1” ran out."));
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/SingleLock.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

namespace {

QByteArray channelOf(const QByteArray& name, LockKind kind)
{
    if (kind == LockKind::Read || kind == LockKind::Write)
        return keys::readWriteChannel(name);
    return kind == LockKind::Fair ? keys::fairChannelPrefix(name) : keys::channel(name);
}

Task<Result<redis::Reply>> ask(std::shared_ptr<const SingleLock> lock, redis::Command question)
{
    auto* session = lock->home->session;
    if (session == nullptr)
        co_return fail(lock->cancelled());
    const Scope::Activity activity(session->scope);
    co_return co_await session->redis->send(question);
}

} // namespace

SingleLock::SingleLock(std::shared_ptr<const Home> itsHome, QByteArray itsName, LockKind itsKind, Drift itsDrift)
    : home(std::move(itsHome))
    , name(std::move(itsName))
    , kind(itsKind)
    , drift(itsDrift)
    , channel(channelOf(name, kind))
{
}

Task<Result<bool>> SingleLock::forceRelease() const
{
    if (home->session == nullptr)
        co_return fail(cancelled());
    const Scope::Activity activity(home->session->scope);
    const auto outcome = co_await home->session->batcher.run(transitions::force(*this));
    co_return outcome.map(&Outcome::isDone);
}

Task<Result<bool>> SingleLock::isLocked() const
{
    const auto self = shared();
    const redis::Command countFields("HLEN", name);
    const auto fields = co_await ask(self, countFields);
    if (!fields || fields->integer == 0 || side() == Side::Exclusive)
        co_return fields.map([](const redis::Reply& reply) { return reply.integer > 0; });

    const redis::Command readMode("HGET", name, keys::modeField.toByteArray());
    const auto mode = co_await ask(self, readMode);
    if (!mode)
        co_return fail(mode.error());
    if (side() == Side::Write)
        co_return mode->bytes == "write";
    // Besides the mode and the writer there is a field only if the writer also reads.
    co_return mode->bytes == "read" || (mode->bytes == "write" && fields->integer > 2);
}

Task<Result<int>> SingleLock::holdCount(Owner owner) const
{
    if (knownCount(owner) == 0)
        co_return 0;
    const redis::Command readCount("HGET", name, home->session->holds.find(owner, *this)->field);
    const auto count = co_await ask(shared(), readCount);
    co_return count.map([](const redis::Reply& reply) { return reply.bytes.toInt(); });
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

Task<> SingleLock::pause(Duration duration) const
{
    if (auto* session = home->session) {
        const Scope::Activity activity(session->scope);
        co_await sleepFor(session->clock, duration);
    }
}

Milliseconds SingleLock::drawBetween(Milliseconds low, Milliseconds high) const
{
    auto* session = home->session;
    return session != nullptr ? std::chrono::floor<Milliseconds>(session->clock.drawBetween(low, high)) : low;
}

qsizetype SingleLock::knownCount(Owner owner) const
{
    const auto hold = home->session != nullptr ? home->session->holds.find(owner, *this) : nullptr;
    return hold ? hold->count() : 0;
}

Result<> SingleLock::admit(const Terms& terms) const
{
    // Redis would refuse a wilder lease only after the lock was written, and leave it with no expiry.
    const auto lease = terms.lease.value_or(home->options.watchdog);
    if (lease < 1ms || lease > longestLease)
        return fail(ErrorCode::InvalidInput, Tr::tr("A lease must last between a millisecond and a year."));
    if (home->session == nullptr || home->session->scope.isStopping() || terms.stop.stop_requested())
        return fail(cancelled());
    return {};
}

TimePoint SingleLock::leaseEnd(TimePoint askedAt, Milliseconds lease) const
{
    return askedAt + lease - (drift == Drift::AllowedFor ? lease / 100 + 2ms : 0ms);
}

Side SingleLock::side() const
{
    if (kind == LockKind::Read)
        return Side::Read;
    return kind == LockKind::Write ? Side::Write : Side::Exclusive;
}

std::shared_ptr<const SingleLock> SingleLock::shared() const
{
    return std::static_pointer_cast<const SingleLock>(shared_from_this());
}

Error SingleLock::notOwner() const
{
    return {ErrorCode::NotOwner,
            Tr::tr("“%1” is not held by this owner: it was not taken, or its lease was lost.").arg(escaped(name))};
}

Error SingleLock::lostLease() const
{
    return {ErrorCode::LeaseLost, Tr::tr("The lease on “%1” ran out or was taken away.").arg(escaped(name))};
}

Error SingleLock::cancelled() const
{
    const bool isClosed = home->session == nullptr || home->session->scope.isStopping();
    const auto sentence =
        isClosed ? Tr::tr("The client of “%1” is closed.") : Tr::tr("The wait for “%1” was cancelled.");
    return {ErrorCode::Cancelled, sentence.arg(escaped(name))};
}

} // namespace lockscope::engine

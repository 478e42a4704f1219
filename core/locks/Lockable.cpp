#include "lockscope/locks/Lockable.h"

#include "lockscope/locks/engine/Strategy.h"

namespace lockscope {

namespace {

Task<Result<Lease>> withoutBusy(Task<Attempt> endlessAttempt)
{
    auto attempt = co_await endlessAttempt;
    if (!attempt)
        co_return fail(attempt.error());
    co_return std::move(*attempt).value();
}

Task<Result<std::optional<Guard>>> guarded(Lockable lockable, Owner owner, Terms terms)
{
    auto attempt = co_await lockable.acquire(owner, std::move(terms));
    if (!attempt)
        co_return fail(attempt.error());
    std::optional<Guard> guard;
    if (*attempt)
        guard.emplace(std::move(lockable), owner, std::move(**attempt));
    co_return std::move(guard);
}

Task<Result<>> alreadyUnlocked()
{
    co_return fail(ErrorCode::NotOwner, Tr::tr("The guard no longer holds its lock."));
}

} // namespace

Lockable::Lockable(std::shared_ptr<const engine::Strategy> strategy)
    : m_strategy(std::move(strategy))
{
}

Task<Attempt> Lockable::acquire(Owner owner, Terms terms) const
{
    if (!terms.lease)
        terms.lease = m_defaults.lease;
    return m_strategy->acquire(owner, std::move(terms));
}

Task<Result<Lease>> Lockable::lock(Owner owner, std::stop_token stop) const
{
    return withoutBusy(acquire(owner, {.stop = std::move(stop)}));
}

Task<Result<Lease>> Lockable::lock(Owner owner, Milliseconds lease, std::stop_token stop) const
{
    return withoutBusy(acquire(owner, {.lease = lease, .stop = std::move(stop)}));
}

Task<Attempt> Lockable::tryLock(Owner owner) const
{
    return tryLock(owner, m_defaults.wait);
}

Task<Attempt> Lockable::tryLock(Owner owner, Milliseconds wait, std::optional<Milliseconds> lease) const
{
    return acquire(owner, {.wait = wait, .lease = lease});
}

Task<Result<std::optional<Guard>>> Lockable::guard(Owner owner, Terms terms) const
{
    return guarded(*this, owner, std::move(terms));
}

Task<Result<>> Lockable::unlock(Owner owner) const
{
    return m_strategy->release(owner, std::nullopt);
}

Task<Result<bool>> Lockable::isHeld(Owner owner) const
{
    return m_strategy->isHeld(owner);
}

Guard::Guard(Lockable lockable, Owner owner, Lease lease)
    : m_lockable(std::move(lockable))
    , m_owner(owner)
    , m_lease(std::move(lease))
{
}

Guard::~Guard()
{
    if (m_lockable)
        std::ignore = unlock();
}

Guard::Guard(Guard&& other) noexcept
    : m_lockable(std::exchange(other.m_lockable, std::nullopt))
    , m_owner(other.m_owner)
    , m_lease(other.m_lease) // Copied, so that lease() stays valid on both.
{
}

Guard& Guard::operator=(Guard&& other) noexcept
{
    Guard taken(std::move(other));
    std::swap(m_lockable, taken.m_lockable);
    std::swap(m_owner, taken.m_owner);
    std::swap(m_lease, taken.m_lease);
    return *this;
}

Task<Result<>> Guard::unlock()
{
    const auto lockable = std::exchange(m_lockable, std::nullopt);
    return lockable ? lockable->strategy()->release(m_owner, m_lease) : alreadyUnlocked();
}

} // namespace lockscope

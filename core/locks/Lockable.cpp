#include "lockscope/locks/Lockable.h"

#include "lockscope/locks/engine/Strategy.h"

#include <atomic>

namespace lockscope {

namespace {

Task<Result<Lease>> withoutBusy(Task<Attempt> endlessAttempt)
{
    auto attempt = co_await endlessAttempt;
    if (!attempt)
        co_return fail(attempt.error());
    co_return std::move(*attempt).value();
}

// It copies the stop token, since the terms may be a second copy of their bytes: see StopToken.
engine::Request requestFor(Owner owner, const Terms& terms, const Lockable::Defaults& defaults, bool isGuarded)
{
    static std::atomic<qint64> lastId = 0;
    return {.id = lastId.fetch_add(1, std::memory_order_relaxed) + 1,
            .owner = owner,
            .deadline = terms.wait ? deadlineAfter(*terms.wait) : never,
            .lease = terms.lease ? terms.lease : defaults.lease,
            .stop = static_cast<const std::stop_token&>(terms.stop),
            .isGuarded = isGuarded};
}

Error guardIsSpent()
{
    return {ErrorCode::NotOwner, Tr::tr("The guard no longer holds its lock.")};
}

Task<Result<std::optional<Guard>>> guarded(Lockable lockable, Owner owner, Task<Attempt> acquiring)
{
    auto attempt = co_await acquiring;
    if (!attempt)
        co_return fail(attempt.error());
    std::optional<Guard> guard;
    if (*attempt)
        guard.emplace(std::move(lockable), owner, std::move(**attempt));
    co_return std::move(guard);
}

} // namespace

Lockable::Lockable(std::shared_ptr<const engine::Strategy> strategy)
    : m_strategy(std::move(strategy))
{
}

Task<Attempt> Lockable::acquire(Owner owner, const Terms& terms) const
{
    return m_strategy->acquire(requestFor(owner, terms, m_defaults, false));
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

Task<Result<std::optional<Guard>>> Lockable::guard(Owner owner, const Terms& terms) const
{
    return guarded(*this, owner, m_strategy->acquire(requestFor(owner, terms, m_defaults, true)));
}

Task<Result<>> Lockable::unlock(Owner owner) const
{
    return m_strategy->release(owner, nullptr);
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
    if (!lockable)
        return engine::finished<Result<>>(fail(guardIsSpent()));
    return lockable->strategy()->release(m_owner, &m_lease);
}

} // namespace lockscope

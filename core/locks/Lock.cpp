#include "lockscope/locks/Lock.h"

#include "lockscope/locks/engine/MultiLockStrategy.h"
#include "lockscope/locks/engine/RedLockStrategy.h"

#include <set>

namespace lockscope {

namespace {

Result<engine::Members> distinctMembers(const std::vector<Lock>& locks)
{
    if (locks.empty())
        return fail(ErrorCode::InvalidInput, Tr::tr("A MultiLock or RedLock needs at least one lock."));

    engine::Members members;
    members.reserve(locks.size());
    std::set<std::tuple<const engine::ClientHandle*, QByteArray, engine::Side>> seen;
    for (const auto& lock : locks) {
        auto member = lock.single();
        if (seen.emplace(member->client.get(), member->name, member->traits.side).second)
            members.push_back(std::move(member));
    }
    return members;
}

} // namespace

Lock::Lock(std::shared_ptr<const engine::SingleLock> single)
    : Lockable(std::move(single))
{
}

Result<Lock> Lock::from(const Lockable& lockable)
{
    if (auto single = std::dynamic_pointer_cast<const engine::SingleLock>(lockable.m_strategy))
        return Lock(std::move(single));
    return fail(ErrorCode::InvalidInput,
                Tr::tr("This works on a single lock. Use a member of the MultiLock or RedLock."));
}

std::shared_ptr<const engine::SingleLock> Lock::single() const
{
    return std::static_pointer_cast<const engine::SingleLock>(strategy());
}

const QByteArray& Lock::name() const
{
    return single()->name;
}

LockKind Lock::kind() const
{
    return single()->kind;
}

Task<Result<bool>> Lock::isLocked() const
{
    return single()->isLocked();
}

Task<Result<int>> Lock::holdCount(Owner owner) const
{
    return single()->holdCount(owner);
}

Task<Result<std::optional<Milliseconds>>> Lock::remainingTtl() const
{
    return single()->remainingTtl();
}

Task<Result<bool>> Lock::forceUnlock() const
{
    return single()->forceRelease();
}

Result<MultiLock> MultiLock::of(const std::vector<Lock>& members)
{
    auto distinct = distinctMembers(members);
    if (!distinct)
        return fail(distinct.error());
    MultiLock multi(std::make_shared<engine::MultiLockStrategy>(std::move(*distinct)));
    multi.setDefaults(members.front().defaults());
    return multi;
}

Result<RedLock> RedLock::of(const std::vector<Lock>& members)
{
    const auto distinct = distinctMembers(members);
    if (!distinct)
        return fail(distinct.error());
    RedLock red(std::make_shared<engine::RedLockStrategy>(*distinct));
    red.setDefaults(members.front().defaults());
    return red;
}

} // namespace lockscope

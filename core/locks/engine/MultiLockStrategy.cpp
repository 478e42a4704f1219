#include "lockscope/locks/engine/MultiLockStrategy.h"

#include "lockscope/locks/engine/Acquisition.h"
#include "lockscope/locks/engine/ClientContext.h"
#include "lockscope/locks/engine/MultiLockRounds.h"

#include <numeric>

namespace lockscope::engine {

namespace {

/// Taking this many keeps the server for about a millisecond.
constexpr size_t membersInOneScript = 256;

/// The same in every process, as far as they can tell. A writer comes before its own reader, which it would wait for.
auto rankOf(const SingleLock& lock)
{
    const auto& server = lock.client->options.server;
    return std::tuple<const QByteArray&, const QString&, quint16, int, bool>(lock.name, server.host, server.port,
                                                                             server.database, lock.traits.isShared());
}

std::vector<size_t> orderOf(const Members& members)
{
    std::vector<size_t> order(members.size());
    std::iota(order.begin(), order.end(), 0);
    if (members.front()->client->policy.avoidsDeadlocks)
        std::ranges::sort(order,
                          [&](size_t left, size_t right) { return rankOf(*members[left]) < rankOf(*members[right]); });
    return order;
}

Members fencedFirst(const Members& members)
{
    const auto isFenced = [](const auto& member) { return member->traits.drawsToken; };
    Members ordered;
    ordered.reserve(members.size());
    std::ranges::copy_if(members, std::back_inserter(ordered), isFenced);
    std::ranges::copy_if(members, std::back_inserter(ordered), std::not_fn(isFenced));
    return ordered;
}

} // namespace

Task<Result<>> allSucceed(std::vector<Task<Result<>>> tasks)
{
    Result<> all;
    for (auto& task : tasks) {
        auto result = co_await task;
        if (all && !result)
            all = std::move(result);
    }
    co_return all;
}

MultiLockStrategy::MultiLockStrategy(Members itsMembers)
    : members(std::move(itsMembers))
    , order(orderOf(members))
    , m_identity(identityOf(GroupKind::MultiLock, members))
{
}

Task<Attempt> MultiLockStrategy::acquire(Request request) const
{
    if (const auto admitted = members.front()->admit(request); !admitted)
        return finished<Attempt>(fail(admitted.error()));
    request.group = m_identity;
    auto& context = *client().context();
    if (context.policy.avoidsDeadlocks) {
        if (members.size() == 1)
            return members.front()->acquire(std::move(request));
        if (context.redis->topology() == nullptr)
            return acquireAfterDiscovery(std::move(request));
        if (fitsOneScript(context, request.owner))
            return Acquisition::run(context, fencedFirst(members), std::move(request));
    }
    return MultiLockRounds::run({shared_from_this(), this}, std::move(request));
}

Task<Attempt> MultiLockStrategy::acquireAfterDiscovery(Request request) const
{
    const auto self = shared_from_this();
    auto& context = *client().context();
    std::optional<Scope::Activity> activity(context.scope);
    if (const auto found = co_await context.redis->discover(); !found)
        co_return fail(found.error());
    auto acquiring = acquire(request);
    // It may go on to wait on other clients, which must not keep this one from closing.
    activity.reset();
    co_return co_await acquiring;
}

bool MultiLockStrategy::fitsOneScript(const ClientContext& context, Owner owner) const
{
    if (members.size() > membersInOneScript || !context.batcher.mayJoinKeys())
        return false;
    const int shard = context.redis->shardOf(members.front()->name);
    return std::ranges::all_of(members, [&](const auto& member) {
        return member->client == context.handle && member->traits.canBeJoined()
            && context.redis->shardOf(member->name) == shard && !context.holds.inTheWayOf(owner, *member);
    });
}

Task<Result<>> MultiLockStrategy::release(Owner owner, const Lease* lease) const
{
    const auto hasOurEntry = [&](const auto& member) {
        const auto hold = member->heldBy(owner);
        return hold && hold->latestEntry(m_identity) != nullptr;
    };
    if (lease != nullptr || std::ranges::any_of(members, hasOurEntry))
        return releaseFirst(members.size(), owner, lease);
    // As in Redisson, it also unlocks members that were taken one by one. If one is missing, the rest are not its own.
    for (const auto& member : members) {
        if (member->client->context() != nullptr && !member->heldBy(owner))
            return finished<Result<>>(fail(member->notOwner()));
    }
    return releaseAs(0, members.size(), owner, nullptr);
}

Task<Result<>> MultiLockStrategy::releaseFirst(size_t count, Owner owner, const Lease* lease) const
{
    return releaseAs(m_identity, count, owner, lease);
}

Task<Result<>> MultiLockStrategy::releaseAs(size_t group, size_t count, Owner owner, const Lease* lease) const
{
    if (!client().policy.avoidsDeadlocks)
        return releaseOneByOne(group, count, owner, lease != nullptr ? std::optional(*lease) : std::nullopt);
    std::vector<Task<Result<>>> releases;
    releases.reserve(count);
    for (const auto place : std::span(order).first(count))
        releases.push_back(members[place]->releaseFor(group, owner, lease));
    return allSucceed(std::move(releases));
}

// As Redisson's unlock() does, so that each member stays taken a round trip longer than the one before.
Task<Result<>> MultiLockStrategy::releaseOneByOne(size_t group, size_t count, Owner owner,
                                                  std::optional<Lease> lease) const
{
    const auto self = shared_from_this();
    Result<> all;
    for (size_t index = 0; index < count; ++index) {
        auto result = co_await members[order[index]]->releaseFor(group, owner, lease ? &*lease : nullptr);
        if (all && !result)
            all = std::move(result);
    }
    co_return all;
}

Task<Result<bool>> MultiLockStrategy::isHeld(Owner owner) const
{
    const auto self = shared_from_this();
    for (const auto& member : members) {
        auto held = co_await member->isHeld(owner);
        if (!held || !*held)
            co_return held;
    }
    co_return true;
}

} // namespace lockscope::engine

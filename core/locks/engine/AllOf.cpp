#include "lockscope/locks/engine/AllOf.h"

#include "lockscope/locks/engine/Contest.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

namespace {

/// Taking this many keeps the server for about a millisecond.
constexpr size_t membersInOneScript = 256;

/// The same in every process, as far as they can tell. A writer comes before its own reader, which it would wait for.
bool comesBefore(const std::shared_ptr<const SingleLock>& left, const std::shared_ptr<const SingleLock>& right)
{
    const auto rank = [](const SingleLock& lock) {
        const auto& server = lock.home->options.server;
        return std::tuple<const QByteArray&, const QString&, quint16, int, bool>(
            lock.name, server.host, server.port, server.database, lock.kind == LockKind::Read);
    };
    const auto first = rank(*left);
    const auto second = rank(*right);
    return first < second;
}

Members fencedFirst(const Members& members)
{
    const auto isFenced = [](const auto& member) { return member->kind == LockKind::Fenced; };
    Members ordered;
    ordered.reserve(members.size());
    std::ranges::copy_if(members, std::back_inserter(ordered), isFenced);
    std::ranges::copy_if(members, std::back_inserter(ordered), std::not_fn(isFenced));
    return ordered;
}

Task<Attempt> refuse(Error error)
{
    co_return fail(std::move(error));
}

/// Waits for all, and yields the first error.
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

/// As Redisson's unlock() does, so that each member stays taken a round trip longer than the one before.
Task<Result<>> releaseInTurn(Members members, Owner owner, std::optional<Lease> only)
{
    Result<> all;
    for (const auto& member : members) {
        auto result = co_await member->release(owner, only);
        if (all && !result)
            all = std::move(result);
    }
    co_return all;
}

} // namespace

AllOf::AllOf(Members members)
    : m_home(members.front()->home)
    , m_members(std::move(members))
{
    if (isNative())
        std::ranges::sort(m_members, comesBefore);
}

bool AllOf::isNative() const
{
    return m_home->options.profile == Profile::Native;
}

Task<Attempt> AllOf::acquire(Owner owner, Terms terms) const
{
    if (isNative() && m_members.size() == 1)
        return m_members.front()->acquire(owner, std::move(terms));
    if (const auto admitted = m_members.front()->admit(terms); !admitted)
        return refuse(admitted.error());
    if (!isNative() || m_home->session == nullptr)
        return acquireInRounds(owner, std::move(terms));
    if (m_home->session->redis->topology() == nullptr)
        return acquireAfterDiscovery(owner, std::move(terms));
    return fitsOneScript(owner) ? acquireAtOnce(owner, std::move(terms)) : acquireInRounds(owner, std::move(terms));
}

Task<Attempt> AllOf::acquireAfterDiscovery(Owner owner, Terms terms) const
{
    const auto self = shared_from_this();
    std::optional<Scope::Activity> activity(m_home->session->scope);
    if (const auto found = co_await m_home->session->redis->discover(); !found)
        co_return fail(found.error());
    auto acquiring = acquire(owner, terms);
    activity.reset();
    co_return co_await acquiring;
}

bool AllOf::fitsOneScript(Owner owner) const
{
    const auto* session = m_home->session;
    if (m_members.size() > membersInOneScript)
        return false;
    const int shard = session->redis->shardOf(m_members.front()->name);
    return std::ranges::all_of(m_members, [&](const auto& member) {
        return member->home == m_home && member->side() == Side::Exclusive && member->kind != LockKind::Fair
            && session->redis->shardOf(member->name) == shard && !session->holds.find(owner, *member);
    });
}

Task<Attempt> AllOf::acquireAtOnce(Owner owner, Terms terms) const
{
    return Contest::enter(*m_home->session, owner, fencedFirst(m_members), std::move(terms));
}

Task<Result<>> AllOf::changeLeases(Owner owner, Milliseconds lease) const
{
    std::vector<Task<Result<>>> changes;
    changes.reserve(m_members.size());
    for (const auto& member : m_members)
        changes.push_back(member->changeLease(owner, lease));
    return allSucceed(std::move(changes));
}

Task<Result<>> AllOf::release(Owner owner, std::optional<Lease> only) const
{
    return releaseFirst(m_members.size(), owner, only);
}

// Each whatever becomes of the others.
Task<Result<>> AllOf::releaseFirst(size_t count, Owner owner, const std::optional<Lease>& only) const
{
    if (!isNative())
        return releaseInTurn({m_members.begin(), m_members.begin() + static_cast<qsizetype>(count)}, owner, only);
    std::vector<Task<Result<>>> releases;
    releases.reserve(count);
    for (const auto& member : std::span(m_members).first(count))
        releases.push_back(member->release(owner, only));
    return allSucceed(std::move(releases));
}

Task<Result<bool>> AllOf::isHeld(Owner owner) const
{
    const auto self = shared_from_this();
    for (const auto& member : m_members) {
        auto held = co_await member->isHeld(owner);
        if (!held || !*held)
            co_return held;
    }
    co_return true;
}

} // namespace lockscope::engine

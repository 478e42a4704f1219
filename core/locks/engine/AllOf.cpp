#include "lockscope/locks/engine/AllOf.h"

#include "lockscope/locks/engine/Contest.h"
#include "lockscope/locks/engine/Outage.h"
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
    if (!isNative() || m_home->session == nullptr || !m_members.front()->admit(terms))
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

// As Redisson's asynchronous call draws it.
Milliseconds AllOf::roundLength(std::optional<Milliseconds> lease) const
{
    const Milliseconds base = 1500ms * std::ssize(m_members);
    if (!lease || isNative())
        return base;
    if (*lease <= 2s)
        return 2s;
    return m_members.front()->drawBetween(*lease <= base ? *lease / 2 : base, *lease);
}

Task<Attempt> AllOf::acquireInRounds(Owner owner, Terms terms) const
{
    const auto self = shared_from_this();
    if (const auto admitted = m_members.front()->admit(terms); !admitted)
        co_return fail(admitted.error());

    const auto deadline = deadlineOf(terms);
    const auto length = terms.wait && !isNative() ? *terms.wait : roundLength(terms.lease);
    for (OutageBudget budget(m_home->options.outageLimit, deadline);;) {
        const auto start = now();
        auto attempt = co_await playRound(owner, terms, length, deadline);
        if (attempt && *attempt)
            co_return budget.isWaiting() ? Tenure::markWaited(**attempt) : **attempt;
        // An error that took a whole round came from a member that was waiting.
        if (attempt || (!budget.isWaiting() && timeUntil(start + std::min(length, longestLease)) == 0ms))
            budget.noteWaiting();
        if (attempt ? now() >= deadline : !budget.outlasts(attempt.error()))
            co_return attempt;
        if (!attempt)
            co_await m_members.front()->pause(OutageBudget::pause);
    }
}

Task<Attempt> AllOf::playRound(Owner owner, Terms terms, Milliseconds length, TimePoint deadline) const
{
    length = std::min(length, timeUntil(deadline));
    const auto lease = terms.lease;
    // The first member must outlast the wait for the others.
    if (lease && length > 0ms)
        terms.lease = std::max(2 * std::min(length, longestLease / 2), isNative() ? *lease : 1s);

    // Waiting with nothing held can deadlock nobody, so natively the round starts only with the first grant.
    auto roundEnd = isNative() ? deadline : deadlineAfter(length);
    std::vector<Lease> leases;
    Attempt attempt;
    bool waited = false;
    for (const auto& member : m_members) {
        terms.wait = timeUntil(roundEnd);
        attempt = co_await member->acquire(owner, terms);
        if (!attempt || !*attempt)
            break;
        waited = waited || (*attempt)->waited();
        leases.push_back(**attempt);
        roundEnd = std::min(roundEnd, deadlineAfter(length));
        if (leases.size() < m_members.size() && m_home->session != nullptr)
            Q_EMIT m_home->session->client.memberTaken(owner, member->name, m_members[leases.size()]->name);
    }

    if (leases.size() == m_members.size()) {
        Result<> kept;
        if (lease != terms.lease)
            kept = co_await changeLeases(owner, *lease);
        auto whole = Tenure::join(leases, leases.size(), waited);
        if (kept && !whole.isLost())
            co_return whole;
        attempt = fail(kept ? m_members.front()->lostLease() : kept.error());
    }
    if (!leases.empty()) {
        // First, so that no listener takes a member for held when another owner may have it.
        if (m_home->session != nullptr)
            Q_EMIT m_home->session->client.rolledBack(owner);
        co_await releaseFirst(leases.size(), owner, std::nullopt);
    }
    co_return attempt;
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

// All at once, and each whatever becomes of the others.
Task<Result<>> AllOf::releaseFirst(size_t count, Owner owner, const std::optional<Lease>& only) const
{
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

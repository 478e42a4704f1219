#include "lockscope/locks/engine/MultiLockRounds.h"

#include "lockscope/locks/engine/ClientContext.h"
#include "lockscope/locks/engine/HoldChanges.h"

namespace lockscope::engine {

namespace {

Policy::Round planOf(const MultiLockStrategy& multi, const Request& request)
{
    const auto wait = request.deadline == never ? std::nullopt : std::optional(timeUntil(request.deadline));
    return multi.client().policy.planRound(multi.client().context()->scheduler, std::ssize(multi.members), wait,
                                           request.lease);
}

} // namespace

// The state is in an object, so that a waiter, of which there may be 100,000, keeps only this small frame.
Task<Attempt> MultiLockRounds::run(std::shared_ptr<const MultiLockStrategy> multi, Request request)
{
    for (MultiLockRounds rounds(*multi, request);;) {
        auto attempt = co_await rounds.askNextMember();
        if (rounds.note(attempt))
            continue;
        const bool isFinal = co_await rounds.end(&attempt);
        if (isFinal)
            co_return attempt;
    }
}

MultiLockRounds::MultiLockRounds(const MultiLockStrategy& multi, const Request& request)
    : m_multi(multi)
    , m_request(request)
    , m_plan(planOf(multi, request))
    , m_budget(multi.client().options.outageLimit, request.deadline)
{
    begin();
}

// The first member must outlast the wait for the others.
std::optional<Milliseconds> MultiLockRounds::provisionalLease() const
{
    if (!m_request.lease || m_length <= 0ms)
        return m_request.lease;
    return std::max(2 * std::min(m_length, longestLease / 2), m_plan.leastLease);
}

void MultiLockRounds::begin()
{
    m_start = now();
    m_length = std::min(m_plan.length, timeUntil(m_request.deadline));
    // Waiting with nothing held can deadlock nobody, so the round need only start with the first grant.
    m_end = m_multi.client().policy.avoidsDeadlocks ? m_request.deadline
                                                    : std::min(m_request.deadline, deadlineAfter(m_length));
}

Task<Attempt> MultiLockRounds::askNextMember() const
{
    auto request = m_request;
    request.deadline = m_end;
    request.lease = provisionalLease();
    return member(m_leases.size()).acquire(std::move(request));
}

bool MultiLockRounds::note(const Attempt& answer)
{
    if (!answer || !*answer)
        return false;
    m_leases.push_back(**answer);
    m_end = std::min(m_end, deadlineAfter(m_length));
    const size_t next = m_leases.size();
    if (next == m_multi.members.size())
        return false;
    if (auto* context = m_multi.client().context())
        Q_EMIT context->client.memberTaken(m_request.owner, member(next - 1).name, member(next).name);
    return true;
}

Task<bool> MultiLockRounds::end(Attempt* outcome)
{
    auto& attempt = *outcome;
    if (m_leases.size() == m_multi.members.size()) {
        Result<> kept;
        if (m_request.lease != provisionalLease())
            kept = co_await replaceLeases();
        kept = kept.and_then([this] { return m_multi.members.front()->admit(m_request); });
        const auto whole = wholeLease();
        if (const auto loss = whole.lossCause(); kept && loss)
            kept = fail(*loss);
        attempt = kept.map([&] { return std::optional(whole); });
        if (attempt)
            co_return true;
    }
    if (!m_leases.empty()) {
        // First, so that no listener takes a member for held when another owner may have it.
        if (auto* context = m_multi.client().context())
            Q_EMIT context->client.rolledBack(m_request.owner);
        const auto taken = wholeLease();
        co_await m_multi.releaseFirst(m_leases.size(), m_request.owner, &taken);
        m_leases.clear();
    }

    if (!goesOnAfter(attempt))
        co_return true;
    co_await pauseAfter(!attempt);
    if (const auto admitted = m_multi.members.front()->admit(m_request); !admitted) {
        attempt = fail(admitted.error());
        co_return true;
    }
    begin();
    co_return false;
}

Task<Result<>> MultiLockRounds::replaceLeases() const
{
    std::vector<Task<Result<>>> changes;
    changes.reserve(m_multi.members.size());
    for (const auto& lock : m_multi.members)
        changes.push_back(replaceLease(lock, m_request));
    return allSucceed(std::move(changes));
}

Lease MultiLockRounds::wholeLease() const
{
    std::map<size_t, FencingToken> byPlace;
    for (size_t step = 0; step < m_leases.size(); ++step) {
        for (auto& token : m_leases[step].tokens())
            byPlace.emplace(m_multi.order[step], std::move(token));
    }
    std::vector<FencingToken> tokens;
    tokens.reserve(byPlace.size());
    for (auto& [place, token] : byPlace)
        tokens.push_back(std::move(token));
    const bool waited = m_budget.isWaiting() || std::ranges::any_of(m_leases, &Lease::waited);
    return {LeaseState::join(m_leases, m_leases.size()), m_request.id, std::move(tokens), waited};
}

bool MultiLockRounds::goesOnAfter(const Attempt& attempt)
{
    // An error that took a whole round came from a member that was waiting.
    if (attempt || (!m_budget.isWaiting() && timeUntil(m_start + std::min(m_plan.length, longestLease)) == 0ms))
        m_budget.noteWaiting();
    return attempt ? now() < m_request.deadline : m_budget.outlasts(attempt.error());
}

Task<> MultiLockRounds::pauseAfter(bool wasAnError) const
{
    auto* context = m_multi.client().context();
    if (context == nullptr || context->scope.isStopping())
        co_return;
    const Scope::Activity activity(context->scope);
    if (wasAnError)
        co_await sleepFor(context->scheduler, OutageBudget::pause, m_request.stop);
    else if (context->limiter.isFull()) // Rounds that began together end together.
        co_await context->limiter.wait(std::min(m_request.deadline, deadlineAfter(m_plan.length)), m_request.stop);
}

} // namespace lockscope::engine

// How a MultiLock takes its members one by one.

#include "lockscope/locks/engine/AllOf.h"
#include "lockscope/locks/engine/Outage.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

/// One acquisition. It is an object, so that a waiter, of which there may be 100,000, keeps only one small frame.
class AllOf::Rounds {
public:
    Rounds(const AllOf& all, Owner owner, const Terms& terms);

    [[nodiscard]] Task<Attempt> askNextMember() const;
    /// Keeps the member's lease, if it gave one, and says whether the round goes on.
    [[nodiscard]] bool note(const Attempt& answer);
    /// Turns the last member's answer into that of the whole, and says whether it is final. If not, a new round begins.
    [[nodiscard]] Task<bool> end(Attempt* outcome);

private:
    [[nodiscard]] const Members& members() const { return m_all->m_members; }
    [[nodiscard]] Session* session() const { return m_all->m_home->session; }
    [[nodiscard]] Milliseconds drawLength() const;
    [[nodiscard]] std::optional<Milliseconds> memberLease() const;

    void begin();
    [[nodiscard]] Attempt join(const Result<>& kept) const;
    [[nodiscard]] bool goesOnAfter(const Attempt& attempt);
    [[nodiscard]] Task<> letCrowdPass() const;

    const std::shared_ptr<const AllOf> m_all;
    const Owner m_owner;
    const Terms& m_terms;
    const TimePoint m_deadline;
    const Milliseconds m_fullLength;
    OutageBudget m_budget;

    // Of the present round.
    TimePoint m_start;
    Milliseconds m_length{};
    TimePoint m_end;
    std::vector<Lease> m_leases;
};

Task<Attempt> AllOf::acquireInRounds(Owner owner, Terms terms) const
{
    for (Rounds rounds(*this, owner, terms);;) {
        auto attempt = co_await rounds.askNextMember();
        if (rounds.note(attempt))
            continue;
        const bool isFinal = co_await rounds.end(&attempt);
        if (isFinal)
            co_return attempt;
    }
}

AllOf::Rounds::Rounds(const AllOf& all, Owner owner, const Terms& terms)
    : m_all(all.shared_from_this(), &all)
    , m_owner(owner)
    , m_terms(terms)
    , m_deadline(deadlineOf(terms))
    , m_fullLength(terms.wait && !all.isNative() ? *terms.wait : drawLength())
    , m_budget(all.m_home->options.outageLimit, m_deadline)
{
    begin();
}

// As Redisson's asynchronous call draws it.
Milliseconds AllOf::Rounds::drawLength() const
{
    const auto& lease = m_terms.lease;
    const Milliseconds base = 1500ms * std::ssize(members());
    if (!lease || m_all->isNative())
        return base;
    if (*lease <= 2s)
        return 2s;
    return members().front()->drawBetween(*lease <= base ? *lease / 2 : base, *lease);
}

// The first member must outlast the wait for the others.
std::optional<Milliseconds> AllOf::Rounds::memberLease() const
{
    const auto& lease = m_terms.lease;
    if (!lease || m_length <= 0ms)
        return lease;
    return std::max(2 * std::min(m_length, longestLease / 2), m_all->isNative() ? *lease : 1s);
}

void AllOf::Rounds::begin()
{
    m_start = now();
    m_length = std::min(m_fullLength, timeUntil(m_deadline));
    // Waiting with nothing held can deadlock nobody, so natively the round starts only with the first grant.
    m_end = m_all->isNative() ? m_deadline : deadlineAfter(m_length);
}

Task<Attempt> AllOf::Rounds::askNextMember() const
{
    const auto& member = members()[m_leases.size()];
    return member->acquire(m_owner, {.wait = timeUntil(m_end), .lease = memberLease(), .stop = m_terms.stop});
}

bool AllOf::Rounds::note(const Attempt& answer)
{
    if (!answer || !*answer)
        return false;
    m_leases.push_back(**answer);
    m_end = std::min(m_end, deadlineAfter(m_length));
    const size_t next = m_leases.size();
    if (next == members().size())
        return false;
    if (session() != nullptr)
        Q_EMIT session()->client.memberTaken(m_owner, members()[next - 1]->name, members()[next]->name);
    return true;
}

Task<bool> AllOf::Rounds::end(Attempt* outcome)
{
    auto& attempt = *outcome;
    if (m_leases.size() == members().size()) {
        Result<> kept;
        if (m_terms.lease != memberLease())
            kept = co_await m_all->changeLeases(m_owner, *m_terms.lease);
        attempt = join(kept);
        if (attempt)
            co_return true;
    }
    if (!m_leases.empty()) {
        // First, so that no listener takes a member for held when another owner may have it.
        if (session() != nullptr)
            Q_EMIT session()->client.rolledBack(m_owner);
        co_await m_all->releaseFirst(m_leases.size(), m_owner, std::nullopt);
        m_leases.clear();
    }

    if (!goesOnAfter(attempt))
        co_return true;
    if (attempt)
        co_await letCrowdPass();
    else
        co_await members().front()->pause(OutageBudget::pause);
    begin();
    co_return false;
}

Attempt AllOf::Rounds::join(const Result<>& kept) const
{
    const bool waited = m_budget.isWaiting() || std::ranges::any_of(m_leases, &Lease::waited);
    auto whole = Tenure::join(m_leases, m_leases.size(), waited);
    if (kept && !whole.isLost())
        return whole;
    return fail(kept ? members().front()->lostLease() : kept.error());
}

bool AllOf::Rounds::goesOnAfter(const Attempt& attempt)
{
    // An error that took a whole round came from a member that was waiting.
    if (attempt || (!m_budget.isWaiting() && timeUntil(m_start + std::min(m_fullLength, longestLease)) == 0ms))
        m_budget.noteWaiting();
    return attempt ? now() < m_deadline : m_budget.outlasts(attempt.error());
}

// Rounds that began together end together, and would all send their next tries at once.
Task<> AllOf::Rounds::letCrowdPass() const
{
    if (session() == nullptr || !session()->pacer.isCrowded())
        co_return;
    const Scope::Activity activity(session()->scope);
    const auto limit = std::min(m_deadline, deadlineAfter(m_fullLength));
    co_await session()->pacer.wait(limit, m_terms.stop);
}

} // namespace lockscope::engine

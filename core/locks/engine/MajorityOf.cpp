#include "lockscope/locks/engine/MajorityOf.h"

#include "lockscope/locks/engine/Outage.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

namespace {

bool isGranted(const Attempt& attempt)
{
    return attempt && *attempt;
}

bool isReleased(const Result<>& result)
{
    return result.has_value();
}

bool isConfirmed(const Result<bool>& held)
{
    return held.value_or(false);
}

/// The gate may be a stray hold that no majority needs, so nobody waits for it for long.
Milliseconds drawGateWait(const SingleLock& member)
{
    return member.drawBetween(250ms, 500ms);
}

} // namespace

MajorityOf::MajorityOf(const Members& members)
{
    m_members.reserve(members.size());
    for (const auto& member : members) {
        m_members.push_back(
            std::make_shared<SingleLock>(member->home, member->name, member->kind, SingleLock::Drift::AllowedFor));
    }
}

template <typename Answer>
std::optional<Error> MajorityOf::blockingError(const std::vector<std::optional<Answer>>& answers) const
{
    std::vector<Error> errors;
    for (const auto& answer : answers) {
        if (answer && !*answer)
            errors.push_back(answer->error());
    }
    return errors.size() > m_members.size() - quorum() ? std::optional(errors.front()) : std::nullopt;
}

template <typename Answer>
Task<> MajorityOf::close(std::shared_ptr<Poll<Answer>> poll) const
{
    Session* anyLiving = nullptr;
    size_t excused = 0;
    for (size_t index = 0; index < m_members.size(); ++index) {
        if (auto* session = m_members[index]->home->session) {
            anyLiving = session;
            excused += !poll->answers()[index] && session->redis->isFailing(m_members[index]->name) ? 1 : 0;
        }
    }
    // With no client left, every answer is already there.
    if (anyLiving != nullptr) {
        const Scope::Activity activity(anyLiving->scope);
        co_await poll->close(anyLiving->clock, excused);
    }
}

std::optional<size_t> MajorityOf::gateInUse() const
{
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto* session = m_members[index]->home->session;
        if (session != nullptr && session->rooms.isContended(*m_members[index]))
            return index;
    }
    return std::nullopt;
}

Task<Attempt> MajorityOf::acquire(Owner owner, Terms terms) const
{
    const auto self = shared_from_this();
    const auto deadline = deadlineOf(terms);
    auto gate = isSingleTry(terms) ? std::nullopt : gateInUse();
    for (OutageBudget budget(m_members.front()->home->options.outageLimit, deadline);;) {
        terms.wait = std::min(drawGateWait(*m_members.front()), timeUntil(deadline));
        const auto answers = co_await playRound(owner, terms, gate);
        if (auto whole = majorityIn(answers, budget.isWaiting()); whole && !terms.stop.stop_requested())
            co_return whole;

        co_await rollBack(owner, answers);
        if (terms.stop.stop_requested())
            co_return fail(m_members.front()->cancelled());
        const bool gateFailed = gate && !*answers[*gate];
        gate = firstBusy(answers);
        const auto error = blockingError(answers);
        if (error && !budget.outlasts(*error))
            co_return fail(*error);
        if (!error && !gate) // Nobody is in the way, so the lease is shorter than a round.
            co_return fail(m_members.front()->lostLease());
        if (now() >= deadline)
            co_return std::nullopt;

        if (!error)
            budget.noteWaiting();
        if (error || gateFailed)
            co_await m_members.front()->pause(OutageBudget::pause);
    }
}

std::optional<Lease> MajorityOf::majorityIn(const Answers& answers, bool waited) const
{
    std::vector<Lease> leases;
    for (const auto& answer : answers) {
        if (answer && isGranted(*answer))
            leases.push_back(answer->value().value());
    }
    if (leases.size() < quorum())
        return std::nullopt;
    auto whole = Tenure::join(leases, quorum(), waited || std::ranges::any_of(leases, &Lease::waited));
    return whole.validUntil() > now() ? std::optional(whole) : std::nullopt;
}

std::optional<size_t> MajorityOf::firstBusy(const Answers& answers)
{
    const auto busy = std::ranges::find_if(answers, [](const auto& answer) { return answer && *answer && !**answer; });
    return busy != answers.end() ? std::optional<size_t>(busy - answers.begin()) : std::nullopt;
}

Task<MajorityOf::Answers> MajorityOf::playRound(Owner owner, Terms terms, std::optional<size_t> gate) const
{
    const auto poll = std::make_shared<Poll<Attempt>>(m_members.size(), quorum(), isGranted);
    if (gate)
        poll->record(*gate, co_await m_members[*gate]->acquire(owner, terms));
    if (terms.stop.stop_requested())
        co_return Answers(poll->answers());

    std::stop_source tooLate;
    const Terms once{.wait = 0ms, .lease = terms.lease, .stop = tooLate.get_token()};
    for (size_t index = 0; index < m_members.size(); ++index) {
        if (index != gate)
            poll->ask(index, m_members[index]->acquire(owner, once));
    }
    co_await close(poll);
    tooLate.request_stop();
    co_return Answers(poll->answers());
}

Task<> MajorityOf::rollBack(Owner owner, Answers answers) const
{
    if (std::ranges::none_of(answers, [](const auto& answer) { return answer && isGranted(*answer); }))
        co_return;
    const auto poll = std::make_shared<Poll<Result<>>>(m_members.size(), 0, isReleased);
    for (size_t index = 0; index < answers.size(); ++index) {
        if (answers[index] && isGranted(*answers[index]))
            poll->ask(index, m_members[index]->release(owner, answers[index]->value()));
        else
            poll->record(index, Result<>());
    }
    co_await close(poll);
    if (auto* session = m_members.front()->home->session)
        Q_EMIT session->client.rolledBack(owner);
}

Task<Result<>> MajorityOf::release(Owner owner, std::optional<Lease> only) const
{
    const auto self = shared_from_this();
    // A member that missed a re-entry still belongs to the outer hold.
    std::vector<qsizetype> counts;
    counts.reserve(m_members.size());
    for (const auto& member : m_members)
        counts.push_back(member->knownCount(owner));
    std::ranges::sort(counts, std::greater());
    const auto depth = only ? 0 : counts[quorum() - 1];

    const auto poll = std::make_shared<Poll<Result<>>>(m_members.size(), quorum(), isReleased);
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto count = m_members[index]->knownCount(owner);
        if (count > 0 && count >= depth)
            poll->ask(index, m_members[index]->release(owner, only));
        else
            poll->record(index, fail(ErrorCode::NotOwner, {}));
    }
    co_await close(poll);
    if (poll->isCarried())
        co_return Result<>();
    for (const auto& answer : poll->answers()) {
        if (answer && !*answer && answer->error().code != ErrorCode::NotOwner)
            co_return fail(answer->error());
    }
    co_return fail(m_members.front()->notOwner());
}

Task<Result<bool>> MajorityOf::isHeld(Owner owner) const
{
    const auto self = shared_from_this();
    const auto poll = std::make_shared<Poll<Result<bool>>>(m_members.size(), quorum(), isConfirmed);
    for (size_t index = 0; index < m_members.size(); ++index)
        poll->ask(index, m_members[index]->isHeld(owner));
    co_await close(poll);
    if (const auto error = blockingError(poll->answers()))
        co_return fail(*error);
    co_return poll->isCarried();
}

} // namespace lockscope::engine

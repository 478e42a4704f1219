#include "lockscope/locks/engine/RedLockStrategy.h"

#include "lockscope/locks/engine/ClientContext.h"
#include "lockscope/locks/engine/HoldChanges.h"
#include "lockscope/locks/engine/OutageBudget.h"

namespace lockscope::engine {

namespace {

bool isGranted(const Attempt& attempt)
{
    return attempt && *attempt;
}

bool hasSucceeded(const Result<>& result)
{
    return result.has_value();
}

bool isConfirmed(const Result<bool>& held)
{
    return held.value_or(false);
}

const Lease* leaseIn(const std::optional<Attempt>& answer)
{
    return answer && *answer && **answer ? &***answer : nullptr;
}

std::optional<qint64> tokenIn(const std::optional<Attempt>& answer)
{
    const auto* lease = leaseIn(answer);
    return lease != nullptr ? lease->token() : std::nullopt;
}

std::optional<size_t> firstBusy(const std::vector<std::optional<Attempt>>& answers)
{
    const auto busy = std::ranges::find_if(answers, [](const auto& answer) { return answer && *answer && !**answer; });
    return busy != answers.end() ? std::optional<size_t>(busy - answers.begin()) : std::nullopt;
}

/// Why a quorum was not reached: a server's error, or else `otherwise`, which stands in for members that were not
/// asked.
Error causeOfFailure(const Quorum<Result<>>& quorum, const Error& otherwise)
{
    for (const auto& answer : quorum.answers()) {
        if (answer && !*answer && answer->error().code != otherwise.code)
            return answer->error();
    }
    return otherwise;
}

Task<> pauseOn(ClientContext* context, std::stop_token stop)
{
    if (context == nullptr)
        co_return;
    const Scope::Activity activity(context->scope);
    co_await sleepFor(context->scheduler, OutageBudget::pause, stop);
}

/// Takes as long as any command would, with the policy's retries.
Task<> reach(std::shared_ptr<const SingleLock> member)
{
    auto* context = member->client->context();
    if (context == nullptr)
        co_return;
    const Scope::Activity activity(context->scope);
    for (int retries = 0;; ++retries) {
        const auto asked = co_await member->isLocked();
        if (asked || !context->policy.retries(asked.error(), retries))
            break;
        co_await context->policy.pauseBeforeRetry(context->scheduler, retries);
    }
}

} // namespace

RedLockStrategy::RedLockStrategy(Members members)
    : m_members(std::move(members))
    , m_identity(identityOf(GroupKind::RedLock, m_members))
{
}

ClientContext* RedLockStrategy::anyContext() const
{
    for (const auto& member : m_members) {
        if (auto* context = member->client->context())
            return context;
    }
    return nullptr;
}

std::optional<size_t> RedLockStrategy::gateInUse() const
{
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto* context = m_members[index]->client->context();
        if (context != nullptr && context->queues.isContended(*m_members[index]))
            return index;
    }
    return std::nullopt;
}

template <typename Answer>
Task<> RedLockStrategy::decide(std::shared_ptr<Quorum<Answer>> quorum) const
{
    size_t down = 0;
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto* context = m_members[index]->client->context();
        down += context != nullptr && !quorum->answers()[index] && context->redis->isFailing(m_members[index]->name);
    }
    // With no client left, every answer is already there.
    if (auto* context = anyContext()) {
        const Scope::Activity activity(context->scope);
        co_await quorum->decision(context->scheduler, down);
    }
}

template <typename Answer>
std::optional<Error> RedLockStrategy::blockingError(const std::vector<std::optional<Answer>>& answers) const
{
    std::vector<Error> errors;
    for (const auto& answer : answers) {
        if (answer && !*answer)
            errors.push_back(answer->error());
    }
    return errors.size() > m_members.size() - majority() ? std::optional(errors.front()) : std::nullopt;
}

Task<Attempt> RedLockStrategy::acquire(Request request) const
{
    const auto self = shared_from_this();
    auto gate = now() < request.deadline ? gateInUse() : std::nullopt;
    for (OutageBudget budget(m_members.front()->client->options.outageLimit, request.deadline);;) {
        auto asking = imitatesRedisson() ? askInTurn(request) : askAll(request, gate);
        const auto answers = co_await asking;
        auto attempt = co_await combine(&answers, &request, budget.isWaiting());
        if (isGranted(attempt))
            co_return attempt;

        if (std::ranges::any_of(answers, leaseIn)) {
            co_await undo(request.owner, request.id);
            if (auto* context = m_members.front()->client->context())
                Q_EMIT context->client.rolledBack(request.owner);
        }
        if (attempt ? now() >= request.deadline : !budget.outlasts(attempt.error()))
            co_return attempt;
        if (attempt)
            budget.noteWaiting();
        if (!attempt || (gate && answers[*gate] && !*answers[*gate]))
            co_await pauseOn(anyContext(), request.stop);
        gate = firstBusy(answers);
    }
}

Task<RedLockStrategy::Answers> RedLockStrategy::askAll(Request request, std::optional<size_t> gate) const
{
    request.allowsForDrift = true;
    // Until combine() has made them this RedLock's, no unlock is to choose these entries.
    request.isGuarded = true;
    const auto quorum = std::make_shared<Quorum<Attempt>>(m_members.size(), majority(), isGranted);
    if (auto* context = anyContext(); gate && context != nullptr) {
        // The gate may be a stray hold that no majority needs, so nobody waits for it for long.
        request.deadline = std::min(request.deadline, now() + context->scheduler.drawBetween(250ms, 500ms));
    }
    if (gate)
        quorum->record(*gate, co_await m_members[*gate]->acquire(request));
    if (request.stop.stop_requested())
        co_return Answers(quorum->answers());

    // A member that answers after the decision gives its grant back.
    std::stop_source decided;
    request.stop = decided.get_token();
    request.deadline = now();
    for (size_t index = 0; index < m_members.size(); ++index) {
        if (index != gate)
            quorum->ask(index, m_members[index]->acquire(request));
    }
    co_await decide(quorum);
    decided.request_stop();
    co_return Answers(quorum->answers());
}

bool RedLockStrategy::imitatesRedisson() const
{
    return m_members.front()->client->policy.redisson.has_value();
}

Task<RedLockStrategy::Answers> RedLockStrategy::askInTurn(Request request) const
{
    request.allowsForDrift = request.isGuarded = true;
    const auto count = std::ssize(m_members);
    const auto round = request.deadline == never ? 1500ms * count : timeUntil(request.deadline);
    const auto end = deadlineAfter(round);
    Answers answers(m_members.size());
    size_t granted = 0;
    for (size_t index = 0; index - granted <= m_members.size() - majority() && index < m_members.size(); ++index) {
        request.deadline = std::min(end, deadlineAfter(round / count));
        answers[index] = co_await m_members[index]->acquire(request);
        const bool wasGranted = isGranted(*answers[index]);
        if (!wasGranted && granted == majority())
            break;
        granted += wasGranted ? 1 : 0;
        // A round that runs out of time is lost, however many members it has.
        if (round > 0ms && now() >= end) {
            co_await undo(request.owner, request.id);
            co_return Answers(m_members.size());
        }
    }
    co_return answers;
}

Task<Result<>> RedLockStrategy::undoInTurn(Owner owner, qint64 request) const
{
    const auto self = shared_from_this();
    Quorum<Result<>> quorum(m_members.size(), majority(), hasSucceeded);
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto hold = m_members[index]->heldBy(owner);
        Result<> released = fail(ErrorCode::NotOwner, {});
        if (hold && hold->findEntry(request) != nullptr)
            released = co_await leave(*m_members[index]->client->context(), hold, request);
        else
            co_await reach(m_members[index]);
        quorum.record(index, released);
    }
    co_return quorum.isReached() ? Result<>() : fail(causeOfFailure(quorum, m_members.front()->notOwner()));
}

Task<Attempt> RedLockStrategy::combine(const Answers* answers, const Request* request, bool hasWaited) const
{
    std::vector<Lease> leases;
    for (const auto& answer : *answers) {
        if (const auto* lease = leaseIn(answer))
            leases.push_back(*lease);
    }
    std::vector<FencingToken> tokens;
    const bool isFenced = std::ranges::all_of(m_members, [](const auto& member) { return member->traits.drawsToken; });
    if (isFenced && leases.size() >= majority()) {
        const auto token = co_await agreeOnToken(answers, request->owner);
        if (!token)
            co_return fail(token.error());
        tokens.push_back(*token);
    }
    if (request->stop.stop_requested())
        co_return fail(m_members.front()->cancelled());
    if (const auto error = blockingError(*answers))
        co_return fail(*error);
    if (leases.size() < majority())
        co_return std::nullopt;

    const Lease whole(LeaseState::join(leases, majority()), request->id, tokens,
                      hasWaited || std::ranges::any_of(leases, &Lease::waited));
    if (const auto loss = whole.lossCause())
        co_return fail(*loss);
    for (const auto& member : m_members) {
        const auto hold = member->heldBy(request->owner);
        if (auto* entry = hold ? hold->findEntry(request->id) : nullptr) {
            entry->group = m_identity;
            entry->isGuarded = request->isGuarded;
        }
    }
    co_return whole;
}

Task<Result<FencingToken>> RedLockStrategy::agreeOnToken(const Answers* answers, Owner owner) const
{
    const auto highest = tokenIn(*std::ranges::max_element(*answers, {}, tokenIn)).value_or(0);
    const auto quorum = std::make_shared<Quorum<Result<>>>(m_members.size(), majority(), hasSucceeded);
    for (size_t index = 0; index < m_members.size(); ++index) {
        if (const auto token = tokenIn((*answers)[index]); !token)
            quorum->record(index, fail(ErrorCode::LeaseLost, {}));
        else if (token == highest)
            quorum->record(index, Result<>());
        else
            quorum->ask(index, raiseToken(m_members[index], owner, highest));
    }
    co_await decide(quorum);
    if (!quorum->isReached())
        co_return fail(causeOfFailure(*quorum, m_members.front()->ranOut()));
    co_return FencingToken{m_members.front()->name, highest};
}

Task<Result<>> RedLockStrategy::release(Owner owner, const Lease* lease) const
{
    if (anyContext() == nullptr) {
        const auto open = std::ranges::find_if(
            m_members, [](const auto& member) { return member->client->unavailable().code != ErrorCode::Cancelled; });
        return releaseWithoutContext(*(open != m_members.end() ? *open : m_members.front())->client, owner, lease);
    }
    const auto request = requestToUndo(owner, lease);
    if (!request)
        return finished<Result<>>(fail(m_members.front()->notOwner()));
    return imitatesRedisson() ? undoInTurn(owner, *request) : undo(owner, *request);
}

// As Hold::entryToUndo() chooses, but over all members, since each may have missed some acquisitions.
std::optional<qint64> RedLockStrategy::requestToUndo(Owner owner, const Lease* lease) const
{
    std::optional<std::pair<bool, qint64>> latest;
    bool sharesAHold = false;
    for (const auto& member : m_members) {
        const auto hold = member->heldBy(owner);
        if (!hold)
            continue;
        if (lease != nullptr && hold->findEntry(LeaseState::requestOf(*lease)) != nullptr)
            return LeaseState::requestOf(*lease);
        sharesAHold = sharesAHold || (lease != nullptr && hold->isPartOf(*lease) && !lease->isLost());
        if (const auto* entry = hold->latestEntry(m_identity))
            latest = std::max(latest, std::optional(std::pair(!entry->isGuarded, entry->request)));
    }
    if (!latest || (lease != nullptr && !(latest->first && sharesAHold)))
        return std::nullopt;
    return latest->second;
}

Task<Result<>> RedLockStrategy::undo(Owner owner, qint64 request) const
{
    const auto self = shared_from_this();
    const auto quorum = std::make_shared<Quorum<Result<>>>(m_members.size(), majority(), hasSucceeded);
    for (size_t index = 0; index < m_members.size(); ++index) {
        const auto hold = m_members[index]->heldBy(owner);
        if (hold && hold->findEntry(request) != nullptr)
            quorum->ask(index, leave(*m_members[index]->client->context(), hold, request));
        else
            quorum->record(index, fail(ErrorCode::NotOwner, {}));
    }
    co_await decide(quorum);
    co_return quorum->isReached() ? Result<>() : fail(causeOfFailure(*quorum, m_members.front()->notOwner()));
}

Task<Result<bool>> RedLockStrategy::isHeld(Owner owner) const
{
    const auto self = shared_from_this();
    const auto quorum = std::make_shared<Quorum<Result<bool>>>(m_members.size(), majority(), isConfirmed);
    for (size_t index = 0; index < m_members.size(); ++index)
        quorum->ask(index, m_members[index]->isHeld(owner));
    co_await decide(quorum);
    if (const auto error = blockingError(quorum->answers()))
        co_return fail(*error);
    co_return quorum->isReached();
}

} // namespace lockscope::engine

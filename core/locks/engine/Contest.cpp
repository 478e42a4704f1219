#include "lockscope/locks/engine/Contest.h"

#include "lockscope/base/Units.h"
#include "lockscope/locks/engine/Outage.h"
#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

namespace {

bool mayHaveRun(const Error& error)
{
    // A script that is refused halfway keeps what it wrote.
    return error.code == ErrorCode::OutcomeUnknown || error.code == ErrorCode::Refused;
}

bool hasAnyHold(const Session& session, Owner owner, const Members& locks)
{
    return std::ranges::any_of(locks, [&](const auto& lock) { return session.holds.find(owner, *lock) != nullptr; });
}

} // namespace

Task<Attempt> Contest::enter(Session& session, Owner owner, Members locks, Terms terms)
{
    const Scope::Activity activity(session.scope);
    const auto deadline = deadlineOf(terms);
    for (OutageBudget budget(session.options.outageLimit, deadline);;) {
        // After an unknown outcome the next contest has a new thread number, which no late command can touch.
        Contest contest(session, owner, locks, terms, deadline);
        locks = Members();
        contest.m_waited = budget.isWaiting();
        contest.joinLineIfThereIsOne();
        do {
            while (contest.mustPause())
                co_await contest.pause();
            co_await contest.tryOnce();
        } while (!contest.m_ending);
        if (contest.m_failures > 0 || (contest.m_waited && !budget.isWaiting()))
            budget.noteWaiting();
        auto& attempt = *contest.m_ending;
        if (attempt || !budget.outlasts(attempt.error()))
            co_return attempt;

        locks = contest.members();
        co_await contest.sitOutOutage();
        if (hasAnyHold(session, owner, locks))
            co_return attempt;
    }
}

Contest::Contest(Session& session, Owner owner, const Members& locks, const Terms& terms, TimePoint deadline)
    : m_session(session)
    , m_terms(terms)
    , m_deadline(deadline)
{
    const auto holder = session.holds.holderFor(owner, *locks.front());
    m_turns.reserve(locks.size());
    for (const auto& lock : locks)
        m_turns.push_back(session.holds.open(lock, owner, holder));
    m_level = blocker().nextLevel(m_terms.lease);
    if (locks.front()->kind == LockKind::Fair && !isSingleTry(m_terms))
        blocker().patience = std::min(m_terms.wait.value_or(longestLease), session.options.fairWaitTimeout);
}

Task<> Contest::tryOnce()
{
    m_waited = m_waited || m_mustRest;
    if (std::exchange(m_mustRest, false) && !m_seat && !m_session.scope.isStopping() && !m_terms.stop.stop_requested())
        co_await poll();
    // The holder waits for the outcome of its offer, so that is taken up whatever else has happened.
    if (auto ending = hasOffer() ? std::nullopt : reasonToEnd()) {
        endWith(std::move(*ending));
        co_await withdraw();
        co_return;
    }

    if (m_seat)
        m_seat->rise();
    const auto askedAt = now();
    const auto outcome = co_await m_session.batcher.run(nextTry());
    if (hasOffer())
        std::exchange(m_seat->offer, nullptr)->outcome.fulfil(outcome);

    if (!outcome) {
        endWith(failWith(outcome.error()));
    } else if (outcome->isDone()) {
        Result<> replicated;
        if (needsReplica())
            replicated = co_await awaitReplica(outcome->origin);
        endWith(settle(replicated, askedAt, *outcome));
    } else if (outcome->isBusy()) {
        noteBusy(askedAt, *outcome);
        if (now() < m_deadline)
            noteMustRest();
    }
    // Otherwise an offer has failed because its holder had lost the lock, which may then be free.
}

Members Contest::members() const
{
    Members locks;
    locks.reserve(m_turns.size());
    for (const auto& turn : m_turns)
        locks.push_back(turn.hold()->lock);
    return locks;
}

Task<> Contest::sitOutOutage()
{
    m_seat.reset();
    m_turns.clear();
    co_await sleepFor(m_session.clock, OutageBudget::pause, m_terms.stop);
}

Attempt Contest::failWith(const Error& error)
{
    const bool isQueued = m_failures > 0 && blocker().patience > 0ms;
    if (mayHaveRun(error) || isQueued)
        giveBackAll();
    return fail(error);
}

Attempt Contest::settle(const Result<>& replicated, TimePoint askedAt, const Outcome& grant)
{
    const auto& lock = *blocker().lock;
    const auto stillWanted = replicated.and_then([&] { return lock.admit(m_terms); });
    if (stillWanted && lock.leaseEnd(askedAt, m_level.lease) > now())
        return accept(askedAt, grant);
    giveBackAll();
    return fail(stillWanted ? lock.lostLease() : stillWanted.error());
}

void Contest::joinLineIfThereIsOne()
{
    if (isSingleTry(m_terms))
        return;
    for (quint32 index = 0; const auto& turn : m_turns) {
        // A MultiLock can use a free member only together with the others, so it does not queue for one unseen.
        auto* line = m_session.rooms.lineFor(*turn.hold()->lock);
        if (line != nullptr && (line->isStandingBack() || (m_turns.size() == 1 && !line->isEmpty()))) {
            m_blocker = index;
            sitDownIn(*line);
            noteMustRest();
            return;
        }
        ++index;
    }
}

void Contest::sitDownIn(Room& room)
{
    if (!m_seat || &m_seat->room() != &room)
        m_seat.emplace(room, m_turns.size() == 1);
}

void Contest::noteBusy(TimePoint askedAt, const Outcome& outcome)
{
    ++m_failures;
    m_blocker = static_cast<quint32>(std::clamp<qint64>(outcome.detail.value_or(0), 0, std::ssize(m_turns) - 1));
    if (blocker().lock->kind == LockKind::Spin) {
        m_seat.reset();
    } else if (m_seat || now() < m_deadline) {
        sitDownIn(m_session.rooms.open(blocker()));
        m_seat->room().noteTaken(*m_seat, askedAt, outcome.retryAt());
    }
}

void Contest::noteMustRest()
{
    m_mustRest = true;
    m_nextPause = Pause::UntilCalled;
}

bool Contest::mustPause() const
{
    if (!m_mustRest || !m_seat || m_session.scope.isStopping() || m_terms.stop.stop_requested())
        return false;
    return m_nextPause == Pause::ForCrowd ? m_session.pacer.isCrowded() : m_nextPause != Pause::None;
}

Wait Contest::pause()
{
    switch (std::exchange(m_nextPause, Pause::None)) {
    case Pause::UntilCalled:
        if (m_session.options.profile == Profile::Redisson)
            m_nextPause = Pause::ToReact;
        return m_seat->rest(m_deadline, m_terms.stop);
    case Pause::ToReact:
        m_nextPause = Pause::ForCrowd;
        return m_session.rooms.dawdleWhenCalled();
    default:
        // A herd that is woken all at once queues in Redisson too, for the 64 connections of its pool.
        return m_session.pacer.wait(m_deadline, m_terms.stop);
    }
}

// Redisson's back-off for a spin lock.
Task<> Contest::poll()
{
    const auto jitter = blocker().lock->drawBetween(0ms, Milliseconds(m_failures));
    m_spinPause = std::clamp<Milliseconds>(2 * m_spinPause + jitter, 1ms, 128ms);
    m_session.rooms.countPoller(blocker().lock->name, 1);
    co_await sleepUntil(m_session.clock, std::min(m_deadline, now() + m_spinPause), m_terms.stop);
    m_session.rooms.countPoller(blocker().lock->name, -1);
}

std::optional<Attempt> Contest::reasonToEnd() const
{
    if (const auto admitted = blocker().lock->admit(m_terms); !admitted)
        return Attempt(fail(admitted.error()));
    if (m_seat && m_seat->failure)
        return Attempt(fail(*m_seat->failure));
    // Nobody is told that a lock is busy unless the server has said so.
    if (m_failures > 0 && now() >= m_deadline)
        return Attempt(std::optional<Lease>());
    return std::nullopt;
}

Operation Contest::nextTry() const
{
    if (hasOffer())
        return transitions::handOver(m_seat->offer->holder, blocker(), m_level.lease);
    if (m_turns.size() == 1)
        return transitions::take(blocker(), m_level.lease);
    // The last blocker first, so that a waiter keeps its place for as long as that member is busy.
    return transitions::takeAll(m_turns, m_level.lease, m_blocker);
}

bool Contest::needsReplica() const
{
    const auto* range = m_session.redis->topology()->rangeOf(blocker().lock->name);
    return m_session.options.replicaTimeout && range != nullptr && range->hasReplicas;
}

Task<Result<>> Contest::awaitReplica(quint64 origin)
{
    const auto timeout = *m_session.options.replicaTimeout;
    const auto replicas = co_await m_session.redis->awaitReplica(origin, timeout);
    // Some hosted services have no WAIT, and Redisson then does without.
    if (!replicas && !redis::isCommandUnknown(replicas.error()))
        co_return fail(replicas.error());
    if (replicas && replicas->integer == 0) {
        co_return fail(ErrorCode::Unreachable,
                       Tr::tr("No replica confirmed the lock within %1.").arg(formatDuration(timeout)));
    }
    co_return Result<>();
}

Lease Contest::accept(TimePoint askedAt, const Outcome& outcome)
{
    m_level.validUntil = blocker().lock->leaseEnd(askedAt, m_level.lease);
    if (m_seat)
        m_seat->room().noteTaken(*m_seat, askedAt, now() + m_level.lease + 1ms);

    const auto since = now();
    for (const auto& turn : m_turns) {
        turn.hold()->since = since;
        m_session.holds.setLevel(turn.hold(), 1, m_level);
    }
    if (m_turns.size() == 1)
        return {m_turns.front().hold(), outcome.detail, m_waited};

    std::vector<Lease> leases;
    leases.reserve(m_turns.size());
    for (const auto& turn : m_turns)
        leases.emplace_back(turn.hold(), outcome.detail, m_waited);
    return Tenure::join(leases, leases.size(), m_waited);
}

Task<> Contest::withdraw()
{
    m_seat.reset();
    if (m_failures == 0 || blocker().patience == 0ms)
        co_return;
    const auto outcome = co_await m_session.batcher.run(transitions::release(blocker()));
    if (!outcome)
        giveBackAll();
}

void Contest::giveBackAll()
{
    for (const auto& turn : m_turns)
        m_session.holds.giveBack(turn.hold());
}

} // namespace lockscope::engine

#include "lockscope/locks/engine/Acquisition.h"

#include "lockscope/locks/engine/ClientContext.h"
#include "lockscope/locks/engine/OutageBudget.h"

namespace lockscope::engine {

namespace {

bool hasAnyHold(const HoldTable& holds, Owner owner, const Members& locks)
{
    return std::ranges::any_of(locks, [&](const auto& lock) { return holds.inTheWayOf(owner, *lock) != nullptr; });
}

} // namespace

Task<Attempt> Acquisition::run(ClientContext& context, Members locks, Request request)
{
    const Scope::Activity activity(context.scope);
    for (OutageBudget budget(context.options.outageLimit, request.deadline);;) {
        // Each has holds of its own, which a late command of the one before cannot touch.
        Acquisition acquisition(context, locks, request, budget.isWaiting());
        locks = Members();
        acquisition.queueBehindLocalWaiters();
        do {
            if (acquisition.mustSleep())
                co_await acquisition.sleep();
            if (acquisition.mustPause())
                co_await acquisition.pause();
            co_await acquisition.tryOnce();
        } while (!acquisition.m_result);

        if (acquisition.m_refusals > 0 || (acquisition.m_hasWaited && !budget.isWaiting()))
            budget.noteWaiting();
        auto& attempt = *acquisition.m_result;
        if (attempt || !budget.outlasts(attempt.error()))
            co_return attempt;

        locks = acquisition.members();
        co_await acquisition.sitOutOutage();
        if (hasAnyHold(context.holds, request.owner, locks))
            co_return attempt;
    }
}

Acquisition::Acquisition(ClientContext& context, const Members& locks, const Request& request, bool hasWaited)
    : m_context(context)
    , m_request(request)
    , m_hasWaited(hasWaited)
{
    const auto field = context.holds.fieldFor(request.owner, *locks.front());
    m_slots.reserve(locks.size());
    for (const auto& lock : locks)
        m_slots.push_back(context.holds.open(lock, request.owner, field));
    if (locks.front()->traits.isFair())
        blocker().waitTimeout = std::min({timeUntil(request.deadline), context.options.fairWaitTimeout, longestLease});
}

bool Acquisition::canTakeOver() const
{
    return m_slots.size() == 1 && m_waiter->state() != Waiter::State::Trying && m_waiter->failure() == nullptr
        && !isCancelled();
}

Task<Result<Outcome>> Acquisition::takeOverFrom(std::shared_ptr<Hold> holder)
{
    const Promise<Result<Outcome>> forSuccessor(m_context.scheduler);
    m_handOver = std::make_unique<Try>(LeaseClock::now(), forSuccessor.future());
    m_waiter->wake();
    m_waiter->startTry();
    auto outcome =
        co_await m_context.batcher.run(transitions::handOver(*holder, blocker(), blocker().leaseFor(m_request)));
    forSuccessor.fulfil(outcome);
    co_return outcome;
}

Members Acquisition::members() const
{
    Members locks;
    locks.reserve(m_slots.size());
    for (const auto& slot : m_slots)
        locks.push_back(slot.hold()->lock);
    return locks;
}

bool Acquisition::isCancelled() const
{
    return m_context.scope.isStopping() || m_request.stop.stop_requested();
}

void Acquisition::queueBehindLocalWaiters()
{
    for (quint32 index = 0; index < m_slots.size(); ++index) {
        // A MultiLock can use a free member only together with the others, so it does not queue for one unseen.
        auto* queue = m_context.queues.sharedFifoOf(*m_slots[index].hold()->lock);
        if (queue != nullptr && (queue->isStandingBack() || (m_slots.size() == 1 && !queue->isEmpty()))
            && now() < m_request.deadline) {
            m_blocker = index;
            m_mustWait = true;
            return join(*queue);
        }
    }
}

void Acquisition::join(WaitQueue& queue)
{
    if (!m_waiter || &m_waiter->queue != &queue)
        m_waiter.emplace(queue, *this);
}

bool Acquisition::mustSleep() const
{
    return m_mustWait && (m_waiter || (m_turn && !m_turn->isFirst())) && !isCancelled();
}

Wait Acquisition::sleep()
{
    if (m_waiter)
        return m_waiter->sleep(m_request.deadline, m_request.stop);
    return m_turn->becameFirst.wait(m_context.scheduler, std::min(m_turn->givesUpAt, m_request.deadline),
                                    m_request.stop);
}

bool Acquisition::mustPause() const
{
    return m_mustWait && (!m_waiter || !m_context.policy.queuesWaiters) && !isCancelled();
}

Task<> Acquisition::pause()
{
    auto& scheduler = m_context.scheduler;
    if (m_turn) {
        co_await awaitSubscription();
        co_return;
    }
    if (!m_waiter) { // Redisson's back-off for a spin lock.
        const auto jitter = std::chrono::floor<Milliseconds>(scheduler.drawBetween(0ms, Milliseconds(m_refusals)));
        m_backOff = std::clamp<Milliseconds>(2 * m_backOff + jitter, 1ms, 128ms);
        m_context.queues.countPoller(blocker().lock->name, 1);
        co_await sleepUntil(scheduler, std::min(m_request.deadline, now() + m_backOff), m_request.stop);
        m_context.queues.countPoller(blocker().lock->name, -1);
        co_return;
    }
    if (const auto reaction = m_context.policy.afterWakeUp.draw(scheduler); reaction > 0s)
        co_await sleepFor(scheduler, reaction);
    // Waiters that are woken all at once queue in Redisson too, for the 64 connections of its pool.
    if (m_context.limiter.isFull() && !isCancelled())
        co_await m_context.limiter.wait(m_request.deadline, m_request.stop);
}

// Redisson does not try the lock again until it has a channel to listen on.
Task<> Acquisition::awaitSubscription()
{
    const auto& settings = *m_context.policy.redisson;
    const auto end = std::min(m_turn->givesUpAt, m_request.deadline);
    bool hasRoom = m_turn->isFirst() && m_context.queues.hasRoomFor(blocker());
    for (int attempt = 0; !hasRoom && attempt <= settings.retryAttempts && !isCancelled() && now() < end; ++attempt) {
        const auto next = std::min(now() + settings.pauseAfter(attempt, m_context.scheduler), end);
        co_await sleepUntil(m_context.scheduler, next, m_request.stop);
        // It does not look again after its last pause.
        hasRoom = attempt < settings.retryAttempts && m_context.queues.hasRoomFor(blocker());
    }
    m_turn.reset();
    if (isCancelled() || now() >= m_request.deadline)
        co_return;
    if (hasRoom)
        co_return join(m_context.queues.open(blocker()));
    m_result = std::make_unique<Attempt>(
        fail(ErrorCode::Refused, Tr::tr("The client waits on %1 channels, which is all that Redisson allows it. Raise "
                                        "subscriptionConnectionPoolSize or subscriptionsPerConnection.")
                                     .arg(settings.subscriptions)));
    co_await withdraw();
}

Task<> Acquisition::tryOnce()
{
    if (m_result)
        co_return;
    m_hasWaited = std::exchange(m_mustWait, false) || m_hasWaited;
    // A hand-over is under way already, so its outcome is needed whatever else has happened.
    if (auto result = m_handOver ? std::nullopt : reasonToEnd()) {
        m_result = std::make_unique<Attempt>(std::move(*result));
        co_await withdraw();
        co_return;
    }

    auto sent = m_handOver ? *std::exchange(m_handOver, nullptr) : send();
    const auto outcome = co_await sent.outcome;
    const int retries = std::exchange(m_retries, 0);
    if (!outcome && m_context.policy.retries(outcome.error(), retries)) {
        m_retries = static_cast<quint8>(retries + 1);
        co_await m_context.policy.pauseBeforeRetry(m_context.scheduler, retries);
    } else if (!outcome)
        m_result = std::make_unique<Attempt>(failWith(outcome.error()));
    else if (outcome->isDone())
        m_result = std::make_unique<Attempt>(settle(sent.askedAt, *outcome));
    else if (outcome->isBusy())
        noteBusy(sent.askedAt, *outcome);
    else // The holder could not hand it over, and releases it.
        m_mustWait = true;
}

Task<> Acquisition::withdraw()
{
    m_waiter.reset();
    if (m_refusals == 0 || blocker().waitTimeout == 0ms)
        co_return;
    const auto outcome = co_await m_context.batcher.run(transitions::release(blocker()));
    if (!outcome)
        m_context.holds.giveBack(m_slots.front().hold());
}

Task<> Acquisition::sitOutOutage()
{
    m_waiter.reset();
    m_slots.clear();
    co_await sleepFor(m_context.scheduler, OutageBudget::pause, m_request.stop);
}

std::optional<Attempt> Acquisition::reasonToEnd() const
{
    if (const auto admitted = blocker().lock->admit(m_request); !admitted)
        return Attempt(fail(admitted.error()));
    if (m_waiter && m_waiter->failure() != nullptr)
        return Attempt(fail(*m_waiter->failure()));
    // Nobody is told that a lock is busy unless the server has said so.
    if (m_refusals > 0 && now() >= m_request.deadline)
        return Attempt(std::optional<Lease>());
    return std::nullopt;
}

Acquisition::Try Acquisition::send()
{
    if (m_waiter)
        m_waiter->startTry();
    const auto& hold = blocker();
    const auto lease = hold.leaseFor(m_request);
    const auto askedAt = LeaseClock::now();
    // The last blocker first, so that a waiter keeps its place for as long as that member is busy.
    if (m_slots.size() > 1)
        return {askedAt, m_context.batcher.run(transitions::takeAll(m_slots, lease, m_blocker))};
    const auto writing =
        hold.lock->traits.isShared() ? m_context.holds.find(hold.owner, Side::Write, hold.lock->name) : nullptr;
    return {askedAt, m_context.batcher.run(transitions::take(hold, lease, writing ? writing->field : QByteArray()))};
}

void Acquisition::noteBusy(LeaseTime askedAt, const Outcome& outcome)
{
    ++m_refusals;
    m_mustWait = now() < m_request.deadline;
    m_blocker = static_cast<quint32>(std::clamp<qint64>(outcome.details.value(0), 0, std::ssize(m_slots) - 1));
    if (blocker().lock->traits.polls()) {
        m_waiter.reset();
        return;
    }
    if (!m_waiter && m_mustWait)
        m_turn = m_context.queues.turnToSubscribe(blocker());
    if (m_waiter || (m_mustWait && !m_turn)) {
        join(m_context.queues.open(blocker()));
        const auto sentAt = LeaseClock::toSteady(askedAt);
        m_waiter->noteTaken(sentAt, outcome.retryAt(sentAt));
    }
}

Attempt Acquisition::failWith(const Error& error)
{
    const bool isUnknown = error.code == ErrorCode::OutcomeUnknown;
    const bool isQueued = m_refusals > 0 && blocker().waitTimeout > 0ms;
    // A script that is refused halfway keeps what it wrote.
    if (isUnknown || isQueued || error.code == ErrorCode::Refused) {
        for (const auto& slot : m_slots)
            m_context.holds.giveBack(slot.hold(), isUnknown ? HoldTable::Doubt::LateGrant : HoldTable::Doubt::None);
    }
    return fail(error);
}

Attempt Acquisition::settle(LeaseTime askedAt, const Outcome& grant)
{
    const auto& lock = *blocker().lock;
    const auto lease = blocker().leaseFor(m_request);
    auto kept = m_context.batcher.asGrant(grant).and_then([&] { return lock.admit(m_request); });
    if (kept && Hold::endOf(askedAt, lease, m_request.allowsForDrift) <= LeaseClock::now())
        kept = fail(lock.ranOut());
    if (!kept) {
        for (const auto& slot : m_slots)
            m_context.holds.giveBack(slot.hold());
        return fail(kept.error());
    }

    if (m_waiter)
        m_waiter->noteTaken(LeaseClock::toSteady(askedAt), now() + lease + 1ms);
    for (const auto& slot : m_slots)
        slot.hold()->enter(m_request, askedAt, lease);
    return leaseOf(grant);
}

Lease Acquisition::leaseOf(const Outcome& grant) const
{
    auto tokens = grant.details.isEmpty() ? std::vector<FencingToken>() : grant.tokensOf(members());
    if (m_slots.size() == 1)
        return {m_slots.front().hold(), m_request.id, std::move(tokens), m_hasWaited};
    std::vector<std::shared_ptr<LeaseState>> parts;
    parts.reserve(m_slots.size());
    for (const auto& slot : m_slots)
        parts.push_back(slot.hold());
    return {LeaseState::join(std::move(parts), m_slots.size()), m_request.id, std::move(tokens), m_hasWaited};
}

} // namespace lockscope::engine

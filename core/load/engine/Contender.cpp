#include "lockscope/load/engine/Contender.h"

#include "lockscope/load/engine/SimulatedClient.h"

namespace lockscope::load::engine {

namespace {

/// Keeps a server that refuses at once from being hammered.
constexpr Duration pauseAfterError = 20ms;
/// What a lock that is never to expire is taken with: longer than any run.
constexpr Milliseconds leaseBeforePersist = std::chrono::days(7);

} // namespace

/// Lets every other coroutine that is ready run first.
struct NextTurn : std::suspend_always {
    Clock& clock;
    void await_suspend(std::coroutine_handle<> coroutine) const { clock.resume(coroutine); }
};

Contender::Contender(SimulatedClient& client, int number, Random random)
    : m_client(client)
    , m_number(number)
    , m_random(random)
    , m_probe(client.m_events, id())
{
}

Task<> Contender::run()
{
    auto& stage = m_client.m_stage;
    auto& clock = m_client.m_clock;
    const auto& group = m_client.m_group;
    const auto life = m_client.m_life.get_token();

    co_await sleepUntil(clock, stage.start() + group.delay, life);
    while (!isOver()) {
        auto planned = now();
        if (m_client.m_arrivals) {
            planned = stage.start() + m_client.m_arrivals->take();
            if (planned > now())
                co_await sleepUntil(clock, planned, life);
            if (planned > std::min(now(), stage.end() - 1ns))
                break;
        }

        // Everything is drawn before the outcome is known, so that the seed alone decides the choices.
        stage.pickers[m_client.m_groupIndex].pick(m_random, m_number, m_names);
        const auto hold = m_random.draw(group.hold);
        const auto think = m_random.draw(group.think);

        m_probe.asked(m_names, planned, m_owner);
        if (m_client.m_kind) {
            const bool wentWell = co_await useLock(hold);
            if (!wentWell)
                co_await sleepFor(clock, pauseAfterError, life);
        } else if (endWait(Event::Kind::Acquired, 0s)) {
            m_probe.entered(nullptr);
            co_await work(hold);
        }

        if (think > 0s) {
            const auto since = now();
            co_await sleepFor(clock, think, life);
            m_probe.thought(since);
        }
    }
}

Task<bool> Contender::useLock(Duration hold)
{
    for (const Slot slot : m_names)
        m_client.m_stage.arena.asked[slot].store(true, std::memory_order_relaxed);
    const auto lockable = m_client.lockableOf(m_names);

    const auto askedAt = now();
    const auto attempt = co_await lockable.acquire(m_owner, terms());
    if (!attempt) {
        if (endWait(Event::Kind::Failed, isOver() ? now() - askedAt : 0s))
            noteFailure(attempt.error());
        co_return false;
    }
    const auto& lease = *attempt;
    if (!lease) {
        endWait(Event::Kind::TimedOut, now() - askedAt);
        // A refusal can come without a round trip, and the holder must get its turn.
        const NextTurn nextTurn{.clock = m_client.m_clock};
        co_await nextTurn;
        co_return true;
    }

    int depth = 1;
    if (endWait(Event::Kind::Acquired, lease->waited() ? now() - askedAt : 0s)) {
        const std::stop_callback<std::function<void()>> onLoss(lease->lostToken(), [this] { noteLostLease(); });
        m_probe.entered(&*lease);
        if (m_client.m_group.reenter > 0 || m_client.m_group.lease == endlessLease)
            depth += co_await deepen(lockable);
        co_await work(hold);
    }
    for (; depth > 0 && !m_client.m_restartAt; --depth) {
        if (const auto released = co_await lockable.unlock(m_owner); !released)
            noteFailure(released.error());
    }
    co_return true;
}

/// Re-enters the lock and removes its expiry, as far as the group asks. Yields the number of further holds.
Task<int> Contender::deepen(Lockable lockable)
{
    int holds = 0;
    for (; holds < m_client.m_group.reenter; ++holds) {
        const auto again = co_await lockable.acquire(m_owner, terms());
        if (!again)
            noteFailure(again.error());
        if (!again || !*again)
            break;
    }
    if (m_client.m_group.lease != endlessLease)
        co_return holds;

    for (const auto& node : m_client.m_nodes) {
        for (const Slot slot : m_names) {
            const redis::Command persist("PERSIST", m_client.m_stage.arena.keys.nameOf(slot));
            if (const auto reply = co_await node->redis().send(persist); !reply)
                noteFailure(reply.error());
        }
    }
    co_return holds;
}

/// Stays in the critical section, and leaves it. Like real work, it goes on when the lease is lost.
Task<> Contender::work(Duration hold)
{
    auto& faults = m_client.m_stage.faults;
    const auto since = now();
    // It suspends at least once, so that even a hold of no length can be seen to overlap, and a pause takes effect.
    do {
        if (const auto* fault = isOver() ? nullptr : faults.claimFor(m_client.m_groupIndex))
            m_client.suffer(*fault, id());
        if (hold > 0s && !m_client.m_life.stop_requested()) {
            const auto until = std::min(since + hold, isOver() ? never : faults.nextFor(m_client.m_groupIndex));
            co_await sleepUntil(m_client.m_clock, until, m_client.m_life.get_token());
        } else {
            const NextTurn nextTurn{.clock = m_client.m_clock};
            co_await nextTurn;
        }
    } while (now() < since + hold && !isOver());
    m_probe.left(m_client.m_restartAt ? Ending::Crashed : Ending::Released);
}

Terms Contender::terms() const
{
    const auto& group = m_client.m_group;
    return {.wait = group.wait,
            .lease = group.lease == endlessLease ? leaseBeforePersist : group.lease,
            .stop = m_client.m_life.get_token()};
}

ContenderId Contender::id() const
{
    const int threads = m_client.m_group.threads;
    return {static_cast<int>(m_client.m_groupIndex), m_number / threads, m_number % threads};
}

bool Contender::isOver() const
{
    return m_client.m_life.stop_requested() || now() >= m_client.m_stage.end();
}

bool Contender::endWait(Event::Kind outcome, Duration blocked)
{
    const auto end = m_client.m_stage.end();
    const auto at = std::min(now(), end);
    auto kind = outcome;
    if (at == end)
        kind = Event::Kind::Unfinished;
    else if (m_client.m_restartAt)
        kind = Event::Kind::DiedWaiting;
    m_probe.waitEnded(kind, blocked, at);
    return kind == outcome;
}

void Contender::noteLostLease()
{
    if (!m_client.m_restartAt)
        m_probe.lostLease();
}

void Contender::noteFailure(const Error& error)
{
    if (error.code == ErrorCode::NotOwner || error.code == ErrorCode::LeaseLost)
        noteLostLease();
    else if (error.code != ErrorCode::Cancelled && !m_client.m_restartAt)
        m_client.m_stage.metrics.noteError(error);
}

} // namespace lockscope::load::engine

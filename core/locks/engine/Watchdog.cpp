#include "lockscope/locks/engine/Watchdog.h"

#include "lockscope/locks/engine/Session.h"

namespace lockscope::engine {

Watchdog::Watchdog(Session& session)
    : m_session(session)
{
}

void Watchdog::keepRunning()
{
    if (!std::exchange(m_running, true))
        m_session.scope.spawn(run());
}

void Watchdog::catchUp(const std::shared_ptr<Hold>& hold)
{
    m_session.scope.spawn(renew(hold));
}

Task<> Watchdog::run()
{
    const Duration period = Duration(m_session.options.watchdog) / 3;
    // Redisson waits a whole period after a failure, which leaves it one more chance.
    const Duration retry = m_session.options.profile == Profile::Native ? period / 8 : period;
    for (auto pause = period;;) {
        if (co_await sleepFor(m_session.clock, pause, m_session.scope.stopToken()) == Wake::Stopped)
            break;
        auto holds = m_session.holds.held();
        if (std::ranges::none_of(holds, &Hold::isRenewed))
            break;
        const bool answered = co_await renewAll(std::move(holds));
        pause = answered ? period : retry;
    }
    m_running = false;
}

Task<bool> Watchdog::renewAll(std::vector<std::shared_ptr<Hold>> holds)
{
    // Enough to keep the server busy, and few enough that an acquisition behind them hardly waits.
    constexpr size_t window = 512;
    for (size_t start = 0; start < holds.size(); start += window) {
        std::vector<Task<bool>> renewals;
        for (size_t index = start; index < std::min(start + window, holds.size()); ++index)
            renewals.push_back(renew(std::move(holds[index])));
        bool answered = true;
        for (auto& renewal : renewals) {
            const bool thisOne = co_await renewal;
            answered = answered && thisOne;
        }
        if (!answered)
            co_return false;
    }
    co_return true;
}

Task<bool> Watchdog::renew(std::shared_ptr<Hold> hold)
{
    if (!hold->isRenewed())
        co_return true;
    if (hold->isBusy()) {
        hold->isRenewalDue = true;
        co_return true;
    }

    Turn turn(m_session, hold);
    const auto lease = m_session.options.watchdog;
    const auto askedAt = now();
    const auto outcome = co_await m_session.batcher.share(transitions::renew(*hold, lease));
    if (!outcome && outcome.error().code != ErrorCode::WrongType)
        co_return outcome.error().code != ErrorCode::Unreachable&& outcome.error().code != ErrorCode::OutcomeUnknown;
    if (!outcome || !outcome->isDone()) {
        m_session.holds.lose(hold);
    } else if (hold->isHeld()) {
        const auto leaseLeft = hold->validUntil() - askedAt;
        hold->noteRenewal(hold->lock->leaseEnd(askedAt, lease));
        turn.end();
        Q_EMIT m_session.client.renewed(hold->lock->name, hold->owner, leaseLeft);
    }
    co_return true;
}

} // namespace lockscope::engine

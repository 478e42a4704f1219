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
    for (bool isNeeded = true; isNeeded;) {
        if (co_await sleepFor(m_session.clock, period, m_session.scope.stopToken()) == Wake::Stopped)
            break;
        // Each node at its own pace, so that one that is down costs no lock on another.
        std::map<size_t, std::vector<std::shared_ptr<Hold>>> byNode;
        for (auto& hold : m_session.holds.held()) {
            if (!hold->isRenewed())
                continue;
            const auto* range = m_session.redis->topology()->rangeOf(hold->lock->name);
            byNode[range != nullptr ? range->primary : SIZE_MAX].push_back(std::move(hold));
        }
        isNeeded = !byNode.empty();
        for (auto& [node, holds] : byNode)
            m_session.scope.spawn(renewNode(std::move(holds), now() + period));
    }
    m_running = false;
}

Task<> Watchdog::renewNode(std::vector<std::shared_ptr<Hold>> holds, TimePoint nextRound)
{
    // Enough to keep the server busy, and few enough that an acquisition behind them hardly waits.
    constexpr size_t window = 512;
    const Duration retryPause = Duration(m_session.options.watchdog) / 24;
    for (std::span<const std::shared_ptr<Hold>> left = holds; !left.empty() && !m_session.scope.isStopping();) {
        const auto next = left.first(std::min(window, left.size()));
        if (co_await renewTogether(next)) {
            left = left.subspan(next.size());
            continue;
        }
        // Redisson leaves it to the next round.
        if (m_session.options.profile == Profile::Redisson || now() + retryPause >= nextRound)
            break;
        co_await sleepFor(m_session.clock, retryPause, m_session.scope.stopToken());
    }
}

Task<bool> Watchdog::renewTogether(std::span<const std::shared_ptr<Hold>> holds)
{
    std::vector<Task<bool>> renewals;
    renewals.reserve(holds.size());
    for (const auto& hold : holds)
        renewals.push_back(renew(hold));
    bool answered = true;
    for (auto& renewal : renewals) {
        const bool thisOne = co_await renewal;
        answered = answered && thisOne;
    }
    co_return answered;
}

Task<bool> Watchdog::renew(std::shared_ptr<Hold> hold)
{
    if (!hold->isRenewed())
        co_return true;
    if (hold->isBusy()) {
        hold->isRenewalDue = true;
        co_return true;
    }

    Turn turn(hold);
    const auto lease = m_session.options.watchdog;
    const auto askedAt = now();
    const auto outcome = co_await m_session.batcher.share(transitions::renew(*hold, lease));
    if (!outcome && outcome.error().code != ErrorCode::WrongType)
        co_return !isOutage(outcome.error());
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

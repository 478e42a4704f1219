#include "lockscope/locks/engine/Watchdog.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/locks/engine/ClientContext.h"

namespace lockscope::engine {

Watchdog::Watchdog(ClientContext& context)
    : m_context(context)
{
}

void Watchdog::watch(Hold& hold)
{
    // A grant that was slow to come may not last until the next round.
    if (hold.mayLastLonger && hold.validUntil() < now() + 2 * period())
        m_context.scope.spawn(renewNode({hold.shared_from_this()}, now() + period()));
    if (!std::exchange(m_isRunning, true))
        m_context.scope.spawn(run());
}

Duration Watchdog::period() const
{
    return Duration(m_context.options.watchdog) / 3;
}

Task<> Watchdog::run()
{
    for (bool isNeeded = true; isNeeded;) {
        if (co_await sleepFor(m_context.scheduler, period(), m_context.scope.stopToken()) == Wake::Stopped)
            break;
        // Each node at its own pace, so that one that is down costs no lock on another.
        std::map<size_t, HoldList> byNode;
        for (auto& hold : m_context.holds.held()) {
            if (!hold->isRenewed())
                continue;
            const auto* range = m_context.redis->topology()->rangeOf(hold->lock->name);
            byNode[range != nullptr ? range->primary : SIZE_MAX].push_back(std::move(hold));
        }
        isNeeded = !byNode.empty();
        for (auto& [node, holds] : byNode)
            m_context.scope.spawn(renewNode(std::move(holds), now() + period()));
    }
    m_isRunning = false;
}

Task<> Watchdog::renewNode(HoldList holds, TimePoint nextRound)
{
    // Enough to keep the server busy, and few enough that an acquisition behind them hardly waits.
    constexpr size_t window = 512;
    const Duration retryPause = period() / 8;
    auto& scope = m_context.scope;
    while (true) {
        HoldList failed;
        for (size_t first = 0; first < holds.size() && !scope.isStopping(); first += window)
            co_await renewTogether(std::span(holds).subspan(first, std::min(window, holds.size() - first)), &failed);
        if (failed.empty() || !m_context.policy.retriesRenewals || now() + retryPause >= nextRound)
            break;
        holds = std::move(failed);
        co_await sleepFor(m_context.scheduler, retryPause, scope.stopToken());
    }
}

Task<> Watchdog::renewTogether(std::span<const std::shared_ptr<Hold>> holds, HoldList* failed)
{
    std::vector<Task<>> renewals;
    renewals.reserve(holds.size());
    for (const auto& hold : holds) {
        if (hold->isRenewed())
            renewals.push_back(renew(hold, failed));
    }
    for (auto& renewal : renewals)
        co_await renewal;
}

// One that no replica has confirmed counts, once the primary is known to be the same: a slow replica must not cost
// every holder its lock.
Task<> Watchdog::renew(std::shared_ptr<Hold> hold, HoldList* failed)
{
    const auto lease = m_context.options.watchdog;
    const auto askedAt = LeaseClock::now();
    hold->mayLastLonger = true;
    const auto outcome = co_await m_context.batcher.share(transitions::extend(*hold, 0, lease));
    if (hold->state() != Hold::State::Held)
        co_return;

    const auto& lock = *hold->lock;
    if (outcome ? !outcome->isDone() : outcome.error().code == ErrorCode::WrongType) {
        m_context.holds.noteGone(hold);
    } else if (!outcome) {
        failed->push_back(hold);
        reportFailure(*hold, outcome.error());
    } else if (hold->isLost()) {
        m_context.holds.expire(hold);
    } else {
        const auto leaseLeft = hold->validUntil() - LeaseClock::toSteady(askedAt);
        hold->renewalError.reset();
        hold->confirm(askedAt, lease);
        Q_EMIT m_context.client.renewed(lock.name, hold->owner, leaseLeft);
    }
}

void Watchdog::reportFailure(Hold& hold, const Error& error) const
{
    qCInfo(logging, "Could not renew “%s”. %s", qPrintable(escaped(hold.lock->name)), qPrintable(error.message));
    hold.renewalError = std::make_unique<Error>(error);
    Q_EMIT m_context.client.renewalFailed(hold.lock->name, hold.owner, error);
}

} // namespace lockscope::engine

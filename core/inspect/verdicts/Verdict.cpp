#include "lockscope/inspect/verdicts/Verdict.h"

namespace lockscope::inspect {

namespace {

/// A busy lock stays listed for this long between two holders.
constexpr Duration longestFreeGap = 2s;

Duration expectedPeriod(const LockHistory& history)
{
    const auto lease = toDuration(history.lease());
    const auto pause = history.renewals().longestPause(lease);
    return history.state().holders.size() == 1 ? pause : std::max(pause, lease / 3);
}

bool isOverdue(const LockHistory& history)
{
    return history.unrenewedFor() > expectedPeriod(history) * 1.5;
}

/// What broke our watch may have held up the holder too, so only what we watched steadily counts.
bool isAbandoned(const LockHistory& history)
{
    if (!history.renewals().showWatchdog() || !isOverdue(history))
        return false;
    const auto period = expectedPeriod(history);
    return history.unrenewedBefore() > period * 1.1 && history.steadilyUnrenewedFor() > period * 1.5;
}

/// By then a watchdog on this lease, or one on Redisson's default of 30 s, would have shown itself.
bool hasMissedFirstRenewal(const LockHistory& history)
{
    const auto lease = toDuration(history.lease()) + history.untouchedFor();
    return history.untouchedFor() + history.steadilyUnrenewedFor() > std::min<Duration>(lease / 5 * 2, 12s);
}

/// Re-entries carry a hold past its lease as well as a watchdog does.
bool isKeptAlive(const LockHistory& history)
{
    return history.renewals().showWatchdog() || history.renewals().count() >= 3
        || history.state().readAt - history.heldSince() > toDuration(history.lease()) + 1s;
}

bool isChangingHands(const LockHistory& history)
{
    const auto handOvers = history.handOversWithin(handOverMemory);
    if (handOvers == 1)
        return history.renewals().count() == 0 && !hasMissedFirstRenewal(history);
    // One holder that stays far longer than those before it may be stuck.
    return handOvers >= 2 && history.heldFor() < std::max<Duration>(longestFreeGap, 2 * handOverMemory / handOvers);
}

bool isLosingLease(const LockHistory& history)
{
    return !history.lostLeases().repeatLoser().isEmpty() && !history.renewals().showWatchdog();
}

Verdict judgeUnheld(const LockHistory& history, const VerdictRules& rules)
{
    const auto& state = history.state();
    // A latch that has no key has reached zero.
    if (isCounter(state.kind))
        return history.blocking().goesOn() && (state.counter || state.kind == LockType::Semaphore) ? Verdict::Awaited
                                                                                                   : Verdict::Free;

    const bool wasJustHeld = history.lastHeldAt() && state.readAt - *history.lastHeldAt() < longestFreeGap;
    if (!state.queue.isEmpty()) {
        // A live waiter at the head is about to take it.
        const auto timeout = state.places.value(0).listens.value_or(rules.timeToSubscribe > 0s) || wasJustHeld
                               ? 1s
                               : rules.timeToSubscribe;
        if (history.steadilyWatchedFor() >= timeout && !history.cannotBeRenewed())
            return Verdict::QueueBlocked;
        return wasJustHeld ? Verdict::Busy : Verdict::Observing;
    }
    if (isLosingLease(history))
        return Verdict::LosingLease;
    const bool isWanted = state.hasWaiters() || history.handOversWithin(longestFreeGap * 2) > 0;
    return wasJustHeld && isWanted ? Verdict::Busy : Verdict::Free;
}

} // namespace

Verdict judge(const LockHistory& history, const VerdictRules& rules, bool isHeldOnPurpose)
{
    const auto& state = history.state();
    if (!state.isHeld())
        return judgeUnheld(history, rules);
    if (!state.ttl)
        return Verdict::NoExpiry;
    if (isAbandoned(history))
        return Verdict::Abandoned;
    if (isLosingLease(history))
        return Verdict::LosingLease;
    if (*state.ttl > 1h && !isHeldOnPurpose)
        return Verdict::LongLease;
    if (history.mayBeRetaken())
        return history.handOversWithin(6 * handOverMemory) > 0 ? Verdict::Busy : Verdict::Observing;
    if ((history.renewals().count() > 0 || isKeptAlive(history)) && history.heldFor() > rules.longHeld
        && !isHeldOnPurpose)
        return Verdict::LongHeld;
    if (isChangingHands(history))
        return Verdict::Busy;
    if (history.renewals().showWatchdog())
        return isOverdue(history) ? Verdict::Observing : Verdict::Renewing;
    if (hasMissedFirstRenewal(history))
        return Verdict::CountingDown;
    return isKeptAlive(history) ? Verdict::Renewing : Verdict::Observing;
}

bool blocksTooLong(const LockHistory& history, const VerdictRules& rules)
{
    const auto& state = history.state();
    // Permits that go round leave a semaphore at zero, and only their notifications show that.
    const bool isExhausted =
        state.kind == LockType::Semaphore && history.blocking().goesOn() && !history.mayMissReleases();
    return (state.isHeld() || isExhausted) && history.blockedFor() >= rules.blocked;
}

QByteArray TrackedLock::suspect() const
{
    if (verdict == Verdict::LosingLease)
        return history.facts().repeatLoser;
    const auto* judged = history.judgedHolder();
    return judged != nullptr ? judged->owner : state().queue.value(0);
}

bool isLate(const LockHistory& history)
{
    return history.renewals().showWatchdog() && history.unrenewedFor() > expectedPeriod(history) * 1.1;
}

VerdictEvidence::VerdictEvidence(const TrackedLock& lock)
    : HoldFacts(lock.history.facts())
    , verdict(lock.verdict)
    , kind(lock.state().kind)
    , isHeld(lock.state().isHeld())
    , ttl(lock.state().ttl)
    , counter(lock.state().counter)
    , waitingClients(lock.state().waitingClients)
    , queueHead(lock.state().queue.value(0))
    , headPlace(lock.state().places.value(0))
    , unqueuedWaiters(lock.state().unqueued.size())
    , lapsedHolders(std::ranges::count_if(lock.state().holders, &Holder::hasLapsed))
{
}

} // namespace lockscope::inspect

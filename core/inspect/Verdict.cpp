#include "lockscope/inspect/Verdict.h"

namespace lockscope::inspect {

namespace {

/// A busy lock stays listed for this long between two holders.
constexpr Duration longestBreather = 2s;

/// A watchdog renews at a third of its lease. A quicker rhythm is believed only when it is steady and has one source:
/// re-entries, several readers and a thread that locks again and again all move the deadline more often than that.
Duration expectedPeriod(const LockHistory& history)
{
    const auto learned = history.renewalPeriod().value_or(0ms);
    if (history.hasSteadyRhythm() && history.state().holders.size() == 1)
        return learned;
    return std::max(learned, toDuration(history.lease()) / 3);
}

bool isOverdue(const LockHistory& history)
{
    return history.renewals() > 0 && history.unrenewedFor() > expectedPeriod(history) * 1.5;
}

/// What broke our watch may have held up the holder too, so only what we watched steadily counts.
bool isAbandoned(const LockHistory& history)
{
    if (!isOverdue(history))
        return false;
    const auto period = expectedPeriod(history);
    return history.unrenewedBefore() > period * 1.1 && history.steadilyUnrenewedFor() > period * 1.5;
}

/// By then a watchdog on this lease, or one on Redisson's default of 30 s, would have shown itself.
bool hasMissedFirstRenewal(const LockHistory& history)
{
    return history.steadilyWatchedFor() > std::min<Duration>(toDuration(history.lease()) / 5 * 2, 12s);
}

/// Re-entries carry a hold past its lease as well as a watchdog does.
bool isKeptAlive(const LockHistory& history)
{
    const auto [lowest, highest] = history.countRange();
    return history.renewals() > 0 || (lowest != highest && history.heldFor() > toDuration(history.lease()));
}

bool isChangingHands(const LockHistory& history)
{
    const auto handOvers = history.handOversWithin(handOverMemory);
    return handOvers >= 2 || (handOvers == 1 && history.renewals() == 0 && !hasMissedFirstRenewal(history));
}

Verdict judgeUnheld(const LockHistory& history)
{
    const auto& state = history.state();
    const bool wasJustHeld = history.lastHeldAt() && state.readAt - *history.lastHeldAt() < longestBreather;
    if (!state.queue.isEmpty()) {
        // A live waiter at the head is about to take it.
        const auto patience = state.headListens || wasJustHeld ? 1s : 0s;
        if (history.steadilyWatchedFor() >= patience)
            return Verdict::QueueBlocked;
        return wasJustHeld ? Verdict::Busy : Verdict::Observing;
    }
    const bool isWanted = state.hasWaiters() || history.handOversWithin(longestBreather * 2) > 0;
    return wasJustHeld && isWanted ? Verdict::Busy : Verdict::Free;
}

} // namespace

Verdict judge(const LockHistory& history, const VerdictRules& rules)
{
    const auto& state = history.state();
    if (!state.isHeld())
        return judgeUnheld(history);
    if (!state.ttl)
        return Verdict::NoExpiry;
    if (isAbandoned(history))
        return Verdict::Abandoned;
    if (*state.ttl > 1h)
        return Verdict::LongLease;
    if (isKeptAlive(history) && history.heldFor() > rules.longHeld)
        return Verdict::LongHeld;
    if (isChangingHands(history) || history.looksRetaken())
        return Verdict::Busy;
    if (history.renewals() > 0)
        return isOverdue(history) ? Verdict::Observing : Verdict::Renewing;
    return hasMissedFirstRenewal(history) ? Verdict::CountingDown : Verdict::Observing;
}

bool isLate(const LockHistory& history)
{
    return history.renewals() > 0 && history.unrenewedFor() > expectedPeriod(history) * 1.1;
}

} // namespace lockscope::inspect

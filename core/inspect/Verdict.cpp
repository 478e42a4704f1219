#include "lockscope/inspect/Verdict.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"

namespace lockscope::inspect {

namespace {

constexpr Duration handOverMemory = 10s;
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

/// What broke our watch may have held up the holder too, so it gets a whole period after that.
bool isAbandoned(const LockHistory& history)
{
    if (!isOverdue(history))
        return false;
    const auto period = expectedPeriod(history);
    return history.unrenewedBefore() > period * 1.1 && history.steadilyWatchedFor() > period * 1.5;
}

/// By then a watchdog on this lease, or one on Redisson's default of 30 s, would have shown itself.
bool hasMissedFirstRenewal(const LockHistory& history)
{
    return history.steadilyWatchedFor() > std::min<Duration>(toDuration(history.lease()) / 5 * 2, 12s);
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

QString describeRenewals(const LockHistory& history)
{
    const auto period = formatDuration(history.renewalPeriod().value_or(0ms));
    if (history.renewals() == 1)
        return Tr::tr("renewed once, after %1").arg(period);
    return Tr::tr("renewed %1 times, every %2").arg(formatCount(history.renewals()), period);
}

QString describeHandOvers(const LockHistory& history)
{
    if (history.looksRetaken())
        return Tr::tr("a fresh lease at every look: one thread seems to take it again and again");
    const auto count = history.handOversWithin(handOverMemory);
    if (count == 0)
        return Tr::tr("just released, and others are waiting");
    if (count == 1)
        return Tr::tr("changed hands within the last %1").arg(formatDuration(handOverMemory));
    return Tr::tr("changed hands at least %1 times in the last %2").arg(count).arg(formatDuration(handOverMemory));
}

QString describeDoubt(const LockHistory& history)
{
    if (!history.state().isHeld())
        return Tr::tr("no holder; the first in the queue may be about to take it");
    if (history.renewals() > 0)
        return Tr::tr("a renewal is late; too early to say that they have stopped");
    return Tr::tr("too early to say whether it is renewed");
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
    if (history.renewals() > 0 && history.heldFor() > rules.longHeld)
        return Verdict::LongHeld;
    if (isChangingHands(history) || history.looksRetaken())
        return Verdict::Busy;
    if (history.renewals() > 0)
        return isOverdue(history) ? Verdict::Observing : Verdict::Renewing;
    return hasMissedFirstRenewal(history) ? Verdict::CountingDown : Verdict::Observing;
}

QString labelOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::QueueBlocked:
        return Tr::tr("Queue blocked");
    case Verdict::NoExpiry:
        return Tr::tr("No expiry");
    case Verdict::Abandoned:
        return Tr::tr("Abandoned");
    case Verdict::LongLease:
        return Tr::tr("Long lease");
    case Verdict::LongHeld:
        return Tr::tr("Long held");
    case Verdict::Busy:
        return Tr::tr("Busy");
    case Verdict::Renewing:
        return Tr::tr("Renewing");
    case Verdict::CountingDown:
        return Tr::tr("Counting down");
    case Verdict::Observing:
        return Tr::tr("Observing");
    case Verdict::Free:
        return Tr::tr("Free");
    }
    Q_UNREACHABLE();
}

QString TrackedLock::evidence() const
{
    const auto heldFor = formatDuration(history.heldFor().value_or(0ms));
    switch (verdict) {
    case Verdict::QueueBlocked:
        return Tr::tr("no holder, but %1 is first in the queue and has not taken it")
            .arg(escaped(state().queue.value(0)));
    case Verdict::NoExpiry:
        return Tr::tr("it has no TTL, so it outlives a holder that dies");
    case Verdict::Abandoned:
        return Tr::tr("%1, but not in the last %2")
            .arg(describeRenewals(history), formatDuration(history.unrenewedFor()));
    case Verdict::LongLease:
        return Tr::tr("%1 left, even if its holder has died").arg(formatDuration(toDuration(state().ttl.value())));
    case Verdict::LongHeld:
        return Tr::tr("the same holder for at least %1; %2").arg(heldFor, describeRenewals(history));
    case Verdict::Busy:
        return describeHandOvers(history);
    case Verdict::Renewing:
        return describeRenewals(history);
    case Verdict::CountingDown:
        return Tr::tr("not renewed in %1: a fixed lease, or a holder that is gone").arg(heldFor);
    case Verdict::Observing:
        return describeDoubt(history);
    case Verdict::Free:
        return Tr::tr("nobody holds it");
    }
    Q_UNREACHABLE();
}

} // namespace lockscope::inspect

// What a verdict says to people: its label and its evidence.

#include "lockscope/base/Result.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/model/Verdict.h"

namespace lockscope::inspect {

namespace {

QString describeRenewals(const LockHistory& history)
{
    const auto& renewals = history.renewals();
    const auto period = formatDuration(renewals.period().value_or(0ms));
    if (renewals.mayBeReentries())
        return Tr::tr("kept alive by re-entries");
    if (renewals.count() == 1)
        return Tr::tr("renewed once, after %1").arg(period);
    return Tr::tr("renewed %1 times, every %2").arg(formatCount(renewals.count()), period);
}

QString describeHandOvers(const LockHistory& history)
{
    const auto count = history.handOversWithin(handOverMemory);
    if (history.mayBeReentered())
        return Tr::tr(
            "one thread unlocks it again and again: too early to say whether those are releases or re-entries");
    if (count == 0 && history.state().isHeld())
        return Tr::tr("a fresh lease at every look: one thread seems to take it again and again");
    if (count == 0)
        return Tr::tr("just released, and others are waiting");
    if (count == 1)
        return Tr::tr("changed hands within the last %1").arg(formatDuration(handOverMemory));
    return Tr::tr("changed hands at least %1 times in the last %2").arg(count).arg(formatDuration(handOverMemory));
}

QString describeDoubt(const LockHistory& history)
{
    if (history.cannotBeRenewed())
        return Tr::tr("the server refuses writes, so nobody can take, renew or release it");
    if (!history.state().isHeld())
        return Tr::tr("no holder; the first in the queue may be about to take it");
    if (history.mayBeRetaken())
        return Tr::tr("a fresh lease at every look: too early to say whether it is renewed or taken again");
    if (history.renewals().showWatchdog())
        return Tr::tr("a renewal is late; too early to say that they have stopped");
    if (history.renewals().count() > 0)
        return Tr::tr("its lease was set afresh: too early to say whether by a watchdog");
    return Tr::tr("too early to say whether it is renewed");
}

QString describeBlockedQueue(const LockState& state)
{
    const auto head = readable(state.queue.value(0));
    const auto place = state.places.value(0);
    const auto sentence = place.listens == false
                            ? Tr::tr("no holder, but %1 is first in the queue and is not listening")
                            : Tr::tr("no holder, but %1 is first in the queue and has not taken it");
    if (place.timeLeft <= 0ms)
        return sentence.arg(head);
    return Tr::tr("%1; its place lapses in %2").arg(sentence.arg(head), formatDuration(toDuration(*place.timeLeft)));
}

QString describeLostLeases(const LockHistory& history)
{
    const auto& losses = history.lostLeases();
    const auto owner = losses.repeater();
    return Tr::tr("%1 has let its lease of about %2 run out at least %3 times, and took the lock again in between")
        .arg(readable(owner), formatDuration(toDuration(losses.lease())), formatCount(losses.countOf(owner)));
}

QString describeCounter(const LockHistory& history)
{
    const auto& state = history.state();
    if (state.kind == Kind::Latch)
        return Tr::tr("a count-down latch that stands at %1").arg(formatCount(state.counter.value_or(0)));
    if (!state.counter)
        return Tr::tr("a semaphore that has no key, and so no permits");
    if (state.counter > 0)
        return Tr::tr("a semaphore with waiters, though permits are free: %1").arg(formatCount(*state.counter));
    if (const auto blocked = history.blockedFor(); blocked >= 1s && !history.mayMissReleases())
        return Tr::tr("a semaphore with no permit free, and none given back in %1").arg(formatDuration(*blocked));
    return Tr::tr("a semaphore with no permit free");
}

QString describeFreeLock(const LockState& state)
{
    if (state.waitingClients <= 0)
        return Tr::tr("nobody holds it");
    if (state.kind == Kind::Latch)
        return Tr::tr("a count-down latch that has no key, yet clients wait for it");
    if (state.waitingClients == 1)
        return Tr::tr("nobody holds it, yet a client is waiting for it");
    return Tr::tr("nobody holds it, yet %1 clients are waiting for it").arg(formatCount(*state.waitingClients));
}

QString mainEvidenceOf(const TrackedLock& lock)
{
    const auto& history = lock.history;
    const auto heldFor = formatDuration(history.heldFor().value_or(0ms));
    switch (lock.verdict) {
    case Verdict::QueueBlocked:
        return describeBlockedQueue(lock.state());
    case Verdict::NoExpiry:
        return lock.state().kind == Kind::Permits ? Tr::tr("a permit has no lease, so it outlives a holder that dies")
                                                  : Tr::tr("it has no TTL, so it outlives a holder that dies");
    case Verdict::Abandoned:
        return Tr::tr("%1, but not in the last %2")
            .arg(describeRenewals(history), formatDuration(history.unrenewedFor()));
    case Verdict::LosingLease:
        return describeLostLeases(history);
    case Verdict::LongLease:
        return Tr::tr("%1 left, even if its holder has died").arg(formatDuration(toDuration(lock.state().ttl.value())));
    case Verdict::LongHeld:
        return Tr::tr("the same holder for at least %1; %2").arg(heldFor, describeRenewals(history));
    case Verdict::Awaited:
        return describeCounter(history);
    case Verdict::Busy:
        return describeHandOvers(history);
    case Verdict::Renewing:
        return describeRenewals(history);
    case Verdict::CountingDown:
        return Tr::tr("not renewed in %1: a fixed lease, or a holder that is gone")
            .arg(formatDuration(history.untouchedFor() + history.unrenewedFor()));
    case Verdict::Observing:
        return describeDoubt(history);
    case Verdict::Free:
        return describeFreeLock(lock.state());
    }
    Q_UNREACHABLE();
}

/// What holds whatever the verdict is.
QStringList furtherEvidenceOf(const TrackedLock& lock)
{
    const auto& history = lock.history;
    const auto& state = lock.state();
    QStringList parts;
    if (history.untouchedFor() >= 5s)
        parts << Tr::tr("untouched for %1 when we first looked").arg(formatDuration(history.untouchedFor()));
    if (const auto [lowest, highest] = history.countRange(); lowest != highest && lock.verdict != Verdict::Busy) {
        parts << Tr::tr("its hold count moves between %1 and %2, and was never seen at zero")
                     .arg(formatCount(lowest), formatCount(highest));
    }
    if (const auto lapsed = std::ranges::count_if(state.holders, &Holder::hasLapsed); lapsed > 0)
        parts << Tr::tr("holders whose own lease has lapsed: %1").arg(formatCount(lapsed));
    if (const auto times = history.blocking().timesGivenUp(); times > 0)
        parts << Tr::tr("waiters that gave up: at least %1").arg(formatCount(times));
    if (!state.unqueued.isEmpty())
        parts << Tr::tr("waiters that listen but are not in its queue: %1").arg(formatCount(state.unqueued.size()));
    const bool restsOnHearing = lock.verdict == Verdict::Renewing || lock.verdict == Verdict::LongHeld
                             || (state.kind == Kind::Semaphore && history.blockedFor() >= 1s);
    if (restsOnHearing && history.mayMissReleases() && isRedissons(state.kind))
        parts << Tr::tr("releases may go unheard here, so we cannot tell whether it was released and taken again");
    return parts;
}

} // namespace

QString labelOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::QueueBlocked:
        return Tr::tr("Queue blocked");
    case Verdict::NoExpiry:
        return Tr::tr("No expiry");
    case Verdict::Abandoned:
        return Tr::tr("Abandoned");
    case Verdict::LosingLease:
        return Tr::tr("Losing lease");
    case Verdict::LongLease:
        return Tr::tr("Long lease");
    case Verdict::LongHeld:
        return Tr::tr("Long held");
    case Verdict::Awaited:
        return Tr::tr("Awaited");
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
    return (QStringList{mainEvidenceOf(*this)} + furtherEvidenceOf(*this)).join(Tr::tr("; "));
}

} // namespace lockscope::inspect

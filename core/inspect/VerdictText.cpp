// What a verdict says to people: its label, its evidence and its usual cause.

#include "lockscope/base/Result.h"
#include "lockscope/base/Units.h"
#include "lockscope/inspect/Verdict.h"
#include "lockscope/inspect/formats/Framing.h"

namespace lockscope::inspect {

namespace {

QString describeRenewals(const LockHistory& history)
{
    const auto period = formatDuration(history.renewalPeriod().value_or(0ms));
    if (history.renewals() == 0)
        return Tr::tr("kept alive by re-entries");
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

bool hasMovingCount(const LockHistory& history)
{
    return history.countRange().first != history.countRange().second;
}

QString withCountRange(const QString& evidence, const LockHistory& history)
{
    if (!hasMovingCount(history))
        return evidence;
    const auto [lowest, highest] = history.countRange();
    return Tr::tr("%1; its hold count moves between %2 and %3, and was never seen at zero")
        .arg(evidence, formatCount(lowest), formatCount(highest));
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

QString describeFreeLock(const LockState& state)
{
    if (state.waitingClients <= 0)
        return Tr::tr("nobody holds it");
    if (state.waitingClients == 1)
        return Tr::tr("nobody holds it, yet a client is waiting for it");
    return Tr::tr("nobody holds it, yet %1 clients are waiting for it").arg(formatCount(*state.waitingClients));
}

QString causeOfLongHold(const LockHistory& history)
{
    if (hasMovingCount(history)) {
        return Tr::tr("A re-entry has leaked: some path locks twice and unlocks once, so the count never reaches zero. "
                      "A release ends all of its holds, but the unlock path needs fixing.");
    }
    return Tr::tr("Its thread hangs, has died or never unlocked, while the watchdog of its process renews it for ever. "
                  "Redis cannot tell that from a long job: check the process before you release it.");
}

QString causeOfRenewals(const TrackedLock& lock)
{
    if (!lock.state().hasWaiters())
        return Tr::tr("The holder's process is alive. That says nothing about its thread.");
    return Tr::tr("The holder's process is alive, but it keeps others waiting: a long job, or a leaked lock, whose TTL "
                  "looks just as healthy. A thread dump of that process tells which.");
}

QString causeOfFreeLock(const LockState& state)
{
    if (!state.hasWaiters())
        return Tr::tr("It was released or has expired. A free lock has no key.");
    return Tr::tr("It was deleted with no wake-up, so its waiters sleep out the time that they were last told: wake "
                  "them. Otherwise a client has leaked the subscription, or waits for this name in another database.");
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
        return describeBlockedQueue(state());
    case Verdict::NoExpiry:
        return Tr::tr("it has no TTL, so it outlives a holder that dies");
    case Verdict::Abandoned:
        return Tr::tr("%1, but not in the last %2")
            .arg(describeRenewals(history), formatDuration(history.unrenewedFor()));
    case Verdict::LongLease:
        return Tr::tr("%1 left, even if its holder has died").arg(formatDuration(toDuration(state().ttl.value())));
    case Verdict::LongHeld:
        return withCountRange(Tr::tr("the same holder for at least %1; %2").arg(heldFor, describeRenewals(history)),
                              history);
    case Verdict::Busy:
        return describeHandOvers(history);
    case Verdict::Renewing:
        return withCountRange(describeRenewals(history), history);
    case Verdict::CountingDown:
        return Tr::tr("not renewed in %1: a fixed lease, or a holder that is gone").arg(heldFor);
    case Verdict::Observing:
        return withCountRange(describeDoubt(history), history);
    case Verdict::Free:
        return describeFreeLock(state());
    }
    Q_UNREACHABLE();
}

QString TrackedLock::usualCause() const
{
    switch (verdict) {
    case Verdict::QueueBlocked:
        return Tr::tr("The first waiter died or was interrupted, and keeps everyone out until its deadline. Remove it "
                      "from the queue.");
    case Verdict::NoExpiry:
        return Tr::tr("A SETNX whose EXPIRE never ran, a PERSIST, or a key written by hand. If its holder is gone, "
                      "release it: adding a TTL wakes no waiter.");
    case Verdict::Abandoned:
        return Tr::tr("The holder's process has died, or is paused or cut off, and the lock will expire by itself. If "
                      "it was only paused, it will go on working without the lock.");
    case Verdict::LongLease:
        return Tr::tr("A lease given in the wrong unit, or inflated by a MultiLock that had to retry.");
    case Verdict::LongHeld:
        return causeOfLongHold(history);
    case Verdict::Busy:
        return Tr::tr("Contention, or one thread in a loop. No single holder is stuck.");
    case Verdict::Renewing:
        return causeOfRenewals(*this);
    case Verdict::CountingDown:
        return Tr::tr(
            "A fixed lease, which turns the watchdog off, or a holder that died before we looked. If the work "
            "outlasts the lease, two will run at once.");
    case Verdict::Observing:
        return Tr::tr("It has not been watched for long enough. Redisson's default watchdog shows itself within 10 s.");
    case Verdict::Free:
        return causeOfFreeLock(state());
    }
    Q_UNREACHABLE();
}

} // namespace lockscope::inspect

// What a verdict says to people: its label, its evidence and its usual cause.

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

QString describeRenewals(const VerdictEvidence& facts)
{
    const auto period = formatDuration(facts.renewalPeriod.value_or(0ms));
    if (facts.renewalsMayBeReentries)
        return Tr::tr("kept alive by re-entries");
    if (facts.renewals == 1)
        return Tr::tr("renewed once, after %1").arg(period);
    return Tr::tr("renewed %1 times, every %2").arg(formatCount(facts.renewals), period);
}

QString describeHandOvers(const VerdictEvidence& facts)
{
    const auto count = facts.handOvers;
    if (facts.mayBeReentered)
        return Tr::tr(
            "one thread unlocks it again and again: too early to say whether those are releases or re-entries");
    if (count == 0 && facts.isHeld)
        return Tr::tr("the TTL is constantly reset: one thread seems to take it again and again");
    if (count == 0)
        return Tr::tr("just released, and others are waiting");
    if (count == 1)
        return Tr::tr("changed hands within the last %1").arg(formatDuration(handOverMemory));
    return Tr::tr("changed hands at least %1 times in the last %2").arg(count).arg(formatDuration(handOverMemory));
}

QString describeObserving(const VerdictEvidence& facts)
{
    if (facts.cannotBeRenewed)
        return Tr::tr("the server refuses writes, so nobody can take, renew or release it");
    if (!facts.isHeld)
        return Tr::tr("no holder; the first in the queue may be about to take it");
    if (facts.mayBeRetaken)
        return Tr::tr("the TTL is constantly reset: too early to say whether it is renewed or taken again");
    if (facts.showsWatchdog)
        return Tr::tr("a renewal is late; too early to say that they have stopped");
    if (facts.renewals > 0)
        return Tr::tr("its TTL was reset: too early to say whether by a watchdog");
    return Tr::tr("too early to say whether it is renewed");
}

QString describeBlockedQueue(const VerdictEvidence& facts)
{
    const auto head = readable(facts.queueHead);
    const auto place = facts.headPlace;
    const auto sentence = place.listens == false
                            ? Tr::tr("no holder, but %1 is first in the queue and is not listening")
                            : Tr::tr("no holder, but %1 is first in the queue and has not taken it");
    if (place.timeLeft <= 0ms)
        return sentence.arg(head);
    return Tr::tr("%1; its place lapses in %2").arg(sentence.arg(head), formatDuration(toDuration(*place.timeLeft)));
}

QString describeLostLeases(const VerdictEvidence& facts)
{
    return Tr::tr("%1 has let its lease of about %2 run out at least %3 times, and took the lock again in between")
        .arg(readable(facts.repeatLoser), formatDuration(toDuration(facts.lostLease)), formatCount(facts.leasesLost));
}

QString describeCounter(const VerdictEvidence& facts)
{
    if (facts.kind == LockType::Latch)
        return Tr::tr("a count-down latch that stands at %1").arg(formatCount(facts.counter.value_or(0)));
    if (!facts.counter)
        return Tr::tr("a semaphore that has no key, and so no permits");
    if (facts.counter > 0)
        return Tr::tr("a semaphore with waiters, though permits are free: %1").arg(formatCount(*facts.counter));
    if (const auto blocked = facts.blockedFor; blocked >= 1s && !facts.mayMissReleases)
        return Tr::tr("a semaphore with no permit free, and none given back in %1").arg(formatDuration(*blocked));
    return Tr::tr("a semaphore with no permit free");
}

QString describeFreeLock(const VerdictEvidence& facts)
{
    if (facts.waitingClients <= 0)
        return Tr::tr("nobody holds it");
    if (facts.kind == LockType::Latch)
        return Tr::tr("a count-down latch that has no key, yet clients wait for it");
    if (facts.waitingClients == 1)
        return Tr::tr("nobody holds it, yet a client is waiting for it");
    return Tr::tr("nobody holds it, yet %1 clients are waiting for it").arg(formatCount(*facts.waitingClients));
}

QString mainEvidenceOf(const VerdictEvidence& facts)
{
    const auto heldFor = formatDuration(facts.heldFor.value_or(0ms));
    switch (facts.verdict) {
    case Verdict::Deadlocked:
        return Tr::tr("a trace found its holder waiting in a cycle, and no lock of that cycle has changed hands since");
    case Verdict::QueueBlocked:
        return describeBlockedQueue(facts);
    case Verdict::NoExpiry:
        return facts.kind == LockType::Permits ? Tr::tr("a permit has no lease, so it outlives a holder that dies")
                                               : Tr::tr("it has no TTL, so it outlives a holder that dies");
    case Verdict::Abandoned:
        return Tr::tr("%1, but not in the last %2").arg(describeRenewals(facts), formatDuration(facts.unrenewedFor));
    case Verdict::LosingLease:
        return describeLostLeases(facts);
    case Verdict::LongLease:
        return Tr::tr("%1 left, even if its holder has died").arg(formatDuration(toDuration(facts.ttl.value_or(0ms))));
    case Verdict::LongHeld:
        return Tr::tr("the same holder for at least %1; %2").arg(heldFor, describeRenewals(facts));
    case Verdict::Awaited:
        return describeCounter(facts);
    case Verdict::Busy:
        return describeHandOvers(facts);
    case Verdict::Renewing:
        return describeRenewals(facts);
    case Verdict::CountingDown:
        return Tr::tr("not renewed in %1: a fixed lease, or a holder that is gone")
            .arg(formatDuration(facts.untouchedFor + facts.unrenewedFor));
    case Verdict::Observing:
        return describeObserving(facts);
    case Verdict::Free:
        return describeFreeLock(facts);
    }
    Q_UNREACHABLE();
}

/// What holds whatever the verdict is.
QStringList furtherEvidenceOf(const VerdictEvidence& facts)
{
    QStringList parts;
    if (facts.untouchedFor >= 5s)
        parts << Tr::tr("idle for %1 when first sampled").arg(formatDuration(facts.untouchedFor));
    if (facts.lowestCount != facts.highestCount && facts.verdict != Verdict::Busy) {
        parts << Tr::tr("its hold count moves between %1 and %2, and was never seen at zero")
                     .arg(formatCount(facts.lowestCount), formatCount(facts.highestCount));
    }
    if (facts.lapsedHolders > 0)
        parts << Tr::tr("holders whose own lease has lapsed: %1").arg(formatCount(facts.lapsedHolders));
    if (const auto times = facts.timesGivenUp; times > 0)
        parts << Tr::tr("waiters that gave up: at least %1").arg(formatCount(times));
    if (facts.unqueuedWaiters > 0)
        parts << Tr::tr("waiters that listen but are not in its queue: %1").arg(formatCount(facts.unqueuedWaiters));
    const bool needsNotifications = facts.verdict == Verdict::Renewing || facts.verdict == Verdict::LongHeld
                                 || (facts.kind == LockType::Semaphore && facts.blockedFor >= 1s);
    if (needsNotifications && facts.mayMissReleases && isRedissons(facts.kind))
        parts << Tr::tr(
            "release notifications may be missed here, so we cannot tell whether it was released and taken again");
    return parts;
}

QString causeOfBlockedQueue(const LockState& state)
{
    if (!state.places.value(0).listens)
        return Tr::tr(
            "The first waiter has died, is paused or missed its wake-up. Whether it still listens cannot be seen.");
    if (state.headListens) {
        return Tr::tr("The first waiter still listens, so its process is paused or missed its wake-up. Wake the "
                      "waiters, and remove it from the queue only if that does not help.");
    }
    return Tr::tr("The first waiter died or was interrupted, and keeps everyone out until its deadline. Remove it "
                  "from the queue.");
}

QString causeOfNoExpiry(const LockState& state)
{
    if (state.kind == LockType::Permits)
        return Tr::tr("The permit was acquired with no lease. If its holder is gone, release it.");
    if (isRedissons(state.kind)) {
        return Tr::tr("Redisson always sets a TTL, so this is a PERSIST or a key written by hand. If its holder is "
                      "gone, release it: adding a TTL wakes no waiter.");
    }
    return Tr::tr("Its library sets no TTL unless it is told to, or a SETNX was never followed by its EXPIRE. If its "
                  "holder is gone, release it.");
}

QString causeOfAbandonment(const LockState& state)
{
    if (state.modeValue == "read") {
        return Tr::tr("A reader's process has died, or is paused or cut off, and its lease will run out by itself. "
                      "Other readers may go on coming and going.");
    }
    return Tr::tr("The holder's process has died, is paused or cut off, or its watchdog gave up after an error, and "
                  "the lock will expire by itself. If the process lives, it will go on working without the lock.");
}

QString causeOfLongLease(const LockState& state)
{
    if (state.holders.value(0).mode == Mode::Write && state.holders.value(0).count > 1)
        return Tr::tr("Each re-entry of a write lock adds a whole lease, or the lease was given in the wrong unit.");
    if (isHash(state.kind) && state.kind != LockType::Group && state.kind != LockType::Transaction)
        return Tr::tr("A lease given in the wrong unit, or inflated by a MultiLock that had to retry.");
    return Tr::tr("A lease given in the wrong unit, or one that is meant to outlast a very long job.");
}

QString causeOfLongHold(const LockHistory& history)
{
    if (const auto facts = history.facts(); facts.lowestCount != facts.highestCount || facts.renewalsMayBeReentries) {
        return Tr::tr("A re-entry has leaked: some path locks twice and unlocks once, so the count never reaches zero. "
                      "Or a long job re-enters it. A release ends all of its holds.");
    }
    if (history.state().holders.size() > 1) {
        return Tr::tr("At least one of its holders has stayed all that time: a long job, or a thread that never "
                      "unlocked. Check their processes before you release any.");
    }
    return Tr::tr("Its thread hangs, has died or never unlocked, while its process renews the lock for ever. Redis "
                  "cannot tell that from a long job: check the process before you release it.");
}

QString causeOfWaiting(const LockState& state)
{
    if (state.kind == LockType::Latch)
        return Tr::tr("The work that they wait for is not done, or a worker died before it counted down.");
    if (!state.counter)
        return Tr::tr("Its permits were never set, or its key was deleted, expired or lost.");
    if (state.counter > 0)
        return Tr::tr("They want more permits than are free, or have missed a wake-up: waking them does no harm.");
    return Tr::tr("All permits are in use, or a holder died and its permit is lost for good. Redis does not record who "
                  "has one: give a permit back only if you know that it has leaked.");
}

QString causeOfRenewals(const TrackedLock& lock)
{
    const auto& state = lock.state();
    if (state.kind == LockType::Permits)
        return Tr::tr("The lease of a permit is being extended, so its holder is alive.");
    if (state.holders.size() > 1 || (state.kind == LockType::ReadWrite && state.holders.value(0).mode == Mode::Read)) {
        return Tr::tr("Some process renews it, which says nothing about any one holder: before Redisson 4.4, a live "
                      "reader renews a dead one's lease too.");
    }
    if (lock.isHeldOnPurpose)
        return Tr::tr("A rule says that it is held for long on purpose. The holder's process is alive.");
    if (!lock.history.blocking().goesOn())
        return Tr::tr("The holder's process is alive. That says nothing about its thread.");
    return Tr::tr("The holder's process is alive, but it keeps others waiting: a long job, or a leaked lock, whose TTL "
                  "looks just as healthy. A thread dump of that process tells which.");
}

QString causeOfCountdown(const LockState& state)
{
    if (!isHash(state.kind)) {
        return Tr::tr("A lease that is not renewed, as is usual for this kind, or a holder that is gone. If the work "
                      "outlasts the lease, two will run at once.");
    }
    return Tr::tr("A fixed lease, which turns the watchdog off, or a holder that died before we saw it renew. If the "
                  "work outlasts the lease, two will run at once.");
}

QString causeOfObserving(const LockHistory& history)
{
    if (history.facts().cannotBeRenewed)
        return Tr::tr("Its holder may be alive. It will lose the lock unless the server takes writes again in time.");
    if (!history.state().isHeld())
        return Tr::tr("A live waiter takes a free lock within a second.");
    if (history.facts().mayBeRetaken)
        return Tr::tr("The watchdog of a busy JVM, or one thread in a loop whose releases are not announced.");
    if (!isHash(history.state().kind))
        return Tr::tr("It has not been watched for long enough.");
    return Tr::tr("It has not been watched for long enough. Redisson's default watchdog shows itself within 10 s.");
}

QString causeOfFreeLock(const LockState& state)
{
    if (!state.hasWaiters())
        return Tr::tr("It was released or has expired. A free lock has no key.");
    if (state.kind == LockType::Latch)
        return Tr::tr("It was deleted or lost, which wakes nobody: wake its waiters.");
    if (state.queueIsHidden && state.kind == LockType::Fair)
        return Tr::tr("This user may not read its queue, which may be blocked.");
    if (!state.unqueued.isEmpty())
        return Tr::tr(
            "A waiter was dropped from the queue of this fair lock, and no release is announced to it: wake it.");
    return Tr::tr("It was deleted with no wake-up, so its waiters sleep out the time that they were last told: wake "
                  "them. Otherwise a client has leaked the subscription, or waits for this name in another database.");
}

} // namespace

QString labelOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Deadlocked:
        return Tr::tr("Deadlocked");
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

QString describe(const VerdictEvidence& facts)
{
    return (QStringList{mainEvidenceOf(facts)} + furtherEvidenceOf(facts)).join(Tr::tr("; "));
}

QString usualCauseOf(const TrackedLock& lock)
{
    const auto& state = lock.state();
    switch (lock.verdict) {
    case Verdict::Deadlocked:
        return Tr::tr("Threads take the same locks in different orders, or a reader asks to write. Their watchdogs "
                      "will renew for ever.");
    case Verdict::QueueBlocked:
        return causeOfBlockedQueue(state);
    case Verdict::NoExpiry:
        return causeOfNoExpiry(state);
    case Verdict::Abandoned:
        return causeOfAbandonment(state);
    case Verdict::LosingLease:
        return Tr::tr("The work takes longer than the lease, so it goes on without the lock and two can run at once. "
                      "Use the watchdog or a longer lease. It is harmless only if the lock is meant to run out.");
    case Verdict::LongLease:
        return causeOfLongLease(state);
    case Verdict::LongHeld:
        return causeOfLongHold(lock.history);
    case Verdict::Awaited:
        return causeOfWaiting(state);
    case Verdict::Busy:
        if (lock.history.facts().mayBeReentered)
            return Tr::tr("One thread in a loop, or a leaked lock that its thread goes on re-entering.");
        return Tr::tr("Contention, or one thread in a loop. No holder has been seen to keep it for long.");
    case Verdict::Renewing:
        return causeOfRenewals(lock);
    case Verdict::CountingDown:
        return causeOfCountdown(state);
    case Verdict::Observing:
        return causeOfObserving(lock.history);
    case Verdict::Free:
        return causeOfFreeLock(state);
    }
    Q_UNREACHABLE();
}

QString describeBlocking(std::optional<qint64> waiting, std::optional<Duration> blockedFor, const QString& evidence)
{
    return Tr::tr("has kept %1 waiting for at least %2; %3")
        .arg(waiting > 0 ? formatCount(*waiting) : Tr::tr("others"), formatDuration(blockedFor.value_or(0s)), evidence);
}

QString nextStepFor(const TrackedLock& lock)
{
    const auto& state = lock.state();
    if (lock.verdict == Verdict::Free && state.hasWaiters())
        return Tr::tr("Wake its waiters. That does no harm.");
    if (!lock.isStuck())
        return {};
    switch (lock.verdict) {
    case Verdict::Deadlocked:
        return Tr::tr("Restart one holder's process, or release one lock of the cycle.");
    case Verdict::QueueBlocked:
        return state.headListens ? Tr::tr("Wake its waiters. That does no harm.")
                                 : Tr::tr("Remove the first waiter from the queue.");
    case Verdict::Abandoned:
        return Tr::tr("Wait for it to expire, or release it if its holder's process is gone.");
    case Verdict::LosingLease:
        return Tr::tr("Give its holder the watchdog or a longer lease. A release does not help.");
    case Verdict::NoExpiry:
    case Verdict::LongLease:
        return Tr::tr("Check whether its holder still works. If not, release it.");
    case Verdict::Awaited:
        return Tr::tr("Check whether a holder has died. If one has, give its permit back.");
    default:
        return state.hasWaiters() && isHash(state.kind)
                 ? Tr::tr("Trace to find its holder's host and any deadlock. Release it only if the thread hangs or is "
                          "gone.")
                 : Tr::tr("Find its holder's host and look at the thread. Release it only if that hangs or is gone.");
    }
}

QString labelOfProblem(const QString& problem)
{
    const auto verdict = valueNamed(problem, verdictNames);
    return verdict ? labelOf(*verdict) : Tr::tr("Blocking");
}

QString evidenceOf(const TrackedLock& lock)
{
    return describe(VerdictEvidence(lock));
}

QString summaryOf(const Counts& counts)
{
    QStringList parts;
    for (const auto& [verdict, name] : verdictNames) {
        if (counts.of(verdict) > 0)
            parts << Tr::tr("%1 %2").arg(formatCount(counts.of(verdict)), labelOf(verdict).toLower());
    }
    return parts.join(Tr::tr(", "));
}

} // namespace lockscope::inspect

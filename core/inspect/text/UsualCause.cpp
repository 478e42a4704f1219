// What is usually behind a verdict, for each kind of lock.

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/Verdict.h"

namespace lockscope::inspect {

namespace {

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
    if (state.kind == Kind::Permits)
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
    if (state.holders.first().mode == Mode::Write && state.holders.first().count > 1)
        return Tr::tr("Each re-entry of a write lock adds a whole lease, or the lease was given in the wrong unit.");
    if (isHash(state.kind) && state.kind != Kind::Group && state.kind != Kind::Transaction)
        return Tr::tr("A lease given in the wrong unit, or inflated by a MultiLock that had to retry.");
    return Tr::tr("A lease given in the wrong unit, or one that is meant to outlast a very long job.");
}

QString causeOfLongHold(const LockHistory& history)
{
    if (history.countRange().first != history.countRange().second || history.renewals().mayBeReentries()) {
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
    if (state.kind == Kind::Latch)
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
    if (state.kind == Kind::Permits)
        return Tr::tr("The lease of a permit is being extended, so its holder is alive.");
    if (state.holders.size() > 1 || (state.kind == Kind::ReadWrite && state.holders.first().mode == Mode::Read)) {
        return Tr::tr("Some process renews it, which says nothing about any one holder: before Redisson 4.4, a live "
                      "reader renews a dead one's lease too.");
    }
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

QString causeOfDoubt(const LockHistory& history)
{
    if (history.cannotBeRenewed())
        return Tr::tr("Its holder may be alive. It will lose the lock unless the server takes writes again in time.");
    if (!history.state().isHeld())
        return Tr::tr("A live waiter takes a free lock within a second.");
    if (history.mayBeRetaken())
        return Tr::tr("The watchdog of a busy JVM, or one thread in a loop whose releases are not announced.");
    if (!isHash(history.state().kind))
        return Tr::tr("It has not been watched for long enough.");
    return Tr::tr("It has not been watched for long enough. Redisson's default watchdog shows itself within 10 s.");
}

QString causeOfFreeLock(const LockState& state)
{
    if (!state.hasWaiters())
        return Tr::tr("It was released or has expired. A free lock has no key.");
    if (state.kind == Kind::Latch)
        return Tr::tr("It was deleted or lost, which wakes nobody: wake its waiters.");
    if (state.queueIsHidden && state.kind == Kind::Fair)
        return Tr::tr("This user may not read its queue, which may be blocked.");
    if (!state.unqueued.isEmpty())
        return Tr::tr(
            "A waiter was dropped from the queue of this fair lock, and no release is announced to it: wake it.");
    return Tr::tr("It was deleted with no wake-up, so its waiters sleep out the time that they were last told: wake "
                  "them. Otherwise a client has leaked the subscription, or waits for this name in another database.");
}

} // namespace

QString usualCauseOf(const TrackedLock& lock)
{
    const auto& state = lock.state();
    switch (lock.verdict) {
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
        if (lock.history.mayBeReentered())
            return Tr::tr("One thread in a loop, or a leaked lock that its thread goes on re-entering.");
        return Tr::tr("Contention, or one thread in a loop. No holder has been seen to keep it for long.");
    case Verdict::Renewing:
        return causeOfRenewals(lock);
    case Verdict::CountingDown:
        return causeOfCountdown(state);
    case Verdict::Observing:
        return causeOfDoubt(lock.history);
    case Verdict::Free:
        return causeOfFreeLock(state);
    }
    Q_UNREACHABLE();
}

} // namespace lockscope::inspect

#include "lockscope/inspect/release/ReleasePlan.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

std::optional<Error> whyScanIsIncomplete(const Status& status)
{
    if (auto error = status.error ? status.error : status.gap())
        return error;
    if (status.scan.completedPasses == 0)
        return Error{ErrorCode::Cancelled, Tr::tr("Not every key has been scanned yet.")};
    return std::nullopt;
}

QStringList scanCaveats(const ScanStatus& scan)
{
    QStringList sentences;
    if (scan.unreadableKeys > 0) {
        sentences << Tr::tr("It may hold more among the keys that this user may not read: %1.")
                         .arg(formatCount(scan.unreadableKeys));
    }
    if (scan.skippedKeys > 0)
        sentences
            << Tr::tr("It may hold more among the keys that were skipped: %1.").arg(formatCount(scan.skippedKeys));
    if (scan.estimateIfBehind)
        sentences << Tr::tr("It may hold more: locks come and go faster than they are read.");
    return sentences;
}

} // namespace

bool ReleasePlan::isRuledOut() const
{
    if (client || !steps.first().shown)
        return false;
    const auto& step = steps.first();
    const auto& state = step.shown->state();
    if (target == ReleaseTarget::Holder)
        return state.holdsOf(step.owner, step.mode).isEmpty() || !state.offersRelease();
    return target == ReleaseTarget::Permit && state.kind != LockType::Semaphore;
}

ReleasePlan planRelease(const LockPointer& shown, ReleaseTarget target, const QByteArray& owner,
                        std::optional<Mode> mode)
{
    ReleaseStep step{.name = shown->state().name, .owner = owner, .mode = mode, .shown = shown};
    if (const auto holds = shown->state().holdsNamed(owner, mode);
        target == ReleaseTarget::Holder && !holds.isEmpty()) {
        step.owner = holds.first().owner;
        step.mode = holds.size() == 1 ? std::optional(holds.first().mode) : mode;
    }
    return {.target = target, .steps = {step}};
}

ReleasePlan planClientRelease(const Snapshot& scanned, const QByteArray& client)
{
    ReleasePlan plan{
        .client = client, .incompleteScan = whyScanIsIncomplete(scanned.status), .scan = scanned.status.scan};
    for (const auto& lock : scanned.locks) {
        const auto& state = lock->state();
        QByteArrayList owners;
        for (const auto& holder : state.holders) {
            if (holder.client().compare(client, Qt::CaseInsensitive) == 0 && !owners.contains(holder.owner))
                owners << holder.owner;
        }
        if (state.isGuess || !state.offersRelease()) {
            if (!owners.isEmpty())
                plan.leftOut << lock;
            continue;
        }
        for (const auto& owner : std::as_const(owners))
            plan.steps << ReleaseStep{.name = state.name, .owner = owner, .shown = lock};
    }
    return plan;
}

bool isBeingRenewed(const TrackedLock& lock)
{
    return lock.history.renewals().count() > 0 && lock.verdict != Verdict::Abandoned
        && lock.verdict != Verdict::CountingDown && lock.state().ttl;
}

QStringList releaseWarnings(const TrackedLock& lock)
{
    const auto& state = lock.state();
    if (!state.offersRelease())
        return {whyNoReleaseIsOffered(*state.library)};

    QStringList warnings;
    if (state.isGuess) {
        warnings << Tr::tr("This is a guess: only its name and shape suggest a lock. If it is something else, a "
                           "release deletes that data.");
    }
    // With several holders, the renewals may be another's.
    if (isBeingRenewed(lock) && state.holders.size() == 1) {
        warnings << Tr::tr("It is being renewed, so its process is alive. That process will not be told, and will go "
                           "on working without the lock.");
    } else if (isBeingRenewed(lock)) {
        warnings << Tr::tr("It is being renewed, so at least one holder's process is alive. A released holder will not "
                           "be told, and will go on working without the lock.");
    } else {
        warnings << Tr::tr("If the holder's process is alive, it will not be told, and will go on working without the "
                           "lock.");
    }
    if (state.library && !state.library->warning.isEmpty())
        warnings << warningOf(*state.library);
    return warnings;
}

QStringList clientReleaseWarnings(const ReleasePlan& plan)
{
    QStringList sentences;
    // The renewals of a shared lock may be another client's.
    const auto provesLife = [](const ReleaseStep& step) {
        return isBeingRenewed(*step.shown) && step.shown->state().holders.size() == 1;
    };
    if (std::ranges::any_of(plan.steps, provesLife)) {
        sentences << Tr::tr("This client is renewing its locks, so its process is alive. It will not be told, and will "
                            "go on working without them.");
    } else if (!plan.steps.isEmpty()) {
        sentences << Tr::tr("If this client's process is alive, it will not be told, and will go on working without "
                            "its locks.");
    }
    for (const auto& step : plan.steps) {
        const auto& library = step.shown->state().library;
        if (library && !library->warning.isEmpty() && !sentences.contains(warningOf(*library)))
            sentences << warningOf(*library);
    }
    if (!plan.leftOut.isEmpty()) {
        sentences << Tr::tr("Left out, as guesses or because no release is offered for them: %1.")
                         .arg(formatCount(plan.leftOut.size()));
    }
    return sentences + scanCaveats(plan.scan);
}

QString permitWarning()
{
    return Tr::tr("Redis does not record who has a permit. If this one has not leaked, the semaphore will let one more "
                  "in than it should from now on.");
}

QString waiterWarning(const LockState& lock, const QByteArray& waiter)
{
    if (lock.leftovers.contains(waiter))
        return Tr::tr("Its deadline has passed, so it keeps nobody out.");
    const auto listens = lock.places.value(lock.queue.indexOf(waiter)).listens;
    if (!listens)
        return Tr::tr("If this waiter is alive, it loses its place and will not be told.");
    return *listens
             ? Tr::tr("This waiter listens on its channel, so it is alive. It loses its place and will not be told.")
             : Tr::tr("This waiter does not listen on its channel: it is dead, or is reconnecting.");
}

} // namespace lockscope::inspect

#include "lockscope/inspect/release/ReleaseWarnings.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::inspect {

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
        warnings << state.library->shownWarning();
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
        if (library && !library->warning.isEmpty() && !sentences.contains(library->shownWarning()))
            sentences << library->shownWarning();
    }
    if (!plan.leftOut.isEmpty()) {
        sentences << Tr::tr("Left out, as guesses or because no release is offered for them: %1.")
                         .arg(formatCount(plan.leftOut.size()));
    }
    return sentences + plan.blindSpots;
}

QString permitWarning()
{
    return Tr::tr("Redis does not record who has a permit. If this one has not leaked, the semaphore will let one more "
                  "in than it should from now on.");
}

QString whyNoReleaseIsOffered(const Library& library)
{
    return Tr::tr("No release is offered for locks of %1. %2")
        .arg(library.shownName(), library.shownWarning())
        .trimmed();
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

#include "lockscope/inspect/release/ReleasePlan.h"

#include "lockscope/base/text/Units.h"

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

QStringList blindSpotsOf(const ScanStatus& scan)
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
    return target == ReleaseTarget::Permit && state.kind != Kind::Semaphore;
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
    ReleasePlan plan{.client = client,
                     .incompleteScan = whyScanIsIncomplete(scanned.status),
                     .blindSpots = blindSpotsOf(scanned.status.scan)};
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

} // namespace lockscope::inspect

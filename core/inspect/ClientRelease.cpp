#include "lockscope/inspect/ClientRelease.h"

#include "lockscope/base/Units.h"
#include "lockscope/inspect/ClientWatch.h"
#include "lockscope/inspect/ReleaseWarnings.h"

namespace lockscope::inspect {

namespace {

/// Few enough for a stop to take hold soon. A lock's second owner waits for the next batch, to see what the first left.
QList<ReleaseRequest> batchFrom(qsizetype first, const ClientReleaseRequest& request)
{
    constexpr qsizetype largestBatch = 50;
    QList<ReleaseRequest> batch;
    for (const auto& step : request.plan.steps.mid(first, largestBatch)) {
        const auto& shown = step.lock->state();
        if (!batch.isEmpty() && batch.last().name == shown.name)
            break;
        const auto hasEnded = [watch = request.watch, name = shown.name] { return watch && watch->hasEnded(name); };
        // The release of an earlier owner may have moved the deadline.
        const bool followsAnother = batch.isEmpty() && first > 0 && request.plan.steps[first - 1].lock == step.lock;
        // No hold equals an empty list, so one that has ended is refused, and logged like any attempt.
        batch << ReleaseRequest{.name = shown.name,
                                .owner = step.owner,
                                .reason = request.reason,
                                .formats = RuleTable::recognising(shown),
                                .ifHolds = hasEnded() ? QList<Holder>() : shown.holdsOf(step.owner),
                                .ifExpiresAtMs = followsAnother ? std::nullopt : shown.expiresAtMs,
                                .wasOnlyRenewed = [watch = request.watch, hasEnded] {
                                    return watch && watch->hasHeardAll() && !hasEnded();
                                }};
    }
    return batch;
}

} // namespace

QStringList ClientReleasePlan::warnings() const
{
    QStringList sentences;
    // The renewals of a shared lock may be another client's.
    const auto provesLife = [](const Step& step) {
        return isBeingRenewed(*step.lock) && step.lock->state().holders.size() == 1;
    };
    if (std::ranges::any_of(steps, provesLife)) {
        sentences << Tr::tr("This client is renewing its locks, so its process is alive. It will not be told, and will "
                            "go on working without them.");
    } else if (!steps.isEmpty()) {
        sentences << Tr::tr("If this client's process is alive, it will not be told, and will go on working without "
                            "its locks.");
    }
    for (const auto& step : steps) {
        const auto& library = step.lock->state().library;
        if (library && !library->warning.isEmpty() && !sentences.contains(library->shownWarning()))
            sentences << library->shownWarning();
    }
    if (!leftOut.isEmpty()) {
        sentences << Tr::tr("Left out, as guesses or because no release is offered for them: %1.")
                         .arg(formatCount(leftOut.size()));
    }
    return sentences;
}

ClientReleasePlan planClientRelease(const std::vector<LockPointer>& locks, const QByteArray& client)
{
    ClientReleasePlan plan;
    for (const auto& lock : locks) {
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
            plan.steps << ClientReleasePlan::Step{.lock = lock, .owner = owner};
    }
    return plan;
}

Task<Result<>> releaseClient(Clock& clock, redis::ClientOptions connection, ClientReleaseRequest request, AuditLog log)
{
    connection.access = redis::Access::ReadWrite;
    const auto client = redis::Client::create(clock, connection);
    const auto patience = now() + 2s;
    while (request.watch && !request.plan.steps.isEmpty() && request.watch->isStarting() && now() < patience)
        co_await sleepFor(clock, 2ms);
    for (qsizetype done = 0; done < request.plan.steps.size();) {
        if (request.stop.stop_requested())
            co_return fail(ErrorCode::Cancelled, Tr::tr("It was called off, and the other locks were left alone."));
        const auto attempts = co_await forceReleaseEach(*client, batchFrom(done, request), log);
        if (!attempts)
            co_return fail(attempts.error());
        for (const auto& attempt : *attempts)
            request.onAttempt(attempt);
        done += attempts->size();
    }
    co_return Result<>();
}

} // namespace lockscope::inspect

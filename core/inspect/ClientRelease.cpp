#include "lockscope/inspect/ClientRelease.h"

#include "lockscope/base/Units.h"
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
        batch << ReleaseRequest{.name = shown.name,
                                .owner = step.owner,
                                .reason = request.reason,
                                .formats = RuleTable::recognising(shown),
                                .ifHolds = shown.holdsOf(step.owner)};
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
    if (!steps.isEmpty())
        sentences << Tr::tr("A later hold by the same thread looks the same, and would be released too.");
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

#include "lockscope/inspect/release/ForcedRelease.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::inspect {

namespace {

ObservedEvent forcedReleaseEvent(const AuditEntry& attempt)
{
    return {.timeMs = attempt.time.toMSecsSinceEpoch(),
            .kind = EventKind::ForceReleased,
            .server = attempt.server,
            .name = attempt.name,
            .owner = attempt.owner,
            .isOfGuess = attempt.isOfGuess,
            .detail = attempt.actor + ": " + attempt.reason.simplified()};
}

} // namespace

ForcedRelease::ForcedRelease(connections::Connection connection, ReleasePlan plan, HistoryStore history, AuditLog log)
    : m_connection(std::move(connection))
    , m_plan(std::move(plan))
    , m_history(std::move(history))
    , m_log(std::move(log))
    , m_scope(m_scheduler)
{
    if (m_plan.client) {
        m_clientWatch = std::make_unique<ClientWatch>(m_connection.server, m_plan);
    } else if (const auto& shown = m_plan.steps.first().shown) {
        m_lockWatch = std::make_unique<ReleaseWatch>(m_connection.server, *shown);
        connect(m_lockWatch.get(), &ReleaseWatch::changed, this, &ForcedRelease::changed);
    }
    m_scope.spawn(getReady());
}

Task<> ForcedRelease::close()
{
    stop();
    co_await m_scope.drain();
    if (m_lockWatch)
        co_await m_lockWatch->close();
    if (m_clientWatch)
        co_await m_clientWatch->close();
}

Task<> ForcedRelease::getReady()
{
    auto reading = inBackground(
        m_scheduler, [log = m_log, server = m_connection.server.label()] { return RecentReleases(log, server); });
    m_recent = co_await reading;
    const auto deadline = now() + 2s;
    while (isSubscribing() && now() < deadline && !m_scope.isStopping())
        co_await sleepFor(m_scheduler, 2ms);
    m_isReady = true;
    Q_EMIT changed();
}

void ForcedRelease::choose(const QByteArray& owner, std::optional<Mode> mode)
{
    m_plan.steps = planRelease(m_plan.steps.first().shown, m_plan.target, owner, mode).steps;
}

QStringList ForcedRelease::warnings() const
{
    if (!m_plan.client)
        return m_lockWatch ? warningsOn(lock(), m_plan.steps.first()) : QStringList();

    auto sentences = clientReleaseWarnings(m_plan);
    const auto isNew = [this](const ReleaseStep& step) {
        return m_recent.isNewHolder(step.shown->state(), step.owner);
    };
    if (const auto count = std::ranges::count_if(m_plan.steps, isNew); count > 0) {
        sentences.prepend(Tr::tr("It is a new holder of locks that were force-released within the last minute: %1.")
                              .arg(formatCount(count)));
    }
    return sentences;
}

QStringList ForcedRelease::warningsOn(const TrackedLock& lock, const ReleaseStep& step) const
{
    switch (m_plan.target) {
    case ReleaseTarget::Holder: {
        auto sentences = releaseWarnings(lock);
        if (const auto earlier = m_recent.before(lock.state(), step.owner))
            sentences.prepend(describe(*earlier));
        return sentences;
    }
    case ReleaseTarget::Waiter:
        return {waiterWarning(lock.state(), step.owner)};
    case ReleaseTarget::WakeUp:
        return {Tr::tr("They are told that the lock is free, and try to take it. No key is changed.")};
    case ReleaseTarget::Permit:
        return {permitWarning()};
    }
    Q_UNREACHABLE();
}

bool ForcedRelease::isHolderAlive() const
{
    if (m_plan.client)
        return std::ranges::any_of(m_plan.steps, [](const ReleaseStep& step) { return isBeingRenewed(*step.shown); });
    return m_lockWatch && m_plan.target == ReleaseTarget::Holder && isBeingRenewed(lock());
}

// Only a hold or a permit can end and come back unnoticed. For the rest, the script's own check is enough.
HoldStatus ForcedRelease::holdStatus() const
{
    const bool isWatched = m_plan.target == ReleaseTarget::Holder || m_plan.target == ReleaseTarget::Permit;
    return isWatched ? m_lockWatch->holdStatus(m_plan.steps.first().owner) : HoldStatus::Unchanged;
}

QString ForcedRelease::remark() const
{
    return holdStatus() == HoldStatus::Unchanged ? QString() : m_lockWatch->remark(m_plan.steps.first().owner);
}

bool ForcedRelease::hasEnded(const ReleaseStep& step) const
{
    return m_clientWatch ? m_clientWatch->hasEnded(step.name) : holdStatus() == HoldStatus::Withdrawn;
}

bool ForcedRelease::isSubscribing() const
{
    if (m_clientWatch)
        return !m_plan.steps.isEmpty() && m_clientWatch->isStarting();
    return m_lockWatch && m_lockWatch->isStarting();
}

bool ForcedRelease::receivesReleases() const
{
    return m_clientWatch ? m_clientWatch->hasReceivedAll() : m_lockWatch->isListening();
}

void ForcedRelease::confirm(Confirmation confirmation)
{
    m_scope.spawn(run(std::move(confirmation)));
}

Task<> ForcedRelease::run(Confirmation confirmation)
{
    while (!m_isReady)
        co_await sleepFor(m_scheduler, 1ms);
    const auto outcome = co_await execute(std::move(confirmation));
    Q_EMIT finished(outcome ? std::nullopt : std::optional(outcome.error()));
}

Task<Result<>> ForcedRelease::execute(Confirmation confirmation)
{
    const auto server = serverFor(m_connection, redis::Access::ReadWrite);
    if (const auto refusal = server ? m_plan.incompleteScan : server.error())
        co_return fail(refusal->code, Tr::tr("Nothing was released. %1").arg(refusal->message));
    if (const auto checked = checkReason(confirmation.reason); !checked || m_plan.steps.isEmpty())
        co_return checked;
    const auto subject = m_plan.client ? QByteArray() : m_plan.steps.first().name;
    if (const auto logged = co_await logOverride(m_scheduler, m_connection, subject, confirmation.reason, m_log);
        !logged)
        co_return logged;

    const redis::ClientOptions options{.server = *server, .access = redis::Access::ReadWrite};
    const auto client = redis::Client::create(m_scheduler, options);
    for (qsizetype done = 0; done < m_plan.steps.size();) {
        if (m_plan.client && m_scope.isStopping())
            co_return fail(ErrorCode::Cancelled, Tr::tr("It was called off, and the other locks were left alone."));
        const auto attempts = co_await forceReleaseEach(*client, batchFrom(done, confirmation), m_log);
        if (!attempts)
            co_return fail(attempts.error());
        co_await addToHistory(*attempts);
        for (const auto& attempt : *attempts)
            Q_EMIT attempted(attempt);
        done += attempts->size();
    }
    co_return Result<>();
}

Task<> ForcedRelease::addToHistory(QList<AuditEntry> attempts)
{
    QList<ObservedEvent> events;
    for (const auto& attempt : std::as_const(attempts)) {
        if (m_plan.target == ReleaseTarget::Holder && attempt.outcome == ReleaseOutcome::Released)
            events << forcedReleaseEvent(attempt);
    }
    if (events.isEmpty())
        co_return;
    // The audit log has it either way, and whoever watches reports a history that cannot be written.
    auto storing = inBackground(m_scheduler, [history = m_history, events] { return history.addForced(events); });
    [[maybe_unused]] const auto stored = co_await storing;
}

// Small, so that a stop takes effect soon. A lock's second owner waits for the next batch, to see what the first left.
QList<ReleaseRequest> ForcedRelease::batchFrom(qsizetype first, const Confirmation& confirmation)
{
    constexpr qsizetype largestBatch = 50;
    QList<ReleaseRequest> batch;
    for (const auto& step : m_plan.steps.mid(first, largestBatch)) {
        if (!batch.isEmpty() && batch.last().name == step.name)
            break;
        batch << requestFor(step, confirmation);
    }
    // The release of an earlier owner may have moved the deadline.
    if (first > 0 && m_plan.steps.at(first - 1).name == batch.first().name)
        batch.first().ifExpiresAtMs.reset();
    return batch;
}

ReleaseRequest ForcedRelease::requestFor(const ReleaseStep& step, const Confirmation& confirmation)
{
    ReleaseRequest request{.name = step.name,
                           .target = m_plan.target,
                           .owner = step.owner,
                           .mode = step.mode,
                           .reason = confirmation.reason,
                           .formats = m_plan.formats,
                           .confirmsGuess = confirmation.confirmsGuess,
                           .ifExpiresAtMs = confirmation.ifExpiresAtMs,
                           .recent = m_recent,
                           .stop = m_plan.client ? std::stop_token() : m_scope.stopToken()};
    if (!step.shown) {
        request.beforeSending = [this, step](const LockState& state) {
            Q_EMIT warned(warningsOn({.history = LockHistory(state)}, step));
        };
        return request;
    }

    // A hold that has ended gets guards that cannot match, so it is refused and logged like any attempt.
    const auto& shown = step.shown->state();
    const bool isOffered = !hasEnded(step);
    if (shown.library)
        request.formats = RuleTable::recognising(shown);
    if (m_plan.target == ReleaseTarget::Permit) {
        const bool isCounted = isOffered && shown.kind == LockType::Semaphore;
        request.ifFreePermits = isCounted ? shown.counter.value_or(0) : std::numeric_limits<qint64>::min();
    }
    if (m_plan.target != ReleaseTarget::Holder)
        return request;
    request.ifHolds = isOffered ? shown.holdsOf(step.owner, step.mode) : QList<Holder>();
    if (!confirmation.ifExpiresAtMs) {
        request.ifExpiresAtMs = (m_lockWatch ? lock().state() : shown).expiresAtMs;
        request.wasOnlyRenewed = [this, step] { return receivesReleases() && !hasEnded(step); };
    }
    return request;
}

Task<Result<>> logOverride(Scheduler& scheduler, connections::Connection connection, QByteArray name, QString reason,
                           AuditLog log)
{
    if (!connection.overridesReadOnly || !connection.isReadOnly())
        co_return Result<>();
    auto entry = newAuditEntry(connection.server.label(), name, reason);
    entry.outcome = ReleaseOutcome::ReadOnlyOverridden;
    entry.message = AttemptReport{.connection = connection.isLocked ? connection.label : connection.lockedBy};
    auto appending = inBackground(scheduler, [log, entry] { return log.append({entry}); });
    const auto appended = co_await appending;
    co_return appended.map([](qint64) {});
}

} // namespace lockscope::inspect

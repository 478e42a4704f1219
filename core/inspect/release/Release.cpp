#include "lockscope/inspect/release/Release.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/model/Framing.h"
#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/inspect/release/ReleaseScript.h"

namespace lockscope::inspect {

struct ReadyAttempt {
    AuditEntry entry;
    /// The lock as it was read, if nothing speaks against the release.
    std::optional<LockState> toRelease;
};

namespace {

QByteArrayList ownersOf(const LockState& lock)
{
    QByteArrayList owners;
    std::ranges::transform(lock.holders, std::back_inserter(owners), &Holder::owner);
    std::ranges::sort(owners);
    owners.erase(std::ranges::unique(owners).begin(), owners.end());
    return owners;
}

AttemptReport& reportOf(AuditEntry& entry)
{
    return std::get<AttemptReport>(entry.message);
}

/// Adds who holds the lock now.
void addHolders(AuditEntry& entry, const Result<LockState>& now, const RecentReleases& recent)
{
    if (now ? isCounter(now->kind) : now.error().code == ErrorCode::WrongType)
        return;
    entry.isOfGuess = entry.isOfGuess || (now && now->isHeld() && now->isGuess);
    if (entry.outcome == ReleaseOutcome::NotHeld && now && !now->isHeld())
        return;

    auto& remaining = reportOf(entry).remaining.emplace();
    if (!now)
        return;
    const auto owners = ownersOf(*now);
    remaining.count = owners.size();
    remaining.named = owners.mid(0, RemainingHolders::mostNamed);
    if (owners.size() == 1)
        remaining.earlierRelease = recent.before(*now, owners.first());
}

/// A waiter that was woken needs a moment to take the lock.
Task<Result<LockState>> readAfterRelease(redis::Client& client, LockState before, RuleTable formats, bool wakesWaiters)
{
    LockReader reader(client, nullptr, std::move(formats));
    const auto deadline = now() + (wakesWaiters && before.hasWaiters() ? 200ms : 0ms);
    auto state = co_await reader.lookUp(before.name);
    while (state && !state->isHeld() && now() < deadline) {
        co_await sleepFor(client.scheduler(), 10ms);
        state = co_await reader.lookUp(before.name);
    }
    co_return state;
}

/// What rules the release out before any script is sent.
std::optional<ReleaseOutcome> refusalFor(const ReleaseRequest& request, const LockState& state)
{
    if (request.target == ReleaseTarget::Waiter)
        return isRedissons(state.kind) && !isCounter(state.kind) ? std::nullopt
                                                                 : std::optional(ReleaseOutcome::NotQueued);
    if (request.target == ReleaseTarget::Permit && state.kind != LockType::Semaphore)
        return ReleaseOutcome::NotALock;
    if (request.target == ReleaseTarget::Permit) {
        const auto free = state.counter.value_or(0);
        return request.ifFreePermits.value_or(free) != free ? std::optional(ReleaseOutcome::HolderChanged)
                                                            : std::nullopt;
    }
    if (request.target == ReleaseTarget::WakeUp)
        return state.isOpen() ? std::nullopt : std::optional(ReleaseOutcome::HolderChanged);

    const auto holds = state.holdsNamed(request.owner, request.mode);
    if (holds.isEmpty() || holds != request.ifHolds.value_or(holds))
        return state.isHeld() ? ReleaseOutcome::HolderChanged : ReleaseOutcome::NotHeld;
    if (!state.offersRelease())
        return ReleaseOutcome::NotOffered;
    return state.isGuess && !request.confirmsGuess ? std::optional(ReleaseOutcome::Unconfirmed) : std::nullopt;
}

/// Fills in what the key holds, and the outcome if that rules the release out.
bool mayProceed(AuditEntry& entry, const Result<LockState>& state, const ReleaseRequest& request)
{
    if (!state) {
        const bool isNotALock = state.error().code == ErrorCode::WrongType;
        entry.outcome = isNotALock ? ReleaseOutcome::NotALock : ReleaseOutcome::Failed;
        reportOf(entry).readError = state.error();
        return false;
    }
    entry.name = state->name;
    entry.isOfGuess = state->isHeld() ? state->isGuess : entry.isOfGuess;
    const auto holds = state->holdsNamed(request.owner, request.mode);
    // A few attempts on a lock with 100,000 readers would otherwise push all others out of the log.
    const bool isCrowded = state->holders.size() > AuditEntry::mostHolders;
    entry.held = isCrowded ? state->rawHashOf(holds.mid(0, AuditEntry::mostHolders)) : state->rawHash();
    if (state->counter && isCounter(state->kind))
        entry.held = {{"count", QByteArray::number(*state->counter)}};
    entry.ttl = state->ttl;
    if (!holds.isEmpty())
        entry.owner = holds.front().owner;
    const auto refusal = refusalFor(request, *state);
    if (!refusal)
        return true;
    entry.outcome = *refusal;
    reportOf(entry).library = state->library;
    return false;
}

Task<Result<redis::Reply>> runRelease(redis::Client& client, LockState state, ReleaseRequest request)
{
    // A release is announced on another connection, and may arrive after the script's answer.
    constexpr auto notificationDelay = 50ms;
    for (int retriesLeft = request.wasOnlyRenewed ? 2 : 0;; --retriesLeft) {
        auto reply = co_await client.sendFor(state.name, releaseCommand(client, state, request));
        if (!reply || (*reply)[0].bytes != "deadline-moved" || retriesLeft == 0)
            co_return reply;
        co_await sleepFor(client.scheduler(), notificationDelay);
        if (!request.wasOnlyRenewed())
            co_return reply;
        request.ifExpiresAtMs = (*reply)[3].integer;
    }
}

void takeAnswer(AuditEntry& entry, const Result<redis::Reply>& reply, const LockState& before)
{
    if (!reply) {
        const bool isUnknown = reply.error().code == ErrorCode::OutcomeUnknown;
        entry.outcome = isUnknown ? ReleaseOutcome::Unknown : ReleaseOutcome::Failed;
        reportOf(entry).scriptError = reply.error();
        return;
    }

    const auto outcome = valueNamed(QString::fromLatin1((*reply)[0].bytes), releaseOutcomeNames);
    const auto& ttl = (*reply)[2];
    if (!(*reply)[1].isNil())
        entry.held = fieldsOf((*reply)[1]);
    entry.ttl = ttl.isNil() || ttl.integer < 0 ? std::nullopt : std::optional(Milliseconds(ttl.integer));
    entry.outcome = outcome.value_or(ReleaseOutcome::NotALock);
    auto& report = reportOf(entry);
    report.isFreeNow = outcome == ReleaseOutcome::Released && (*reply)[4].integer == 1;
    report.hadWaiters = before.hasWaiters();
    report.freePermitsBefore = before.counter.value_or(0);
    if (before.places.value(0).listens == false)
        report.unsubscribedHead = before.queue.first();
}

Task<ReadyAttempt> prepare(redis::Client& client, Channels& channels, ReleaseRequest request)
{
    auto entry = newAuditEntry(client.options().server.label(), request.name, request.reason);
    entry.owner = request.owner;
    // Until the lock is known, what was typed may be the value of a guess.
    entry.isOfGuess = request.target == ReleaseTarget::Holder && !isOwner(request.owner);
    entry.message = AttemptReport{.target = request.target};
    LockReader reader(client, &channels, request.formats);
    const bool wasTyped = request.target == ReleaseTarget::Holder && !request.ifHolds;
    auto asked = wasTyped ? reader.lookUpAsTyped(request.name) : reader.lookUp(request.name);
    const auto state = co_await asked;
    const bool proceeds = mayProceed(entry, state, request);
    if (!proceeds)
        addHolders(entry, state, request.recent);
    co_return ReadyAttempt{.entry = entry, .toRelease = proceeds ? std::optional(*state) : std::nullopt};
}

Task<AuditEntry> executeAttempt(redis::Client& client, ReadyAttempt attempt, ReleaseRequest request)
{
    if (!attempt.toRelease)
        co_return attempt.entry;
    if (request.beforeSending)
        request.beforeSending(*attempt.toRelease);
    Result<redis::Reply> reply = fail(ErrorCode::Cancelled, Tr::tr("It was called off, and nothing was changed."));
    if (!request.stop.stop_requested())
        reply = co_await runRelease(client, *attempt.toRelease, request);
    auto& entry = attempt.entry;
    const auto& before = *attempt.toRelease;
    takeAnswer(entry, reply, before);
    const bool isReleased = entry.outcome == ReleaseOutcome::Released;
    if (isReleased && request.target == ReleaseTarget::Holder)
        reportOf(entry).releasedNewHolder = request.recent.isNewHolder(before, entry.owner);
    if (isCounter(before.kind) || request.stop.stop_requested())
        co_return entry;
    const auto after = co_await readAfterRelease(client, before, request.formats, isReleased);
    addHolders(entry, after, isReleased ? RecentReleases() : request.recent);
    co_return entry;
}

} // namespace

Result<> checkReason(const QString& reason)
{
    if (reason.trimmed().isEmpty())
        return fail(ErrorCode::InvalidInput, Tr::tr("Give a reason, for the audit log."));
    if (reason.size() > ReleaseRequest::longestReason) {
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("The reason is longer than %1 characters.").arg(formatCount(ReleaseRequest::longestReason)));
    }
    return {};
}

Task<Result<QList<AuditEntry>>> forceReleaseEach(redis::Client& client, QList<ReleaseRequest> requests, AuditLog log)
{
    for (const auto& request : std::as_const(requests)) {
        if (const auto checked = checkReason(request.reason); !checked)
            co_return fail(checked.error());
    }
    const NodeReport nodes;
    Channels channels(client, nodes);
    // It only finds more waiters to wake, and the samples report a failure.
    auto listing = channels.list(requests.size() == 1 ? requests.first().name : QByteArray());
    std::vector<Task<ReadyAttempt>> reads;
    for (const auto& request : std::as_const(requests))
        reads.push_back(prepare(client, channels, request));
    auto attempts = co_await resultsOf(std::move(reads));
    co_await listing;

    QList<AuditEntry> entries;
    std::ranges::transform(attempts, std::back_inserter(entries), &ReadyAttempt::entry);
    auto appended = inBackground(client.scheduler(), [log, entries] { return log.append(entries); });
    const auto firstId = co_await std::move(appended);
    if (!firstId) {
        // Among a client's locks, those before it may have been released.
        const auto name = readable(entries.first().name);
        co_return fail(firstId.error().code, Tr::tr("“%1” was left as it is. %2").arg(name, firstId.error().message));
    }

    std::vector<Task<AuditEntry>> releases;
    for (qsizetype index = 0; index < attempts.size(); ++index) {
        attempts[index].entry.id = *firstId + index;
        releases.push_back(executeAttempt(client, attempts.at(index), requests.at(index)));
    }
    entries = co_await resultsOf(std::move(releases));
    if (std::ranges::none_of(attempts, [](const ReadyAttempt& attempt) { return attempt.toRelease.has_value(); }))
        co_return entries;

    auto completed = inBackground(client.scheduler(), [log, entries] { return log.complete(entries); });
    const auto logged = co_await std::move(completed);
    for (qsizetype index = 0; !logged && index < attempts.size(); ++index) {
        if (attempts.at(index).toRelease)
            reportOf(entries[index]).logError = logged.error();
    }
    co_return entries;
}

} // namespace lockscope::inspect

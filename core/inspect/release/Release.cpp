#include "lockscope/inspect/release/Release.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/formats/Decoding.h"
#include "lockscope/inspect/formats/Framing.h"
#include "lockscope/inspect/reading/LockReader.h"
#include "lockscope/inspect/release/ReleaseScript.h"
#include "lockscope/inspect/release/ReleaseWarnings.h"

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

QString describeRefusal(const AuditEntry& entry, ReleaseTarget target)
{
    const auto name = readable(entry.name);
    if (target == ReleaseTarget::Permit) {
        return entry.outcome == ReleaseOutcome::HolderChanged
                 ? Tr::tr("Permits of “%1” have been taken or given back since it was seen. Nothing was changed.")
                       .arg(name)
                 : Tr::tr("“%1” is not a plain semaphore that anyone waits for. Nothing was changed.").arg(name);
    }
    switch (entry.outcome) {
    case ReleaseOutcome::NotHeld:
        return Tr::tr("Nobody holds “%1”. Nothing was changed.").arg(name);
    case ReleaseOutcome::HolderChanged:
        if (target == ReleaseTarget::Sleepers)
            return Tr::tr("“%1” is not free, so its waiters were not woken.").arg(name);
        return Tr::tr("%2 does not hold “%1”, or no longer as it was seen. Nothing was changed.")
            .arg(name, readableOwner(entry.owner));
    case ReleaseOutcome::DeadlineMoved:
        return Tr::tr("“%1” has another deadline: it was renewed or taken again. Nothing was changed.").arg(name);
    case ReleaseOutcome::NotQueued:
        return Tr::tr("%2 is not in the queue of “%1”. Nothing was changed.").arg(name, readable(entry.owner));
    case ReleaseOutcome::Unconfirmed:
        return Tr::tr("It is only a guess that “%1” is a lock, and that was not confirmed. Nothing was changed.")
            .arg(name);
    default:
        return Tr::tr("The key “%1” is not a lock. Nothing was changed.").arg(name);
    }
}

QString describeSuccess(const AuditEntry& entry, ReleaseTarget target, const LockState& before, bool isFree)
{
    const auto name = readable(entry.name);
    const auto owner = readableOwner(entry.owner);
    switch (target) {
    case ReleaseTarget::Holder:
        return isFree ? Tr::tr("Released “%1”, which %2 held.").arg(name, owner)
                      : Tr::tr("Ended the hold of %2 on “%1”. Other holds remain.").arg(name, owner);
    case ReleaseTarget::Waiter:
        return Tr::tr("Removed the waiter %2 from the queue of “%1”.").arg(name, owner);
    case ReleaseTarget::Sleepers:
        if (before.places.value(0).listens == false) {
            return Tr::tr(
                       "Nobody was let in: %2 is first in the queue of “%1” and does not listen. Remove that waiter.")
                .arg(name, readable(before.queue.first()));
        }
        return before.hasWaiters()
                 ? Tr::tr("Sent a wake-up to those who wait for “%1”.").arg(name)
                 : Tr::tr("Announced that “%1” is free, though no waiter was seen to listen.").arg(name);
    case ReleaseTarget::Permit:
        return Tr::tr("Gave one permit back to “%1”, which had %2 free.")
            .arg(name, formatCount(before.counter.value_or(0)));
    }
    Q_UNREACHABLE();
}

QString describeHolders(const LockState& now, const RecentReleases& recent)
{
    constexpr qsizetype mostNamed = 3;
    if (!now.isHeld())
        return Tr::tr("Nobody holds it now.");
    const auto owners = ownersOf(now);
    QStringList names;
    for (const auto& owner : owners.mid(0, mostNamed))
        names << readableOwner(owner);
    auto sentence = Tr::tr("It is now held by %1.").arg(names.join(", "));
    if (owners.size() > mostNamed)
        sentence =
            Tr::tr("It is now held by %1 and %2 more.").arg(names.join(", "), formatCount(owners.size() - mostNamed));
    return owners.size() == 1 ? (sentence + u' ' + recent.newHolderNote(now, owners.first())).trimmed() : sentence;
}

/// Ends the message with who holds the lock now.
void addHolders(AuditEntry& entry, const Result<LockState>& now, const RecentReleases& recent)
{
    if (now ? isCounter(now->kind) : now.error().code == ErrorCode::WrongType)
        return;
    entry.isOfGuess = entry.isOfGuess || (now && now->isHeld() && now->isGuess);
    if (entry.outcome == ReleaseOutcome::NotHeld && now && !now->isHeld())
        return;
    entry.setMessage([&] {
        return entry.shownMessage() + u' '
             + (now ? describeHolders(*now, recent) : Tr::tr("Who holds it now is not known."));
    });
}

/// A waiter that was woken needs a moment to take the lock.
Task<Result<LockState>> lookAfterwards(redis::Client& client, LockState before, RuleTable formats, bool wakesWaiters)
{
    LockReader reader(client, nullptr, std::move(formats));
    const auto patience = now() + (wakesWaiters && before.hasWaiters() ? 200ms : 0ms);
    auto state = co_await reader.lookUp(before.name);
    while (state && !state->isHeld() && now() < patience) {
        co_await sleepFor(client.scheduler(), 10ms);
        state = co_await reader.lookUp(before.name);
    }
    co_return state;
}

/// What rules the release out before any script is sent.
std::optional<ReleaseOutcome> objectionTo(const ReleaseRequest& request, const LockState& state)
{
    if (request.target == ReleaseTarget::Waiter)
        return isRedissons(state.kind) && !isCounter(state.kind) ? std::nullopt
                                                                 : std::optional(ReleaseOutcome::NotQueued);
    if (request.target == ReleaseTarget::Permit && state.kind != Kind::Semaphore)
        return ReleaseOutcome::NotALock;
    if (request.target == ReleaseTarget::Permit) {
        const auto free = state.counter.value_or(0);
        return request.ifFreePermits.value_or(free) != free ? std::optional(ReleaseOutcome::HolderChanged)
                                                            : std::nullopt;
    }
    if (request.target == ReleaseTarget::Sleepers)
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
        const bool isStranger = state.error().code == ErrorCode::WrongType;
        entry.outcome = isStranger ? ReleaseOutcome::NotALock : ReleaseOutcome::Failed;
        entry.setMessage([&] {
            return isStranger && request.target == ReleaseTarget::Permit
                     ? describeRefusal(entry, request.target)
                     : Tr::tr("Nothing was changed. %1").arg(state.error().message);
        });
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
    const auto objection = objectionTo(request, *state);
    if (!objection)
        return true;
    entry.outcome = *objection;
    entry.setMessage([&] {
        return objection == ReleaseOutcome::NotOffered ? whyNoReleaseIsOffered(*state->library)
                                                       : describeRefusal(entry, request.target);
    });
    return false;
}

Task<Result<redis::Reply>> runRelease(redis::Client& client, LockState state, ReleaseRequest request)
{
    // A release is announced on another connection, and may arrive after the script's answer.
    constexpr auto timeToHear = 50ms;
    for (int retriesLeft = request.wasOnlyRenewed ? 2 : 0;; --retriesLeft) {
        auto reply = co_await client.sendFor(state.name, releaseCommand(client, state, request));
        if (!reply || (*reply)[0].bytes != "deadline-moved" || retriesLeft == 0)
            co_return reply;
        co_await sleepFor(client.scheduler(), timeToHear);
        if (!request.wasOnlyRenewed())
            co_return reply;
        request.ifExpiresAtMs = (*reply)[3].integer;
    }
}

void takeAnswer(AuditEntry& entry, const Result<redis::Reply>& reply, ReleaseTarget target, const LockState& before)
{
    if (!reply) {
        const bool isUnknown = reply.error().code == ErrorCode::OutcomeUnknown;
        entry.outcome = isUnknown ? ReleaseOutcome::Unknown : ReleaseOutcome::Failed;
        entry.setMessage([&] {
            const auto sentence = isUnknown ? Tr::tr("It is not known whether “%1” was released: look at it again. %2")
                                            : Tr::tr("The release of “%1” failed. %2");
            return sentence.arg(readable(entry.name), reply.error().message);
        });
        return;
    }

    const auto outcome = valueNamed(QString::fromLatin1((*reply)[0].bytes), releaseOutcomeNames);
    const auto& ttl = (*reply)[2];
    if (!(*reply)[1].isNil())
        entry.held = fieldsOf((*reply)[1]);
    entry.ttl = ttl.isNil() || ttl.integer < 0 ? std::nullopt : std::optional(Milliseconds(ttl.integer));
    entry.outcome = outcome.value_or(ReleaseOutcome::NotALock);
    entry.setMessage([&] {
        return outcome == ReleaseOutcome::Released ? describeSuccess(entry, target, before, (*reply)[4].integer == 1)
                                                   : describeRefusal(entry, target);
    });
}

Task<ReadyAttempt> prepare(redis::Client& client, Channels& channels, ReleaseRequest request)
{
    auto entry = AuditEntry::begin(client.options().server.label(), request.name, request.reason);
    entry.owner = request.owner;
    // Until the lock is known, what was typed may be the value of a guess.
    entry.isOfGuess = request.target == ReleaseTarget::Holder && !isOwner(request.owner);
    entry.setMessage([] { return Tr::tr("No outcome has been logged."); });
    LockReader reader(client, &channels, request.formats);
    const bool wasTyped = request.target == ReleaseTarget::Holder && !request.ifHolds;
    auto asked = wasTyped ? reader.lookUpAsTyped(request.name) : reader.lookUp(request.name);
    const auto state = co_await asked;
    const bool proceeds = mayProceed(entry, state, request);
    if (!proceeds)
        addHolders(entry, state, request.recent);
    co_return ReadyAttempt{.entry = entry, .toRelease = proceeds ? std::optional(*state) : std::nullopt};
}

Task<AuditEntry> carryOut(redis::Client& client, ReadyAttempt attempt, ReleaseRequest request)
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
    takeAnswer(entry, reply, request.target, before);
    const bool isReleased = entry.outcome == ReleaseOutcome::Released;
    if (isReleased && request.target == ReleaseTarget::Holder) {
        entry.setMessage([&] {
            const bool wasNew =
                request.recent.wasHere(before.name) && !request.recent.newHolderNote(before, entry.owner).isEmpty();
            const auto note = Tr::tr("That was a new holder, since another release within the last minute.");
            return entry.shownMessage() + (wasNew ? u' ' + note : QString());
        });
    }
    if (isCounter(before.kind) || request.stop.stop_requested())
        co_return entry;
    const auto after = co_await lookAfterwards(client, before, request.formats, isReleased);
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
    // It only finds more waiters to wake, and the looks report a failure.
    auto listing = channels.list(requests.size() == 1 ? requests.first().name : QByteArray());
    std::vector<Task<ReadyAttempt>> looks;
    for (const auto& request : std::as_const(requests))
        looks.push_back(prepare(client, channels, request));
    auto attempts = co_await resultsOf(std::move(looks));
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
        releases.push_back(carryOut(client, attempts.at(index), requests.at(index)));
    }
    entries = co_await resultsOf(std::move(releases));
    if (std::ranges::none_of(attempts, [](const ReadyAttempt& attempt) { return attempt.toRelease.has_value(); }))
        co_return entries;

    auto completed = inBackground(client.scheduler(), [log, entries] { return log.complete(entries); });
    const auto logged = co_await std::move(completed);
    for (qsizetype index = 0; !logged && index < attempts.size(); ++index) {
        if (auto& entry = entries[index]; attempts.at(index).toRelease) {
            entry.setMessage([&] {
                return Tr::tr("%1 This outcome was not logged. %2").arg(entry.shownMessage(), logged.error().message);
            });
        }
    }
    co_return entries;
}

} // namespace lockscope::inspect

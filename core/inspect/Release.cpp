#include "lockscope/inspect/Release.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Platform.h"
#include "lockscope/base/Units.h"
#include "lockscope/inspect/LockReader.h"
#include "lockscope/locks/Keys.h"
#include "lua/forceRelease.h"

#include <QSysInfo>
#include <QThreadPool>

namespace lockscope::inspect {

namespace {

/// The script walks the markers of every read hold, and must stay short.
constexpr int mostHolds = 50'000;

/// For work that waits for the disk. The future must be awaited.
template <typename Work>
auto inBackground(Clock& clock, const Work& work)
{
    const Promise<std::invoke_result_t<Work>> promise(clock);
    QThreadPool::globalInstance()->start([context = clock.context(), promise, work] {
        QMetaObject::invokeMethod(context, [promise, result = work()] { promise.fulfil(result); });
    });
    return promise.future();
}

QString describeRefusal(const AuditEntry& entry)
{
    const auto name = escaped(entry.name);
    switch (entry.outcome) {
    case ReleaseOutcome::NotHeld:
        return Tr::tr("Nobody holds “%1”. Nothing was changed.").arg(name);
    case ReleaseOutcome::HolderChanged:
        return Tr::tr("%2 does not hold “%1”, or no longer as it was seen. Nothing was changed.")
            .arg(name, escaped(entry.owner));
    case ReleaseOutcome::DeadlineMoved:
        return Tr::tr("“%1” has another deadline: it was renewed or taken again. Nothing was changed.").arg(name);
    default:
        return Tr::tr("The key “%1” is not a lock. Nothing was changed.").arg(name);
    }
}

void refuse(AuditEntry& entry, ReleaseOutcome outcome)
{
    entry.outcome = outcome;
    entry.message = describeRefusal(entry);
}

/// Fills in what the key holds, and the outcome if that rules the release out.
bool mayProceed(AuditEntry& entry, const Result<LockState>& state, const ReleaseRequest& request)
{
    if (!state && state.error().code == ErrorCode::WrongType) {
        refuse(entry, ReleaseOutcome::NotALock);
        return false;
    }
    if (!state) {
        entry.outcome = ReleaseOutcome::Failed;
        entry.message = Tr::tr("Nothing was changed. %1").arg(state.error().message);
        return false;
    }
    entry.held = state->rawHash();
    entry.ttl = state->ttl;
    const auto holds = state->holdsOf(request.owner, request.mode);
    if (!holds.isEmpty() && holds == request.ifHolds.value_or(holds))
        return true;
    refuse(entry, state->isHeld() ? ReleaseOutcome::HolderChanged : ReleaseOutcome::NotHeld);
    return false;
}

/// By its source, so that one command is all that is ever sent.
redis::Command releaseCommand(const redis::Client& client, const LockState& state, const ReleaseRequest& request)
{
    const auto& name = state.name;
    const bool isReadWrite = state.kind == Kind::ReadWrite;
    const auto channel = isReadWrite ? keys::readWriteChannel(name) : keys::channel(name);
    // Stray braces put the queue in another slot, and no fair lock can have such a name on a cluster.
    auto scriptKeys = redis::Arguments::of(name);
    if (client.shardOf(keys::fairQueue(name)) == client.shardOf(name))
        scriptKeys.add(redis::Arguments::of(keys::fairQueue(name), keys::fairDeadlines(name)));
    redis::Command command("EVAL", lua::forceRelease, scriptKeys.size(), scriptKeys,
                           client.publishesBothWays(name, channel) ? 1 : 0, channel, keys::fairChannelPrefix(name),
                           keys::readMarkerPrefix(name), isReadWrite ? 1 : 0, mostHolds,
                           request.ifExpiresAtMs ? QByteArray::number(*request.ifExpiresAtMs) : QByteArray());
    for (const auto& hold : state.holdsOf(request.owner, request.mode)) {
        command.add(redis::Arguments::of(hold.field, request.ifHolds ? QByteArray::number(hold.count) : QByteArray(),
                                         nameOf(hold.mode, modeNames).toLatin1()));
    }
    return command;
}

Task<Result<redis::Reply>> runRelease(redis::Client& client, LockState state, ReleaseRequest request)
{
    // A release is announced on another connection, and may arrive after the script's answer.
    constexpr auto timeToHear = 50ms;
    for (int retriesLeft = request.wasOnlyRenewed ? 2 : 0;; --retriesLeft) {
        auto reply = co_await client.sendFor(state.name, releaseCommand(client, state, request));
        if (!reply || (*reply)[0].bytes != "deadline-moved" || retriesLeft == 0)
            co_return reply;
        co_await sleepFor(client.clock(), timeToHear);
        if (!request.wasOnlyRenewed())
            co_return reply;
        request.ifExpiresAtMs = (*reply)[3].integer;
    }
}

void takeAnswer(AuditEntry& entry, const Result<redis::Reply>& reply)
{
    const auto name = escaped(entry.name);
    if (!reply) {
        const bool isUnknown = reply.error().code == ErrorCode::OutcomeUnknown;
        entry.outcome = isUnknown ? ReleaseOutcome::Unknown : ReleaseOutcome::Failed;
        const auto sentence = isUnknown ? Tr::tr("It is not known whether “%1” was released: look at it again. %2")
                                        : Tr::tr("The release of “%1” failed. %2");
        entry.message = sentence.arg(name, reply.error().message);
        return;
    }

    const auto outcome = valueNamed(QString::fromLatin1((*reply)[0].bytes), releaseOutcomeNames);
    const auto& ttl = (*reply)[2];
    entry.held = fieldsOf((*reply)[1]);
    entry.ttl = ttl.isNil() || ttl.integer < 0 ? std::nullopt : std::optional(Milliseconds(ttl.integer));
    if (outcome != ReleaseOutcome::Released) {
        refuse(entry, outcome.value_or(ReleaseOutcome::NotALock));
        return;
    }
    entry.outcome = ReleaseOutcome::Released;
    const auto sentence = (*reply)[4].integer == 1 ? Tr::tr("Released “%1”, which %2 held.")
                                                   : Tr::tr("Ended the hold of %2 on “%1”. Other holds remain.");
    entry.message = sentence.arg(name, escaped(entry.owner));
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

Task<Result<AuditEntry>> forceRelease(Clock& clock, redis::ClientOptions connection, ReleaseRequest request,
                                      AuditLog log)
{
    if (const auto checked = checkReason(request.reason); !checked)
        co_return fail(checked.error());

    AuditEntry entry{
        .time = QDateTime::currentDateTimeUtc(),
        .actor = platform::userName() + '@' + QSysInfo::machineHostName(),
        .server = connection.server.label(),
        .name = request.name,
        .owner = request.owner,
        .reason = request.reason,
        .message = Tr::tr("No outcome has been logged."),
    };
    connection.access = redis::Access::ReadWrite;
    const auto client = redis::Client::create(clock, connection);
    LockReader reader(*client);
    const auto state = co_await reader.lookUp(request.name);
    const bool proceeds = mayProceed(entry, state, request);

    auto appended = inBackground(clock, [log, entry] { return log.append(entry); });
    const auto id = co_await std::move(appended);
    if (!id)
        co_return fail(id.error().code, Tr::tr("Nothing was released. %1").arg(id.error().message));
    entry.id = *id;
    if (!proceeds)
        co_return entry;

    Result<redis::Reply> reply = fail(ErrorCode::Cancelled, Tr::tr("It was called off, and nothing was changed."));
    if (!request.stop.stop_requested())
        reply = co_await runRelease(*client, *state, request);
    takeAnswer(entry, reply);
    auto completed = inBackground(clock, [log, entry] { return log.complete(entry); });
    if (const auto logged = co_await std::move(completed); !logged)
        entry.message = Tr::tr("%1 This outcome was not logged. %2").arg(entry.message, logged.error().message);
    co_return entry;
}

} // namespace lockscope::inspect

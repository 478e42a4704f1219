#include "lockscope/inspect/reading/LockHash.h"

#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::inspect {

namespace {

using redis::Command;
using redis::Reply;

/// It names a field without touching a value, and costs less than HSCAN. Redis 6.0 lacks it, and an ACL may leave it
/// out.
constexpr auto peekCommand = "HRANDFIELD";

/// The slower way: the server reads some entries, and returns only those with an owner in their field.
Command holderScanFor(const QByteArray& name)
{
    return Command("HSCAN", name, 0, "MATCH", holderGlob);
}

bool hasOnlyLockEntries(const HashFields& fields)
{
    return std::ranges::all_of(fields, [](const auto& entry) { return belongsInLock(entry.first, entry.second); });
}

bool hasOnlyHolders(const Reply& page)
{
    return !page[1].elements.empty() && hasOnlyLockEntries(fieldsOf(page[1]));
}

Task<Result<>> validateByScan(KeyProbe& probe, QByteArray name)
{
    auto askedPage = probe.client().send(holderScanFor(name));
    const auto expiry = co_await probe.readExpiry(name);
    const auto page = co_await std::move(askedPage);
    if (!page || !expiry)
        co_return fail(page ? expiry.error() : page.error());
    if (expiry->has_value() && !hasOnlyHolders(*page))
        co_return notALock(name);
    co_return Result<>();
}

Task<Result<HashFields>> readRemainingFields(KeyProbe& probe, QByteArray name, Result<Reply> page)
{
    constexpr int fieldsPerPage = 1000;
    HashFields fields;
    while (page) {
        const auto more = fieldsOf((*page)[1]);
        const auto cursor = (*page)[0].bytes;
        fields += more;
        if (fields.size() > mostHashFields)
            co_return notALock(name);
        if (cursor == "0" || cursor.isEmpty() || !hasOnlyLockEntries(more))
            co_return fields;
        // Only a read/write lock has many holders, so a large hash without a mode is not read any further.
        if (fields.size() == more.size() && !more.isEmpty() && decodeHolder(more.first().first, more.first().second)) {
            const auto hasMode =
                co_await probe.sendIfAllowed(name, Command("HEXISTS", name, keys::modeField.toByteArray()));
            if (hasMode && hasMode->integer == 0)
                co_return notALock(name);
        }
        page = co_await probe.client().send(Command("HSCAN", name, cursor, "COUNT", fieldsPerPage));
    }
    co_return fail(page.error());
}

/// Sorting and decoding this many takes milliseconds, and a release's dialog reads on the window's thread.
constexpr qsizetype fieldsWorthAThread = 5'000;

Future<std::optional<LockState>> decodeInBackground(Scheduler& scheduler, HashFields fields,
                                                    std::optional<qint64> nowMs)
{
    return inBackground(scheduler, [fields = std::move(fields), nowMs] { return decodeHash(fields, nowMs); });
}

bool mayBeOfALock(const Reply& reply, bool isPeek)
{
    return isPeek ? belongsInLock(reply.bytes) : hasOnlyHolders(reply);
}

} // namespace

Task<Result<HashCandidates>> filterHashes(KeyProbe& probe, QByteArrayList names, bool asksIdleTimes)
{
    // One refusal is enough for the server's logs.
    if (asksIdleTimes && !probe.reportsIdleTimes() && !names.isEmpty())
        co_await probe.idleTime(names.first());
    const bool peeks = !probe.wasRefused(peekCommand);
    std::vector<redis::FutureReply> idleTimes;
    std::vector<redis::FutureReply> replies;
    replies.reserve(static_cast<size_t>(names.size()));
    for (const auto& name : std::as_const(names)) {
        if (asksIdleTimes && probe.reportsIdleTimes() == true)
            idleTimes.push_back(probe.client().sendFor(name, Command("OBJECT", "IDLETIME", name)));
        replies.push_back(probe.client().send(peeks ? Command(peekCommand, name) : holderScanFor(name)));
    }

    HashCandidates candidates;
    for (size_t index = 0; const auto& name : std::as_const(names)) {
        auto& pending = replies[index++];
        const auto reply = co_await std::move(pending);
        if (reply && !mayBeOfALock(*reply, peeks))
            continue;
        if (reply) {
            candidates.likelyLocks << name;
            if (!idleTimes.empty())
                candidates.idleTimes.insert(name, idleTimeIn(co_await std::move(idleTimes[index - 1])));
        } else if (concernsOneKey(reply.error())) {
            candidates.unreadable += reply.error().code == ErrorCode::Denied ? 1 : 0;
        } else if (peeks && reply.error().code == ErrorCode::Denied) {
            probe.noteRefusal(peekCommand, reply.error());
            co_return co_await filterHashes(probe, names, asksIdleTimes);
        } else {
            co_return fail(reply.error());
        }
    }
    co_return candidates;
}

Task<bool> isCompact(KeyProbe& probe, QByteArray name)
{
    const auto encoding = co_await probe.sendIfAllowed(name, Command("OBJECT", "ENCODING", name));
    co_return encoding && (encoding->bytes == "listpack" || encoding->bytes == "ziplist");
}

Task<Result<>> validateHash(KeyProbe& probe, QByteArray name)
{
    constexpr int sampleSize = 16;
    constexpr int longestValue = 64;
    const auto sample = co_await probe.sendIfAllowed(name, Command(peekCommand, name, sampleSize));
    if (!sample && probe.wasRefused(peekCommand))
        co_return co_await validateByScan(probe, name);
    if (!sample)
        co_return fail(sample.error());
    if (!std::ranges::all_of(sample->elements, [](const Reply& field) { return belongsInLock(field.bytes); }))
        co_return notALock(name);

    std::vector<Task<Result<Reply>>> lengths;
    lengths.reserve(sample->elements.size());
    for (const auto& field : sample->elements)
        lengths.push_back(probe.sendIfAllowed(name, Command("HSTRLEN", name, field.bytes)));
    Result<> outcome;
    for (auto& asked : lengths) {
        if (const auto length = co_await asked; isFatal(length))
            outcome = fail(length.error());
        else if (length && length->integer > longestValue)
            outcome = notALock(name);
    }
    co_return outcome;
}

Task<Result<LockState>> readHash(KeyProbe& probe, QByteArray name)
{
    const auto askedAt = now();
    auto askedExpiry = probe.readExpiry(name);
    auto page = co_await probe.client().send(Command("HSCAN", name, 0));
    const auto expiry = co_await askedExpiry;
    auto fields = co_await readRemainingFields(probe, name, std::move(page));
    if (!fields || !expiry)
        co_return fail(fields ? expiry.error() : fields.error());
    // A lock that was taken between two of the commands is left to the next sample.
    if (!expiry->has_value())
        co_return freeLock(name, askedAt);

    auto state = **expiry;
    const auto nowMs = state.expiresAtMs ? std::optional(*state.expiresAtMs - state.ttl->count()) : std::nullopt;
    std::optional<LockState> decoded;
    if (fields->size() < fieldsWorthAThread) {
        decoded = decodeHash(std::move(*fields), nowMs);
    } else {
        auto decoding = decodeInBackground(probe.client().scheduler(), std::move(*fields), nowMs);
        decoded = co_await decoding;
    }
    if (!decoded)
        co_return notALock(name);
    if (!decoded->isHeld())
        co_return freeLock(name, askedAt);
    state.kind = decoded->kind;
    state.holders = std::move(decoded->holders);
    state.modeValue = std::move(decoded->modeValue);
    co_return state;
}

} // namespace lockscope::inspect

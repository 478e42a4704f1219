#include "lockscope/inspect/reading/OtherTypes.h"

#include "lockscope/inspect/Tasks.h"
#include "lockscope/inspect/formats/RedissonFormat.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/locks/Keys.h"

#include <QDateTime>

namespace lockscope::inspect {

namespace {

using redis::Command;

/// A string's value, or up to about `count` members, each with its score if it has one.
Task<Result<HashFields>> readContents(KeyProbe& probe, QByteArray key, LockType type, qsizetype count)
{
    auto command = Command("GETRANGE", key, 0, longestLockValue);
    if (type == LockType::Set)
        command = Command("SSCAN", key, 0, "COUNT", count);
    else if (type == LockType::SortedSet)
        command = Command("ZRANGE", key, 0, count - 1, "WITHSCORES");
    const auto reply = co_await probe.sendIfAllowed(key, std::move(command));
    if (!reply)
        co_return fail(reply.error());

    auto contents = type == LockType::SortedSet ? fieldsOf(*reply) : HashFields();
    if (type == LockType::String)
        contents.emplaceBack(reply->bytes, QByteArray());
    if (type == LockType::Set) {
        for (const auto& member : (*reply)[1].elements)
            contents.emplaceBack(member.bytes, QByteArray());
    }
    std::ranges::sort(contents);
    co_return contents;
}

std::optional<RuleTable::Match> matchContents(const RuleTable& rules, const LockState& key, const HashFields& contents)
{
    QByteArrayList values;
    for (const auto& [value, score] : contents) {
        if (value.size() > longestLockValue)
            return std::nullopt;
        values << value;
    }
    return values.size() > mostMembers ? std::nullopt : rules.match(key.name, key.kind, values, key.ttl.has_value());
}

void addHolders(LockState& state, const RuleTable::Match& match, const HashFields& contents)
{
    const auto& library = *match.library;
    const auto isMark = [&](const QByteArray& member) {
        return state.kind != LockType::String && !library.exclusiveMark.isEmpty() && member == library.exclusiveMark;
    };
    const bool isExclusive =
        state.kind == LockType::String || std::ranges::any_of(contents, isMark, &HashFields::value_type::first);
    const bool tellsLeases = state.kind == LockType::SortedSet && library.scoresAreDeadlines && state.expiresAtMs;
    for (qsizetype index = 0; const auto& [value, score] : contents) {
        Holder holder{.field = value,
                      .owner = value,
                      .count = 1,
                      .mode = isExclusive ? Mode::Exclusive : Mode::Read,
                      .process = match.processes.at(index++)};
        if (tellsLeases)
            holder.lease = leaseUntil(deadlineOf(score), *state.expiresAtMs - state.ttl->count());
        if (!isMark(value))
            state.holders << holder;
    }
    state.library = match.library;
    state.isGuess = match.isGuess;
}

/// The semaphore as a whole lasts as long as its longest permit. Those that have expired are only taken back by the
/// next call, and count as free.
void addPermits(LockState& state, const HashFields& permits, std::optional<qint64> nowMs)
{
    constexpr qint64 withoutLease = 922'337'203'685'477;
    qint64 latest = 0;
    for (const auto& [member, score] : permits) {
        const auto deadline = deadlineOf(score);
        Holder holder{.field = member, .owner = decodePermit(member).value(), .count = 1};
        if (nowMs && deadline < withoutLease)
            holder.lease = leaseUntil(deadline, *nowMs);
        if (holder.hasLapsed())
            continue;
        state.holders << holder;
        latest = std::max(latest, deadline);
    }
    state.counter = *state.counter + permits.size() - state.holders.size();
    if (state.isHeld() && latest < withoutLease) {
        state.expiresAtMs = latest;
        state.ttl = leaseUntil(latest, nowMs.value_or(QDateTime::currentMSecsSinceEpoch()));
    }
}

/// Nothing if no permits are out, since the counter then looks like any other.
Task<Result<std::optional<LockState>>> readPermits(KeyProbe& probe, QByteArray name, int counter)
{
    const auto askedAt = now();
    const auto arePermits = [](const HashFields& members) {
        return !members.isEmpty()
            && std::ranges::all_of(members, [](const auto& member) { return decodePermit(member.first).has_value(); });
    };
    auto permits = co_await readContents(probe, keys::permits(name), LockType::SortedSet, 1);
    if (permits && arePermits(*permits))
        permits = co_await readContents(probe, keys::permits(name), LockType::SortedSet, mostMembers);
    if (!permits && permits.error().code != ErrorCode::Denied && permits.error().code != ErrorCode::WrongType)
        co_return fail(permits.error());
    if (!permits || !arePermits(*permits))
        co_return std::optional<LockState>();

    const auto nowMs = co_await probe.serverTime(name);
    auto state = freeLock(name, askedAt);
    state.kind = LockType::Permits;
    state.counter = counter;
    addPermits(state, *permits, nowMs);
    co_return std::optional(std::move(state));
}

/// Whatever its prefix: the lock `QUEUE:JOB:lock` has its queue's `QUEUE:meta` or `QUEUE:stalled-check` beside it, and
/// its job.
Task<bool> isLockOfQueuedJob(KeyProbe& probe, QByteArray name, QByteArray value)
{
    constexpr size_t mostQuestions = 9;
    if (!name.endsWith(":lock") || !isOwner(value.left(36) + ":1"))
        co_return false;
    const auto job = name.chopped(5);
    QByteArrayList keys{job};
    for (auto colon = job.lastIndexOf(':'); colon > 0 && std::cmp_less(keys.size(), mostQuestions);
         colon = job.lastIndexOf(':', colon - 1))
        keys << job.first(colon) + ":meta" << job.first(colon) + ":stalled-check";
    std::vector<Task<Result<redis::Reply>>> asked;
    for (const auto& key : std::as_const(keys))
        asked.push_back(probe.sendIfAllowed(key, Command("EXISTS", key)));
    const auto answers = co_await resultsOf(std::move(asked));
    const auto exists = [](const Result<redis::Reply>& answer) { return answer && answer->integer == 1; };
    co_return exists(answers.first()) && std::ranges::count_if(answers, exists) > 1;
}

} // namespace

Task<Result<LockState>> readByRules(KeyProbe& probe, RuleTable rules, QByteArray name, LockType type)
{
    if (type != LockType::String && !rules.mayMatch(name, type))
        co_return notALock(name);
    const auto askedAt = now();
    // In this order, since GETRANGE answers for a key that has just gone as it does for an empty one.
    auto askedContents = readContents(probe, name, type, 1);
    const auto expiry = co_await probe.readExpiry(name);
    auto contents = co_await askedContents;
    if (!contents || !expiry)
        co_return fail(contents ? expiry.error() : contents.error());
    if (!expiry->has_value())
        co_return freeLock(name, askedAt);

    auto state = **expiry;
    state.kind = type;
    if (const auto counter = type == LockType::String ? decodeInteger(contents->front().first) : std::nullopt;
        counter && std::in_range<int>(*counter)) {
        const auto semaphore = co_await readPermits(probe, name, static_cast<int>(*counter));
        if (!semaphore || semaphore->has_value())
            co_return semaphore.map([](const auto& found) { return *found; });
    }
    // A first member that fits no rule spares reading the rest.
    auto match = matchContents(rules, state, *contents);
    if (match && type != LockType::String) {
        contents = co_await readContents(probe, name, type, mostMembers + 1);
        if (!contents)
            co_return fail(contents.error());
        match = matchContents(rules, state, *contents);
    }
    if (!match)
        co_return notALock(name);
    if (type == LockType::String && match->library->offersRelease && state.ttl) {
        const bool isQueued = co_await isLockOfQueuedJob(probe, name, contents->front().first);
        match->library = isQueued ? builtInRules().libraryNamed("Bull or BullMQ").value() : match->library;
        match->isGuess = match->isGuess && !isQueued;
    }
    addHolders(state, *match, *contents);
    co_return state.isHeld() ? state : freeLock(name, askedAt);
}

Task<Result<CounterWaiters>> countCounterWaiters(Channels& channels, QByteArray name)
{
    const QByteArrayList names{keys::semaphoreChannel(name), keys::latchChannel(name)};
    const auto counts = co_await channels.count(names);
    if (!counts && counts.error().code != ErrorCode::Denied)
        co_return fail(counts.error());
    CounterWaiters waiters;
    if (counts) {
        waiters.kind = counts->back() > counts->front() ? LockType::Latch : LockType::Semaphore;
        waiters.count = std::ranges::max(*counts);
    }
    co_return waiters;
}

Task<Result<LockState>> readCounter(KeyProbe& probe, QByteArray name, CounterWaiters waiters)
{
    const auto askedAt = now();
    const auto value = co_await probe.sendIfAllowed(name, redis::Command("GETRANGE", name, 0, 20));
    if (!value)
        co_return fail(value.error());
    auto state = freeLock(name, askedAt);
    state.kind = waiters.kind;
    state.waitingClients = waiters.count;
    state.counter = decodeInteger(value->bytes);
    if (!state.counter && !value->bytes.isEmpty())
        co_return notALock(name);
    co_return state;
}

} // namespace lockscope::inspect

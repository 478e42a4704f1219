#include "lockscope/inspect/reading/Companions.h"

#include "lockscope/inspect/LockReader.h"
#include "lockscope/inspect/reading/LockHash.h"
#include "lockscope/locks/Keys.h"

#include <numeric>

namespace lockscope::inspect {

namespace {

using redis::Command;
using redis::Reply;

/// The sweep that each of Redisson's scripts starts with.
void setExpiredHeadsAside(LockState& state)
{
    const auto isLive = [](const QueuePlace& place) { return !place.timeLeft || *place.timeLeft > 0ms; };
    const auto expired = std::ranges::find_if(state.places, isLive) - state.places.begin();
    state.leftovers = state.queue.first(expired);
    state.queue.remove(0, expired);
    state.places.remove(0, expired);
}

Task<Result<LockState>> addDeadlines(KeyProbe& probe, LockState state)
{
    const auto key = keys::fairDeadlines(state.name);
    auto askedScores = probe.askIfAllowed(key, Command("ZRANGE", key, 0, longestQueue - 1, "WITHSCORES"));
    const auto nowMs = co_await probe.serverTime(state.name);
    const auto scores = co_await askedScores;
    if (isFatal(scores))
        co_return fail(scores.error());

    const auto entries = scores ? fieldsOf(*scores) : HashFields();
    const QHash<QByteArray, QByteArray> deadlines(entries.begin(), entries.end());
    for (const auto& waiter : std::as_const(state.queue)) {
        auto& place = state.places.emplaceBack();
        if (deadlines.contains(waiter))
            place.deadlineMs = deadlineOf(deadlines.value(waiter));
        if (place.deadlineMs && nowMs)
            place.timeLeft = Milliseconds(*place.deadlineMs - *nowMs);
    }
    if (state.isHeld())
        co_return state;

    setExpiredHeadsAside(state);
    if (const auto twin = twinOf(state.name)) {
        const auto exists = co_await probe.askIfAllowed(*twin, Command("EXISTS", *twin));
        if (exists && exists->integer == 1)
            co_return freeLock(state.name, state.askedAt);
    }
    co_return state;
}

/// The longest lease among a reader's latest holds: zero if it has none, and nothing if that cannot be told.
Task<std::optional<Milliseconds>> longestMarker(KeyProbe& probe, QByteArray name, Holder reader)
{
    constexpr qint64 mostMarkers = 8;
    std::vector<redis::FutureReply> asked;
    for (auto hold = reader.count; hold > std::max<qint64>(reader.count - mostMarkers, 0); --hold)
        asked.push_back(probe.client().send(Command("PTTL", keys::readMarker(name, reader.field, hold))));
    auto longest = 0ms;
    for (auto& pending : asked) {
        const auto ttl = co_await std::move(pending);
        if (!ttl || ttl->integer == -1)
            co_return std::nullopt;
        longest = std::max(longest, Milliseconds(ttl->integer));
    }
    co_return longest > 0ms || reader.count <= mostMarkers ? std::optional(longest) : std::nullopt;
}

Task<std::optional<Milliseconds>> leaseOfReader(KeyProbe& probe, QByteArray name, Holder reader)
{
    const auto lease = co_await longestMarker(probe, name, reader);
    if (lease != 0ms)
        co_return lease;
    // A reader that has just left has no marker either.
    auto askedAgain = longestMarker(probe, name, reader);
    const auto isThere = co_await probe.askIfAllowed(name, Command("HEXISTS", name, reader.field));
    const auto again = co_await askedAgain;
    co_return isThere && isThere->integer == 0 ? std::nullopt : again;
}

} // namespace

Task<Result<LockState>> readHashAndCompanions(KeyProbe& probe, QByteArray name)
{
    const auto queueKey = keys::fairQueue(name);
    const auto tokenKey = keys::fencingToken(name);
    auto askedState = readHash(probe, name);
    auto askedQueue = probe.askIfAllowed(queueKey, Command("LRANGE", queueKey, 0, longestQueue - 1));
    const auto token = co_await probe.askIfAllowed(tokenKey, Command("GETRANGE", tokenKey, 0, 20));
    auto state = co_await askedState;
    const auto queue = co_await askedQueue;
    if (!state || state->kind != Kind::Reentrant)
        co_return state;
    if (isFatal(queue) || isFatal(token))
        co_return fail(isFatal(queue) ? queue.error() : token.error());

    if (const auto number = token ? token->bytes.toLongLong() : 0; number > 0) {
        state->kind = Kind::Fenced;
        state->fencingToken = number;
    }
    state->queueIsHidden = !queue && queue.error().code == ErrorCode::Denied;
    if (!queue || queue->elements.empty())
        co_return state;
    state->kind = Kind::Fair;
    for (const auto& waiter : queue->elements)
        state->queue << waiter.bytes;
    co_return co_await addDeadlines(probe, std::move(*state));
}

Task<Result<LockState>> addReadLeases(KeyProbe& probe, LockState state)
{
    constexpr size_t mostReaders = 2'000;
    std::vector<std::pair<Holder*, Task<std::optional<Milliseconds>>>> asked;
    for (auto& holder : state.holders) {
        if (holder.mode == Mode::Read && asked.size() < mostReaders)
            asked.emplace_back(&holder, leaseOfReader(probe, state.name, holder));
    }
    for (auto& reader : asked)
        reader.first->lease = co_await reader.second;
    co_return state;
}

Task<Result<LockState>> addWaiters(Channels& channels, LockState state)
{
    // Each thread in a fair lock's queue has a channel of its own.
    QByteArrayList names;
    for (const auto& waiter : std::as_const(state.queue))
        names << keys::fairChannelPrefix(state.name) + waiter;
    if (state.kind == Kind::Permits)
        names << keys::semaphoreChannel(state.name);
    else
        names << keys::channel(state.name) << keys::readWriteChannel(state.name);
    const auto counts = co_await channels.count(names);
    if (!counts && counts.error().code != ErrorCode::Denied)
        co_return fail(counts.error());
    if (!counts)
        co_return state;

    auto count = counts->begin();
    QSet<QByteArray> queuedClients;
    for (qsizetype index = 0; index < state.queue.size(); ++index) {
        const bool listens = *count++ > 0;
        state.places[index].listens = listens;
        if (listens)
            queuedClients << Holder{.owner = state.queue.at(index)}.client();
    }
    state.waitingClients = std::accumulate(count, counts->end(), static_cast<int>(queuedClients.size()));
    state.headListens = !state.queue.isEmpty() && counts->front() > 0;
    co_return state;
}

} // namespace lockscope::inspect

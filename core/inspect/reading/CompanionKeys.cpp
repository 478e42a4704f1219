#include "lockscope/inspect/reading/CompanionKeys.h"

#include "lockscope/inspect/Tasks.h"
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

bool hasAny(const Reply& queue, const QByteArrayList& sortedOwners)
{
    return std::ranges::any_of(queue.elements,
                               [&](const Reply& one) { return std::ranges::binary_search(sortedOwners, one.bytes); });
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
    const auto isThere = co_await probe.sendIfAllowed(name, Command("HEXISTS", name, reader.field));
    const auto again = co_await askedAgain;
    co_return isThere && isThere->integer == 0 ? std::nullopt : again;
}

} // namespace

Task<Result<LockState>> readHashAndCompanions(KeyProbe& probe, QByteArray name, QByteArray queueName)
{
    const auto queueKey = keys::fairQueue(queueName);
    const auto tokenKey = keys::fencingToken(name);
    auto askedState = readHash(probe, name);
    auto askedQueue = probe.sendIfAllowed(queueKey, Command("LRANGE", queueKey, 0, longestQueue - 1));
    const auto token = co_await probe.sendIfAllowed(tokenKey, Command("GETRANGE", tokenKey, 0, 20));
    auto state = co_await askedState;
    const auto queue = co_await askedQueue;
    if (!state || state->kind != LockType::Reentrant)
        co_return state;
    if (isFatal(queue) || isFatal(token))
        co_return fail(isFatal(queue) ? queue.error() : token.error());

    if (const auto number = token ? token->bytes.toLongLong() : 0; number > 0) {
        state->kind = LockType::Fenced;
        state->fencingToken = number;
    }
    state->queueIsHidden = !queue && queue.error().code == ErrorCode::Denied;
    if (!queue || queue->elements.empty())
        co_return state;
    state->kind = LockType::Fair;
    for (const auto& waiter : queue->elements)
        state->queue << waiter.bytes;
    if (queueName != name)
        state->queueName = queueName;
    co_return state;
}

Task<Result<LockState>> addDeadlines(KeyProbe& probe, LockState state, QByteArrayList sharers)
{
    const auto key = keys::fairDeadlines(state.queueGoesBy());
    auto askedScores = probe.sendIfAllowed(key, Command("ZRANGE", key, 0, longestQueue - 1, "WITHSCORES"));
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
    for (const auto& sharer : std::as_const(sharers)) {
        const auto exists = co_await probe.sendIfAllowed(sharer, Command("EXISTS", sharer));
        if (exists && exists->integer == 1)
            co_return freeLock(state.name, state.askedAt);
    }
    co_return state;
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

Task<Result<std::optional<Listeners>>> findListeners(Channels& channels, LockState state)
{
    co_await channels.awaitListings();
    auto owners = state.queue;
    const QSet<QByteArray> queued(owners.cbegin(), owners.cend());
    // A holder may not have dropped its subscription yet.
    for (const auto& owner : channels.fairWaitersOf(state.name).mid(0, longestQueue)) {
        if (!queued.contains(owner) && state.holdsOf(owner).isEmpty() && state.queue.size() < longestQueue)
            owners << owner;
    }
    QByteArrayList names;
    for (const auto& owner : std::as_const(owners))
        names << keys::fairChannelPrefix(state.name) + owner;
    if (state.kind == LockType::Permits)
        names << keys::semaphoreChannel(state.name);
    else
        names << keys::channel(state.name) << keys::readWriteChannel(state.name);
    const auto counts = co_await channels.count(names);
    if (!counts && counts.error().code != ErrorCode::Denied)
        co_return fail(counts.error());
    if (!counts)
        co_return std::optional<Listeners>();

    Listeners listeners{.areAll = channels.reachesEveryNode()};
    auto count = counts->begin();
    for (const auto& owner : std::as_const(owners)) {
        if (*count++ > 0)
            listeners.owners << owner;
    }
    listeners.otherClients = std::accumulate(count, counts->end(), 0);
    co_return std::optional(std::move(listeners));
}

void Listeners::addTo(LockState& state) const
{
    QSet<QByteArray> left(owners.cbegin(), owners.cend());
    QSet<QByteArray> clients;
    for (const auto& owner : owners)
        clients << Holder{.owner = owner}.client();
    for (qsizetype index = 0; index < state.places.size(); ++index) {
        if (const bool listens = left.remove(state.queue.at(index)); listens || areAll)
            state.places[index].listens = listens;
    }
    state.headListens = state.places.value(0).listens == true;
    state.waitingClients = otherClients + static_cast<int>(clients.size());
    if (state.kind == LockType::Reentrant && !left.isEmpty())
        state.kind = LockType::Fair;
    if (!state.queueIsHidden)
        state.unqueued = left.values();
    std::ranges::sort(state.unqueued);
}

Task<std::optional<QByteArray>> findUnmappedQueue(KeyProbe& probe, LockState state, QByteArray likeliest)
{
    constexpr qsizetype mostCandidates = 16;
    QByteArrayList candidates{likeliest};
    for (qsizetype index = 0; index < state.name.size() && candidates.size() < mostCandidates; ++index) {
        if (QByteArrayView(":-_./").contains(state.name.at(index)))
            candidates << state.name.sliced(index + 1) << state.name.first(index);
    }
    candidates.removeAll(QByteArray());
    std::vector<Task<Result<Reply>>> asked;
    for (const auto& candidate : std::as_const(candidates)) {
        const auto key = keys::fairQueue(candidate);
        asked.push_back(probe.sendIfAllowed(key, Command("LRANGE", key, 0, longestQueue - 1)));
    }
    const auto queues = co_await resultsOf(std::move(asked));
    for (qsizetype index = 0; index < queues.size(); ++index) {
        if (queues[index] && hasAny(*queues[index], state.unqueued))
            co_return candidates[index];
    }
    co_return std::nullopt;
}

} // namespace lockscope::inspect

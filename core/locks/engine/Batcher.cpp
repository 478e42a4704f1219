#include "lockscope/locks/engine/Batcher.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/locks/engine/Replication.h"

namespace lockscope::engine {

namespace {

using ReplyType = redis::Reply::Type;

/// This many take the server well under a millisecond, and let it start on one batch while we make the next.
constexpr qsizetype keysInABatch = 64;
/// How far a server's clock may be behind what we take it for, before it corrects us.
constexpr Milliseconds toleratedSkew = 1s;
constexpr int mostClockCorrections = 3;

Result<Outcome> outcomeOf(const redis::Reply& reply)
{
    if (reply.type == ReplyType::Integer)
        return Outcome{.status = reply.integer};
    if (reply.type == ReplyType::Error)
        return fail(redis::Reply(reply).toResult().error());
    if (reply[0].type != ReplyType::Integer)
        return fail(ErrorCode::Refused, Tr::tr("The server's reply to a lock script makes no sense."));
    Outcome outcome{.status = reply[0].integer};
    for (const auto& detail : std::span(reply.elements).subspan(1))
        outcome.details << detail.integer;
    return outcome;
}

bool isAnswerAboutAHold(const redis::Reply& result)
{
    return result.type != ReplyType::Error
        && !Outcome{.status = (result.isArray() ? result[0] : result).integer}.isBusy();
}

} // namespace

Batcher::Batcher(redis::Client& redis, Scope& scope, const ClientHandle& client)
    : m_redis(redis)
    , m_scope(scope)
    , m_client(client)
    , m_endOfTick(redis.scheduler(), [this] { sendAll(); })
{
}

FutureOutcome Batcher::run(Operation operation)
{
    return submit(std::move(operation), m_client.policy.joinsOperations);
}

FutureOutcome Batcher::share(Operation operation)
{
    return submit(std::move(operation), true);
}

Result<> Batcher::asGrant(const Outcome& outcome) const
{
    if (outcome.isReplicated)
        return {};
    return fail(
        ErrorCode::Unreachable,
        Tr::tr("No replica confirmed the lock within %1.").arg(formatDuration(*m_client.options.replicaTimeout)));
}

Duration Batcher::longestDelay() const
{
    return m_client.options.timeouts.reply + toleratedSkew + 2ms; // Both clocks are read in whole milliseconds.
}

FutureOutcome Batcher::submit(Operation operation, bool mayShare)
{
    Entry entry{std::move(operation), Promise<Result<Outcome>>(m_redis.scheduler())};
    ++m_submitted;
    auto future = entry.promise.future();
    if (m_redis.topology() != nullptr)
        place(std::move(entry), mayShare && mayJoinKeys());
    else
        m_scope.spawn(placeAfterDiscovery(std::move(entry), mayShare));
    return future;
}

Task<> Batcher::placeAfterDiscovery(Entry entry, bool mayShare)
{
    if (const auto found = co_await m_redis.discover(); !found)
        settle(entry, fail(found.error()));
    else
        place(std::move(entry), mayShare && mayJoinKeys());
}

void Batcher::place(Entry entry, bool mayShare)
{
    const auto& operation = entry.operation;
    const auto& key = operation.keys.words().front();
    const auto keyCount = operation.keys.size();
    const int shard = m_redis.shardOf(key);
    const bool bothWays = m_redis.publishesBothWays(key, operation.channel);
    auto batch = std::ranges::find_if(m_filling, [&](const Batch& other) {
        const auto& first = other.entries.front().operation;
        return mayShare && other.shard == shard && other.publishesBothWays == bothWays
            && first.script == operation.script && first.mustBeOnTime == operation.mustBeOnTime
            && first.keys.size() == keyCount && first.arguments.size() == operation.arguments.size();
    });
    if (batch == m_filling.end())
        batch = m_filling.insert(batch, {.shard = shard, .publishesBothWays = bothWays});
    batch->entries.push_back(std::move(entry));

    if (!mayShare || (std::ssize(batch->entries) + 1) * keyCount > keysInABatch) {
        auto full = std::move(*batch);
        m_filling.erase(batch);
        send(std::move(full));
    } else if (std::ssize(m_filling) >= keysInABatch) { // On a cluster, few keys share a slot.
        sendAll();
    } else {
        m_endOfTick.setAtEndOfTick();
    }
}

void Batcher::sendAll()
{
    for (auto& batch : std::exchange(m_filling, {}))
        send(std::move(batch));
}

void Batcher::send(Batch batch)
{
    const auto& pool = m_client.policy.redisson;
    if (pool && m_exchanges > 0 && m_exchanges >= pool->connections * std::ssize(m_redis.topology()->primaries))
        m_awaitingConnection.push_back(std::move(batch));
    else
        std::ignore = exchange(std::move(batch));
}

void Batcher::sendNext(const Result<redis::Reply>& lastReply)
{
    if (m_awaitingConnection.empty())
        return;
    if (lastReply || !isOutage(lastReply.error())) {
        auto next = std::move(m_awaitingConnection.front());
        m_awaitingConnection.pop_front();
        return send(std::move(next));
    }
    // They were never sent, and must not each wait out a timeout of their own.
    for (auto& batch : std::exchange(m_awaitingConnection, {}))
        settleAll(batch, fail(ErrorCode::Unreachable, lastReply.error().message), true);
}

Task<> Batcher::exchange(Batch batch)
{
    const Scope::Activity activity(m_scope);
    ++m_exchanges;
    const auto key = batch.entries.front().operation.keys.words().front();
    const auto* range = m_redis.topology()->rangeOf(key);
    auto& skew = m_skews[range != nullptr ? range->primary : 0];

    auto reply = co_await call(batch, skew);
    // It was turned away, with the server's time. We are still waiting for it, so it only seemed late.
    for (int correction = 0; reply && reply->type == ReplyType::Integer; ++correction) {
        skew = Milliseconds(reply->integer) - wallClock();
        if (correction == mostClockCorrections)
            reply = fail(ErrorCode::Unreachable, Tr::tr("The server keeps getting commands too late."));
        else
            reply = co_await call(batch, skew);
    }

    Result<bool> replicated = true;
    const auto& timeout = m_client.options.replicaTimeout;
    if (reply && timeout && needsReplication(m_redis, key, reply->origin)
        && std::ranges::any_of(reply->elements, isAnswerAboutAHold))
        replicated = co_await awaitReplication(m_redis, key, reply->origin, *timeout);
    --m_exchanges;
    sendNext(reply);
    settleAll(batch, reply, replicated);
}

redis::FutureReply Batcher::call(const Batch& batch, Milliseconds skew)
{
    const auto& first = batch.entries.front().operation;
    auto arguments = redis::Arguments::of(batch.publishesBothWays ? 1 : 0, first.keys.size(), first.arguments.size());
    const auto serverTime = wallClock() + skew;
    arguments.add(first.mustBeOnTime ? serverTime - toleratedSkew : 0ms);
    arguments.add(first.mustBeOnTime ? serverTime + m_client.options.timeouts.reply : 0ms);
    redis::Arguments keys;
    for (const auto& entry : batch.entries) {
        keys.add(entry.operation.keys);
        arguments.add(entry.operation.arguments);
    }
    using enum redis::Client::IfSplit;
    return m_redis.run(*first.script, keys, arguments, batch.entries.size() > 1 ? Refuse : TryAgain);
}

void Batcher::settleAll(Batch& batch, const Result<redis::Reply>& reply, const Result<bool>& replicated)
{
    // One key can have the whole call refused before it runs: one that this user may not touch, or that has moved.
    const bool isShared = batch.entries.size() > 1;
    const bool wasRefused =
        !reply && (reply.error().code == ErrorCode::Denied || reply.error().code == ErrorCode::Refused);
    for (size_t index = 0; auto& entry : batch.entries) {
        const auto* result = reply ? &(*reply)[index++] : nullptr;
        if (isShared && (wasRefused || (result != nullptr && result->meansTryLater()))) {
            place(std::move(entry), false);
        } else if (result == nullptr) {
            settle(entry, fail(reply.error()));
        } else if (!replicated && isAnswerAboutAHold(*result)) {
            settle(entry, fail(replicated.error()));
        } else {
            auto outcome = outcomeOf(*result);
            if (outcome)
                outcome->isReplicated = replicated.value_or(false);
            settle(entry, std::move(outcome));
        }
    }
}

void Batcher::settle(const Entry& entry, Result<Outcome> outcome)
{
    ++m_settled;
    if (!outcome && outcome.error().code == ErrorCode::OutcomeUnknown)
        ++m_unknownOutcomes;
    entry.promise.fulfil(std::move(outcome));
}

} // namespace lockscope::engine

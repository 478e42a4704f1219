#include "lockscope/locks/engine/Batcher.h"

namespace lockscope::engine {

namespace {

/// This many take the server well under a millisecond, and let it start on one batch while we make the next.
constexpr qsizetype keysInABatch = 64;

Result<Outcome> outcomeOf(const redis::Reply& reply, quint64 origin)
{
    using Type = redis::Reply::Type;
    if (reply.type == Type::Integer)
        return Outcome{.status = reply.integer, .origin = origin};
    if (reply[0].type == Type::Integer)
        return Outcome{.status = reply[0].integer, .detail = reply[1].integer, .origin = origin};
    if (reply.type == Type::Error)
        return fail(redis::Reply(reply).toResult().error());
    return fail(ErrorCode::Refused, Tr::tr("The server's reply to a lock script makes no sense."));
}

} // namespace

Batcher::Batcher(redis::Client& redis, Scope& scope, Profile profile)
    : m_redis(redis)
    , m_scope(scope)
    , m_profile(profile)
    , m_endOfTurn(redis.clock(), [this] { sendAll(); })
{
}

FutureOutcome Batcher::run(Operation operation)
{
    return submit(std::move(operation), m_profile == Profile::Native);
}

FutureOutcome Batcher::share(Operation operation)
{
    return submit(std::move(operation), true);
}

FutureOutcome Batcher::submit(Operation operation, bool mayShare)
{
    Entry entry{std::move(operation), Promise<Result<Outcome>>(m_redis.clock())};
    ++m_submitted;
    auto future = entry.promise.future();
    if (m_redis.topology() != nullptr)
        place(std::move(entry), mayShare);
    else
        m_scope.spawn(placeAfterDiscovery(std::move(entry), mayShare));
    return future;
}

Task<> Batcher::placeAfterDiscovery(Entry entry, bool mayShare)
{
    if (const auto found = co_await m_redis.discover(); !found)
        settle(entry, fail(found.error()));
    else
        place(std::move(entry), mayShare);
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
            && first.script == operation.script && first.keys.size() == keyCount
            && first.arguments.size() == operation.arguments.size();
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
        m_endOfTurn.setAtEndOfTurn();
    }
}

void Batcher::settle(const Entry& entry, Result<Outcome> outcome)
{
    ++m_settled;
    entry.promise.fulfil(std::move(outcome));
}

void Batcher::sendAll()
{
    for (auto& batch : std::exchange(m_filling, {}))
        send(std::move(batch));
}

Task<> Batcher::exchange(Batch batch)
{
    const auto& entries = batch.entries;
    const auto& first = entries.front().operation;
    redis::Arguments keys;
    auto arguments = redis::Arguments::of(batch.publishesBothWays ? 1 : 0, first.keys.size(), first.arguments.size());
    for (const auto& entry : entries) {
        keys.add(entry.operation.keys);
        arguments.add(entry.operation.arguments);
    }
    const auto reply = co_await m_redis.run(*first.script, keys, arguments);

    // One key that this user may not touch has the whole call refused before it runs. So do keys of several slots
    // behind a proxy that passes for one server.
    const bool retrySingly = !reply && entries.size() > 1
                          && (reply.error().code == ErrorCode::Denied || reply.error().code == ErrorCode::Refused);
    for (size_t index = 0; index < entries.size(); ++index) {
        if (retrySingly)
            place(entries[index], false);
        else if (reply)
            settle(entries[index], outcomeOf((*reply)[index], reply->origin));
        else
            settle(entries[index], fail(reply.error()));
    }
}

} // namespace lockscope::engine

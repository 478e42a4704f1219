#include "lockscope/locks/engine/Batcher.h"

namespace lockscope::engine {

namespace {

/// This many take the server well under a millisecond, and let it start on one batch while we make the next.
constexpr qsizetype keysInABatch = 64;

Result<Outcome> outcomeOf(const redis::Reply& reply)
{
    using Type = redis::Reply::Type;
    if (reply.type == Type::Integer)
        return Outcome{.status = reply.integer};
    if (reply[0].type == Type::Integer)
        return Outcome{.status = reply[0].integer, .detail = reply[1].integer};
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
    if (m_profile == Profile::Native)
        return share(std::move(operation));
    const Promise<Result<Outcome>> promise(m_redis.clock());
    send({{std::move(operation), promise}});
    return promise.future();
}

FutureOutcome Batcher::share(Operation operation)
{
    auto batch = std::ranges::find_if(m_filling, [&](const Batch& other) { return fits(operation, other); });
    if (batch == m_filling.end())
        batch = m_filling.emplace(batch);
    const auto keys = operation.keys.size();
    batch->push_back({std::move(operation), Promise<Result<Outcome>>(m_redis.clock())});
    auto future = batch->back().promise.future();

    if ((std::ssize(*batch) + 1) * keys > keysInABatch) {
        auto full = std::move(*batch);
        m_filling.erase(batch);
        send(std::move(full));
    } else {
        m_endOfTurn.setAtEndOfTurn();
    }
    return future;
}

bool Batcher::fits(const Operation& operation, const Batch& batch) const
{
    const auto& first = batch.front().operation;
    return operation.script == first.script && operation.keys.size() == first.keys.size()
        && operation.arguments.size() == first.arguments.size()
        && m_redis.shardOf(operation.keys.words().front()) == m_redis.shardOf(first.keys.words().front());
}

void Batcher::sendAll()
{
    for (auto& batch : std::exchange(m_filling, {}))
        send(std::move(batch));
}

Task<> Batcher::exchange(Batch batch)
{
    const auto& first = batch.front().operation;
    redis::Arguments keys;
    auto arguments = redis::Arguments::of(first.keys.size(), first.arguments.size());
    for (const auto& entry : batch) {
        keys.add(entry.operation.keys);
        arguments.add(entry.operation.arguments);
    }
    const auto reply = co_await m_redis.run(*first.script, keys, arguments);

    // One key that this user may not touch has the whole call refused before it runs.
    const bool retrySingly = !reply && reply.error().code == ErrorCode::Denied && batch.size() > 1;
    for (size_t index = 0; index < batch.size(); ++index) {
        if (retrySingly)
            send(Batch(1, batch[index]));
        else if (reply)
            batch[index].promise.fulfil(outcomeOf((*reply)[index]));
        else
            batch[index].promise.fulfil(fail(reply.error()));
    }
}

} // namespace lockscope::engine

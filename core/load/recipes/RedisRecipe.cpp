#include "lockscope/load/recipes/RedisRecipe.h"

#include "lockscope/locks/LockClient.h"

#include "lua/deleteIfOwn.h"

namespace lockscope::load::engine {

namespace {

constexpr Duration pauseBetweenTries = 50ms;

analysis::ContenderId contenderIn(const QByteArray& token)
{
    const auto numbers = token.mid(token.lastIndexOf(':') + 1).split('.');
    if (numbers.size() != 3)
        return {.group = -1};
    return {.group = numbers[0].toInt(), .client = numbers[1].toInt(), .thread = numbers[2].toInt()};
}

/// From the checker's GET, and the count of the delete that followed it.
Recipe::Unlocking judge(const QByteArray& ownToken, const redis::Reply& found, const redis::Reply& deleted)
{
    Recipe::Unlocking unlocking{.wasStillHeld = found.bytes == ownToken};
    if (!unlocking.wasStillHeld && !found.isNil() && deleted.integer > 0)
        unlocking.deletedOwner = contenderIn(found.bytes);
    return unlocking;
}

Recipe::Unlocking leftAlone(bool /*wasOwn*/)
{
    return {.wasStillHeld = false};
}

} // namespace

redis::Command deleteIfOwn(const QByteArray& name, const QByteArray& token)
{
    return redis::Command("EVAL", lua::deleteIfOwn, 1, name, token);
}

RedisRecipe::RedisRecipe(RunContext& context, const Group& group, LockClient& client, Scope& scope)
    : m_keys(context.locks.keys)
    , m_lock(group.lock)
    , m_lease(group.lease.value_or(group.watchdog))
    , m_clientId(client.id())
    , m_redis(client.redis())
    , m_commandLog(context, scope)
{
}

RedisRecipe::Call RedisRecipe::callFor(const LockRequest* request) const
{
    const auto& [group, client, thread] = request->who;
    return {.request = request,
            .redis = &m_redis,
            .name = m_keys.nameOf(request->lockId),
            .token = m_clientId + ':' + QByteArray::number(group) + '.' + QByteArray::number(client) + '.'
                   + QByteArray::number(thread)};
}

Task<Result<redis::Reply>> RedisRecipe::send(const Call* call, redis::Command command, Sampling sampling)
{
    auto question = call->redis->sendFor(call->name, command);
    const auto noted = m_commandLog.note(*call->redis, call->request->who, command,
                                         {&call->name, sampling == Sampling::After ? 1U : 0U});
    auto reply = co_await question;
    m_commandLog.noteReply(noted, reply);
    co_return reply;
}

Task<Result<bool>> RedisRecipe::tryLock(const LockRequest* request)
{
    const auto call = callFor(request);
    if (m_lock < Locking::SetNxPx)
        co_return co_await setThenExpire(&call);
    const redis::Command set("SET", call.name, call.token, "NX", "PX", m_lease);
    const auto reply = co_await send(&call, set);
    co_return reply.map([](const redis::Reply& answer) { return !answer.isNil(); });
}

Task<Result<bool>> RedisRecipe::setThenExpire(const Call* call)
{
    const redis::Command setnx("SETNX", call->name, call->token);
    const auto reply = co_await send(call, setnx);
    const auto isWon = reply.map([](const redis::Reply& answer) { return answer.integer == 1; });
    const bool expires = m_lock == Locking::SetnxExpireAlways || (m_lock == Locking::SetnxExpire && isWon == true);
    if (!isWon || !expires)
        co_return isWon;

    if (*isWon)
        co_await call->request->pass(IterationStep::Set);
    const auto expire = m_lease % 1s == 0ms ? redis::Command("EXPIRE", call->name, m_lease / 1s)
                                            : redis::Command("PEXPIRE", call->name, m_lease);
    const auto expiring = co_await send(call, expire);
    co_return expiring.map([&](const redis::Reply&) { return *isWon; });
}

Task<> RedisRecipe::awaitChance(analysis::LockId /*slot*/, TimePoint deadline, std::stop_token stop)
{
    const auto next = std::min(deadline, now() + pauseBetweenTries);
    co_await sleepUntil(m_redis.scheduler(), next, stop);
}

Task<Result<Recipe::Unlocking>> RedisRecipe::unlock(const LockRequest* request)
{
    auto call = callFor(request);
    if (m_lock == Locking::CheckThenDelete)
        co_return co_await checkThenDelete(&call);
    if (m_lock == Locking::WatchMulti) {
        call.redis = co_await borrowConnection();
        const auto unlocking = co_await deleteInTransaction(&call);
        giveBack(call.redis);
        co_return unlocking;
    }
    const auto removal =
        m_lock == Locking::LuaRelease ? deleteIfOwn(call.name, call.token) : redis::Command("DEL", call.name);
    co_return co_await remove(&call, removal);
}

Task<Result<Recipe::Unlocking>> RedisRecipe::remove(const Call* call, redis::Command removal)
{
    auto checkersGet = call->redis->send(redis::Command("GET", call->name));
    const auto deleted = co_await send(call, removal);
    const auto found = co_await checkersGet;
    if (!found)
        co_return fail(found.error());
    co_return deleted.map([&](const redis::Reply& count) { return judge(call->token, *found, count); });
}

Task<Result<bool>> RedisRecipe::check(const Call* call)
{
    const redis::Command get("GET", call->name);
    const auto found = co_await send(call, get);
    const auto isOwn = found.map([&](const redis::Reply& token) { return token.bytes == call->token; });
    if (isOwn == true)
        co_await call->request->pass(IterationStep::Checked);
    co_return isOwn;
}

Task<Result<Recipe::Unlocking>> RedisRecipe::checkThenDelete(const Call* call)
{
    const auto isOwn = co_await check(call);
    if (isOwn != true)
        co_return isOwn.map(leftAlone);
    const redis::Command removal("DEL", call->name);
    co_return co_await remove(call, removal);
}

Task<Result<Recipe::Unlocking>> RedisRecipe::deleteInTransaction(const Call* call)
{
    const auto watching = co_await send(call, redis::Command("WATCH", call->name));
    if (!watching)
        co_return fail(watching.error());
    const auto isOwn = co_await check(call);
    if (isOwn != true) {
        co_await send(call, redis::Command("UNWATCH"));
        co_return isOwn.map(leftAlone);
    }

    const auto begun = co_await send(call, redis::Command("MULTI"), Sampling::None);
    if (!begun)
        co_return fail(begun.error());
    // The client connects again by itself, where Jedis would throw, and a new connection watches nothing.
    if (begun->origin != watching->origin) {
        co_await send(call, redis::Command("DISCARD"));
        co_return fail(ErrorCode::Unreachable, Tr::tr("The connection broke between WATCH and MULTI."));
    }
    call->redis->send(redis::Command("GET", call->name));
    auto queued = send(call, redis::Command("DEL", call->name), Sampling::None);
    const auto replies = co_await send(call, redis::Command("EXEC"));
    co_await queued;
    co_return replies.map([&](const redis::Reply& both) { return judge(call->token, both[0], both[1]); });
}

Task<redis::Client*> RedisRecipe::borrowConnection()
{
    auto& commonLink = m_redis.link();
    if (m_idle.empty() && m_pool.size() < pooledConnections) {
        auto& link = m_pool.emplace_back(redis::Client::create(m_redis.scheduler(), m_redis.options()))->link();
        QObject::connect(&commonLink, &redis::Link::wasCut, &link, &redis::Link::cut);
        m_idle.push_back(m_pool.back().get());
    }
    auto lent = m_borrowers.emplace_back(m_redis.scheduler()).future();
    if (!m_idle.empty()) {
        giveBack(m_idle.back());
        m_idle.pop_back();
    }
    auto* connection = co_await lent;

    auto& link = connection->link();
    link.setDelay(commonLink.delay());
    link.setJitter(commonLink.jitter());
    if (commonLink.isCut())
        link.cut();
    else
        link.restore();
    co_return connection;
}

void RedisRecipe::giveBack(redis::Client* connection)
{
    if (m_borrowers.empty())
        return m_idle.push_back(connection);
    m_borrowers.front().fulfil(connection);
    m_borrowers.pop_front();
}

} // namespace lockscope::load::engine

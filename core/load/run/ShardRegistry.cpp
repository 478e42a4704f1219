#include "lockscope/load/run/ShardRegistry.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"

#include "lua/shardJoin.h"
#include "lua/shardLeave.h"

#include <QUuid>

namespace lockscope::load::engine {

namespace {

constexpr Milliseconds joinInterval = 100ms;
/// Time for every shard to hear that all have come.
constexpr Milliseconds leadBeforeStart = 5 * joinInterval;
/// After this a shard that was killed while it waited can be started again.
constexpr Milliseconds silenceLimit = 5s;

QByteArray fingerprintOf(const RunResult& blank)
{
    const auto text = scenarioText(blank.scenario) + QByteArray::number(blank.shard->count);
    return QCryptographicHash::hash(text, QCryptographicHash::Sha256).toHex().first(16);
}

} // namespace

ShardRegistry::ShardRegistry(redis::Client& redis, const RunResult& blank)
    : m_redis(redis)
    , m_shard(*blank.shard)
    , m_registryKey(blank.prefix + "shards{" + m_shard.runId.toUtf8() + '}')
    , m_token(QUuid::createUuid().toByteArray(QUuid::Id128))
    , m_fingerprint(fingerprintOf(blank))
    , m_expiry(companionExpiryOf(blank.scenario))
    , m_admission(blank.prefix + "admitted:" + m_fingerprint + '{' + m_shard.runId.toUtf8() + '}')
    , m_usedNames(blank.prefix + "used{" + m_shard.runId.toUtf8() + '}')
{
}

Task<bool> ShardRegistry::isAdmitted()
{
    const redis::Command question("EXISTS", m_admission);
    const auto reply = co_await m_redis.send(question);
    co_return reply.has_value() && reply->integer > 0;
}

// If it fails, the later shards only count some connections twice.
Task<> ShardRegistry::noteAdmitted(Duration patience)
{
    const redis::Command note("SET", m_admission, 1, "PX", std::chrono::ceil<Milliseconds>(patience) + silenceLimit);
    m_hasNotedAdmission = true;
    co_await m_redis.send(note);
}

Task<Result<std::optional<ShardRegistry::Start>>> ShardRegistry::join(Duration patience, std::stop_token stop)
{
    static const redis::Script script(lua::shardJoin);
    const auto keys = redis::Arguments::of(m_registryKey);
    const auto arguments = redis::Arguments::of(m_shard.index, m_shard.count, m_token, m_fingerprint, leadBeforeStart,
                                                silenceLimit, m_expiry);
    for (const auto deadline = now() + patience; !stop.stop_requested();) {
        const auto askedAt = now();
        const auto reply = co_await m_redis.run(script, keys, arguments);
        if (!reply)
            co_return fail(reply.error());

        const auto& status = (*reply)[0].bytes;
        if (status == "started") {
            removeAdmission();
            const auto answeredAt = askedAt + (now() - askedAt) / 2;
            const auto at = answeredAt + std::chrono::microseconds((*reply)[2].integer);
            if (co_await sleepUntil(m_redis.scheduler(), at, stop) == Wake::Stopped)
                break;
            co_return std::optional(Start{.at = at, .stamp = (*reply)[1].integer});
        }
        // Staying a little lets the others see the difference too, instead of waiting in vain.
        if (status == "mismatch")
            co_await sleepFor(m_redis.scheduler(), leadBeforeStart, stop);
        if (status != "waiting")
            co_return fail(refusalIn(*reply));
        if (now() >= deadline) {
            co_return fail(ErrorCode::Unreachable, Tr::tr("Only %1 of the %2 shards of the run “%3” came within %4.")
                                                       .arg((*reply)[1].integer)
                                                       .arg(m_shard.count)
                                                       .arg(m_shard.runId, formatDuration(patience)));
        }
        co_await sleepFor(m_redis.scheduler(), joinInterval, stop);
    }
    co_return std::optional<Start>();
}

Task<Result<bool>> ShardRegistry::leave(UsedNames* used)
{
    static const redis::Script script(lua::shardLeave);
    removeAdmission();
    const auto keys = redis::Arguments::of(m_registryKey, m_usedNames);
    const auto names = used != nullptr ? used->packed() : QByteArray();
    const auto arguments = redis::Arguments::of(m_shard.index, m_token, names, m_expiry);
    const auto reply = co_await m_redis.run(script, keys, arguments);
    if (!reply)
        co_return fail(reply.error());
    if (used != nullptr) {
        for (const auto& ofAnother : reply->elements)
            used->addPacked(ofAnother.bytes);
    }
    co_return reply->isArray();
}

void ShardRegistry::removeAdmission()
{
    if (std::exchange(m_hasNotedAdmission, false))
        m_redis.send(redis::Command("DEL", m_admission));
}

Error ShardRegistry::refusalIn(const redis::Reply& reply) const
{
    QString reason;
    if (reply[0].bytes == "mismatch") {
        reason = Tr::tr("Shard %1 of the run “%2” has another scenario, seed or number of shards than this one.")
                     .arg(reply[1].integer);
    } else if (reply[0].bytes == "index-in-use") {
        reason = Tr::tr("Another process is already shard %1 of the run “%2”.").arg(m_shard.index);
    } else {
        reason = Tr::tr("The run “%1” has already started, or was killed a short while ago. Choose another run id.");
    }
    return {ErrorCode::InvalidInput, reason.arg(m_shard.runId)};
}

} // namespace lockscope::load::engine

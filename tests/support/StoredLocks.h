#pragma once

#include "support/TestServer.h"

/// Locks written straight into a server, as Redisson leaves them. The key names are spelled out again on purpose.
namespace lockscope::testing {

inline const QByteArray ada = "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57";
inline const QByteArray ben = "65f2be5c-81f3-477f-818f-ce8b17d91cfc:311";
inline const QByteArray cem = "91da73f3-b142-4ea6-b9c5-2a6a9742d9be:-4";

/// Long enough to outlast any test, and too short for a long lease.
inline constexpr Milliseconds storedLease = 10min;

inline void storeLock(TestServer& server, const QByteArray& name, const QByteArray& owner = ada, int count = 1)
{
    server.call("EVAL", "redis.call('HSET', KEYS[1], ARGV[1], ARGV[2]) redis.call('PEXPIRE', KEYS[1], ARGV[3])", 1,
                name, owner, count, storedLease);
}

inline void storeReader(TestServer& server, const QByteArray& name, const QByteArray& owner,
                        Milliseconds lease = storedLease)
{
    server.call("HSETNX", name, "mode", "read");
    storeLock(server, name, owner);
    server.call("SET", '{' + name + "}:" + owner + ":rwlock_timeout:1", 1, "PX", lease);
}

inline void storeWriter(TestServer& server, const QByteArray& name, const QByteArray& owner)
{
    server.call("HSET", name, "mode", "write");
    storeLock(server, name, owner + ":write");
}

/// The server's time in epoch milliseconds, that much from now.
inline qint64 serverTimeIn(TestServer& server, Milliseconds span)
{
    return server.call("TIME")[0].bytes.toLongLong() * 1000 + span.count();
}

inline void storeGroupValue(TestServer& server, const QByteArray& name, const QByteArray& hashedValue,
                            const QByteArray& owner)
{
    const auto stem = hashedValue + ':' + owner;
    server.call("HSET", name, hashedValue, owner, stem + ":expire_time", serverTimeIn(server, storedLease),
                stem + ":lock_count", 1);
    server.call("PEXPIRE", name, storedLease);
}

inline void storePermit(TestServer& server, const QByteArray& name, const QByteArray& id,
                        Milliseconds lease = storedLease)
{
    server.call("SET", name, 0);
    server.call("ZADD", '{' + name + "}:timeout", serverTimeIn(server, lease), id);
}

inline void storeWaiter(TestServer& server, const QByteArray& name, const QByteArray& owner,
                        Milliseconds patience = storedLease)
{
    const auto deadline = serverTimeIn(server, patience);
    server.call("RPUSH", "redisson_lock_queue:{" + name + '}', owner);
    server.call("ZADD", "redisson_lock_timeout:{" + name + '}', deadline, owner);
}

/// Makes `count` keys from `prefix` and a number, each a hash with one field.
inline void storeHashes(TestServer& server, const QByteArray& prefix, int count, const QByteArray& field)
{
    server.call("EVAL", "for i = 1, tonumber(ARGV[2]) do redis.call('HSET', ARGV[1] .. i, ARGV[3], 1) end", 0, prefix,
                count, field);
}

/// A client that is subscribed to a channel, as a waiter is.
class Listener {
public:
    Listener(TestServer& server, const QByteArray& channel)
        : Listener(server.server(), channel)
    {
    }

    Listener(const redis::Server& server, const QByteArray& channel)
        : m_client(redis::Client::create(m_scheduler, {.server = server}))
        , m_subscription(m_client->subscribe({.name = channel}))
    {
        auto* subscription = m_subscription.get();
        QObject::connect(subscription, &redis::Subscription::confirmed, subscription, [this] { m_isReady = true; });
        QObject::connect(subscription, &redis::Subscription::messageReceived, subscription,
                         [this](const QByteArray&, const QByteArray& payload) { m_heard << payload; });
        if (!QTest::qWaitFor([this] { return m_isReady; }, 30'000))
            qFatal("Could not subscribe to %s", channel.constData());
    }

    [[nodiscard]] const QByteArrayList& heard() const { return m_heard; }

private:
    bool m_isReady = false;
    QByteArrayList m_heard;
    Scheduler m_scheduler;
    std::unique_ptr<redis::Client> m_client;
    std::unique_ptr<redis::Subscription> m_subscription;
};

/// The least rights for looking, as docs/releasing.md gives them.
inline constexpr auto lookingRules =
    "%R~* &* -@all +ping +select +role +client|setname +cluster|slots +cluster|myid +asking +info +time +scan +hscan "
    "+pttl "
    "+pexpiretime +exists "
    "+dbsize +type +object|encoding +object|idletime +hrandfield +hstrlen +hexists +sscan +strlen +hlen +llen +scard "
    "+zcard "
    "+getrange +lrange +zrange +pubsub|channels +pubsub|numsub "
    "+pubsub|shardchannels +pubsub|shardnumsub +client|id +client|tracking +subscribe +pfcount +psubscribe "
    "+punsubscribe";
/// What releasing needs besides.
inline constexpr auto releasingRules =
    " ~* +eval +get +incr +hget +hgetall +hset +hdel +del +pexpire +lindex +lpos +lpop +lrem +lpush +zscore +zrem "
    "+sismember +srem +publish +spublish";

/// What ACL SETUSER takes for a user with these rules, and the login of that user.
inline std::pair<redis::Arguments, redis::Server> limitedUser(redis::Server login, const QByteArray& rules)
{
    login.user = "limited";
    login.password = "limited-secret";
    auto words = redis::Arguments::of(login.user, "reset", "on", '>' + login.password);
    for (const auto& rule : rules.split(' '))
        words.add(rule);
    return {words, login};
}

inline redis::Server addUser(TestServer& server, const QByteArray& rules)
{
    const auto [words, login] = limitedUser(server.server(), rules);
    server.call("ACL", "SETUSER", words);
    return login;
}

} // namespace lockscope::testing

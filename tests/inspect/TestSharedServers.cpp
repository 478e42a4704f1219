#include "Surveying.h"
#include "lockscope/inspect/text/Text.h"

namespace lockscope::testing {

using namespace inspect;

/// Looking at a server that is also a cache.
class TestSharedServers : public QObject {
    Q_OBJECT

    /// A key that no command has read since it was written has the frequency that it started with.
    qint64 touchedOf(const QByteArray& prefix)
    {
        const auto* script =
            "local touched = 0 for _, key in ipairs(redis.call('KEYS', ARGV[1] .. '*')) do "
            "if redis.call('OBJECT', 'FREQ', key) > 5 then touched = touched + 1 end end return touched";
        return m_server.call("EVAL", script, 0, prefix).integer;
    }

    TestServer m_server;
    redis::Server m_login;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        m_server.call("CONFIG", "SET", "lfu-decay-time", 0, "maxmemory-policy", "allkeys-lfu");
        m_login = addUser(m_server, lookingRules);
    }

    void readsOnlyASampleOfACache()
    {
        storeHashes(m_server, "session:", 20'000, "user");
        storeHashes(m_server, "order:", 1500, ada);
        storeLock(m_server, "session:awaited");
        storeLock(m_server, "lonely");
        const Listener waiter(m_server, "redisson_lock__channel:{session:awaited}");

        const auto found = surveyOf({.options = {.server = m_login}}).snapshot;
        QCOMPARE(found.locks.size(), 1502);
        QCOMPARE_GT(touchedOf("session:"), 0);
        QCOMPARE_LE(touchedOf("session:"), 1001);
        QCOMPARE_GE(found.status.scan.skippedKeys, 19'000);
        QVERIFY(!found.status.seesAll());
        QVERIFY(limitationsOf(found.status).join(' ').contains("session:"));
    }

    void readsAllThatItIsAskedFor()
    {
        storeHashes(m_server, "session:", 5000, "user");
        storeLock(m_server, "session:77777");
        const auto found = surveyOf({.options = {.server = m_login, .match = "session:*"}}).snapshot;
        QCOMPARE(namesIn(found), QByteArrayList{"session:77777"});
        QVERIFY(found.status.seesAll());
    }

    void skipsNothingThatCannotBeEvicted()
    {
        m_server.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru");
        storeHashes(m_server, "user:", 5000, "name");
        storeLock(m_server, "user:77777");
        const auto found = surveyOf({.options = {.server = m_login}}).snapshot;
        QCOMPARE(namesIn(found), QByteArrayList{"user:77777"});
        QVERIFY(found.status.seesAll());
    }

    void knowsTheLockOfAQueuedJobUnderAnyPrefix()
    {
        m_server.call("SET", "{jobs}:mail:7:lock", ada, "PX", storedLease);
        QVERIFY(sampleLock(m_login, "{jobs}:mail:7:lock").lock->state().library->offersRelease);
        m_server.call("HSET", "{jobs}:mail:7", "name", "welcome");
        m_server.call("HSET", "{jobs}:mail:meta", "version", "bullmq:5");
        QVERIFY(!sampleLock(m_login, "{jobs}:mail:7:lock").lock->state().library->offersRelease);
    }
};

LOCKSCOPE_TEST(TestSharedServers)

} // namespace lockscope::testing

#include "TestSharedServers.moc"

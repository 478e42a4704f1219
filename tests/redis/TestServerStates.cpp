#include "redis/Clients.h"
#include "redis/SocksProxy.h"

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestServerStates : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_redis.restart(); }

    void waitsForAServerThatIsLoading()
    {
        TestServer primary;
        primary.call("CONFIG", "SET", "repl-diskless-sync-delay", 0, "rdbcompression", "no");
        primary.call("EVAL", "for i = 1, 200 do redis.call('SET', i, string.rep('x', 2000)) end", 0);
        m_redis.call("CONFIG", "SET", "key-load-delay", 10'000, "loading-process-events-interval-bytes", 1024,
                     "repl-diskless-load", "on-empty-db", "masterauth", primary.server().password);
        m_redis.call("REPLICAOF", primary.server().host.toUtf8(), primary.server().port);
        QTRY_VERIFY_WITH_TIMEOUT(m_redis.call("INFO", "persistence").bytes.contains("\nloading:1"), 15'000);

        QCOMPARE(await(writer(m_scheduler, m_redis.server())->send(Command("STRLEN", 200))).value().integer, 2000);
        QVERIFY(m_redis.call("INFO", "errorstats").bytes.contains("errorstat_LOADING"));
    }

    void waitsOutSomeonesScriptAndNeverKillsIt()
    {
        m_redis.call("CONFIG", "SET", "busy-reply-threshold", 10);
        const auto culprit = writer(m_scheduler, m_redis.server());
        auto endless = culprit->send(Command("EVAL", "while true do end", 0));
        const auto impatient = writer(m_scheduler, m_redis.server(), {.connect = 30s, .reply = 500ms});
        QTRY_VERIFY(errorOf(ping(*impatient)).contains("stuck in someone's script"));

        const auto patient = writer(m_scheduler, m_redis.server());
        auto counted = patient->send(Command("INCR", "count"));
        letPass(200ms);
        QVERIFY(!endless.await_ready() && !counted.await_ready());
        m_redis.call("SCRIPT", "KILL");
        QCOMPARE(await(counted).value().integer, 1);
    }

    void saysWhatAReplicaWillNotDo()
    {
        m_redis.call("REPLICAOF", "127.0.0.1", closedPort());
        const auto client = writer(m_scheduler, m_redis.server(), {.connect = 30s, .reply = 1s});
        VERIFY_OK(await(client->send(Command("GET", "key"))));
        QVERIFY(errorOf(await(client->send(Command("SET", "key", 1)))).contains("is a replica"));

        m_redis.call("CONFIG", "SET", "replica-serve-stale-data", "no");
        const auto stale = await(client->send(Command("GET", "key")));
        QCOMPARE(codeOf(stale), ErrorCode::Unreachable);
        QVERIFY(errorOf(stale).contains("lost its primary"));
    }

    void aFullServerRefusesWritesAtOnce()
    {
        m_redis.call("CONFIG", "SET", "maxmemory", 1);
        const auto client = writer(m_scheduler, m_redis.server());
        QVERIFY(errorOf(await(client->send(Command("SET", "key", 1)))).contains("out of memory"));
        QVERIFY(m_redis.call("INFO", "errorstats").bytes.contains("errorstat_OOM:count=1\r"));
        VERIFY_OK(await(client->send(Command("DEL", "key"))));
    }

    void backsOffFromAServerThatIsDown()
    {
        m_redis.sandbox().stop();
        const auto client = writer(m_scheduler, m_redis.server());
        int attempts = 0;
        for (const auto end = now() + 1s; now() < end; ++attempts)
            QCOMPARE(codeOf(ping(*client)), ErrorCode::Unreachable);
        QVERIFY2(attempts <= 10, QByteArray::number(attempts).constData());
        m_redis.restart();
        VERIFY_OK(ping(*client));
    }

    void noticesASubscriptionThatDiedSilently()
    {
        SocksProxy firewall;
        auto server = m_redis.server();
        server.proxy = firewall.endpoint();
        const auto client = writer(m_scheduler, server, {.connect = 30s, .reply = 1s});
        const Listener listener(*client, {.name = "news"});
        QTRY_VERIFY(listener.isConfirmed);
        firewall.forgetConnections();
        QTRY_COMPARE_WITH_TIMEOUT(listener.ends.size(), 1, 20'000);
    }

private:
    TestServer m_redis;
    Scheduler m_scheduler;
};

LOCKSCOPE_TEST(TestServerStates)
#include "TestServerStates.moc"

#include "Cli.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

#include <QJsonDocument>
#include <QTimer>

#include <csignal>

namespace lockscope::testing {

/// What `list`, `check` and `watch` say when they cannot see everything, or the server is in trouble itself.
class TestBusyServers : public QObject {
    Q_OBJECT

    TestServer m_server;

    [[nodiscard]] static QStringList at(const redis::Server& server, const QStringList& arguments)
    {
        return arguments + QStringList{"--url", server.urlWithPassword()};
    }
    [[nodiscard]] QStringList on(const QStringList& arguments) const { return at(m_server.server(), arguments); }

    bool isBeingWatched()
    {
        return QTest::qWaitFor([this] { return m_server.call("PUBSUB", "NUMPAT").integer > 0; }, 30'000);
    }

    /// Runs a script that often, for as long as the timer lives. ARGV[1] counts the runs.
    std::unique_ptr<QTimer> repeat(Milliseconds period, const QByteArray& script)
    {
        auto timer = std::make_unique<QTimer>();
        auto scheduler = std::make_shared<Scheduler>();
        const std::shared_ptr client =
            redis::Client::create(*scheduler, {.server = m_server.server(), .access = redis::Access::ReadWrite});
        timer->callOnTimeout([both = std::pair(scheduler, client), script, runs = 0]() mutable {
            both.second->send(redis::Command("EVAL", script, 0, ++runs, ada));
        });
        timer->start(period);
        return timer;
    }

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void checkIsNotOkWhenKeysAreHidden()
    {
        m_server.call("HSET", "pay:1", ada, 1);
        const auto user = addUser(m_server, "%R~orders:* &* +@all");
        const auto result = runCli(at(user, {"check", "--observe", "100ms"}));
        VERIFY_STATUS(result, 3);
        VERIFY_CONTAINS(result.out, "UNKNOWN");
        VERIFY_STATUS(runCli(at(user, {"check", "--observe", "100ms", "--match", "orders:*"})), 0);
    }

    void checkIsNotOkOnAReplicaThatHasLostItsPrimary()
    {
        const TestDeployment servers({.kind = Deployment::Kind::Replicated, .replicas = 1});
        const auto check = at(servers.nodes().back()->server(), {"check", "--observe", "100ms"});
        VERIFY_STATUS(runCli(check), 0);
        servers.nodes().front()->stop();
        const auto result = runCli(check);
        VERIFY_STATUS(result, 3);
        VERIFY_CONTAINS(result.err, "lost its primary");
    }

    void theOkLineNamesGuessesAndTheLongestBlockedLock()
    {
        m_server.call("SET", "unacked_mutex", ada.left(36));
        const auto alone = runCli(on({"check", "--observe", "100ms"}));
        VERIFY_STATUS(alone, 0);
        QVERIFY2(alone.out.contains("unacked_mutex, which is no-expiry") && !alone.out.contains("no locks"),
                 qPrintable(alone.out));

        storeLock(m_server, "orders");
        const Listener waiter(m_server, "redisson_lock__channel:{orders}");
        VERIFY_CONTAINS(runCli(on({"check", "--observe", "500ms"})).out, "Longest blocked: orders");
    }

    void aLiveHolderIsNotBlamedWhileWritesAreRefused()
    {
        storeLock(m_server, "job");
        const auto watchdog = repeat(500ms, "redis.call('PEXPIRE', 'job', 30000)");
        CliProcess check(on({"check", "--observe", "7s"}));
        QVERIFY(isBeingWatched());
        letPass(3s);
        // With no replica at all, this refuses every write.
        m_server.call("CONFIG", "SET", "min-replicas-to-write", 1);
        const auto result = check.finish();
        m_server.call("CONFIG", "SET", "min-replicas-to-write", 0);
        VERIFY_STATUS(result, 3);
        QVERIFY2(result.err.contains("refuses writes") && !result.out.contains("abandoned"),
                 qPrintable(result.out + result.err));
    }

    void checkIsNotOkOnAServerThatGrantsNoLock_data()
    {
        QTest::addColumn<bool>("isPaused");
        QTest::newRow("full") << false;
        QTest::newRow("paused") << true;
    }
    void checkIsNotOkOnAServerThatGrantsNoLock()
    {
        QFETCH(const bool, isPaused);
        if (isPaused)
            m_server.call("CLIENT", "PAUSE", 60'000, "WRITE");
        else
            m_server.call("CONFIG", "SET", "maxmemory", 1);
        const auto service = repeat(100ms, "redis.call('SET', 'job', 1)");
        letPass(300ms);
        const auto result = runCli(on({"check", "--observe", "3s"}));
        m_server.restart();
        VERIFY_STATUS(result, 3);
        VERIFY_CONTAINS(result.err, " writes");
    }

    void checkIsNotOkWhenAQueueWithListenersIsHidden()
    {
        storeWaiter(m_server, "app:f", ada);
        storeWaiter(m_server, "app:f", ben);
        const Listener second(m_server, "redisson_lock__channel:{app:f}:" + ben);
        const auto user = addUser(m_server, "%R~app:* &* +@all");
        VERIFY_STATUS(runCli(at(user, {"check", "--observe", "100ms", "--match", "app:*"})), 3);
    }

    void aRestartIsToldWithTheLocksThatItLost()
    {
        for (int number = 0; number < 16; ++number)
            storeLock(m_server, "job:" + QByteArray::number(number));
        CliProcess check(on({"check", "--observe", "5s"}));
        QVERIFY(isBeingWatched());
        letPass(1s);
        m_server.restart();
        const auto result = check.finish();
        VERIFY_STATUS(result, 1);
        QCOMPARE(result.out.count("lost  job:"), 16);
        for (const auto* part : {"restarted", "it lost: 16 (", "job:15", "may still be working"})
            VERIFY_CONTAINS(result.err, part);
    }

    void saysWhenLocksTurnOverFasterThanItFindsThem()
    {
        const auto churn = repeat(100ms, "for i = 1, 100 do local name = 'order:' .. ARGV[1] .. ':' .. i "
                                         "redis.call('HSET', name, ARGV[2], 1) redis.call('PEXPIRE', name, 300) end");
        m_server.call("EVAL", "for i = 1, 100000 do redis.call('SET', 'other:' .. i, 1) end", 0);
        const auto result = runCli(on({"list", "--json", "--observe", "2s"}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.json()["complete"], false);
        QVERIFY2(result.json()["estimated_locks"].toInt() > result.json()["locks"].toArray().size(),
                 qPrintable(result.err));
    }

    void aRatePastTheBudgetIsEstimatedAndAnUnheardOneIsUnknown()
    {
        const auto hot = repeat(50ms, "for i = 1, 100 do redis.call('PUBLISH', 'redisson_lock__channel:{hot}', 0) end");
        // Its period does not divide a second, or each pass of the scan could find it free.
        const auto spin = repeat(
            230ms,
            "if ARGV[1] % 3 == 0 then redis.call('DEL', 'spin') else redis.call('HSET', 'spin', ARGV[2], 1) end");
        const auto result =
            runCli(on({"watch", "--hottest", "--json", "--for", "6s", "--feed-budget", "1000", "--no-history"}));
        const auto locks = result.json()["hottest"].toArray();
        QCOMPARE(locks.size(), 2);
        QCOMPARE(locks[0].toObject()["basis"], "sampled");
        QVERIFY2(locks[0].toObject()["releases_per_s"].toDouble() > 1000, qPrintable(result.out));
        QVERIFY(locks[1].toObject()["releases_per_s"].isNull());
    }

    void watchGoesOnBehindAStalledReaderAndEndsOnASignal()
    {
        const auto hot = repeat(50ms, "for i = 1, 100 do redis.call('PUBLISH', 'redisson_lock__channel:{hot}', 0) end");
        const auto watch = CliProcess::under({"bash", "-c", R"(exec "$@" > >(exec sleep 20 2>&-))", "bash"},
                                             on({"watch", "--json", "--no-history"}));
        QVERIFY(isBeingWatched());
        // By now the pipe is full.
        letPass(2s);
        m_server.call("CONFIG", "RESETSTAT");
        QTRY_VERIFY(m_server.call("INFO", "commandstats").bytes.contains("cmdstat_ping"));
        watch->sendSignal(SIGTERM);
        VERIFY_STATUS(watch->finish(), 0);
    }

    void countsWaitersThatListenOnAReplica_data()
    {
        QTest::addColumn<Deployment::Kind>("kind");
        QTest::newRow("sentinel") << Deployment::Kind::Sentinel;
        QTest::newRow("several addresses") << Deployment::Kind::Replicated;
    }
    void countsWaitersThatListenOnAReplica()
    {
        QFETCH(const Deployment::Kind, kind);
        TestDeployment servers({.kind = kind, .replicas = 1});
        const auto& primary = *servers.nodes().front();
        servers.callOn(primary, "HSET", "orders", ada, 1);
        const Listener waiter(servers.nodes().back()->server(), "redisson_lock__channel:{orders}");
        const auto locks = runCli(at(servers.server(), {"list", "--waiting", "--json"})).json()["locks"].toArray();
        QCOMPARE(locks.at(0).toObject()["waiting_clients"], 1);
        VERIFY_CONTAINS(runCli(at(primary.server(), {"list", "--waiting"})).err, "on its replicas");
    }

    void aLockThatNobodyHasTouchedSaysSoAtFirstSight_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("list") << QStringList{"list", "--json"};
        QTest::newRow("show") << QStringList{"show", "old"};
        QTest::newRow("show, observing") << QStringList{"show", "old", "--observe", "200ms"};
    }
    void aLockThatNobodyHasTouchedSaysSoAtFirstSight()
    {
        QFETCH(const QStringList, command);
        storeLock(m_server, "old");
        m_server.call("RESTORE", "old", storedLease, m_server.call("DUMP", "old").bytes, "REPLACE", "IDLETIME",
                      3 * 86'400 + 60);
        const auto result = runCli(on(command));
        VERIFY_CONTAINS(result.out, "idle for 3 d");
        VERIFY_CONTAINS(result.out, "counting-down");
    }
};

LOCKSCOPE_TEST(TestBusyServers)

} // namespace lockscope::testing

#include "TestBusyServers.moc"

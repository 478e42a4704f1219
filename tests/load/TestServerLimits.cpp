#include "Runs.h"
#include "lockscope/load/limits/Headroom.h"
#include "lockscope/load/run/Sweep.h"
#include "support/TestDeployment.h"

namespace lockscope::testing {

using namespace load;

/// A run must not use up the memory or the connections of a server that has other users.
class TestServerLimits : public QObject {
    Q_OBJECT

    static qint64 figureOf(TestServer& redis, const char* name)
    {
        return redis.call("INFO").infoField(name).toLongLong();
    }

    static qint64 callsOf(TestServer& redis, const QByteArray& command)
    {
        const auto stats = redis.call("INFO", "commandstats").infoField("cmdstat_" + command);
        return stats.split(',').value(0).split('=').value(1).toLongLong();
    }

    static Target shardOf(const TestServer& redis, int index)
    {
        return {.server = redis.server(), .workers = 1, .shard = Shard{index, 2, "limits"}};
    }

    static redis::Server userWithoutInfo(TestServer& redis)
    {
        redis.call("ACL", "SETUSER", "app", "on", ">secret", "~*", "&*", "+@all", "-info", "-config");
        auto server = redis.server();
        server.user = "app";
        server.password = "secret";
        return server;
    }

    static void verifyRefusal(const RunResult& result, const QString& reason)
    {
        QVERIFY2(errorOf(result).contains("Nothing was run"), qPrintable(errorOf(result)));
        QVERIFY2(errorOf(result).contains(reason), qPrintable(errorOf(result)));
        QCOMPARE(result.elapsed, 0s);
    }

private Q_SLOTS:
    void refusesWhatWouldFillTheMemory_data()
    {
        QTest::addColumn<QStringList>("values");
        QTest::newRow("connections") << QStringList{"clients=150", "threads=1"};
        QTest::newRow("holds") << QStringList{"threads=5000", "keys=own"};
        QTest::newRow("waiters") << QStringList{"lock=fair", "threads=5000", "keys=1"};
        QTest::newRow("counters") << QStringList{"lock=fenced", "keys=1000000", "hold=0ms"};
        QTest::newRow("read holds") << QStringList{"lock=read", "threads=100", "reenter=100"};
        QTest::newRow("leaks") << QStringList{"keys=1000000", "hold=0ms", "reenter=1", "unlocks=1"};
    }

    void refusesWhatWouldFillTheMemory()
    {
        QFETCH(QStringList, values);
        TestServer redis;
        redis.call("SET", "real", "held", "PX", 60'000);
        redis.call("CONFIG", "SET", "maxmemory-policy", "volatile-ttl");
        redis.call("CONFIG", "SET", "maxmemory", figureOf(redis, "used_memory") + 3'000'000);
        verifyRefusal(WatchedRun(scenarioWith(values), redis).result(), "maxmemory");
        QCOMPARE(callsOf(redis, "evalsha"), 0);

        QCOMPARE(errorOf(WatchedRun(scenarioWith({"keys=1000000", "duration=200ms"}), redis).result()), "");
        QCOMPARE(figureOf(redis, "evicted_keys"), 0);
    }

    void takesNoMoreThanItWorkedOut_data()
    {
        QTest::addColumn<QStringList>("values");
        QTest::newRow("clients") << QStringList{"clients=100", "threads=2", "keys=2"};
        QTest::newRow("multi") << QStringList{"lock=multi", "threads=200", "take=10", "keys=20000", "hold=300ms"};
        QTest::newRow("fair") << QStringList{"lock=fair", "threads=500", "keys=3"};
        QTest::newRow("fenced") << QStringList{"lock=fenced", "threads=50", "keys=1000000"};
        QTest::newRow("read") << QStringList{"lock=read", "threads=200", "keys=1000", "reenter=5", "hold=1s"};
        QTest::newRow("pooled") << QStringList{"lock=watch-multi", "threads=50", "keys=own"};
    }

    void takesNoMoreThanItWorkedOut()
    {
        QFETCH(QStringList, values);
        TestServer redis;
        const auto scenario = scenarioWith(values + QStringList{"duration=1s"});
        const Target target{.server = redis.server()};
        const auto needs = needsOf(scenario, target);
        const auto before = figureOf(redis, "used_memory");
        QCOMPARE(errorOf(WatchedRun(scenario, target).result()), "");
        QCOMPARE_LE(figureOf(redis, "used_memory_peak") - before, needs.bytes);
        QCOMPARE_LE(figureOf(redis, "total_connections_received") - 2, needs.connections);
    }

    void refusesWhatWouldUseUpTheConnections()
    {
        TestServer redis;
        redis.call("CONFIG", "SET", "maxclients", 64);
        verifyRefusal(WatchedRun(scenarioWith({"clients=30"}), redis).result(), "maxclients");
        verifyRefusal(WatchedRun(scenarioWith({"lock=watch-multi", "clients=8", "threads=8"}), redis).result(),
                      "maxclients");
        verifyRefusal(WatchedRun(scenarioWith({"clients=30"}), shardOf(redis, 0)).result(), "maxclients");
        QCOMPARE(errorOf(WatchedRun(scenarioWith({"lock=spin", "clients=30"}), redis).result()), "");
        QCOMPARE(figureOf(redis, "rejected_connections"), 0);
    }

    void aSweepIsRefusedBeforeItsFirstStep()
    {
        TestServer redis;
        redis.call("CONFIG", "SET", "maxclients", 64);
        Sweep sweep(planSweep(scenarioWith({}), "clients", "1,50").value(), {.server = redis.server()});
        SweepResult result;
        connect(&sweep, &Sweep::finished, this, [&](const SweepResult& ended) { result = ended; });
        sweep.start();
        QTRY_VERIFY_WITH_TIMEOUT(result.finished, 30'000);
        QCOMPARE(result.runs.size(), 1U);
        verifyRefusal(result.runs.front(), "maxclients");
    }

    void aLaterShardDoesNotCountTheEarlierTwice()
    {
        TestServer redis;
        redis.call("CONFIG", "SET", "maxclients", 64);
        const auto scenario = scenarioWith({"lock=spin", "clients=36", "threads=1"});
        WatchedRun early(scenario, shardOf(redis, 0));
        QVERIFY(early.reaches([](const RunResult& soFar) { return soFar.phase == RunPhase::WaitingForShards; }));
        QCOMPARE(errorOf(WatchedRun(scenario, shardOf(redis, 1)).result()), "");
        QCOMPARE(errorOf(early.result()), "");
    }

    void everyPrimaryOfAClusterIsAsked()
    {
        TestDeployment cluster({.kind = Deployment::Kind::Cluster});
        const auto& last = *cluster.nodes().back();
        cluster.callOn(last, "CONFIG", "SET", "maxclients", 32);
        verifyRefusal(WatchedRun(scenarioWith({"clients=20"}), Target{.server = cluster.server()}).result(),
                      last.endpoint().label());
    }

    void theSentinelIsAskedToo()
    {
        const TestDeployment watched({.kind = Deployment::Kind::Sentinel, .sentinelConfiguration = "maxclients 32"});
        verifyRefusal(WatchedRun(scenarioWith({"clients=30"}), Target{.server = watched.server()}).result(),
                      watched.server().seeds().front().label());
    }

    void stopsWhenTheMemoryRunsOut_data()
    {
        QTest::addColumn<QByteArray>("policy");
        QTest::addColumn<QString>("reason");
        QTest::newRow("eviction") << QByteArray("volatile-ttl") << "evicted keys";
        QTest::newRow("no eviction") << QByteArray("noeviction") << "refuses writes";
    }

    void stopsWhenTheMemoryRunsOut()
    {
        QFETCH(QByteArray, policy);
        QFETCH(QString, reason);
        TestServer redis;
        redis.call("SET", "cache", QByteArray(4'000'000, 'x'), "PX", 25'000);
        WatchedRun run(scenarioWith({"duration=1h", "watchdog=1h"}), redis);
        QVERIFY(run.getsUnderWay());
        redis.call("CONFIG", "SET", "maxmemory-policy", policy);
        redis.call("CONFIG", "SET", "maxmemory", 4'000'000);
        const auto result = run.result();
        QVERIFY2(errorOf(result).contains(reason), qPrintable(errorOf(result)));
        QVERIFY(result.stoppedEarly && !result.passed);
        QVERIFY(redis.call("KEYS", "*lockscope*").elements.empty());
    }

    void stopsAtARefusedConnection_data()
    {
        QTest::addColumn<bool>("mayAsk");
        QTest::newRow("counted") << true;
        QTest::newRow("INFO denied") << false;
    }

    void stopsAtARefusedConnection()
    {
        QFETCH(bool, mayAsk);
        TestServer redis;
        const Target target{.server = mayAsk ? redis.server() : userWithoutInfo(redis)};
        WatchedRun run(scenarioWith({"duration=1h"}), target);
        QVERIFY(run.getsUnderWay());
        redis.call("CONFIG", "SET", "maxclients", 2);
        // Where nothing is counted, the run must find out by itself.
        Scheduler scheduler;
        if (mayAsk)
            QVERIFY(!await(readHeadroom(&scheduler, redis.server())));
        const auto result = run.result();
        QVERIFY2(errorOf(result).contains("refused a connection"), qPrintable(errorOf(result)));
        QVERIFY(result.stoppedEarly && !result.passed);
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }

    void saysWhatTheServerWillNotTell()
    {
        TestServer redis;
        Scheduler scheduler;
        const auto needs = needsOf(scenarioWith({}), {});
        QVERIFY(!describeHeadroom(needs, await(readHeadroom(&scheduler, redis.server())).value()).contains("not tell"));

        const auto silent = await(readHeadroom(&scheduler, userWithoutInfo(redis))).value();
        QVERIFY(checkHeadroom(needs, silent));
        for (const auto* part : {"how many connections", "how much memory", "of evictions"})
            QVERIFY2(describeHeadroom(needs, silent).contains(QString("will not tell ") + part), part);
    }

    void shardsRemoveOnlyTheNamesThatTheyUsed()
    {
        TestServer redis;
        const auto scenario = scenarioWith({"lock=fenced", "keys=200000", "clients=2", "threads=1", "hold=50ms"});
        WatchedRun other(scenario, shardOf(redis, 1));
        QCOMPARE(errorOf(WatchedRun(scenario, shardOf(redis, 0)).result()), "");
        QCOMPARE(errorOf(other.result()), "");
        QCOMPARE_LT(callsOf(redis, "del"), 200);
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }

    void aRunThatWritesNothingRemovesNothing()
    {
        TestServer redis;
        const auto result = WatchedRun(scenarioWith({"lock=none", "keys=200000", "hold=1ms"}), redis).result();
        QCOMPARE_GT(result.acquisitions, 50);
        QCOMPARE_LT(callsOf(redis, "del"), 20);
    }
};

LOCKSCOPE_TEST(TestServerLimits)

} // namespace lockscope::testing

#include "TestServerLimits.moc"

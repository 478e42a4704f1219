#include "Runs.h"

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// Runs that share their server: with other shards, or with its real users.
class TestSharedServer : public QObject {
    Q_OBJECT

    TestServer m_redis;

    [[nodiscard]] Target shard(int index, int count = 2) const
    {
        return {.server = m_redis.server(), .workers = 1, .shard = Shard{index, count, "night-1"}};
    }

    static bool waitsForOthers(WatchedRun& run)
    {
        return run.reaches([](const RunResult& soFar) { return soFar.phase == RunPhase::WaitingForShards; });
    }

private Q_SLOTS:
    void cleanup() { QCOMPARE(m_redis.call("DBSIZE").integer, 0); }

    void shardsSplitTheClientsAndContendForTheSameKeys()
    {
        auto scenario = scenarioWith({"duration=1s", "clients=3", "threads=2", "keys=1", "hold=1m", "lock=fenced"});
        scenario.seed.reset();
        WatchedRun early(scenario, shard(0));
        QVERIFY(waitsForOthers(early));
        letPass(300ms);
        const auto second = WatchedRun(scenario, shard(1)).result();
        const auto first = early.result();

        QCOMPARE(errorOf(first) + errorOf(second), "");
        QCOMPARE(first.scenario.seed, second.scenario.seed);
        QVERIFY(first.shard->startedAtMs > 0 && first.shard->startedAtMs == second.shard->startedAtMs);
        QCOMPARE(first.acquisitions + first.unfinished, 4);
        QCOMPARE(second.acquisitions + second.unfinished, 2);
        QCOMPARE(first.violations + second.violations, 0);
        QVERIFY(first.unfinished + second.unfinished >= 4);
    }

    void exclusionIsCheckedAcrossShards_data()
    {
        QTest::addColumn<QStringList>("values");
        QTest::addColumn<bool>("isViolated");
        QTest::newRow("no lock") << QStringList{"lock=none"} << true;
        QTest::newRow("short lease") << QStringList{"lease=100ms", "hold=250ms"} << true;
        QTest::newRow("readers") << QStringList{"lock=read"} << false;
        QTest::newRow("multi") << QStringList{"lock=multi", "keys=3", "take=2", "order=sorted", "hold=0ms"} << false;
    }

    void exclusionIsCheckedAcrossShards()
    {
        QFETCH(QStringList, values);
        QFETCH(bool, isViolated);
        // One contender in each, so that no shard can see an overlap by itself.
        const auto scenario = scenarioWith(QStringList{"duration=800ms", "clients=2", "threads=1", "keys=1"} + values);
        WatchedRun other(scenario, shard(1));
        const auto first = WatchedRun(scenario, shard(0)).result();
        const auto second = other.result();
        QCOMPARE(first.violations + second.violations > 0, isViolated);
        QVERIFY(first.violations + second.violations <= first.acquisitions + second.acquisitions);
        QVERIFY(first.acquisitions + second.acquisitions > 1);
    }

    void aShardThatEndsReleasesOnlyItsOwnHolds()
    {
        const auto scenario = scenarioWith({"duration=1h", "clients=2", "threads=1", "keys=1", "hold=1h", "lock=read"},
                                           "[[fault]]\nkind = 'crash'\nafter = 'acquired'");
        WatchedRun crashing(scenario, shard(0));
        WatchedRun reading(scenario, shard(1));
        QVERIFY(crashing.getsUnderWay() && reading.getsUnderWay());
        const QByteArray name = reading.prefix() + "key:0";
        QCOMPARE(m_redis.call("HLEN", name).integer, 3);

        crashing.stop();
        QCOMPARE(crashing.result().locksLeft, 1);
        QCOMPARE(m_redis.call("HLEN", name).integer, 2);
        QVERIFY(errorOf(WatchedRun(scenario, shard(0)).result()).contains("another run id"));
        reading.stop();
        QCOMPARE(reading.result().locksLeft, 0);
        QCOMPARE(reading.result().leasesLost, 0);
        QVERIFY(reading.result().marks.empty());
        // The crashed reader's own lease key is left to expire.
        for (const auto& key : m_redis.call("KEYS", "*").elements) {
            QVERIFY(m_redis.call("PTTL", key.bytes).integer > 0);
            m_redis.call("DEL", key.bytes);
        }
    }

    void shardsThatDoNotFitAreRefused()
    {
        const auto scenario = scenarioWith({});
        WatchedRun waiting(scenario, shard(0));
        QTRY_VERIFY_WITH_TIMEOUT(m_redis.call("KEYS", "*shards*").elements.size() == 1, 30'000);
        QVERIFY(errorOf(WatchedRun(scenario, shard(0)).result()).contains("already shard 0"));
        QVERIFY(errorOf(WatchedRun(scenarioWith({"hold=1ms"}), shard(1)).result()).contains("another scenario"));
        waiting.stop();
        QCOMPARE(waiting.result().elapsed, 0s);

        auto impatient = shard(0);
        impatient.shardPatience = 0s;
        QVERIFY(errorOf(WatchedRun(scenario, impatient).result()).contains("Only 1 of the 2 shards"));

        QVERIFY(errorOf(validate(scenario, shard(2))).contains("count from 0"));
        QVERIFY(errorOf(validate(scenario, shard(0, 5))).contains("needs a client"));
        QVERIFY(errorOf(validate(scenarioWith({"stall=5s"}), shard(0))).contains("“stall”"));
        QVERIFY(errorOf(validate(scenario, {.shard = Shard{0, 2, "a"}})).contains("server"));
        QVERIFY(errorOf(validate(scenario, {.server = m_redis.server(), .shard = Shard{0, 2, "{a}"}})).contains("id"));
        const auto harmful = scenarioWith({}, "[[fault]]\nkind = 'restart'\nat = '0s'");
        QVERIFY(errorOf(validate(harmful, shard(0))).contains("Shards share their server"));
        QVERIFY(errorOf(validate(harmful, {.server = m_redis.server()})).contains("sandbox"));
    }

    void stopsByItselfOnlyWhenTheServerStaysSlow()
    {
        WatchedRun run(scenarioWith({"duration=1h", "stop_latency=100ms", "stop_after=1500ms"}),
                       Target{.server = m_redis.server()});
        QVERIFY(run.getsUnderWay());
        m_redis.call("CLIENT", "PAUSE", 400);
        const auto recovered = now() + 1s;
        QVERIFY(run.reaches([&](const RunResult& soFar) { return now() > recovered && !soFar.error; }));

        m_redis.call("CLIENT", "PAUSE", 2700, "WRITE");
        const auto result = run.result();
        QVERIFY2(errorOf(result).contains("stayed above 100 ms for 1.5 s"), qPrintable(errorOf(result)));
        QVERIFY(result.stoppedEarly && !result.passed);
        QCOMPARE(result.limitedBy, Bottleneck::Server);
    }
};

LOCKSCOPE_TEST(TestSharedServer)

} // namespace lockscope::testing

#include "TestSharedServer.moc"

#include "Runs.h"

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// What each fault does to a run, whether it is scheduled or injected.
class TestRunFaults : public QObject {
    Q_OBJECT

    TestServer m_redis;

    static Scenario endless(const QStringList& values, const QByteArray& fault = {})
    {
        return scenarioWith(QStringList{"duration=1h", "keys=1", "clients=2", "threads=1"} + values,
                            fault.isEmpty() ? fault : "[[fault]]\n" + fault);
    }

    static qint64 marksOf(const RunResult& result, TimelineMark::Kind kind)
    {
        return std::ranges::count(result.marks, kind, &TimelineMark::kind);
    }

    static bool isMarked(WatchedRun& run, TimelineMark::Kind kind)
    {
        return run.reaches([kind](const RunResult& soFar) { return marksOf(soFar, kind) > 0; });
    }

    static bool overlaps(WatchedRun& run)
    {
        return run.reaches([](const RunResult& soFar) { return soFar.violations > 0; });
    }

    static RunResult stopped(WatchedRun& run)
    {
        run.stop();
        return run.result();
    }

private Q_SLOTS:
    void cleanup() { QCOMPARE(m_redis.call("DBSIZE").integer, 0); }

    void aForgottenLockIsRenewedForEver()
    {
        WatchedRun run(endless({"watchdog=900ms", "think=1h", "clients=1"}, "kind = 'forget'\nafter = 'worked'"),
                       m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.renewals > 3; }));
        const auto result = stopped(run);
        QCOMPARE(marksOf(result, TimelineMark::Kind::Forget), 1);
        QCOMPARE(result.acquisitions, 1);
        QCOMPARE(result.locksLeft, 1);
        QCOMPARE(result.violations, 0);
    }

    void aFaultWaitsForItsStep_data()
    {
        QTest::addColumn<QByteArray>("step");
        QTest::addColumn<int>("locksLeft");
        QTest::addColumn<bool>("hasWorked");
        QTest::newRow("acquired") << QByteArray("acquired") << 1 << false;
        QTest::newRow("worked") << QByteArray("worked") << 1 << true;
        QTest::newRow("released") << QByteArray("released") << 0 << true;
    }

    void aFaultWaitsForItsStep()
    {
        QFETCH(QByteArray, step);
        QFETCH(int, locksLeft);
        QFETCH(bool, hasWorked);
        const auto scenario =
            endless({"clients=1", hasWorked ? "hold=200ms" : "hold=1h"}, "kind = 'crash'\nafter = '" + step + "'");
        WatchedRun run(scenario, m_redis);
        QVERIFY(isMarked(run, TimelineMark::Kind::Crash));
        const auto result = stopped(run);
        QCOMPARE(result.acquisitions, 1);
        QCOMPARE(result.locksLeft, locksLeft);
        QVERIFY(!hasWorked || result.marks.at(0).at >= 200ms);
    }

    void aHolderThatIsCutOffWorksOnWithoutItsLock()
    {
        WatchedRun run(endless({"hold=1h", "watchdog=600ms"}, "kind = 'cut'\nat = '0s'"), m_redis);
        QVERIFY(overlaps(run));
        const auto result = stopped(run);
        QCOMPARE(marksOf(result, TimelineMark::Kind::LinkCut), 1);
        QVERIFY(result.leasesLost > 0);
    }

    void aLinkComesBack()
    {
        WatchedRun run(endless({"clients=1", "redisson.retry_attempts=0"}, "kind = 'cut'\nat = '0s'\nfor = '200ms'"),
                       m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.acquisitions > 5; }));
        const auto result = stopped(run);
        QVERIFY(result.errors > 0);
        QCOMPARE(result.violations, 0);
    }

    void aShortCutDoesNotEndALongerOne()
    {
        const auto scenario = endless({"duration=1s", "clients=1"}, "kind = 'cut'\nat = '0s'\n[[fault]]\n"
                                                                    "kind = 'cut'\nat = '0s'\nfor = '10ms'");
        const auto result = WatchedRun(scenario, m_redis).result();
        QCOMPARE(marksOf(result, TimelineMark::Kind::LinkCut), 2);
        QCOMPARE(result.acquisitions, 1);
    }

    void aSlowLinkAddsItsDelayAndJitter()
    {
        WatchedRun run(endless({"clients=1", "hold=0ms"}, "kind = 'delay'\nat = '0s'\ndelay = '10ms'\njitter = '40ms'"),
                       m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.acquisitions > 12; }));
        const auto result = stopped(run);
        QCOMPARE(marksOf(result, TimelineMark::Kind::LinkDelay), 1);
        QVERIFY(result.acquire->p50 > 15ms);
        QVERIFY(result.acquire->max - result.acquire->p50 > 2ms);
    }

    void aFaultRepeats()
    {
        WatchedRun run(endless({}, "kind = 'pause'\nat = '0s'\nevery = '300ms'\nfor = '10ms'"), m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return marksOf(soFar, TimelineMark::Kind::Pause) >= 3; }));
        QCOMPARE(stopped(run).violations, 0);
    }

    void anInjectedFaultStrikesThePresentHolder()
    {
        WatchedRun run(endless({"hold=1h", "watchdog=600ms"}), m_redis);
        QVERIFY(run.getsUnderWay());
        QCOMPARE(codeOf(run.inject({.kind = Fault::Kind::Restart})), ErrorCode::InvalidInput);
        QCOMPARE(codeOf(run.inject({.group = "nobody"})), ErrorCode::InvalidInput);
        VERIFY_OK(run.inject({.kind = Fault::Kind::Pause}));
        QVERIFY(overlaps(run));
        const auto result = stopped(run);
        QCOMPARE(marksOf(result, TimelineMark::Kind::Pause), 1);
        QVERIFY2(result.scenario.has(Fault::Kind::Pause) && validate(result.scenario, Target()), "It can be run again");
        VERIFY_OK(run.inject({.kind = Fault::Kind::Crash}));
    }

    void aCrashLosesNoArrival()
    {
        const auto scenario = scenarioWith({"duration=1s", "clients=1", "threads=50", "keys=own", "watchdog=90ms",
                                            "hold=1ms", "rate=20", "arrivals=even"},
                                           "[[fault]]\nkind = 'crash'\nafter = 'released'\nfor = '100ms'");
        QVERIFY(WatchedRun(scenario, m_redis).result().offered >= 19);
    }

    void aNodeThatRestartsEmptyGivesItsLockAway()
    {
        WatchedRun run(endless({"hold=1h", "lease=1h"}, "kind = 'restart'\nafter = 'acquired'"), Target());
        QVERIFY(overlaps(run));
        const auto result = stopped(run);
        QVERIFY(!result.error);
        QCOMPARE(marksOf(result, TimelineMark::Kind::NodeRestart), 1);
    }

    void aRunOutlastsANodeThatItStopped()
    {
        WatchedRun run(endless({}), Target());
        QVERIFY(run.getsUnderWay());
        VERIFY_OK(run.inject({.kind = Fault::Kind::Stop}));
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.errors > 3; }));
        const auto result = stopped(run);
        QVERIFY2(!result.error, qPrintable(errorOf(result)));
        QCOMPARE(marksOf(result, TimelineMark::Kind::NodeStop), 1);
    }

    void aRedLockSurvivesTwoOfItsFiveNodes()
    {
        const auto scenario = endless({"lock=redlock", "topology=redlock", "redisson.retry_attempts=0"},
                                      "kind = 'stop'\nat = '0s'\n[[fault]]\nkind = 'stop'\nat = '0s'\nnode = 3");
        WatchedRun run(scenario, Target());
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.acquisitions > 10; }));
        const auto result = stopped(run);
        QVERIFY(marksOf(result, TimelineMark::Kind::NodeStop) > 0);
        QCOMPARE(result.violations, 0);
    }

    void aFailoverLosesTheLockThatItHadNotReplicated_data()
    {
        QTest::addColumn<QString>("topology");
        QTest::newRow("sentinel") << "sentinel";
        QTest::newRow("cluster") << "cluster";
    }

    void aFailoverLosesTheLockThatItHadNotReplicated()
    {
        QFETCH(QString, topology);
        const auto scenario = endless({"topology=" + topology, "hold=1h", "lease=1h", "delay=1s"},
                                      "kind = 'failover'\nafter = 'acquired'");
        WatchedRun run(scenario, Target());
        QVERIFY(overlaps(run));
        QVERIFY(isMarked(run, TimelineMark::Kind::Failover));
        const auto result = stopped(run);
        QVERIFY2(!result.error, qPrintable(errorOf(result)));
        QCOMPARE(marksOf(result, TimelineMark::Kind::ForcedFailover), 1);
    }
};

LOCKSCOPE_TEST(TestRunFaults)

} // namespace lockscope::testing

#include "TestRunFaults.moc"

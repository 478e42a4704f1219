#include "Runs.h"
#include "support/TestDeployment.h"

#include <csignal>

namespace lockscope::testing {

class TestRunTopologies : public QObject {
    Q_OBJECT

    using Kind = Deployment::Kind;

    static load::Target targetOn(const Deployment& deployment)
    {
        return {.server = deployment.server(), .isSandbox = true, .prefix = "run:", .workers = 2};
    }

    /// Whether two hundred more locks are taken, each of which may be on any node.
    static bool goesOn(WatchedRun& run)
    {
        std::optional<qint64> goal;
        return run.reaches([&](const load::RunResult& soFar) {
            goal = goal.value_or(soFar.acquisitions + 200);
            return soFar.acquisitions >= *goal;
        });
    }

    static qint64 keysOnPrimaries(TestDeployment& deployment)
    {
        qint64 keys = 0;
        for (const auto& node : deployment.nodes()) {
            if (node->isRunning() && deployment.callOn(*node, "ROLE")[0].bytes == "master")
                keys += deployment.callOn(*node, "DBSIZE").integer;
        }
        return keys;
    }

private Q_SLOTS:
    void startsTheSandboxThatTheScenarioNames()
    {
        for (const auto topology : {load::SandboxTopology::Sentinel, load::SandboxTopology::Cluster}) {
            auto scenario = scenarioWith({"lock=multi", "order=sorted", "duration=1s"});
            scenario.topology = topology;
            const auto result = WatchedRun(scenario, load::Target()).result();
            QCOMPARE(errorOf(result), "");
            QCOMPARE(result.topology, topology);
            QVERIFY(result.passed && result.acquisitions > 0 && result.utilisation.server);
        }
    }

    void reportsTheTopologyThatItWasGiven()
    {
        const TestServer redis;
        QCOMPARE(WatchedRun(scenarioWith({"topology=cluster"}), redis).result().topology,
                 load::SandboxTopology::Single);
    }

    void everyKindLeavesAClusterEmpty()
    {
        TestDeployment cluster({.kind = Kind::Cluster});
        for (const QString profile : {"redisson", "native"}) {
            for (const QString lock : {"reentrant", "spin", "fair", "fenced", "read", "write", "multi"}) {
                const auto scenario = scenarioWith({"lock=" + lock, "profile=" + profile, "order=sorted", "keys=8"});
                const auto result = WatchedRun(scenario, targetOn(cluster)).result();
                QCOMPARE(errorOf(result), "");
                QVERIFY2(result.passed && result.acquisitions > 0, qPrintable(lock + ' ' + profile));
                QCOMPARE(keysOnPrimaries(cluster), 0);
            }
        }
    }

    void outlivesAFailover_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<QString>("profile");
        QTest::addColumn<int>("signal");
        QTest::newRow("sentinel, dies") << Kind::Sentinel << "redisson" << SIGKILL;
        QTest::newRow("sentinel, hangs") << Kind::Sentinel << "native" << SIGSTOP;
        QTest::newRow("cluster, dies") << Kind::Cluster << "native" << SIGKILL;
        QTest::newRow("cluster, hangs") << Kind::Cluster << "redisson" << SIGSTOP;
    }

    void outlivesAFailover()
    {
        QFETCH(Kind, kind);
        QFETCH(QString, profile);
        QFETCH(int, signal);
        TestDeployment deployment({.kind = kind, .replicas = 1});
        // A release that is lost with the primary holds others up for one lease.
        WatchedRun run(scenarioWith({"duration=1h", "keys=8", "watchdog=2s", "profile=" + profile}),
                       targetOn(deployment));
        QVERIFY(run.getsUnderWay());
        auto& primary = deployment.primaryOf("run:key:0");
        ::kill(static_cast<pid_t>(primary.processId()), signal);
        QVERIFY(run.reaches([](const load::RunResult& soFar) { return soFar.failovers > 0; }));
        QVERIFY(goesOn(run));
        primary.stop();
        run.stop();

        const auto result = run.result();
        QVERIFY2(!result.error, qPrintable(errorOf(result)));
        QCOMPARE(result.violations, 0);
        QCOMPARE(result.failovers, 1);
        QCOMPARE(
            std::ranges::count(result.marks, analysis::TimelineMark::Kind::Failover, &analysis::TimelineMark::kind), 1);
        QCOMPARE(keysOnPrimaries(deployment), 0);
    }

    void cleansUpAfterAFailoverAtItsEnd()
    {
        TestDeployment deployment({.kind = Kind::Sentinel});
        WatchedRun run(scenarioWith({"duration=2s", "lock=fenced"}), targetOn(deployment));
        QVERIFY(run.getsUnderWay());
        deployment.nodes().front()->stop();
        const auto result = run.result();
        QVERIFY2(!result.error, qPrintable(errorOf(result)));
        QCOMPARE(deployment.callOn(deployment.primaryOf("any"), "DBSIZE").integer, 0);
    }

    void breaksOffWhenNoNodeTakesOver()
    {
        TestDeployment cluster({.kind = Kind::Cluster});
        auto target = targetOn(cluster);
        target.outageLimit = 1s;
        WatchedRun run(scenarioWith({"duration=1h"}), target);
        QVERIFY(run.getsUnderWay());
        auto& lost = *cluster.nodes().back();
        lost.stop();
        const auto result = run.result();
        QVERIFY(result.error && !result.passed);
        QVERIFY2(result.error->message.contains(lost.endpoint().label()), qPrintable(result.error->message));
    }

    void outlivesSlotMigrations_data()
    {
        QTest::addColumn<QStringList>("values");
        QTest::newRow("reentrant") << QStringList{"profile=redisson"};
        QTest::newRow("fair") << QStringList{"lock=fair", "profile=native"};
        QTest::newRow("multi") << QStringList{"lock=multi", "take=2", "order=sorted", "profile=native"};
    }

    void outlivesSlotMigrations()
    {
        QFETCH(QStringList, values);
        TestDeployment cluster({.kind = Kind::Cluster});
        WatchedRun run(scenarioWith(values << "duration=1h" << "keys=3" << "hold=2ms"), targetOn(cluster));
        QVERIFY(run.getsUnderWay());
        for (const QByteArray key : {"run:key:0", "run:key:1", "run:key:2"}) {
            const auto& target = *cluster.nodes()[&cluster.primaryOf(key) == cluster.nodes()[0].get() ? 1 : 0];
            cluster.beginMigration(key, target);
            letPass(300ms);
            cluster.finishMigration(key, target);
            QVERIFY(goesOn(run));
        }
        run.stop();

        const auto result = run.result();
        QCOMPARE(errorOf(result), "");
        QCOMPARE(result.violations, 0);
        QCOMPARE(result.leasesLost, 0);
        QCOMPARE(result.locksLeft, 0);
        QCOMPARE(keysOnPrimaries(cluster), 0);
        // A waiter that missed its wake-up would have slept through a lease of 30 s.
        QVERIFY(result.acquire->max < 20s);
    }
};

LOCKSCOPE_TEST(TestRunTopologies)

} // namespace lockscope::testing

#include "TestRunTopologies.moc"

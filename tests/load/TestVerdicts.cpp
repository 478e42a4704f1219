#include "Runs.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/Export.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"

#include <QJsonArray>
#include <QTemporaryDir>
#include <QTimer>

namespace lockscope::testing {

/// Real runs, and what their first sentence says.
class TestVerdicts : public QObject {
    Q_OBJECT

    struct Expectation {
        const char* name;
        load::Scenario scenario;
        const char* begins;
        const char* says = "";
    };

    static QList<Expectation> expectations()
    {
        const QByteArray starving =
            "name = 'browse'\nthreads = 20\nhold = '50ms'\nrate = 200\n[[group]]\nname = 'reprice'\n"
            "lock = 'write'\nclients = 1\nthreads = 1\nevery = '1s'\ndelay = '500ms'\n";
        const QStringList starved{"duration=6s", "keys=1", "group.browse.lock=read"};
        const QStringList expiring{"keys=own", "lease=10ms", "hold=30ms", "threads=1"};
        const QStringList refused{"duration=1s", "keys=1",    "hold=50ms",
                                  "think=20ms",  "wait=10ms", "thresholds.acquire_p99=2s"};
        const QStringList colliding{"duration=3s", "lock=multi", "keys=4", "hold=10ms"};
        const QStringList easy{"duration=1s", "keys=own", "threads=1"};
        const QByteArray twoGroups = "name = 'quick'\nkeys = 'own'\n[[group]]\nname = 'slow'\nlock = 'reentrant'\n"
                                     "key = 'hot'\nkeys = 1\nhold = '100ms'\n";
        return {
            {"no criteria", scenarioWith(easy), "Finished:"},
            {"a threshold", scenarioWith(easy + QStringList{"thresholds.max_errors=0"}), "Passed:"},
            {"a starved writer", scenarioWith(starved, starving), "Failed:", "starved (reprice)"},
            {"starvation allowed",
             scenarioWith(starved + QStringList{"group.reprice.thresholds.max_starved=10"}, starving), "Passed"},
            {"starved through retries",
             scenarioWith(
                 starved
                     + QStringList{"group.reprice.wait=400ms", "group.reprice.retry={ times = 50, backoff = '1ms' }"},
                 starving),
             "Failed:", "starved"},
            {"nobody gets through",
             scenarioWith(
                 {"warmup=300ms", "keys=1", "hold=1m", "wait=10ms", "think=50ms", "thresholds.max_timeouts=100%"}),
             "Failed:", "nobody got through"},
            {"a small group behind a big one",
             scenarioWith({"duration=2s"},
                          "keys = 'own'\nrate = 500\n[[group]]\nname = 'small'\nlock = 'reentrant'\nkey = 'hot'\nkeys "
                          "= 1\nhold = '1m'\nwait = '10ms'\nclients = 1\nrate = 2\narrivals = 'even'\n"),
             "Failed:"},
            {"a mild delay explains nothing",
             scenarioWith(expiring + QStringList{"clients=1", "duration=2s"},
                          "[[fault]]\nkind = 'delay'\nat = '0s'\ndelay = '1ms'\n"),
             "Failed:", "lease"},
            {"lost leases", scenarioWith(expiring), "Failed:", "lease"},
            {"lost leases allowed", scenarioWith(expiring + QStringList{"thresholds.max_lost_leases=100%"}), "Passed"},
            {"timeouts are misses", scenarioWith(refused), "Failed:", "timeouts count as misses"},
            {"timeouts allowed", scenarioWith(refused + QStringList{"thresholds.max_timeouts=100%"}), "Passed"},
            {"too many timeouts", scenarioWith(refused + QStringList{"thresholds.max_timeouts=10%"}), "Failed:"},
            {"MultiLocks that stall", scenarioWith(colliding), "Failed:"},
            {"a stall allowed",
             scenarioWith(
                 colliding
                     + QStringList{"thresholds.max_stall=1m", "thresholds.max_starved=100%", "group.1.order=sorted"},
                 "[[group]]\nlock = 'multi'\nkey = 'other:0'\n"),
             "Passed"},
            {"a stall after a crash",
             scenarioWith({"duration=3s", "keys=1", "clients=2", "threads=2"},
                          "[[fault]]\nkind = 'crash'\nat = '500ms'\n"),
             "Finished, with a stall of", "crash"},
            {"random order, lightly loaded",
             scenarioWith({"duration=2s", "lock=multi", "keys=100000", "threads=2", "rate=20"}), "Passed",
             "can still collapse"},
            {"one group's threshold",
             scenarioWith({"duration=1s", "group.slow.thresholds.acquire_p99=50ms"}, twoGroups), "Failed:", "slow"},
            {"the other group's", scenarioWith({"duration=1s", "group.quick.thresholds.acquire_p50=500ms"}, twoGroups),
             "Passed"},
            {"no room for subscriptions",
             scenarioWith({"duration=2s", "clients=1", "threads=60", "keys=20", "hold=500ms",
                           "redisson.subscriptions=2", "redisson.retry_delay=20ms", "redisson.retry_delay_max=20ms"}),
             "Failed:", "error"}};
    }

    load::RunResult resultOf(const QStringList& values) { return WatchedRun(scenarioWith(values), m_redis).result(); }

    TestServer m_redis;
    std::map<QString, load::RunResult> m_results;

private Q_SLOTS:
    void initTestCase()
    {
        // They mostly wait, and are each other's traffic.
        constexpr qsizetype atOnce = 6;
        const auto all = expectations();
        for (qsizetype first = 0; first < all.size(); first += atOnce) {
            std::map<QString, WatchedRun> runs;
            for (const auto& one : all.mid(first, atOnce))
                runs.try_emplace(one.name, one.scenario, m_redis);
            for (auto& [name, run] : runs)
                m_results[name] = run.result();
        }
    }

    void aVerdictNeverFlatters_data()
    {
        QTest::addColumn<QString>("begins");
        QTest::addColumn<QString>("says");
        for (const auto& one : expectations())
            QTest::newRow(one.name) << one.begins << one.says;
    }

    void aVerdictNeverFlatters()
    {
        QFETCH(QString, begins);
        QFETCH(QString, says);
        const auto& result = m_results.at(QTest::currentDataTag());
        const auto summary = report::summaryOf(result);
        QVERIFY2(summary.startsWith(begins) && summary.contains(says), qPrintable(summary));
        QCOMPARE(result.passed, !begins.startsWith("Failed"));

        const QTemporaryDir folder;
        VERIFY_OK(report::saveOutcome(result, report::ResultFormat::Json, folder.filePath("run.json")));
        const auto opened = report::openOutcome(folder.filePath("run.json"));
        VERIFY_OK(opened);
        QCOMPARE(report::summaryOf(std::get<load::RunResult>(*opened)), summary);
    }

    void aResultSaysWhereAndWhenItWasMade()
    {
        const auto& result = m_results.at("no criteria");
        const auto line = report::provenanceOf(result);
        for (const auto& part :
             {QSysInfo::machineHostName(), m_redis.server().label(), QString("lockscope"), QString("UTC")})
            QVERIFY2(line.contains(part), qPrintable(line));
        QVERIFY(!result.serverLatency.isEmpty());
        QCOMPARE(report::outcomeJson(result)["not_compared"].toArray().size(), 0);
        QVERIFY(!report::outcomeJson(m_results.at("a stall after a crash"))["not_compared"].toArray().isEmpty());
    }

    void tooFewThreadsAreBlamed()
    {
        QCOMPARE(resultOf({"duration=1s", "keys=own", "clients=1", "threads=2", "hold=100ms", "rate=100"}).limitedBy,
                 load::Bottleneck::Threads);
    }

    void idleThreadsAreNotBlamedForAHotKey()
    {
        QCOMPARE(
            resultOf({"duration=2s", "keys=1", "threads=100", "hold=50ms", "rate=15", "thresholds.acquire_p90=10ms"})
                .limitedBy,
            load::Bottleneck::Lock);
    }

    void aFullPoolIsBlamed()
    {
        QCOMPARE(resultOf({"duration=2s", "warmup=500ms", "keys=own", "clients=1", "threads=10", "rtt=100ms",
                           "redisson.connections=1"})
                     .limitedBy,
                 load::Bottleneck::Pool);
    }

    void aGeneratorThatIsFullIsBlamed()
    {
        if (qEnvironmentVariable("TESTED_PLATFORM") == "macos")
            QSKIP("Only Linux says how long a thread waited for a busy processor");
        // With no lock and no hold, there is only its own work.
        const auto scenario = scenarioWith({"duration=2s", "lock=none", "keys=own", "hold=0ms", "threads=100"});
        QCOMPARE(WatchedRun(scenario, {.server = m_redis.server(), .isSandbox = true, .workers = 1}).result().limitedBy,
                 load::Bottleneck::Generator);
    }

    void aThrottledServerIsBlamed()
    {
        QTimer throttle;
        connect(&throttle, &QTimer::timeout, this, [this] { m_redis.call("CLIENT", "PAUSE", 90); });
        throttle.start(100ms);
        const auto result = resultOf({"duration=3s", "keys=4", "hold=2ms"});
        QCOMPARE(result.limitedBy, load::Bottleneck::Server);
        QVERIFY(result.serverLatency.quantile(0.9) > 10ms);
    }

    void aRestartIsBridgedByRetries()
    {
        const QByteArray restart = "[[fault]]\nkind = 'restart'\nat = '500ms'\nfor = '1s'\n";
        const QStringList values{"duration=5s", "keys=1000", "threads=10", "rate=20"};
        WatchedRun patient(scenarioWith(values + QStringList{"redisson.retry_attempts=20"}, restart),
                           load::Target{.isSandbox = true});
        WatchedRun hasty(scenarioWith(values + QStringList{"redisson.retry_attempts=0"}, restart),
                         load::Target{.isSandbox = true});
        // A command that was under way at the kill is not sent again.
        QVERIFY2(patient.result().errors <= 2, qPrintable(report::summaryOf(patient.result())));
        QVERIFY(patient.result().waits.max() > 500ms);
        QVERIFY(hasty.result().errors > 8);
    }

    void blamesANodeThatWasDown()
    {
        const auto scenario =
            scenarioWith({"duration=4s", "clients=1", "threads=1"}, "[[fault]]\nkind = 'stop'\nat = '500ms'\n");
        const auto result = WatchedRun(scenario, load::Target{.isSandbox = true}).result();
        QCOMPARE(report::describeBottleneck(result), "a node that was down");
    }

    void deadRedLockNodesCostTheirRetries()
    {
        const auto result =
            WatchedRun(
                scenarioWith(
                    {"duration=3s", "warmup=1s", "lock=redlock", "topology=redlock", "clients=1", "threads=1",
                     "redisson.retry_jitter=none", "redisson.retry_delay=50ms", "redisson.retry_delay_max=50ms"},
                    "[[fault]]\nkind = 'stop'\nnode = 3\nat = '0s'\n[[fault]]\nkind = 'stop'\nnode = 4\nat = '0s'\n"),
                load::Target{.isSandbox = true})
                .result();
        QVERIFY2(result.acquisitions > 0 && result.errors == 0, qPrintable(report::summaryOf(result)));
        QVERIFY(result.waits.quantile(0.9) >= 200ms);
    }
};

LOCKSCOPE_TEST(TestVerdicts)

} // namespace lockscope::testing

#include "TestVerdicts.moc"

#include "Runs.h"
#include "lockscope/load/context/Random.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/Summary.h"

#include <set>

namespace lockscope::testing {

class TestFlows : public QObject {
    Q_OBJECT

    /// Two single threads, each of which takes the other's lock inside its own.
    static load::Scenario opposite(const QStringList& values)
    {
        return scenarioWith(
            QStringList{"clients=1", "threads=1", "keys=1", "inner.keys=1", "hold=300ms", "turns=1"} + values,
            "key = 'a'\n[[group.inner]]\nlock = 'reentrant'\nkey = 'b'\n"
            "[[group]]\nlock = 'reentrant'\nkey = 'b'\n[[group.inner]]\nlock = 'reentrant'\nkey = 'a'\n");
    }

    TestServer m_redis;

private Q_SLOTS:
    void aWholeFlowIsOneAcquisition()
    {
        const auto flow = scenarioWith({"duration=20s", "clients=2", "threads=3", "turns=10", "key=user:1", "hold=1ms"},
                                       "[[group.inner]]\nlock = 'multi'\nkey = 'sku:1'\nkeys = 8\norder = 'sorted'\n"
                                       "take = { uniform = [1, 5] }\nhold = '2ms'\n"
                                       "[[group.inner]]\nlock = 'fair'\nkey = 'ledger'\nkeys = 1\nhold = '1ms'\n");
        const auto result = WatchedRun(flow, m_redis).result();
        QVERIFY2(result.passed, qPrintable(report::summaryOf(result)));
        QCOMPARE(result.acquisitions, 20);
        QCOMPARE(result.locksLeft, 0);
        QVERIFY(result.groups[0].holds.quantile(0) > 3900us);
    }

    void aDeadlockOfNestedLocksIsNamed()
    {
        const auto result = WatchedRun(opposite({"duration=2s"}), m_redis).result();
        QVERIFY(!result.passed && result.acquisitions == 0);
        const auto finding = report::findingsOf(result).at(0);
        QCOMPARE(finding.title, "Deadlock");
        QVERIFY2(finding.sentence.contains("had “a” and wanted “b”"), qPrintable(finding.sentence));
        QCOMPARE(m_redis.call("DBSIZE").integer, 0);
    }

    void aRetryLetsGoOfEverything()
    {
        const auto result = WatchedRun(opposite({"duration=20s", "group.0.inner.0.wait=100ms",
                                                 "retry={ times = 3, backoff = '200ms' }", "group.1.wait=10s"}),
                                       m_redis)
                                .result();
        QCOMPARE(result.acquisitions, 2);
        QCOMPARE(result.timeouts, 0);
        QVERIFY(result.retries >= 1 && result.waits.max() >= 300ms);
    }

    void theLastTimeoutCounts()
    {
        const auto scenario =
            scenarioWith({"duration=20s", "clients=1", "threads=1", "keys=1", "turns=1"},
                         "name = 'holder'\nhold = '2s'\n[[group]]\nlock = 'reentrant'\nfollows = 'holder'\n"
                         "wait = '20ms'\nretry = { times = 2, backoff = '30ms' }\n");
        const auto result = WatchedRun(scenario, m_redis).result();
        QCOMPARE(result.retries, 2);
        QCOMPARE(result.timeouts, 1);
        QVERIFY(result.waits.max() >= 120ms);
    }

    void aVaryingMultiLockHasEverySize()
    {
        const load::LockUse use{.take = 5, .leastTake = 2};
        const load::engine::Picker picker(use, 0);
        load::engine::Random random(1);
        std::set<size_t> sizes;
        for (std::vector<analysis::LockId> picked; sizes.size() < 4 || random.below(100) > 0;) {
            picker.pick(random, 0, picked);
            sizes.insert(picked.size());
        }
        QCOMPARE(sizes, (std::set<size_t>{2, 3, 4, 5}));
    }

    void aFlowIsSavedWhole()
    {
        const auto scenario =
            load::builtInScenario("checkout", {"group.0.thresholds.max_errors=1%", "redisson.timeout=1s"});
        VERIFY_OK(scenario);
        QVERIFY(load::parseScenario(load::scenarioText(*scenario)).value() == *scenario);
    }
};

LOCKSCOPE_TEST(TestFlows)

} // namespace lockscope::testing

#include "TestFlows.moc"

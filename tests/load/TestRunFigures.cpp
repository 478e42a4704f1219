#include "Runs.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// What a run reports, when its server behaves.
class TestRunFigures : public QObject {
    Q_OBJECT

    TestServer m_redis;

    RunResult resultOf(const QStringList& values, const QByteArray& more = {})
    {
        return WatchedRun(scenarioWith(values, more), m_redis).result();
    }

private Q_SLOTS:
    void cleanup() { QCOMPARE(m_redis.call("DBSIZE").integer, 0); }

    void everyKindExcludes_data()
    {
        QTest::addColumn<QStringList>("values");
        for (const auto& profile : allNames(profileNames)) {
            const auto row = [&](const QString& values) {
                QTest::newRow(qPrintable(profile + ' ' + values)) << (values + " profile=" + profile).split(' ');
            };
            for (const auto& kind : allNames(lockKindNames)) {
                row("lock=" + kind + " reenter=1");
                row("lock=multi take=2 order=sorted member=" + kind);
            }
            row("lock=multi take=2 order=sorted lease=20s");
            row("lock=redlock topology=redlock");
        }
    }

    void everyKindExcludes()
    {
        QFETCH(QStringList, values);
        WatchedRun run(scenarioWith(values + QStringList{"duration=1m", "keys=3", "hold=1ms"}), m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.acquisitions > 30; }));
        run.stop();
        const auto result = run.result();
        QCOMPARE(errorOf(result), "");
        QCOMPARE(result.violations, 0);
        QCOMPARE(result.leasesLost, 0);
        QCOMPARE(result.locksLeft, 0);
        QVERIFY(result.passed);
    }

    void everyBuiltInRuns_data()
    {
        QTest::addColumn<QString>("name");
        for (const auto& name : builtInScenarioNames())
            QTest::newRow(qPrintable(name)) << name;
    }

    void everyBuiltInRuns()
    {
        QFETCH(QString, name);
        const auto scenario = builtInScenario(name, {"duration=400ms", "warmup=0s"});
        VERIFY_OK(scenario);
        const auto result = WatchedRun(*scenario, m_redis).result();
        QCOMPARE(errorOf(result), "");
        QVERIFY(result.acquisitions + result.unfinished > 0);
        QCOMPARE(result.isViolated(), name == "unlocked");
        QVERIFY(result.offered || result.acquiredNothing() || result.passed != result.isViolated());
    }

    void anEmptyResultHasEmptyCharts()
    {
        const auto charts = report::chartsOf({});
        QCOMPARE(charts.size(), 5);
        QVERIFY(charts[0].left.logarithmic && charts[0].times.isEmpty());
        QCOMPARE(charts[0].series.size(), 3);
        QCOMPARE(charts[0].left.format(12.4), "12.4 ms");
        QCOMPARE(charts[2].right->format(3), "3.0 s");
    }

    void noLockFailsTheRunEvenWithNoHold()
    {
        const auto result = resultOf({"lock=none", "keys=1", "hold=0ms"});
        QVERIFY(result.violations > 0);
        QVERIFY(!result.passed);
        QVERIFY(report::summaryOf(result).startsWith("Failed: holders overlapped"));
    }

    void readersShareButNotWithAWriter()
    {
        const auto readers = resultOf({"lock=read", "keys=1", "hold=1m"});
        QCOMPARE(readers.acquisitions, 16);
        QCOMPARE(readers.violations, 0);
        QVERIFY(resultOf({"group.0.lock=read", "keys=1", "hold=1m"}, "[[group]]\nlock = 'none'").violations > 15);
    }

    void waitsThatNeverEndedCountInTheLatency()
    {
        const auto result = resultOf({"duration=1s", "keys=1", "hold=1m", "acquire_p99=100ms"});
        QCOMPARE(result.acquisitions, 1);
        QCOMPARE(result.unfinished, 15);
        QVERIFY(result.acquire->p50 > 500ms && result.acquire->max <= 1s);
        QCOMPARE(result.limitedBy, Bottleneck::Lock);
        QVERIFY(!result.thresholds.at(0).passed && !result.passed);

        // The plot shows the stall while it lasts.
        const auto latency = report::chartsOf(result).at(0);
        QVERIFY(std::isnan(latency.series[0].values[2]));
        QVERIFY(latency.series[2].values[2] > 250);
    }

    void waitsThatRunOutAreTimeouts()
    {
        const auto result = resultOf({"keys=1", "hold=1m", "wait=20ms", "max_timeouts=0"});
        QCOMPARE(result.acquisitions, 1);
        QVERIFY(result.timeouts >= 15);
        QVERIFY(!result.passed);
    }

    void oppositeOrdersRollBack()
    {
        WatchedRun run(scenarioWith({"duration=1m", "lock=multi", "keys=3", "wait=50ms"}), m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.rollbacks > 0; }));
    }

    void theWarmUpIsPlottedButNotCounted()
    {
        const auto result = resultOf({"warmup=1s", "keys=own", "hold=1m"});
        QCOMPARE(result.acquisitions, 0);
        QCOMPARE(result.measured, 500ms);
        QCOMPARE(result.timeline.size(), 6U);
        qint64 plotted = 0;
        for (const auto& interval : result.timeline)
            plotted += interval.acquisitions;
        QCOMPARE(plotted, 16);
    }

    void theRoundTripTimeIsInEveryWait()
    {
        const auto result = resultOf({"rtt=20ms", "keys=own", "threads=1"});
        QVERIFY(result.acquire->p50 >= 19800us);
        QCOMPARE(result.limitedBy, Bottleneck::Threads);
    }

    void renewalsAreCountedForEachLockAndPlotted()
    {
        const auto result = resultOf({"duration=1500ms", "lock=multi", "keys=own", "hold=1m", "watchdog=3s"});
        QCOMPARE(result.acquisitions, 16);
        QCOMPARE(result.renewals, 16 * 3);
        const auto chart = report::chartsOf(result).at(2);
        QVERIFY(*std::ranges::max_element(chart.series[0].values) > 0);
        QVERIFY(chart.series[1].values[3] < 2.6 && chart.series[2].values[3] <= 3);
        QCOMPARE(resultOf({"keys=own", "hold=1m", "watchdog=90ms", "lease=1m"}).renewals, 0);
    }

    void aLeaseShorterThanTheWorkBreaksExclusion()
    {
        const auto result = resultOf({"duration=1s", "keys=1", "lease=100ms", "hold=300ms"});
        QVERIFY(result.violations > 0);
        QVERIFY(result.leasesLost > 0 && result.leasesLost <= result.acquisitions);
        QCOMPARE(result.errors, 0);
    }

    void arrivalsComeAtTheirRate()
    {
        const auto result = resultOf({"duration=1s", "rate=10", "arrivals=even", "keys=own"});
        QCOMPARE(result.offered, 10);
        QCOMPARE(result.acquisitions + result.unfinished, 10);
        QCOMPARE(result.passed, result.unfinished == 0);
    }

    void aRampBringsItsArrivals()
    {
        QCOMPARE(resultOf({"rate=0", "ramp={to=198,over='500ms'}", "arrivals=even", "keys=own"}).offered, 50);
    }

    void aScheduledJobFiresOnEveryNodeAndOneGetsIt()
    {
        const auto result = resultOf({"duration=1s", "every=500ms", "threads=1", "keys=1", "wait=0ms", "hold=300ms"});
        QCOMPARE(result.acquisitions + result.timeouts + result.unfinished, 8);
        QVERIFY(result.acquisitions > 0 && result.timeouts > result.acquisitions);
        QVERIFY(result.passed && !result.offered);
    }

    void theSeedDecidesWhichNamesArrivalsAskFor()
    {
        const auto requests = [this](int seed) {
            std::map<QString, qint64> byName;
            const auto result = resultOf({"seed=" + QString::number(seed), "keys=8", "hold={exponential='2ms'}",
                                          "rate=2000", "ramp={to=0,over='40ms'}", "duration=1s"});
            for (const auto& key : result.hotKeys)
                byName[key.lock.section(':', -1)] = key.requests;
            return byName;
        };
        const auto first = requests(1);
        QVERIFY(first.size() > 4);
        QCOMPARE(requests(1), first);
        QVERIFY(requests(2) != first);
    }

    void aBacklogCountsFromItsPlannedStart()
    {
        const auto result = resultOf({"duration=1s", "rate=100000", "keys=own", "hold=100ms"});
        QVERIFY(std::abs(*result.offered - 100'000) < 2000);
        QCOMPARE(result.acquisitions + result.unfinished, *result.offered);
        QVERIFY(std::chrono::abs(result.acquire->p50 - 500ms) < 20ms);
        QCOMPARE(result.limitedBy, Bottleneck::Threads);
        QVERIFY(report::summaryOf(result).startsWith("Failed: only "));
    }

    void aPausedHolderOverlapsWithTheNext()
    {
        const auto result = resultOf({"duration=2500ms", "keys=1", "threads=1", "watchdog=900ms"},
                                     "[[fault]]\nkind = 'pause'\nat = '100ms'\nfor = '1800ms'");
        QVERIFY(result.violations > 0);
        QCOMPARE(result.leasesLost, 1);
        QCOMPARE(result.marks.at(0).kind, TimelineMark::Kind::Pause);
    }

    void aCrashedHolderBlocksOthersUntilItsLeaseEnds()
    {
        const auto result = resultOf({"duration=2s", "keys=1", "watchdog=900ms"},
                                     "[[fault]]\nkind = 'crash'\nat = '100ms'\nfor = '100ms'");
        QCOMPARE(errorOf(result), "");
        QCOMPARE(result.violations, 0);
        QCOMPARE(result.leasesLost, 0);
        QVERIFY(result.acquire->max > 800ms);
        QVERIFY(result.timeline.back().acquisitions > 0);
    }

    void whatACrashLeavesIsCountedAndRemoved_data()
    {
        QTest::addColumn<QString>("kind");
        for (const auto& kind : allNames(lockKindNames))
            QTest::newRow(qPrintable(kind)) << kind;
    }

    void whatACrashLeavesIsCountedAndRemoved()
    {
        QFETCH(QString, kind);
        const auto result =
            resultOf({"lock=" + kind, "keys=1", "hold=1m", "clients=1"}, "[[fault]]\nkind = 'crash'\nat = '100ms'");
        QCOMPARE(errorOf(result), "");
        QCOMPARE(result.locksLeft, 1);
    }
};

LOCKSCOPE_TEST(TestRunFigures)

} // namespace lockscope::testing

#include "TestRunFigures.moc"

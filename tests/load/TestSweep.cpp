#include "Runs.h"
#include "lockscope/load/run/Sweep.h"
#include "lockscope/load/scenario/Ceilings.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/text/Preview.h"

#include <QRegularExpression>

#include <rapidcheck.h>

namespace lockscope::testing {

class TestSweep : public QObject {
    Q_OBJECT

    /// A finished sweep over `threads`, from 1 up, with `+` for a step that passed, `-` for one that was too slow and
    /// `!` for one with a violation.
    static load::SweepResult sweepThatWent(const QString& outcomes)
    {
        load::SweepResult sweep{
            .plan = load::planSweep(scenarioWith({}), "threads", QString("1..%1:1").arg(outcomes.size())).value(),
            .finished = true};
        for (const auto outcome : outcomes) {
            load::RunResult run;
            run.phase = load::RunPhase::Finished;
            run.measured = 1s;
            run.acquisitions = 100;
            run.violations = outcome == u'!' ? 1 : 0;
            run.thresholds = {{"max_timeouts", 0, outcome == u'-' ? 7.0 : 0.0, outcome != u'-'}};
            run.passed = outcome == u'+';
            sweep.runs.push_back(run);
        }
        return sweep;
    }

private Q_SLOTS:
    void ceilings_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<int>("threads");
        QTest::addColumn<int>("hottestKey");
        QTest::newRow("one lock") << "keys=1" << 1600 << 100;
        QTest::newRow("thinking takes threads only") << "keys=1;think=10ms" << 800 << 100;
        QTest::newRow("round trips") << "keys=1;rtt=10ms" << 533 << 50;
        QTest::newRow("a pool") << "keys=50" << 1600 << 5000;
        QTest::newRow("3 of 500") << "lock=multi;keys=500;hold=20ms" << 800 << 8333;
        QTest::newRow("Redisson's MultiLock") << "lock=multi;keys=3;rtt=10ms" << 229 << 50;
        QTest::newRow("the native one") << "lock=multi;keys=3;rtt=10ms;profile=native" << 533 << 50;
        QTest::newRow("a hot spot") << "keys=1000;pick={ hot = 2, share = 0.5 }" << 1600 << 400;
        QTest::newRow("zipf") << "keys=3;pick={ zipf = 1.0 }" << 1600 << 183;
        QTest::newRow("zipf over a million") << "keys=1000000;pick={ zipf = 1.0 }" << 1600 << 1439;
        QTest::newRow("a flat zipf") << "keys=10000;pick={ zipf = 0.5 }" << 1600 << 19854;
        QTest::newRow("a short lease") << "keys=1;hold=1s;lease=100ms" << 16 << 10;
        QTest::newRow("readers") << "lock=read;keys=1" << 1600 << -1;
        QTest::newRow("own names") << "keys=own" << 1600 << -1;
        QTest::newRow("no hold") << "hold=0ms" << -1 << -1;
    }

    void ceilings()
    {
        QFETCH(QString, settings);
        const auto scenario = scenarioWith(("lock=reentrant;clients=4;threads=4;hold=10ms;" + settings).split(u';'));
        const auto ceilings = load::ceilingsOf(scenario, scenario.groups.front());
        QTEST(qRound(ceilings.threads.value_or(-1)), "threads");
        QTEST(qRound(ceilings.hottestKey.value_or(-1)), "hottestKey");
    }

    void saysBeforehandThatARateIsOutOfReach()
    {
        const QStringList oneLock{"lock=reentrant", "keys=1", "hold=10ms"};
        QVERIFY(!report::exceedsCeilings(scenarioWith(oneLock + QStringList("rate=99"))));
        QVERIFY(!report::exceedsCeilings(scenarioWith(oneLock + QStringList({"every=20ms", "wait=0ms"}))));
        const auto tooFast = scenarioWith(oneLock + QStringList("rate=150"));
        QVERIFY(report::exceedsCeilings(tooFast));
        QVERIFY(report::describeCeilings(tooFast).endsWith(
            "100/s on the hottest key (1 ÷ 10.0 ms). It cannot carry the 150/s asked for."));
    }

    void readsValues_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a list") << "rate" << "2000, 500,1000,500" << "500 1000 2000";
        QTest::newRow("a range") << "group.0.threads" << "2..9:3" << "2 5 8";
        QTest::newRow("tenths") << "rate" << "0.1..0.3:0.1" << "0.1 0.2 0.3";
        QTest::newRow("durations") << "rtt" << "0 .. 1 ms : 500us" << "0ms 500us 1ms";
        QTest::newRow("thousands") << "rate" << "1,000,2,000" << "Write 1000";
        QTest::newRow("words") << "order" << "random,sorted" << "neither a number nor a duration";
        QTest::newRow("mixed") << "hold" << "5,10ms" << "not a duration";
        QTest::newRow("downwards") << "rate" << "9..1:1" << "upwards";
        QTest::newRow("no step") << "rate" << "1..9:0" << "upwards";
        QTest::newRow("too many") << "rate" << "1..1000000000000:1" << "up to 50";
        QTest::newRow("one") << "rate" << "5" << "at least two";
        QTest::newRow("misspelt") << "thraeds" << "1,2" << "thraeds";
        QTest::newRow("a value in the key") << "rate=5 #" << "1,2" << "cannot have “=”";
        QTest::newRow("impossible") << "threads" << "0,1" << "threads=0";
    }

    void readsValues()
    {
        QFETCH(QString, key);
        QFETCH(QString, values);
        QFETCH(QString, expected);
        const auto plan = load::planSweep(scenarioWith({}), key, values);
        if (!plan) {
            QVERIFY2(errorOf(plan).contains(expected), qPrintable(errorOf(plan)));
            return;
        }
        QStringList read;
        for (const auto& step : plan->steps)
            read << step.value;
        QCOMPARE(read.join(u' '), expected);
    }

    void stepsDifferInTheSettingAlone()
    {
        const auto base = scenarioWith({});
        QVERIFY(rc::check([&] {
            const int first = *rc::gen::inRange(1, 1000);
            const int step = *rc::gen::inRange(1, 100);
            const auto range = QString("%1..%2:%3").arg(first).arg(first + 2 * step).arg(step);
            const auto plan = load::planSweep(base, "threads", range).value();
            auto expected = base;
            QVERIFY(plan.steps.front().scenario.seed);
            expected.seed = plan.steps.front().scenario.seed;
            expected.groups.front().threads = first + 2 * step;
            RC_ASSERT(plan.steps.size() == 3U && plan.steps.back().scenario == expected);
        }));
    }

    void namesTheHighestValueThatPasses_data()
    {
        QTest::addColumn<bool>("passed");
        QTest::addColumn<QString>("pattern");
        QTest::newRow("++-") << true << "^The highest value that passes is threads = 2,.*; at 3, max_timeouts was 7";
        QTest::newRow("++") << true << "is threads = 2,.*nothing higher was tried";
        QTest::newRow("-+-") << true << "is threads = 2,.*the lower 1 fails";
        QTest::newRow("--") << false << "^No value of threads passes";
        QTest::newRow("+!") << false << "^The locking is unsafe: at threads = 2";
    }

    void namesTheHighestValueThatPasses()
    {
        QFETCH(QString, pattern);
        const auto sweep = sweepThatWent(QTest::currentDataTag());
        QTEST(sweep.passed(), "passed");
        QVERIFY2(report::summaryOf(sweep).contains(QRegularExpression(pattern)), qPrintable(report::summaryOf(sweep)));
        QCOMPARE(report::chartsOfSweep(sweep).front().series.front().values,
                 QList<double>(std::ssize(sweep.runs), 100));
    }

    void aSweepThatBrokeOffStillNamesWhatPassed()
    {
        auto sweep = sweepThatWent("+-");
        sweep.runs.back().error = Error{ErrorCode::Unreachable, "Too slow."};
        QVERIFY(!sweep.passed());
        QVERIFY(report::summaryOf(sweep).startsWith("The highest value that passes is threads = 1"));
        QVERIFY(report::summaryOf(sweep).endsWith("at 2 the sweep broke off: Too slow."));
    }

    void aForcedReleaseIsMarkedInItsStep()
    {
        TestServer redis;
        load::Sweep sweep(load::planSweep(scenarioWith({}), "duration", "1h,2h").value(), {.server = redis.server()});
        load::RunResult step;
        connect(&sweep, &load::Sweep::progressed, this,
                [&](const load::SweepResult& soFar) { step = soFar.runs.back(); });
        sweep.start();
        QTRY_VERIFY_WITH_TIMEOUT(step.acquisitions > 0, 60'000);
        sweep.noteForcedRelease(sweep.prefix() + "key:0");
        QTRY_COMPARE_WITH_TIMEOUT(step.marks.size(), 1U, 60'000);
        QCOMPARE(step.marks.front().kind, analysis::TimelineMark::Kind::ForcedRelease);
    }

    void aStopSkipsTheRestAndLeavesNoKey()
    {
        TestServer redis;
        load::Sweep sweep(load::planSweep(scenarioWith({}), "duration", "300ms,1h,2h").value(),
                          {.server = redis.server(), .isSandbox = true});
        std::optional<load::SweepResult> result;
        connect(&sweep, &load::Sweep::finished, this, [&](const load::SweepResult& ended) { result = ended; });
        connect(&sweep, &load::Sweep::progressed, this, [&](const load::SweepResult& soFar) {
            if (soFar.runs.size() == 2 && soFar.runs.back().acquisitions > 0)
                sweep.stop();
        });
        sweep.start();
        QTRY_VERIFY_WITH_TIMEOUT(result.has_value(), 60'000);
        QCOMPARE(result->runs.size(), 2U);
        QCOMPARE(result->runs.back().prefix, result->runs.front().prefix);
        QCOMPARE(result->highestPassing(), 0U);
        QVERIFY(!result->passed());
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }
};

LOCKSCOPE_TEST(TestSweep)

} // namespace lockscope::testing

#include "TestSweep.moc"

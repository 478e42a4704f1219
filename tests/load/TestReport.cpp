#include "Runs.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/charts/Scale.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/json/ResultJson.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Summary.h"

#include <QXmlStreamReader>

#include <rapidcheck.h>

#include <set>

namespace lockscope::testing {

class TestReport : public QObject {
    Q_OBJECT

    using Finding = analysis::Finding;

    struct Document {
        QString error;
        std::multiset<QString> elements;
        std::set<QString> attributes;
        QString text;
    };

    static Document parsed(const QByteArray& xml)
    {
        Document document;
        QXmlStreamReader reader(xml);
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement)
                document.elements.insert(reader.name().toString());
            for (const auto& attribute : reader.attributes())
                document.attributes.insert(attribute.name().toString());
            document.text += reader.isCharacters() ? reader.text() : QStringView();
        }
        document.error = reader.hasError() ? reader.errorString() : QString();
        return document;
    }

    /// One second with a thousand waits of 1 ms to 1 s.
    static load::RunResult calmRun(const QStringList& settings = {})
    {
        load::RunResult run;
        run.scenario = scenarioWith(QStringList("duration=1s") + settings);
        run.phase = load::RunPhase::Finished;
        run.elapsed = run.measured = 1s;
        run.acquisitions = 1000;
        for (int wait = 1; wait <= 1000; ++wait)
            run.waits.add(wait * 1ms);
        run.acquire = run.waits.percentiles();
        run.timeline.push_back({.end = 1s, .length = 1s, .acquisitions = 1000, .acquire = run.acquire});
        run.passed = true;
        return run;
    }

    /// Client 1 is paused past its lease, and client 2 is inside with it from 0.5 s to 0.6 s.
    static load::RunResult runWithAnOverlap(const QString& lock)
    {
        const analysis::ContenderId first{.client = 0};
        const analysis::ContenderId second{.client = 1};
        auto run = calmRun();
        run.violations = 1;
        run.passed = false;
        run.marks.push_back({analysis::TimelineMark::Kind::Pause, 200ms, 700ms, first});
        const QList<analysis::LockAttempt> attempts{
            {.who = first, .lock = lock, .asked = 0ms, .entered = 100ms, .leaseLost = 500ms, .ended = 800ms},
            {.who = second, .lock = lock, .asked = 150ms, .entered = 500ms, .ended = 600ms}};
        run.findings.push_back({.at = 500ms,
                                .locks = {lock},
                                .contenders = {second, first},
                                .attempts = attempts,
                                .marks = {run.marks.front()}});
        run.lanes.push_back({.lock = lock, .spans = {attempts[0].spans().last(), attempts[1].spans().last()}});
        run.hotKeys.push_back({lock, 2, 2, 450ms, 800ms});
        return run;
    }

    static QList<std::pair<double, double>> stretchesOf(const report::ChartLane& lane, report::ChartSpan::Kind kind)
    {
        QList<std::pair<double, double>> stretches;
        for (const auto& span : lane.spans) {
            if (span.kind == kind && span.to > span.from)
                stretches.emplace_back(span.from, span.to);
        }
        return stretches;
    }

private Q_SLOTS:
    void saysWhenTimersWereTooCoarseForTheHolds()
    {
        const auto runWith = [](const char* hold, Duration held, Duration lateness) {
            auto run = calmRun({hold});
            run.groups.resize(1);
            run.groups.front().holds.add(held);
            run.generatorLag.add(lateness);
            return run;
        };
        const auto coarse = runWith("hold=2ms", 16ms, 8ms);
        QVERIFY(report::conditionsOf(coarse).contains("too coarse for holds of 2.00 ms"));
        QCOMPARE(report::outcomeJson(coarse)["timer_too_coarse"], true);
        QCOMPARE(report::outcomeJson(runWith("hold=200ms", 208ms, 8ms))["timer_too_coarse"], false);
        QCOMPARE(report::outcomeJson(runWith("hold=2ms", 16ms, 50us))["timer_too_coarse"], false);
    }

    void theSentenceAnswersAndNamesTheLimit()
    {
        auto run = calmRun({"rate=1000", "rtt=2ms"});
        run.offered = run.carried = 1000;
        QVERIFY(report::summaryOf(run).startsWith("Passed: carried the 1,000/s offered"));
        QCOMPARE(report::conditionsOf(run),
                 "Round trip: 2.00 ms added · Topology: single server · Redisson (predicts Java services)");

        run.offered = 2000;
        run.passed = false;
        run.limitedBy = load::Bottleneck::Generator;
        QVERIFY(report::summaryOf(run).startsWith("Failed: only 1,000 of 2,000 arrivals"));
        QVERIFY(report::summaryOf(run).endsWith("limited by the load generator itself."));
        run.lostUpdates = 2;
        QVERIFY(report::summaryOf(run).startsWith("Failed: 2 updates were lost"));
        QVERIFY(report::checkerVerdictOf(run).startsWith("The locking is unsafe: no holders overlapped; 2 updates"));
    }

    void theSentenceHidesNoTrouble()
    {
        auto run = calmRun();
        run.timeouts = 4000;
        QVERIFY(report::summaryOf(run).contains(" and 4,000 timeouts"));
        run.locksLeft = 1;
        run.unfinished = 3;
        QVERIFY(report::summaryOf(run).startsWith("Finished, with contenders left waiting"));
        run.thresholds = {{"acquire_p99", 2000, 2004, false}};
        QCOMPARE(report::failureOf(run), "acquire_p99 narrowly missed its threshold of 2.0 s");

        run.lostUpdates = 1;
        run.findings = {{.kind = Finding::Kind::LostUpdate, .amount = 31}};
        QVERIFY(report::findingsOf(run).front().sentence.contains("brought sales back"));
    }

    void losersThatSpinAreLimitedByTheLock()
    {
        auto run = calmRun({"wait=0ms"});
        run.timeouts = 100 * run.acquisitions;
        run.utilisation = {.generator = 0.99, .server = 0.4};
        load::assess(run);
        QCOMPARE(run.limitedBy, load::Bottleneck::Lock);
    }

    void waitersBehindALeakedLockAreCalledAStall()
    {
        auto run = calmRun({});
        run.unfinished = 15;
        run.locksLeft = 1;
        QVERIFY(report::summaryOf(run).startsWith("Finished, with contenders left waiting"));
    }

    void aRateBelowTheLeastThroughputIsNotBlamedOnTheLock()
    {
        auto run = calmRun({"rate=1000", "min_throughput=2000"});
        run.offered = run.carried = 1000;
        run.utilisation = {.blocked = 0.02, .working = 0.05};
        load::assess(run);
        QVERIFY(!run.passed && !run.limitedBy);
        QVERIFY(report::summaryOf(run).endsWith("limited only by that rate."));
    }

    void checksFailExactlyWhenTheRunDoes()
    {
        const auto calm = calmRun({"max_timeouts=0", "rate=1000"});
        QVERIFY(rc::check([&] {
            const auto rarely = [] { return *rc::gen::weightedElement<int>({{7, 0}, {1, 1}}); };
            auto run = calm;
            for (auto* count : {&run.violations, &run.lostUpdates, &run.tokensOutOfOrder, &run.timeouts, &run.errors,
                                &run.leasesLost, &run.starved, &run.waitCycles})
                *count = rarely();
            run.carried = run.acquisitions *= 1 - rarely();
            run.offered = 1000;
            run.measured *= 1 - rarely();
            if (rarely() == 1)
                run.error = Error{ErrorCode::Unreachable, "Gone."};
            load::assess(run);
            RC_ASSERT(report::failureOf(run).isEmpty() == run.passed);
            RC_ASSERT(parsed(report::junitOf(run)).elements.contains("failure") != run.passed);
        }));
    }

    void offersSortedOrderOnlyWhenRandomOrderStalled()
    {
        auto run = calmRun({"lock=multi"});
        QVERIFY(!report::adviceOf(run));
        run.waitCycles = 1;
        auto sorted = run.scenario;
        sorted.groups.front().order = load::Order::Sorted;
        QVERIFY(report::adviceOf(run).value().scenario == sorted);
        QVERIFY(report::summaryOf(run).startsWith("Finished, with one wait cycle"));
        run.scenario = sorted;
        QVERIFY(!report::adviceOf(run));
    }

    void suspectsTheOrderOnlyWhereTheCheckerCannotSeeCycles()
    {
        auto run = calmRun({"lock=multi"});
        run.groups.emplace_back().waits.add(3s);
        run.groups.front().holds.add(20ms);
        run.utilisation.blocked = 0.7;
        run.mergedShards = 2;
        QVERIFY(report::adviceOf(run).value().text.contains("between shards"));
        QCOMPARE(report::resultJson(run)["advice"].toObject().value("set").toString(), "order=sorted");

        run.rollbacks = 1;
        auto whole = run;
        whole.mergedShards = 0;
        QVERIFY(!report::adviceOf(whole));
        QVERIFY(report::adviceOf(load::SweepResult{.runs = {whole, run}}));
        run.groups.front().holds.add(3s);
        QVERIFY(!report::adviceOf(run));
    }

    void everyPlotOverTimeMarksFaultsAndOverlaps()
    {
        const auto run = runWithAnOverlap("stock");
        QList<QList<report::ChartMarker>> marked{report::ownershipOf(run).markers};
        for (const auto& chart : report::chartsOf(run))
            marked << chart.markers;
        QCOMPARE(marked.size(), 6);
        for (const auto& markers : marked)
            QVERIFY(markers.size() == 2 && markers[1].label == "Overlap" && markers[0].label == "Pause"
                    && markers[0].at == 0.2 && markers[0].until == 0.7);
    }

    void theDistributionReachesTheLongestWait()
    {
        const auto chart = report::distributionOf(calmRun());
        const auto& tail = chart.series.front();
        QVERIFY(std::ranges::is_sorted(tail.values) && std::ranges::is_sorted(tail.positions));
        QVERIFY(std::abs(tail.values[tail.positions.indexOf(1)] - 900) < 9);
        QCOMPARE(tail.values.last(), 1000);
        QStringList ticks;
        for (const auto tick : report::bottomScaleOf(chart, 10).ticks)
            ticks << chart.bottom->formatTick(tick);
        QCOMPARE(ticks.join(u' '), "p0 p50 p90 p99 p99.9");
        QCOMPARE(chart.left.formatTick(1), "1 ms");
        QCOMPARE(chart.left.formatTick(100'000), "100 s");
    }

    void aFindingShowsWhoWasInsideTogether()
    {
        using Kind = report::ChartSpan::Kind;
        using Stretches = QList<std::pair<double, double>>;
        auto run = runWithAnOverlap("stock");
        QCOMPARE(report::findingsOf(run).front().sentence,
                 "At 0.500 s, client 2, thread 1 entered “stock” with client 1, thread 1 still inside.");
        const auto lanes = report::timelineOf(run, 0).lanes;
        QCOMPARE(lanes.size(), 2);
        QCOMPARE(lanes[0].name, "client 2, thread 1");
        QCOMPARE(stretchesOf(lanes[0], Kind::Waiting), Stretches({{0.15, 0.5}}));
        QCOMPARE(stretchesOf(lanes[0], Kind::Stopped), Stretches());
        QCOMPARE(stretchesOf(lanes[1], Kind::Stopped), Stretches({{0.2, 0.7}}));
        QCOMPARE(stretchesOf(lanes[1], Kind::Conflict), Stretches({{0.5, 0.6}}));
        QCOMPARE(lanes[1].markers.size(), 1);
        QCOMPARE(stretchesOf(report::ownershipOf(run).lanes[0], Kind::Conflict), Stretches({{0.5, 0.6}}));

        for (auto& span : run.lanes.front().spans)
            span.kind = analysis::LockSpan::Kind::Reading;
        QCOMPARE(stretchesOf(report::ownershipOf(run).lanes[0], Kind::Conflict), Stretches());
    }

    void anOverlaidRunKeepsItsOwnTimes()
    {
        auto longer = calmRun({"duration=2s"});
        longer.timeline.push_back({.end = 2s, .length = 1s, .acquisitions = 500});
        longer.acquisitions = 250;
        const auto comparison = report::compare(longer, calmRun());
        QCOMPARE(comparison.settings.rows, QList<QStringList>({{"duration", "2s", "1s"}}));
        QVERIFY(comparison.summary.contains("throughput went from 250/s to 1,000/s (×4.0)"));
        const auto& throughput = comparison.charts[1];
        const auto& behind = *std::ranges::find(throughput.series, true, &report::Series::isBaseline);
        QCOMPARE(throughput.timeSpan, 2);
        QCOMPARE(throughput.positionsOf(behind), QList<double>({1, 2}));
        QCOMPARE(behind.values, QList<double>({1000, 500}));
    }

    void anOverlaidRunKeepsItsFaults()
    {
        const auto paused = runWithAnOverlap("stock");
        QCOMPARE(report::compare(paused, calmRun()).charts.front().markers.value(0).label, "Pause, A");
        QCOMPARE(report::compare(paused, paused).charts.front().markers.size(), 2);
    }

    void textStaysText()
    {
        const QString hostile = R"(=1+1</title></style><script src="//x">'&%1]]>)";
        auto run = runWithAnOverlap(hostile);
        run.scenario.name = run.scenario.groups.front().name = hostile;
        run.server = run.firstError = hostile + QChar(0x1b) + QChar(0xffff);
        for (const auto& file :
             {report::htmlOf(run), report::htmlOf(report::compare(calmRun(), run)), report::junitOf(run)}) {
            const auto document = parsed(file);
            QCOMPARE(document.error, "");
            QVERIFY(document.text.contains(hostile));
            QVERIFY(!document.elements.contains("script") && !document.elements.contains("link"));
            QVERIFY(!document.attributes.contains("src") && !document.attributes.contains("href"));
        }
        QVERIFY(report::csvOf(run).contains(",pause,\"'=1+1"));
    }

    void aRunWithNothingInItIsStillReported()
    {
        load::RunResult run;
        run.scenario = scenarioWith({});
        run.phase = load::RunPhase::Finished;
        run.stoppedEarly = true;
        const auto html = report::htmlOf(run);
        QCOMPARE(parsed(html).error, "");
        QVERIFY(html.contains("Stopped before anything was measured.") && !html.contains("nan"));
        QCOMPARE(report::csvOf(run).count('\n'), 1);
    }
};

LOCKSCOPE_TEST(TestReport)

} // namespace lockscope::testing

#include "TestReport.moc"

#include "Runs.h"
#include "lockscope/load/run/LimitSearch.h"
#include "lockscope/report/Export.h"
#include "lockscope/report/compare/SweepReport.h"

#include <QSignalSpy>
#include <QTemporaryDir>

#include <rapidcheck.h>

#include <set>

namespace lockscope::testing {

class TestLimitSearch : public QObject {
    Q_OBJECT

    static load::SweepResult searchWhere(const std::function<bool(double)>& passes)
    {
        load::SweepResult search{.plan = load::planSearch(scenarioWith({"rate=1"}), "rate", "10..5000").value()};
        while (search.runs.size() < search.plan.steps.size()) {
            auto& run = search.runs.emplace_back();
            run.phase = load::RunPhase::Finished;
            run.passed = passes(search.plan.steps[search.runs.size() - 1].position);
            if (search.runs.size() < search.plan.steps.size())
                continue;
            if (const auto next = load::nextStepOf(search))
                search.plan.steps.push_back(*next);
        }
        search.finished = true;
        return search;
    }

private Q_SLOTS:
    void findsASharpEdgeInEitherDirection()
    {
        QVERIFY(rc::check([] {
            const double edge = *rc::gen::inRange(12, 4900) + 0.01;
            const bool passesBelow = *rc::gen::arbitrary<bool>();
            const auto search = searchWhere([&](double value) { return (value < edge) == passesBelow; });
            const auto limit = load::limitOf(search);
            const double passes = search.plan.steps[limit.passes.value()].position;
            const double fails = search.plan.steps[limit.fails.value()].position;
            RC_ASSERT((passes < edge) == passesBelow && (fails < edge) != passesBelow);
            RC_ASSERT(std::max(passes, fails) / std::min(passes, fails) < 1.35);

            std::set<qint64> seeds;
            for (const auto& step : search.plan.steps) {
                if (step.position == passes)
                    seeds.insert(step.scenario.seed.value());
            }
            RC_ASSERT(seeds.size() >= 3U);
        }));
    }

    void aValueThatFailedOnceIsNeverNamedAsPassing()
    {
        QVERIFY(rc::check([] {
            std::multimap<double, bool> seen;
            const auto search = searchWhere(
                [&](double value) { return seen.emplace(value, value < *rc::gen::inRange(100, 200))->second; });
            const auto limit = load::limitOf(search);
            RC_ASSERT(std::ssize(search.runs) <= load::mostSearchRuns);
            for (const auto& [value, passed] : seen) {
                RC_ASSERT(passed || value > search.plan.steps[limit.passes.value()].position);
                RC_ASSERT(!passed || value < search.plan.steps[limit.fails.value()].position);
            }
        }));
    }

    void aRangeWithNoEdgeSaysSo()
    {
        const auto allPass = searchWhere([](double) { return true; });
        QVERIFY(allPass.passed() && !load::limitOf(allPass).fails);
        const auto allFail = searchWhere([](double) { return false; });
        QVERIFY(!allFail.passed() && !load::limitOf(allFail).passes);
    }

    void aRealSearchIsSavedAndOpened()
    {
        const TestServer redis;
        const auto scenario =
            scenarioWith({"duration=600ms", "keys=own", "clients=1", "hold=100ms", "thresholds.min_throughput=15"});
        load::Sweep sweep(load::planSearch(scenario, "threads", "1..8").value(),
                          {.server = redis.server(), .isSandbox = true});
        QSignalSpy finished(&sweep, &load::Sweep::finished);
        sweep.start();
        QVERIFY(finished.wait(120'000));
        const auto search = finished.at(0).at(0).value<load::SweepResult>();
        const auto limit = report::outcomeJson(search)["limit"].toObject();
        QCOMPARE(limit["fails"].toInt(), 1);
        QVERIFY(limit["passes"].toInt() >= 2);

        const QTemporaryDir folder;
        VERIFY_OK(report::saveOutcome(search, report::ResultFormat::Json, folder.filePath("search.json")));
        const auto opened = report::openOutcome(folder.filePath("search.json"));
        VERIFY_OK(opened);
        QCOMPARE(report::summaryOf(std::get<load::SweepResult>(*opened)), report::summaryOf(search));
    }
};

LOCKSCOPE_TEST(TestLimitSearch)

} // namespace lockscope::testing

#include "TestLimitSearch.moc"

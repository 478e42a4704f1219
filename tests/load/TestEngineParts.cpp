#include "Runs.h"
#include "lockscope/load/engine/Assessment.h"
#include "lockscope/load/engine/Stage.h"

#include <QSet>

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace load;
using namespace load::engine;

class TestEngineParts : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void groupsShareASlotExactlyWhenTheyShareAName()
    {
        QVERIFY(rc::check([] {
            Scenario scenario;
            QSet<QByteArray> names;
            std::vector<QByteArrayList> pools;
            for (int left = *rc::gen::inRange(1, 6); left > 0; --left) {
                const QByteArray stem = *rc::gen::element("a:", "a:0", "b", "");
                const int first = *rc::gen::inRange(0, 30);
                const int count = *rc::gen::inRange(1, 20);
                scenario.groups.push_back({.key = QString::fromUtf8(stem + QByteArray::number(first)), .keys = count});
                auto& pool = pools.emplace_back();
                for (int index = 0; index < count; ++index)
                    names << pool.emplace_back("run:" + stem + QByteArray::number(first + index));
            }

            const KeySpace keys(scenario, "run:");
            RC_ASSERT(keys.size() == names.size());
            for (size_t group = 0; group < pools.size(); ++group) {
                for (Slot slot = keys.firstOf(group); const auto& name : pools[group]) {
                    RC_ASSERT(keys.nameOf(slot).toStdString() == name.toStdString());
                    RC_ASSERT(keys.slotOf(name).value_or(-1) == slot++);
                }
            }
            RC_ASSERT(!keys.slotOf("other:a:1").has_value());
        }));
    }

    void theCheckerAgreesWithAListOfOccupants()
    {
        QVERIFY(rc::check([](const std::vector<std::pair<bool, bool>>& steps) {
            const std::array section{0};
            Checker checker(1);
            std::vector<Checker::Access> inside;
            for (const auto& [leaves, shares] : steps) {
                if (leaves && !inside.empty()) {
                    checker.leave(section, inside.front());
                    inside.erase(inside.begin());
                    continue;
                }
                const bool clashes =
                    shares ? std::ranges::count(inside, Checker::Access::Exclusive) > 0 : !inside.empty();
                inside.push_back(shares ? Checker::Access::Shared : Checker::Access::Exclusive);
                RC_ASSERT((checker.enter(section, inside.back()) == Checker::Entry::Overlap) == clashes);
            }
        }));
    }

    void aForcedReleaseExcusesOnlyThePresentHolder()
    {
        constexpr auto exclusive = Checker::Access::Exclusive;
        const std::array section{0};
        Checker checker(1);
        checker.enter(section, exclusive);
        checker.noteForcedRelease(0);
        QCOMPARE(checker.enter(section, exclusive), Checker::Entry::OverlapAfterForcedRelease);
        checker.leave(section, exclusive);
        checker.leave(section, exclusive);

        checker.noteForcedRelease(0);
        QCOMPARE(checker.enter(section, exclusive), Checker::Entry::Alone);
        QCOMPARE(checker.enter(section, exclusive), Checker::Entry::Overlap);
    }

    void percentilesAreWithinOnePercent()
    {
        QVERIFY(rc::check([] {
            const auto exponent = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(-6000, 5000));
            std::vector<Duration> samples;
            LatencyHistogram histogram;
            for (const int power : *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(exponent)))
                histogram.add(samples.emplace_back(fromSeconds(std::pow(10, power / 1000.0))));
            std::ranges::sort(samples);

            const auto [p50, p90, p99, max] = histogram.percentiles().value();
            for (const auto& [percent, found] : {std::pair(50, p50), std::pair(90, p90), std::pair(99, p99)}) {
                const auto exact = samples[(samples.size() * percent + 99) / 100 - 1];
                RC_ASSERT(std::abs(toSeconds(found) / toSeconds(exact) - 1) < 0.01);
            }
            RC_ASSERT(max.count() == samples.back().count());
        }));
    }

    void picksFollowTheirDistribution_data()
    {
        QTest::addColumn<QString>("pick");
        QTest::addColumn<double>("shareOfFirst");
        QTest::newRow("uniform") << "uniform" << 0.25;
        QTest::newRow("zipf") << "{ zipf = 1 }" << 12.0 / 25;
        QTest::newRow("hot") << "{ hot = 1, share = 0.05 }" << 0.05;
    }

    void picksFollowTheirDistribution()
    {
        QFETCH(QString, pick);
        QFETCH(double, shareOfFirst);
        constexpr int draws = 20'000;
        const auto scenario = scenarioWith({"keys=4", "pick=" + pick});
        const Picker picker(scenario.groups[0], 10);
        Random random(1);
        std::map<Slot, double> shares;
        std::vector<Slot> picked;
        for (int draw = 0; draw < draws; ++draw) {
            picker.pick(random, 0, picked);
            shares[picked.at(0)] += 1.0 / draws;
        }
        QCOMPARE(shares.size(), 4U);
        QVERIFY(std::abs(shares[10] - shareOfFirst) < 0.01);
    }

    void aMultiLockGetsDifferentNamesHoweverSteepThePick()
    {
        const auto scenario = scenarioWith({"lock=multi", "keys=4", "take=4", "order=sorted", "pick={hot=1,share=1}"});
        Random random(1);
        std::vector<Slot> picked;
        Picker(scenario.groups[0], 0).pick(random, 0, picked);
        QCOMPARE(picked, (std::vector{0, 1, 2, 3}));
    }

    void theSeedDecidesEachStream()
    {
        QCOMPARE(Random(7).branch(1)(), Random(7).branch(1)());
        QVERIFY(Random(7).branch(1)() != Random(7).branch(2)());
        QVERIFY(Random(7).branch(1)() != Random(8).branch(0)());

        Random random(7);
        Duration exponential{};
        Duration uniform{};
        for (int draw = 0; draw < 10'000; ++draw) {
            exponential += random.draw({Distribution::Shape::Exponential, 5ms});
            uniform += random.draw({Distribution::Shape::Uniform, 1ms, 9ms});
        }
        QVERIFY(std::chrono::abs(exponential - 50s) < 2s && std::chrono::abs(uniform - 50s) < 1s);
    }

    void aLongRunHasABoundedTimeline()
    {
        Metrics metrics({.scenario = scenarioWith({"duration=23h", "warmup=1h"})}, 1);
        const auto start = now();
        metrics.begin(start);
        for (auto at = start; at < start + 24h; at += 10s) {
            const std::array events{Event{.kind = Event::Kind::Acquired, .span = 1ms, .at = at},
                                    Event{.kind = Event::Kind::LeaseLost, .at = at}};
            metrics.consume(events);
        }
        const auto result = metrics.upTo(start + 24h);
        QCOMPARE(result.timeline.size(), 1000U);
        QCOMPARE(result.timeline.back().end, 24h);
        QCOMPARE(result.marks.size(), 100U);
        QCOMPARE(result.acquisitions, 23 * 360);
        QCOMPARE(result.leasesLost, 24 * 360);
    }

    void theLimitFollowsFromWhatWasMeasured()
    {
        const auto limitOf = [](const Utilisation& utilisation) {
            RunResult result{.scenario = scenarioWith({}), .acquisitions = 1000, .utilisation = utilisation};
            assess(result);
            return result.limitedBy;
        };
        QCOMPARE(limitOf({.generator = 0.97, .server = 0.5, .blocked = 0.9}), Bottleneck::Generator);
        QCOMPARE(limitOf({.generator = 0.5, .server = 0.97}), Bottleneck::Server);
        QCOMPARE(limitOf({.generator = 0.1, .server = 0.1, .blocked = 0.9, .working = 0.1}), Bottleneck::Lock);
        QCOMPARE(limitOf({.generator = 0.1, .blocked = 0.0, .working = 0.9}), Bottleneck::Threads);
        QCOMPARE(limitOf({.generator = 0.5, .server = 0.5, .blocked = 0.0, .working = 0.1}), std::nullopt);
    }
};

LOCKSCOPE_TEST(TestEngineParts)

} // namespace lockscope::testing

#include "TestEngineParts.moc"

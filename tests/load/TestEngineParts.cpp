#include "Runs.h"
#include "lockscope/load/clients/ArrivalSchedule.h"
#include "lockscope/load/clients/OperationLimiter.h"

#include <QSet>

#include <rapidcheck.h>

#include <numeric>

namespace lockscope::testing {

using namespace analysis;
using namespace load;
using namespace load::engine;

class TestEngineParts : public QObject {
    Q_OBJECT

    static Task<> pass(OperationLimiter::Admission admission, char name, QByteArray* underWay)
    {
        co_await admission;
        *underWay += name;
    }

private Q_SLOTS:
    void groupsShareALockIdExactlyWhenTheyShareAName()
    {
        QVERIFY(rc::check([] {
            Scenario scenario;
            QSet<QByteArray> names;
            std::vector<QByteArrayList> pools;
            for (int left = *rc::gen::inRange(1, 6); left > 0; --left) {
                const QByteArray stem = *rc::gen::element("a:", "a:0", "b", "");
                const int first = *rc::gen::inRange(0, 30);
                const int count = *rc::gen::inRange(1, 20);
                scenario.groups.push_back(
                    {{.key = QString::fromUtf8(stem + QByteArray::number(first)), .keys = count}});
                auto& pool = pools.emplace_back();
                for (int index = 0; index < count; ++index)
                    names << pool.emplace_back("run:" + stem + QByteArray::number(first + index));
            }

            const KeySpace keys(scenario, "run:");
            RC_ASSERT(keys.size() == names.size());
            for (size_t group = 0; group < pools.size(); ++group) {
                for (LockId lockId = keys.firstOf(group); const auto& name : pools[group]) {
                    RC_ASSERT(keys.nameOf(lockId).toStdString() == name.toStdString());
                    RC_ASSERT(keys.idOf(name).value_or(-1) == lockId++);
                }
            }
            RC_ASSERT(!keys.idOf("other:a:1").has_value());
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
        std::map<LockId, double> shares;
        std::vector<LockId> picked;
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
        std::vector<LockId> picked;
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

    void aLogNormalHasItsMedianP99AndMean()
    {
        const Distribution distribution{Distribution::Shape::LogNormal, 5ms, 50ms};
        Random random(7);
        std::vector<Duration> draws(50'000);
        std::ranges::generate(draws, [&] { return random.draw(distribution); });
        std::ranges::sort(draws);
        QVERIFY(std::chrono::abs(draws[25'000] - 5ms) < 150us);
        QVERIFY(std::chrono::abs(draws[49'500] - 50ms) < 3ms);
        QVERIFY(std::chrono::abs(std::reduce(draws.begin(), draws.end()) / 50'000 - distribution.mean()) < 200us);
    }

    void arrivalsFollowAnyRamp()
    {
        QVERIFY(rc::check([] {
            const auto anyRate = [] { return 20.0 * *rc::gen::inRange(0, 6); };
            Group group{.clients = 3, .delay = 1s, .rate = anyRate(), .arrivals = Arrivals::Even};
            for (int left = *rc::gen::inRange(1, 4); left > 0; --left)
                group.ramp.push_back({.to = anyRate(), .over = 1s * *rc::gen::inRange(0, 3)});
            const Duration end = 1ms * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 9000));

            qint64 count = 0;
            qint64 expected = 0;
            for (int client = 0; client < group.clients; ++client) {
                ArrivalSchedule schedule(group, client, Random(1));
                expected += schedule.expectedBefore(end);
                for (Duration last = group.delay; schedule.next() < end; ++count) {
                    RC_ASSERT(schedule.next() >= last);
                    last = schedule.take().due;
                }
            }
            RC_ASSERT(std::abs(static_cast<double>(count) - group.arrivalsBy(end)) < 1.001);
            RC_ASSERT(std::abs(count - expected) <= 1);
        }));

        const auto ramp = scenarioWith({"rate=0", "ramp=[{to=100,over='10s'},{to=0,over='2s'}]"}).groups[0];
        QCOMPARE(ramp.arrivalsBy(5s), 125.0);
        QCOMPARE(ramp.arrivalsBy(1h), 600.0);
        QCOMPARE(ramp.peakRateBy(5s), 50.0);
    }

    void theLimiterKeepsItsBoundAndLetsReleasesGoFirst()
    {
        Scheduler scheduler;
        QByteArray underWay;
        OperationLimiter operationLimiter(scheduler, 2, [&] { return underWay.size(); });
        for (const char name : {'a', 'b', 'c', 'd'})
            pass(operationLimiter.pass(scheduler, 1, OperationLimiter::Priority::Starting), name, &underWay);
        pass(operationLimiter.pass(scheduler, 1, OperationLimiter::Priority::Finishing), 'R', &underWay);
        letPass(10ms);
        for (const char* next : {"ab", "Rc", "d"}) {
            QTRY_COMPARE(underWay, next);
            underWay.clear();
        }
    }

    void aScheduledJobFiresInEachClientWithItsSkew()
    {
        const auto group =
            scenarioWith({"duration=5s", "every=1s", "delay=2s", "skew={uniform=['1ms','9ms']}"}).groups[0];
        ArrivalSchedule one(group, 0, Random(1));
        ArrivalSchedule other(group, 1, Random(2));
        QCOMPARE(one.expectedBefore(4500ms), 3);
        for (const Duration tick : {2s, 3s, 4s}) {
            QVERIFY(one.next() != other.next());
            QVERIFY(std::chrono::abs(one.take().due - tick - 5ms) <= 4ms);
            QVERIFY(std::chrono::abs(other.take().due - tick - 5ms) <= 4ms);
        }
    }

    void aFiringIsNeverDueBeforeTheOneBefore()
    {
        const auto group = scenarioWith({"every=10ms", "skew={exponential='1s'}"}).groups[0];
        ArrivalSchedule schedule(group, 0, Random(1));
        for (int tick = 0; tick < 100; ++tick) {
            const auto due = schedule.take().due;
            QVERIFY(schedule.next() >= due);
        }
    }
};

LOCKSCOPE_TEST(TestEngineParts)

} // namespace lockscope::testing

#include "TestEngineParts.moc"

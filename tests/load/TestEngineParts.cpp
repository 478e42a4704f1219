#include "Runs.h"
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
};

LOCKSCOPE_TEST(TestEngineParts)

} // namespace lockscope::testing

#include "TestEngineParts.moc"

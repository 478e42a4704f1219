#include "WindowDriver.h"

#include "lockscope/report/charts/Scale.h"
#include "ui/locks/details/LockView.h"
#include "ui/locks/list/LockTableView.h"

#include <QAbstractItemModelTester>
#include <QItemSelectionModel>

#include <rapidcheck.h>

#include <cmath>
#include <set>

namespace lockscope::testing {

namespace {

inspect::LockState heldAt(const QByteArray& name, Milliseconds ttl, TimePoint moment,
                          const QByteArray& owner = someOwner)
{
    return {.name = name,
            .holders = {{.field = owner, .owner = owner, .count = 1}},
            .ttl = ttl,
            .askedAt = moment,
            .readAt = moment};
}

inspect::LockPointer lockOf(const QByteArray& name, Milliseconds ttl)
{
    return std::make_shared<inspect::TrackedLock>(inspect::TrackedLock{inspect::LockHistory(heldAt(name, ttl, {}))});
}

/// Each lock is named by a letter, and has a TTL in seconds.
inspect::SnapshotPointer snapshotOf(const std::map<char, int>& locks)
{
    auto snapshot = std::make_shared<inspect::Snapshot>();
    for (const auto& [letter, ttl] : locks)
        snapshot->locks.push_back(lockOf(QByteArray(1, letter), ttl * 1s));
    return snapshot;
}

void settle(const ui::LockModel& model)
{
    while (model.isArranging())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

} // namespace

class TestModels : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoRowsNeverEndUpInOnePlace()
    {
        ui::RecordModel<int> model(
            {.headings = {{"n"}}, .cellOf = [](int, int) { return ui::Cell(); }, .isSame = std::equal_to<>()}, nullptr);
        QList<QPersistentModelIndex> held;
        connect(&model, &QAbstractItemModel::layoutAboutToBeChanged, this, [&] {
            held.clear();
            for (int row = 0; row < model.rowCount(); ++row)
                held << model.index(row, 0);
        });
        model.setRows({7});
        model.setRows({1, 7});
        QCOMPARE(held.first().row(), 1);
        QVERIFY(!held.last().isValid());

        model.setRows({7, 7});
        model.setRows({7, 1});
        QVERIFY(held.first().isValid() != held.last().isValid());
    }

    void rowsStaySortedAndTheSelectionFollowsItsLock()
    {
        QVERIFY(rc::check([] {
            ui::LockModel model;
            const QAbstractItemModelTester tester(&model);
            QItemSelectionModel selection(&model);
            const auto nameAt = [&model](int row) { return model.rowAt(row).lock->state().name; };

            for (int step = 0; step < 8; ++step) {
                QByteArray selected;
                if (model.rowCount() > 0) {
                    const int row = *rc::gen::inRange(0, model.rowCount());
                    selection.setCurrentIndex(model.index(row, 0),
                                              QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
                    selected = nameAt(row);
                }

                std::map<char, int> locks;
                for (int count = *rc::gen::inRange(0, 12); count > 0; --count)
                    locks[*rc::gen::inRange('a', 'j')] = *rc::gen::inRange(1, 5);
                const int direction = *rc::gen::element(1, -1);
                model.sort(static_cast<int>(ui::LockColumn::Ttl),
                           direction > 0 ? Qt::AscendingOrder : Qt::DescendingOrder);
                model.setSnapshot(snapshotOf(locks));
                settle(model);

                std::vector<std::pair<int, char>> expected;
                expected.reserve(locks.size());
                for (const auto& [letter, ttl] : locks)
                    expected.emplace_back(ttl * direction, letter);
                std::ranges::sort(expected);
                RC_ASSERT(model.rowCount() == std::ssize(expected));
                for (int row = 0; const auto& [ttl, letter] : expected)
                    RC_ASSERT(nameAt(row++).front() == letter);

                const auto rows = selection.selectedRows();
                RC_ASSERT(rows.size() == (model.listing()->rowOf({.name = selected}) >= 0 ? 1 : 0));
                for (const auto& row : rows)
                    RC_ASSERT(nameAt(row.row()) == selected);
            }
        }));
    }

    void everyLockIsInItsGroupAndShownOnlyWhileThatIsOpen()
    {
        QVERIFY(rc::check([] {
            ui::LockModel model;
            const QAbstractItemModelTester tester(&model);
            model.setGrouping(inspect::GroupBy::Pattern);
            QSet<QByteArray> open;

            for (int step = 0; step < 3; ++step) {
                std::set<QByteArray> names;
                for (int count = *rc::gen::inRange(1, 9); count > 0; --count)
                    names.insert(*rc::gen::inRange('a', 'd') + QByteArray(":") + *rc::gen::inRange('1', '4'));
                auto snapshot = std::make_shared<inspect::Snapshot>();
                for (const auto& name : names)
                    snapshot->locks.push_back(lockOf(name, 1s));
                model.setSnapshot(snapshot);
                settle(model);

                const auto& groups = model.listing()->groups;
                const auto& toggled = groups.at(*rc::gen::inRange(size_t{0}, groups.size()));
                if (!open.remove(toggled.key))
                    open << toggled.key;
                model.setExpanded(toggled, open.contains(toggled.key));
                settle(model);

                for (const auto& name : names) {
                    const QByteArray pattern = name.left(2) + '*';
                    const int heading = model.listing()->rowOf({.group = pattern});
                    const int row = model.listing()->rowOf({.name = name});
                    RC_ASSERT(heading >= 0 && (row > heading) == open.contains(pattern));
                    RC_ASSERT(model.rowAt(std::max(row, heading)).group == model.rowAt(heading).group);
                }
            }
        }));
    }

    void aScaleHoldsItsValues()
    {
        QVERIFY(rc::check([] {
            const auto draw = [] { return std::pow(10, *rc::gen::inRange(-3000, 9000) / 1000.0); };
            const auto lowest = draw();
            const auto highest = std::max(lowest, draw());
            const int steps = *rc::gen::inRange(2, 6);
            constexpr double rounding = 1 + 1e-9;

            const auto linear = report::linearScale(highest, steps);
            RC_ASSERT(linear.to * rounding >= highest && linear.to <= 2 * highest * rounding);
            RC_ASSERT(linear.ticks.size() == steps + 1);

            const auto logarithmic = report::logarithmicScale(lowest, highest, steps);
            RC_ASSERT(logarithmic.from <= lowest * rounding && logarithmic.to * rounding >= highest);
            RC_ASSERT(logarithmic.ticks.size() >= 2 && logarithmic.ticks.size() <= steps + 1);
        }));
    }

    void onlyAScreenfulIsInViewWhenAScrolledListShrinks()
    {
        ui::LockModel model;
        ui::LockTableView table(model);
        table.resize(800, 300);
        table.show();
        QByteArrayList inView;
        connect(&model, &ui::LockModel::arranged, &table, [&] { inView = table.namesInView(); });
        for (const int count : {1000, 500}) {
            table.scrollToBottom();
            auto snapshot = std::make_shared<inspect::Snapshot>();
            for (int number = 0; number < count; ++number)
                snapshot->locks.push_back(lockOf(QByteArray::number(1000 + number), 1s));
            model.setSnapshot(snapshot);
            settle(model);
        }
        QVERIFY(inView.contains("1499"));
        QVERIFY(inView.size() < 20);
    }

    void theTtlChartShowsHandOversAndWhatWasNotSeen()
    {
        const auto start = now();
        inspect::LockHistory history(heldAt("a", 9s, start));
        history.record(heldAt("a", 8s, start + 1s));
        history.record(heldAt("a", 9s, start + 2s, otherOwner));
        history.record(heldAt("a", 3s, start + 8s, otherOwner), {.steadySince = start + 7s});

        const auto [chart, owners] = ui::ttlChartOf(history, start + 10s);
        QVERIFY(std::ranges::is_sorted(chart.times));
        QCOMPARE(chart.times.first(), -10);
        QCOMPARE(chart.series.first().values.last(), 3);
        QCOMPARE(std::ranges::count_if(chart.series.first().values, [](double ttl) { return std::isnan(ttl); }), 1);

        QStringList labels;
        for (const auto& band : owners)
            labels << band.label;
        QCOMPARE(labels, QStringList({"3f6c1a52:41", "b81e47d9:52", "b81e47d9:52"}));
    }
};

LOCKSCOPE_TEST(TestModels)

} // namespace lockscope::testing

#include "TestModels.moc"

#include "Parts.h"

#include "../WindowDriver.h"
#include "Gauges.h"
#include "bench/features/Inputs.h"
#include "support/StoredLocks.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTemporaryFile>
#include <QTimer>

namespace lockscope::testing {

namespace {

constexpr auto contention = R"(duration = "1h"
[[group]]
lock = "multi"
clients = 20
threads = 50
keys = 2000
order = "sorted"
hold = { exponential = "200ms" }
think = { exponential = "200ms" }
watchdog = "1s"
)";

/// Runs `body` for each `i` from 1 to `count`, in scripts that are short enough for the connection's timeout.
void repeatOnServer(TestServer& server, int count, const QByteArray& body)
{
    constexpr int perScript = 50'000;
    for (int first = 1; first <= count; first += perScript) {
        server.call("EVAL", "for i = tonumber(ARGV[1]), tonumber(ARGV[2]) do " + body + " end", 0, first,
                    std::min(count, first + perScript - 1));
    }
}

/// Of 251 clients, under four patterns of names.
void storeManyLocks(TestServer& server, int count)
{
    repeatOnServer(
        server, count,
        "local name = ({'orders:', 'stock:', 'carts:', 'jobs:'})[i % 4 + 1] .. i "
        "redis.call('HSET', name, string.format('%08x-8d04-4b7e-9a31-5c2e7d90b1f4:%d', i * 7919 % 251, i % 97), 1) "
        "redis.call('PEXPIRE', name, 1800000 + i * 7919 % 1500000)");
}

void workThroughTheTable(const WindowDriver& ui, StallTable& stalls)
{
    auto* table = ui.find<QTableView>("lockTable");
    auto* search = ui.find<QLineEdit>("search");
    ui.clickLock("orders:4");
    stalls.measure("watching the list");
    stalls.measure("sorting by each column", [&](int step) {
        const int columns = ui.locks().columnCount();
        table->sortByColumn(step % columns, step / columns % 2 == 0 ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
    stalls.measure("scrolling",
                   [&](int step) { table->verticalScrollBar()->setValue(step * 9973 % ui.locks().rowCount()); });
    stalls.measure("typing a filter",
                   [&](int step) { search->setText(QStringLiteral("orders:123").left((step + 1) % 10)); });
    search->clear();
    stalls.measure("grouping and expanding", [&](int step) {
        constexpr std::array actions{"groupByPattern", "expandGroups", "groupByClient", "expandGroups"};
        ui.find<QAction>(actions.at(static_cast<size_t>(step) % actions.size()))->trigger();
    });
    ui.find<QComboBox>("grouping")->setCurrentIndex(0);
    stalls.measure("switching pages", [&](int step) { ui.trigger(step % 2 == 0 ? "showLoadTest" : "showLocks"); });
}

/// Notes when a table is first painted with enough rows.
class FirstPaint : public QObject {
public:
    FirstPaint(QTableView* table, int rows)
        : m_model(table->model())
        , m_rows(rows)
    {
        table->viewport()->installEventFilter(this);
    }

    [[nodiscard]] bool hasBegun() const { return m_hasBegun; }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        m_hasBegun = m_hasBegun || (event->type() == QEvent::Paint && m_model->rowCount() >= m_rows);
        return false;
    }

private:
    const QAbstractItemModel* m_model;
    int m_rows;
    bool m_hasBegun = false;
};

} // namespace

bool measureFirstLocks(const Sizes& sizes)
{
    constexpr int contended = 10;
    print(QString::asprintf("### %d locks with waiters among %d keys\n", contended, sizes.keys));
    TestServer server;
    repeatOnServer(server, sizes.keys, "redis.call('SET', 'cache:' .. i, i)");
    std::vector<std::unique_ptr<Listener>> waiters;
    for (int number = 0; number < contended; ++number) {
        const auto name = "orders:" + QByteArray::number(number);
        storeLock(server, name);
        waiters.push_back(std::make_unique<Listener>(server, "redisson_lock__channel:{" + name + '}'));
    }

    QList<double> times;
    while (times.size() < 9) {
        WindowDriver ui;
        letPass(200ms);
        const FirstPaint paint(ui.find<QTableView>("lockTable"), contended);
        const auto start = now();
        ui.session().connectTo(server.server());
        waitUntil("the locks with waiters", [&paint] { return paint.hasBegun(); });
        times << toMilliseconds(now() - start);
    }
    std::ranges::sort(times);
    print(QString::asprintf("From connecting until they are painted, median of 9: %.1f ms", times[times.size() / 2]));
    return reportAgainstLimit("The slowest", times.last(), 200, "ms");
}

bool measureChurn(const Sizes& sizes)
{
    print("### 500 new locks a second, of which half are released and half expire\n");
    TestServer server;
    WindowDriver ui(server);
    ui.trigger("showEvents");
    QTimer churn;
    churn.callOnTimeout([&server, first = 0]() mutable {
        server.call("EVAL",
                    "for i = tonumber(ARGV[1]), ARGV[1] + 49 do "
                    "redis.call('HSET', 'job:' .. i, string.format('%08x-8d04-4b7e-9a31-5c2e7d90b1f4:1', i / 100), 1) "
                    "redis.call('PEXPIRE', 'job:' .. i, 4000) local old = 'job:' .. (i - 1500) "
                    "if i % 2 == 0 and redis.call('DEL', old) == 1 then "
                    "redis.call('PUBLISH', 'redisson_lock__channel:{' .. old .. '}', 0) end end",
                    0, std::exchange(first, first + 50));
    });
    churn.start(100ms);

    constexpr int looks = 10;
    QList<double> memory;
    print("| After    | Memory    | Rows |\n|---:|---:|---:|");
    while (memory.size() < looks) {
        letPass(sizes.churn / looks);
        memory << memoryUse("VmRSS");
        print(QString::asprintf("| %6.0f s | %6.1f MB | %4d |", toSeconds(sizes.churn * memory.size() / looks),
                                memory.last(), ui.locks().rowCount()));
    }
    print({});
    return reportAgainstLimit("Growth in the second half", memory.last() - memory[looks / 2 - 1], 5, "MB");
}

bool measureLongTable(const Sizes& sizes)
{
    print(QString::asprintf("### %d locks in the table\n", sizes.locks));
    TestServer server;
    storeManyLocks(server, sizes.locks);
    WindowDriver ui(server);
    StallTable stalls(sizes.phase);
    stalls.measureUntil("filling the table", [&] { return ui.locks().rowCount() >= sizes.locks; });
    workThroughTheTable(ui, stalls);
    const bool isSmooth = stalls.conclude();
    return reportAgainstLimit("The most memory used", memoryUse("VmHWM"), 300, "MB") && isSmooth;
}

bool measureManyWaiters(const Sizes& sizes)
{
    constexpr int count = 50'000;
    print("### 50000 locks that all have waiters\n");
    TestServer server;
    bench::storeLocks(server.server(), count, bench::plainName);
    const auto waiters = bench::waitForEach(server.server(), count);
    WindowDriver ui(server);
    StallTable stalls(sizes.phase);
    stalls.measureUntil("filling the table", [&] { return ui.locks().rowCount() >= count; });
    stalls.measure("watching them");
    stalls.measureOnce(
        "after a FLUSHALL", [&] { server.call("FLUSHALL", "ASYNC"); },
        [&] { return std::ssize(ui.session().snapshot()->stranded) == count; });
    const bool isSmooth = stalls.conclude();
    return reportAgainstLimit("The most memory used", memoryUse("VmHWM"), 300, "MB") && isSmooth;
}

bool measureUnderLoad(const Sizes& sizes)
{
    constexpr int listed = 10'000;
    print("### 10000 locks in the table, and 1000 contenders running\n");
    TestServer server;
    storeManyLocks(server, listed);
    QTemporaryFile scenario(QDir::temp().filePath("XXXXXX.toml"));
    scenario.open();
    scenario.write(contention);
    scenario.close();

    WindowDriver ui(server);
    waitUntil("the locks", [&] { return ui.locks().rowCount() >= listed; });
    ui.window().openScenario(scenario.fileName());
    ui.loadTheServer();
    waitUntil("the run", [&] { return ui.text("summary").startsWith("Running"); });

    StallTable stalls(sizes.phase);
    stalls.measure("plotting the run");
    ui.trigger("showLocks");
    workThroughTheTable(ui, stalls);

    ui.trigger("showLoadTest");
    if (ui.text("outcome") != "Running" || std::ssize(ui.session().snapshot()->locks) < listed)
        qFatal("The load did not last: %s", qPrintable(ui.text("summary")));
    return stalls.conclude();
}

} // namespace lockscope::testing

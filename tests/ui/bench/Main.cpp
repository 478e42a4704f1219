// Measures for how long the real window's event loop is blocked, while 1,000 contenders run and 10,000 locks are
// listed. It needs a display. A stall is the time between two ticks of a 1 ms timer. The server and the contenders run
// on the same processors, so the longest stall is also given without the time for which the kernel kept the window's
// thread waiting for one. That second figure is the window's own, and sets the exit status.
#include "../WindowDriver.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QTextStream>
#include <QTimer>

namespace lockscope::testing {

namespace {

constexpr int listedLocks = 10'000;
constexpr auto phaseLength = 8s;
constexpr auto limit = 50ms;

constexpr auto scenario = R"(duration = "3m"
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

Duration timeSpentWaitingForAProcessor()
{
    static QFile statistics("/proc/thread-self/schedstat");
    if (!statistics.isOpen() && !statistics.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return {};
    statistics.seek(0);
    return std::chrono::nanoseconds(statistics.read(100).split(' ').value(1).toLongLong());
}

/// Runs the event loop for one phase, and calls `act` five times a second. Yields the window's own longest stall.
Duration measure(const char* phase, const std::function<void(int step)>& act)
{
    Duration longest{};
    Duration longestOwn{};
    QTimer probe;
    probe.setTimerType(Qt::PreciseTimer);
    probe.callOnTimeout([&, lastWaited = timeSpentWaitingForAProcessor(), last = now()]() mutable {
        const auto waited = timeSpentWaitingForAProcessor();
        const auto moment = now();
        const auto stall = moment - std::exchange(last, moment);
        longest = std::max(longest, stall);
        longestOwn = std::max(longestOwn, stall - (waited - std::exchange(lastWaited, waited)));
    });
    probe.start(1ms);

    QTimer hands;
    hands.callOnTimeout([&act, step = 0]() mutable { act(step++); });
    hands.start(200ms);
    letPass(phaseLength);

    QTextStream(stdout) << QString::asprintf("| %-28s | %10.1f ms | %11.1f ms |\n", phase, toMilliseconds(longest),
                                             toMilliseconds(longestOwn));
    return longestOwn;
}

void waitUntil(const char* what, const std::function<bool()>& condition)
{
    if (!QTest::qWaitFor(condition, 60'000))
        qFatal("Gave up waiting for %s", what);
}

int benchmark(const QTemporaryDir& folder)
{
    TestServer server;
    server.call(
        "EVAL",
        "for i = 1, tonumber(ARGV[1]) do local name = 'orders:' .. i "
        "redis.call('HSET', name, string.format('%08x-8d04-4b7e-9a31-5c2e7d90b1f4:%d', i * 7919 % 251, i % 97), 1) "
        "redis.call('PEXPIRE', name, 300000 + i * 7919 % 300000) end",
        0, listedLocks);
    QFile file(folder.filePath("scenario.toml"));
    file.open(QIODevice::WriteOnly);
    file.write(scenario);
    file.close();

    WindowDriver ui(server);
    waitUntil("the locks", [&] { return ui.locks().rowCount() >= listedLocks; });
    ui.window().openScenario(file.fileName());
    ui.click("padlock");
    ui.click("run");
    ui.click("confirm");
    waitUntil("the run", [&] { return ui.text("summary").startsWith("Running"); });

    auto* table = ui.find<QTableView>("lockTable");
    QTextStream(stdout) << "| While                        | Longest stall | Window's own   |\n|---|---:|---:|\n";
    QList<Duration> stalls;
    stalls << measure("plotting the run", [](int) {});
    ui.trigger("showLocks");
    ui.clickLock("orders:5000");
    stalls << measure("watching the list", [](int) {});
    stalls << measure("sorting by each column", [&](int step) {
        const auto order = step / ui::lockColumnCount % 2 == 0 ? Qt::DescendingOrder : Qt::AscendingOrder;
        table->sortByColumn(step % ui::lockColumnCount, order);
    });
    stalls << measure("scrolling", [&](int step) { table->verticalScrollBar()->setValue(step * 997 % listedLocks); });
    stalls << measure("typing a filter", [&](int step) {
        ui.find<QLineEdit>("search")->setText(QStringLiteral("orders:123").left((step + 1) % 10));
    });
    ui.find<QLineEdit>("search")->clear();
    stalls << measure("switching pages", [&](int step) { ui.trigger(step % 2 == 0 ? "showLoadTest" : "showLocks"); });

    ui.trigger("showLoadTest");
    if (ui.text("outcome") != "Running" || std::ssize(ui.session().snapshot()->locks) < listedLocks)
        qFatal("The load did not last: %s", qPrintable(ui.text("summary")));
    const auto longest = std::ranges::max(stalls);
    QTextStream(stdout) << QString::asprintf("\nThe window's own longest stall: %.1f ms (limit %d ms). ",
                                             toMilliseconds(longest), static_cast<int>(limit.count()))
                        << ui.text("summary") << '\n';
    return longest <= limit ? 0 : 1;
}

} // namespace

} // namespace lockscope::testing

int main(int argc, char** argv)
{
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    const QApplication application(argc, argv);
    return lockscope::testing::benchmark(home);
}

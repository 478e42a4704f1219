// The window on awkward inputs.
#include "Parts.h"

#include "../WindowDriver.h"
#include "Gauges.h"
#include "bench/features/Inputs.h"
#include "bench/proxy/DelayProxy.h"
#include "lockscope/base/text/Units.h"
#include "support/TestDeployment.h"
#include "ui/load/results/RunStrip.h"

#include <QDialog>
#include <QLineEdit>
#include <QProcess>
#include <QScrollBar>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>

namespace lockscope::testing {

namespace {

void findLocks(StallTable& stalls, const char* phase, WindowDriver& ui, const redis::Server& server, int count)
{
    stalls.measureOnce(phase, [&] { ui.session().connectTo(server); }, [&] { return ui.locks().rowCount() >= count; });
}

void browseOddNames(StallTable& stalls)
{
    constexpr int count = 30'000;
    const TestServer home;
    bench::storeLocks(home.server(), count, bench::oddName);
    WindowDriver ui;
    findLocks(stalls, "finding 30,000 odd names", ui, home.server(), count);
    auto* table = ui.find<QTableView>("lockTable");
    stalls.measure("… sorting and scrolling", [&](int step) {
        table->sortByColumn(step % ui.locks().columnCount(), Qt::AscendingOrder);
        table->verticalScrollBar()->setValue(step * 9973 % count);
    });
    stalls.measure("… typing a filter", [&](int step) {
        ui.find<QLineEdit>("search")->setText(QStringLiteral("订单:库存扣减").left(step % 8));
    });
}

void releaseAmongManyReaders(StallTable& stalls)
{
    TestServer home;
    bench::storeReaders(home, 100'000);
    WindowDriver ui;
    findLocks(stalls, "finding 100,000 readers", ui, home.server(), 1);
    ui.click("padlock");
    stalls.measure("… showing them", [&](int) { ui.find<QTableView>("lockTable")->selectRow(0); });
    stalls.measureOnce("… opening the release", [&] { ui.click("release"); }, [&] { return ui.hasDialog(); });
    stalls.measure("… typing a reason",
                   [&](int step) { ui.find<QLineEdit>("reason")->setText(QString::number(step)); });
    stalls.measureOnce("… releasing one", [&] { ui.click("confirm"); }, [&] { return !ui.hasDialog(); });
}

void findLocksFarAway(StallTable& stalls)
{
    constexpr int count = 10'000;
    const TestServer home;
    bench::storeLocks(home.server(), count, bench::plainName);
    bench::DelayProxy proxy(50ms);
    auto server = home.server();
    server.port = proxy.forward(server.port);
    WindowDriver ui;
    findLocks(stalls, "finding 10,000, 50 ms away", ui, server, count);
}

void findLocksOnACluster(StallTable& stalls)
{
    constexpr int count = 100'000;
    const TestDeployment cluster({.kind = Deployment::Kind::Cluster});
    bench::storeLocks(cluster.server(), count, bench::plainName);
    WindowDriver ui;
    findLocks(stalls, "finding 100,000 on a cluster", ui, cluster.server(), count);
}

void searchLongHistory(StallTable& stalls)
{
    const TestServer home;
    bench::storeHistory(360'000, home.server().label());
    const WindowDriver ui(home);
    const auto* events = ui.find<QTableView>("historyTable")->model();
    stalls.measureOnce(
        "opening 10 hours' history", [&] { ui.trigger("showHistory"); }, [&] { return events->rowCount() > 0; });
    stalls.measureOnce(
        "… finding its oldest owner", [&] { ui.find<QLineEdit>("search")->setText(bench::ownerNumber(0)); },
        [&] { return events->rowCount() == 2; });
}

void reopenARun(StallTable& stalls, Duration length)
{
    const QTemporaryDir folder;
    const auto saved = folder.filePath("run.json");
    QProcess run;
    run.start(LOCKSCOPE_CLI, {"run", "multilock", "--set", "duration=" + spellDuration(length), "--out", saved});
    if (!run.waitForFinished(-1) || !QFile::exists(saved))
        qFatal("The run failed: %s", run.readAllStandardError().constData());
    const auto copy = folder.filePath("copy.json");
    QFile::copy(saved, copy);

    WindowDriver ui;
    ui.trigger("showLoadTest");
    letPass(200ms);
    const auto* records = ui.window().findChild<ui::RunStrip*>()->findChild<QTabBar*>();
    stalls.measureOnce(
        "opening a saved run", [&] { ui.window().openScenario(saved); }, [&] { return records->count() == 1; });
    stalls.measureOnce("… and another", [&] { ui.window().openScenario(copy); }, [&] { return records->count() == 2; });
    stalls.measureOnce("… comparing them", [&] { ui.trigger("compareRuns"); }, [] { return true; });
    stalls.measure("… going through the plots", [&](int) { ui.trigger("nextResultTab"); });

    ui.trigger("exportHtml");
    waitUntil("the file dialog", [&] { return ui.hasDialog(); });
    ui.find<QLineEdit>("fileNameEdit")->setText(folder.filePath("run.html"));
    stalls.measureOnce(
        "… exporting a report", [&] { ui.window().findChild<QDialog*>()->accept(); },
        [&] { return ui.text("loadMessage").startsWith("Exported"); });
}

} // namespace

bool measureAwkwardInputs(const Sizes& sizes)
{
    print("### Awkward inputs\n");
    StallTable stalls(sizes.phase);
    reopenARun(stalls, sizes.run);
    searchLongHistory(stalls);
    releaseAmongManyReaders(stalls);
    browseOddNames(stalls);
    findLocksFarAway(stalls);
    findLocksOnACluster(stalls);
    return stalls.conclude();
}

} // namespace lockscope::testing

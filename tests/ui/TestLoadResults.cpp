#include "WindowDriver.h"

#include "lockscope/base/Files.h"
#include "lockscope/report/Export.h"
#include "ui/load/form/ScenarioPanel.h"
#include "ui/load/results/RunStrip.h"
#include "ui/plots/BarView.h"
#include "ui/plots/ChartView.h"
#include "ui/plots/LaneView.h"

#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>

namespace lockscope::testing {

/// Each run is real, on a sandbox that it starts itself.
class TestLoadResults : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPauseByButtonIsMarkedAndItsOverlapOpensOnATimeline()
    {
        WindowDriver ui;
        start(ui, "duration = '2m'\n[[group]]\nlock = 'reentrant'\nkeys = 1\nhold = '50ms'\nwatchdog = '300ms'\n");
        EVENTUALLY(ui.text("summary").startsWith("Running"));
        ui.type("faultLasting", "1m");
        ui.trigger("cause.pause");
        QVERIFY(ui.text("faultNote").contains("will be injected"));
        EVENTUALLY(ui.text("faultNote").contains("was injected"));
        EVENTUALLY(ui.text("checkerVerdict").contains("violated"));
        ui.click("run");
        EVENTUALLY(ui.text("outcome") == "Failed");
        QVERIFY(!ui.find<QAction>("cause.pause")->isEnabled());

        for (const auto* tab : {"overview", "waits", "watchdog"}) {
            openTab(ui, tab);
            for (const auto* view : ui.window().findChildren<ui::ChartView*>()) {
                if (view->isVisible() && !view->chart().bottom)
                    QVERIFY2(view->chart().markers.value(0).label.contains("Pause"), qPrintable(view->chart().id));
            }
        }
        openTab(ui, "findings");
        QVERIFY(ui.text("findingSentence").contains("key:0"));
        QVERIFY(ui.find<ui::LaneView>("finding")->chart().lanes.size() >= 2);
        openTab(ui, "lanes");
        QCOMPARE(ui.find<ui::LaneView>("ownership")->chart().lanes.size(), 1);
        openTab(ui, "hotKeys");
        QCOMPARE(ui.find<ui::BarView>("hot-keys")->chart().bars.value(0).name, "key:0");
    }

    void aStallIsRerunSortedAndCompared()
    {
        WindowDriver ui;
        start(ui, "duration = '2s'\nseed = 1\n[[group]]\nlock = 'multi'\nkeys = 3\ntake = 3\norder = 'random'\n");
        EVENTUALLY(!ui.text("advice").isEmpty());
        ui.find("advice")->findChild<QAbstractButton*>("remedy")->click();
        QCOMPARE(ui.window().findChild<ui::ScenarioPanel*>()->scenario().groups[0].order, load::Order::Sorted);
        EVENTUALLY(ui.text("outcome") == "Finished");
        QCOMPARE(ui.text("advice"), "");
        QVERIFY(isOverlaid(ui));

        openTab(ui, "comparison");
        const auto* settings = ui.find<QTableView>("comparedSettings")->model();
        QCOMPARE(settings->rowCount(), 1);
        QCOMPARE(settings->index(0, 0).data(), "group.0.order");

        QVERIFY(ui.find<QAction>("exportComparison")->isEnabled());

        ui.trigger("compareRuns");
        QVERIFY(!isOverlaid(ui) && !ui.find<QAction>("exportComparison")->isEnabled());
        ui.trigger("earlierRun");
        QVERIFY(!ui.text("advice").isEmpty());
    }

    void aSweepNamesTheHighestValueThatPasses()
    {
        WindowDriver ui;
        choose(ui,
               "duration = '500ms'\n[[group]]\nlock = 'reentrant'\nkeys = 'own'\n[thresholds]\nmin_throughput = 40\n");
        ui.find<QTabBar>("formTabs")->setCurrentIndex(3);
        ui.find<QTabBar>("sweep.mode")->setCurrentIndex(1);
        ui.find<QComboBox>("sweep.key")->setCurrentText("hold");
        ui.type("sweep.values", "1ms,fast");
        ui.click("run");
        QVERIFY(ui.text("sweepPreview").contains("fast") && !ui.find<QAction>("stopRun")->isEnabled());

        ui.type("sweep.values", "1ms,2ms,1s");
        ui.click("run");
        EVENTUALLY(ui.text("outcome") == "Passed");
        QVERIFY2(ui.text("summary").contains("hold = 2ms"), qPrintable(ui.text("summary")));
        QCOMPARE(ui.find<ui::ChartView>("sweep-throughput")->chart().series[0].values.size(), 3);
        QVERIFY(ui.text("conditions").contains("hold = 2ms"));
        ui.find<QTableView>("sweepSteps")->selectRow(2);
        QVERIFY(ui.text("conditions").contains("hold = 1s"));
    }

    void aRunIsExportedAndOpensAgain()
    {
        WindowDriver ui;
        QVERIFY(!ui.find<QAction>("saveResult")->isEnabled());
        start(ui, "duration = '500ms'\n[[group]]\nlock = 'none'\nkeys = 1\n");
        EVENTUALLY(ui.text("outcome") == "Failed");
        const auto summary = ui.text("summary");

        QVERIFY(exported(ui, "exportHtml", "run.html").contains("<svg"));
        QVERIFY(exported(ui, "exportJUnit", "run.xml").contains("<failure"));
        QVERIFY(exported(ui, "exportCsv", "run.csv").count('\n') > 1);
        QVERIFY(!QImage::fromData(exported(ui, "exportPicture", "run.png"), "PNG").isNull());
        const auto json = exported(ui, "saveResult", "run.json");

        WindowDriver later;
        later.window().openScenario(m_folder.filePath("run.json"));
        EVENTUALLY(later.text("summary") == summary);
        later.trigger("editRunScenario");
        const auto& scenario = later.window().findChild<ui::ScenarioPanel*>()->scenario();
        QVERIFY(scenario.seed && scenario.groups[0].lock == load::Locking::None);

        VERIFY_OK(replaceFile(m_folder.filePath("cut.json"), json.left(json.size() / 2)));
        later.window().openScenario(m_folder.filePath("cut.json"));
        EVENTUALLY(later.text("loadMessage").contains("cut.json") && !later.text("loadMessage").contains("Opening"));
        QCOMPARE(later.text("summary"), summary);
    }

    void theStripKeepsWhatIsInUse()
    {
        const load::RunResult done{.phase = load::RunPhase::Finished};
        ui::RunStrip strip;
        const auto& live = strip.add({"live", load::RunResult()}, nullptr);
        const auto& baseline = strip.add({"baseline", done}, nullptr);
        for (size_t run = 0; run < ui::RunStrip::mostRecords; ++run)
            strip.add({QString::number(run), done}, &baseline);

        auto* tabs = strip.findChild<QTabBar*>();
        QCOMPARE(static_cast<size_t>(tabs->count()), ui::RunStrip::mostRecords);
        QCOMPARE(strip.baseline()->title, "baseline");
        QVERIFY(tabs->tabText(2).startsWith("2 "));
        tabs->setCurrentIndex(0);
        QCOMPARE(strip.current(), &live);
    }

private:
    void choose(WindowDriver& ui, const QByteArray& scenario)
    {
        VERIFY_OK(replaceFile(m_folder.filePath("scenario.toml"), scenario));
        ui.window().openScenario(m_folder.filePath("scenario.toml"));
        ui.find<QComboBox>("target")->setCurrentIndex(1);
    }

    void start(WindowDriver& ui, const QByteArray& scenario)
    {
        choose(ui, scenario);
        ui.click("run");
    }

    static void openTab(WindowDriver& ui, const char* id)
    {
        const auto* tabs = ui.find<QTabBar>("resultTabs");
        for (int turn = 0; turn < tabs->count() && tabs->tabData(tabs->currentIndex()) != id; ++turn)
            ui.trigger("nextResultTab");
        QCOMPARE(tabs->tabData(tabs->currentIndex()), id);
    }

    static bool isOverlaid(WindowDriver& ui)
    {
        return std::ranges::any_of(ui.find<ui::ChartView>("throughput")->chart().series, &report::Series::isBaseline);
    }

    /// Goes through the file dialog, and gives what was written.
    QByteArray exported(WindowDriver& ui, const char* action, const QString& name)
    {
        ui.trigger(action);
        if (!QTest::qWaitFor([&ui] { return ui.hasDialog(); }, 60'000))
            return {};
        auto* dialog = ui.window().findChild<QFileDialog*>();
        ui.find<QLineEdit>("fileNameEdit")->setText(m_folder.filePath(name));
        static_cast<QDialog*>(dialog)->accept();
        QCoreApplication::sendPostedEvents(dialog, QEvent::DeferredDelete);
        QFile file(m_folder.filePath(name));
        const auto isDone = [&] { return ui.text("loadMessage") == "Exported to " + file.fileName(); };
        return QTest::qWaitFor(isDone, 60'000) && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir m_folder;
};

LOCKSCOPE_TEST(TestLoadResults)

} // namespace lockscope::testing

#include "TestLoadResults.moc"

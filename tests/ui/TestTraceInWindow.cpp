#include "WindowDriver.h"

#include "support/StoredLocks.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>

namespace lockscope::testing {

class TestTraceInWindow : public QObject {
    Q_OBJECT

    static void press(const QWidget* parent, const QString& text)
    {
        const auto buttons = parent->findChildren<QPushButton*>();
        const auto button = std::ranges::find(buttons, text, &QPushButton::text);
        QVERIFY2(button != buttons.end(), qPrintable(text));
        (*button)->click();
    }

private Q_SLOTS:
    void cleanup() { QFile::remove(settingsPath()); }

    void theSamplesDeadlockIsFoundDrawnAndImitated()
    {
        WindowDriver ui;
        ui.session().connectToSandbox();
        EVENTUALLY(ui.rowOf("ledger:1") >= 0);
        ui.trigger("trace");
        EVENTUALLY(ui.text("verdict") == "Deadlocked");
        QVERIFY(ui.text("deadlockSentence").contains("billing@127.0.0.1"));
        QCOMPARE(ui.text("deadlockReleases").count("Releasing “ledger:"), 2);
        QCOMPARE(ui.column("blockingTable", 4).first(), "2");
        EVENTUALLY(ui.cell("ledger:2", ui::LockColumn::Holder) == "refunds@127.0.0.1");

        ui.click("showTraceResult");
        QVERIFY(ui.column("tracePatterns", 0).contains("stock:sku-*"));
        ui.trigger("editRunScenario");
        QVERIFY(ui.text("advice").contains("is in the form"));
    }

    void anotherServerIsAskedAboutAndATraceEndsWithTheVisit()
    {
        TestServer server;
        const auto isMonitored = [&] { return server.call("CLIENT", "LIST").bytes.contains("cmd=monitor"); };
        WindowDriver ui(server);
        ui.trigger("trace");
        EVENTUALLY(ui.hasDialog());
        QVERIFY(ui.text("monitorConsent").contains("network vanishes") && !isMonitored());
        press(ui.find("monitorConsent"), "Run MONITOR");
        EVENTUALLY(isMonitored());
        ui.trigger("trace");
        EVENTUALLY(ui.text("blockingCaption").startsWith("Incomplete") && !isMonitored());

        ui.trigger("trace");
        EVENTUALLY(ui.hasDialog());
        press(ui.find("monitorConsent"), "Run MONITOR");
        EVENTUALLY(isMonitored());
        ui.session().failToConnect({ErrorCode::Unreachable, "Gone."});
        EVENTUALLY(!isMonitored());
    }

    void aPastedDumpShowsTheHoldersStack()
    {
        TestServer server;
        storeLock(server, "job");
        WindowDriver ui(server);
        ui.clickLock("job");
        EVENTUALLY(ui.find<QAction>("showStack")->isEnabled());
        ui.trigger("showStack");
        QGuiApplication::clipboard()->setText("\"<b>\" #57 prio=5\n\tat Job.run(Job.java:7)\n\n\"other\" #5 prio=5\n");
        press(&ui.window(), "Paste a dump");
        EVENTUALLY(ui.find<QPlainTextEdit>("stack")->toPlainText() == "\"<b>\" #57 prio=5\n    at Job.run(Job.java:7)");
    }
};

LOCKSCOPE_TEST(TestTraceInWindow)

} // namespace lockscope::testing

#include "TestTraceInWindow.moc"

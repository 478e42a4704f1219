#include "Audit.h"
#include "WindowDriver.h"
#include "lockscope/connections/Store.h"
#include "lockscope/inspect/formats/RuleFile.h"
#include "support/StoredLocks.h"
#include "ui/locks/timeline/TimelineView.h"

#include <QClipboard>
#include <QComboBox>
#include <QDateTimeEdit>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenuBar>

namespace lockscope::testing {

/// The window that is left open: its answer, its alarms, and going back in time.
class TestMonitor : public QObject {
    Q_OBJECT

    static connections::Connection saved(const TestServer& server, const QString& label)
    {
        connections::Connection connection{
            .server = server.server(), .label = label, .passwordSource = connections::PasswordSource::Ask};
        if (!connections::store::put(connection))
            qFatal("Cannot save the connection");
        return connection;
    }

    static void keepWatching(WindowDriver& ui, const QString& label)
    {
        auto* menu = ui.find<QMenu>("watchMenu");
        Q_EMIT menu->aboutToShow();
        const auto actions = menu->actions();
        (*std::ranges::find(actions, label, &QAction::text))->trigger();
    }

private Q_SLOTS:
    void cleanup()
    {
        for (const auto& path : {settingsPath(), connections::store::path(), inspect::RuleTable::userPath()})
            QFile::remove(path);
    }

    void thePageAnswersFirst()
    {
        TestServer server;
        const TestServer other;
        hold(server, "fine");
        hold(server, "leader:billing", 5h);
        hold(server, "migration", std::nullopt);
        const Listener waiter(server, "redisson_lock__channel:{migration}");
        WindowDriver ui(server);
        EVENTUALLY(ui.text("headline") == "2 locks are stuck, and 1 process waits behind them");
        EVENTUALLY(ui.selectedLock() == "migration" && ui.text("nextStep").contains("release it"));
        QVERIFY(ui.window().windowTitle().startsWith("2 stuck"));
        QCOMPARE(std::ranges::count_if(ui.window().menuBar()->actions(), &QAction::isVisible), 5);

        ui.clickLock("leader:billing");
        const auto place = ui.find("lockTable")->mapToGlobal(QPoint());
        ui.trigger("markHeldLong");
        ui.click("confirm");
        EVENTUALLY(ui.text("headline").startsWith("1 lock is stuck") && ui.text("locksMessage").contains("leader:*"));
        QCOMPARE(ui.find("lockTable")->mapToGlobal(QPoint()), place);
        ui.trigger("copyNote");
        EVENTUALLY(ui.text("locksMessage").startsWith("Copied"));
        EVENTUALLY(ui.text("locksMessage").isEmpty());

        ui.trigger("showPatterns");
        EVENTUALLY(ui.column("patternsTable", 0) == QStringList({"migration", "fine", "leader:*"}));
        ui.type("search", "fine");
        QCOMPARE(ui.lockNames(), QStringList("fine"));
        QCOMPARE(ui.find("stuck")->accessibleDescription(), "1");
        ui.session().connectTo(other.server());
        QCOMPARE(ui.find<QLineEdit>("search")->text(), "");
    }

    void aWatchedServerRaisesOneAlarmThatLeadsToItsLock()
    {
        TestServer production;
        TestServer staging;
        std::optional<WindowDriver> driver(std::in_place);
        auto& ui = *driver;
        QList<ui::Notification> seen;
        connect(&ui.window().alarms(), &ui::Alarms::notified, this, [&](const ui::Notification& one) { seen << one; });
        for (const auto& connection : {saved(production, "prod"), saved(staging, "staging")}) {
            ui.session().connectTo(connection);
            keepWatching(ui, connection.label);
        }
        EVENTUALLY(ui.text("watched.prod") == "prod · 0 stuck");

        hold(production, "<b>invoice</b>", std::nullopt);
        EVENTUALLY(seen.size() == 1 && ui.text("watched.prod") == "prod · 1 stuck");
        QCOMPARE(seen[0].title, "<b>invoice</b> is stuck on prod");
        QVERIFY(!seen[0].body.contains('<') && ui.window().windowTitle().startsWith("1 stuck on prod"));
        Q_EMIT ui.window().alarms().notifier().clicked(seen[0].key);
        EVENTUALLY(ui.selectedLock() == "<b>invoice</b>");
        ui.click("padlock");
        ui.release("leaked");
        EVENTUALLY(seen.size() == 2);
        QCOMPARE(seen[1].title, "<b>invoice</b> is no longer stuck on prod");
        QCOMPARE(seen[1].key, seen[0].key);

        staging.call("CLIENT", "PAUSE", 20'000, "ALL");
        EVENTUALLY(seen.size() == 3 && ui.text("watched.staging") == "staging · not seen");
        QCOMPARE(seen[2].title, "staging cannot be seen");
        ui.trigger("mute");
        storeHashes(production, "muted:", 30, ada);
        EVENTUALLY(ui.window().windowTitle().startsWith("30 stuck"));
        letPass(4s);
        QCOMPARE(seen.size(), 3);
        ui.click("muted");
        storeHashes(production, "burst:", 30, ada);
        EVENTUALLY(std::ranges::any_of(
            seen, [](const auto& one) { return one.title.endsWith("locks have become stuck on prod"); }));

        driver.emplace();
        EVENTUALLY(driver->text("watched.prod") == "prod · not seen");
        QVERIFY(driver->find("watched.prod")->toolTip().contains("password"));
    }

    void anIncidentIsFoundAgainWithNothingToRelease()
    {
        TestServer server;
        WindowDriver ui(server);
        ui.click("padlock");
        ui.trigger("showTimeline");
        letPass(2s);
        hold(server, "invoice:run", std::nullopt);
        auto* incidents = ui.find<QComboBox>("incidents");
        EVENTUALLY(incidents->count() == 2);
        server.call("DEL", "invoice:run");
        EVENTUALLY(ui.text("headline") == "No stuck lock found");

        const auto expectTheIncident = [&] {
            EVENTUALLY(ui.text("headline") == "1 lock is stuck" && ui.selectedLock() == "invoice:run");
            QVERIFY(ui.text("past").startsWith("The past") && !ui.find("padlock")->isVisible());
            QVERIFY(!ui.find("release")->isVisible() && !ui.find<QAction>("releaseLock")->isEnabled());
            QVERIFY(!ui.find<QAction>("releaseClient")->isEnabled());
            QCOMPARE(problemsOf(ui.window()).join(u'\n'), QString());
        };
        Q_EMIT incidents->activated(1);
        expectTheIncident();
        ui.trigger("copyNote");
        EVENTUALLY(QGuiApplication::clipboard()->text().contains("**Stuck:** from"));
        auto* timeline = ui.find<ui::TimelineView>("timeline");
        QTest::mouseClick(timeline, Qt::LeftButton, {},
                          {qRound(timeline->xOf(ui.session().playback().range().fromMs + 1200)), 20});
        EVENTUALLY(ui.text("detailsEmpty").startsWith("Not held at this moment") && ui.lockNames().isEmpty());
        ui.click("goLive");
        QVERIFY(ui.find("padlock")->isVisible());

        const QTemporaryDir folder;
        const auto own = ui.session().playback().path();
        ui.session().failToConnect({ErrorCode::Cancelled, "Gone."});
        EVENTUALLY(!QFile::exists(own + ".lock"));
        QVERIFY(QFile::copy(own, folder.filePath("night")));
        ui.window().openRecording(folder.filePath("night"));
        expectTheIncident();
        ui.session().playback().seek(1000);
        EVENTUALLY(ui.text("listEmpty").contains("Nobody was watching")
                   && ui.find("stuck")->accessibleDescription() == "–");
        ui.window().openRecording(folder.filePath("none"));
        EVENTUALLY(ui.text("listEmpty").contains("there is no such file"));
    }

    void theHistoryIsFilteredByEventAndTime()
    {
        TestServer server;
        hold(server, "forever", std::nullopt);
        WindowDriver ui(server);
        ui.trigger("showHistory");
        EVENTUALLY(ui.column("historyTable", 1).size() == 2);
        ui.choose("historyEvents", "flagged");
        EVENTUALLY(ui.column("historyTable", 1) == QStringList("Flagged"));
        ui.choose("historyTime", "range");
        Q_EMIT ui.find<QComboBox>("historyTime")->activated(0);
        ui.find<QDateTimeEdit>("historyTo")->setDateTime(QDateTime::currentDateTime().addSecs(-600));
        ui.click("confirm");
        EVENTUALLY(ui.text("historyMessage") == "No stored event matches.");
    }
};

LOCKSCOPE_TEST(TestMonitor)

} // namespace lockscope::testing

#include "TestMonitor.moc"

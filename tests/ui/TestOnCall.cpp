#include "WindowDriver.h"

#include "lockscope/connections/Store.h"
#include "lockscope/inspect/history/Nicknames.h"
#include "support/StoredLocks.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

namespace lockscope::testing {

using ui::LockColumn;

/// What the person on call does on the Locks page, against a real server.
class TestOnCall : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_server = std::make_unique<TestServer>(); }
    void cleanupTestCase() { m_server.reset(); }

    void cleanup()
    {
        m_ui.reset();
        m_server->call("FLUSHALL");
        QFile::remove(settingsPath());
        QFile::remove(inspect::RuleTable::userPath());
        QFile::remove(inspect::NicknameFile::defaultPath());
    }

    void aRenewedLockWithWaitersIsFirstAndNeverGreen()
    {
        const Listener waiter(*m_server, "redisson_lock__channel:{leaked}");
        hold(*m_server, "forever", std::nullopt);
        auto& ui = open();
        QTimer watchdog;
        watchdog.callOnTimeout([this] {
            hold(*m_server, "healthy", 4s);
            hold(*m_server, "leaked", 4s);
        });
        watchdog.start(1s);
        EVENTUALLY(markOf("healthy").tone == ui::Tone::Good && markOf("leaked").word == "Renewing");
        QCOMPARE(markOf("leaked").tone, ui::Tone::Warning);
        EVENTUALLY(ui.lockNames() == QStringList({"forever", "leaked", "healthy"}));
        QCOMPARE(ui.find("contended")->accessibleDescription(), "1");
        QCOMPARE(ui.find("stuck")->accessibleDescription(), "1");

        ui.clickLock("leaked");
        EVENTUALLY(ui.text("evidence").startsWith("Renewed"));
        QVERIFY(!ui.text("cause").isEmpty());
        ui.click("release");
        EVENTUALLY(ui.text("warning").contains("alive"));
    }

    void removesADeadWaiter()
    {
        storeWaiter(*m_server, "seat", ada);
        storeWaiter(*m_server, "seat", ben);
        const Listener live(*m_server, "redisson_lock__channel:{seat}:" + ben);
        auto& ui = open();
        ui.clickLock("seat");
        EVENTUALLY(ui.text("verdict") == "Queue blocked" && ui.column("queueTable", 3) == QStringList({"no", "yes"}));
        QVERIFY(ui.column("queueTable", 2).first().startsWith("in "));
        QVERIFY(!ui.find("release")->isEnabled());

        ui.click("removeWaiter");
        confirm();
        EVENTUALLY(!ui.hasDialog() && live.heard().size() == 1);
        QCOMPARE(m_server->call("LINDEX", "redisson_lock_queue:{seat}", 0).bytes, ben);
    }

    void offersTheReaderWhoseLeaseHasLapsed()
    {
        storeReader(*m_server, "catalog", ben);
        storeReader(*m_server, "catalog", ada, 1ms);
        auto& ui = open();
        ui.clickLock("catalog");
        EVENTUALLY(ui.column("holderTable", 2).value(1) == "lapsed");
        ui.release("it crashed");
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(m_server->call("HEXISTS", "catalog", ada).integer, 0);
        QCOMPARE(m_server->call("HEXISTS", "catalog", ben).integer, 1);
    }

    void releasesTheSideThatWasPickedOfAWriterWhoAlsoReads()
    {
        storeWriter(*m_server, "catalog", ada);
        storeReader(*m_server, "catalog", ada);
        auto& ui = open();
        ui.clickLock("catalog");
        EVENTUALLY(ui.column("holderTable", 1).value(1).startsWith("write"));
        ui.find<QTableView>("holderTable")->selectRow(1);
        QCoreApplication::processEvents();
        ui.release("it only needs to read");
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(m_server->call("HEXISTS", "catalog", ada + ":write").integer, 0);
        QCOMPARE(m_server->call("HEXISTS", "catalog", ada).integer, 1);
    }

    void wakesTheWaitersOfADeletedLock()
    {
        const Listener waiter(*m_server, "redisson_lock__channel:{stock:7}");
        auto& ui = open();
        ui.clickLock("stock:7");
        ui.click("wake");
        confirm();
        EVENTUALLY(waiter.heard() == QByteArrayList{"0"});
    }

    void givesAPermitBack()
    {
        m_server->call("SET", "pool", 0);
        const Listener waiter(*m_server, "redisson_sc:{pool}");
        auto& ui = open();
        ui.clickLock("pool");
        EVENTUALLY(ui.text("evidence").startsWith("A semaphore with no permit free"));
        ui.click("givePermitBack");
        confirm();
        EVENTUALLY(waiter.heard() == QByteArrayList{"1"});
        QCOMPARE(m_server->call("GET", "pool").bytes, "1");
    }

    void showsTheFencingTokenAndJavaText()
    {
        storeLock(*m_server, "doc:9");
        m_server->call("SET", "redisson_lock_token:{doc:9}", 17);
        const auto name = QByteArray::fromHex("aced0005740008") + "lock:job";
        m_server->call("SET", name, QByteArray::fromHex("aced0005740006") + "node-7", "PX", 10min);
        auto& ui = open();
        ui.clickLock("doc:9");
        EVENTUALLY(ui.text("fencingToken") == "17");
        ui.clickLock(name);
        QCOMPARE(ui.text("lockName"), "lock:job");
        QCOMPARE(ui.cell(name, LockColumn::Holder), "node-7");
        QVERIFY(ui.text("storedName").startsWith("\\xac\\xed"));
    }

    void aGuessIsReleasedOnlyOnceConfirmed()
    {
        m_server->call("SET", "lock:mailer", "t9Xk2");
        auto& ui = open();
        ui.clickLock("lock:mailer");
        QVERIFY(ui.text("guess").startsWith("A guess"));
        QCOMPARE(markOf("lock:mailer").icon, "question");
        QCOMPARE(ui.find("unknown")->accessibleDescription(), "1");
        QCOMPARE(ui.find("stuck")->accessibleDescription(), "0");
        ui.click("release");
        ui.type("reason", "the mailer is gone");
        QVERIFY(!ui.find("confirm")->isEnabled());
        ui.find<QAbstractButton>("isALock")->click();
        ui.click("confirm");
        EVENTUALLY(m_server->call("EXISTS", "lock:mailer").integer == 0);
    }

    void treatsAPatternAsLocksUntilThatIsUndone()
    {
        m_server->call("SET", "job:17", "worker-3", "PX", 10min);
        auto& ui = open();
        ui.type("search", "job:17");
        QCOMPARE(ui.lockNames(), QStringList());
        ui.click("treatSearchAsLocks");
        QCOMPARE(ui.find<QAbstractButton>("confirm")->text(), "Treat job:* as locks");
        EVENTUALLY(ui.find<QPlainTextEdit>("matches")->toPlainText() == "Strings that match now: 1.\n  job:17");
        ui.type("glob", "*");
        ui.click("confirm");
        EVENTUALLY(!ui.text("problem").isEmpty());
        ui.type("glob", "job:*");
        ui.click("confirm");
        ui.clickLock("job:17");
        QCOMPARE(ui.text("guess"), "");

        ui.find("locksMessage")->findChild<QPushButton*>()->click();
        EVENTUALLY(ui.rowOf("job:17") < 0);
    }

    void aPastedExceptionFindsItsClientOrSaysWhyNot()
    {
        storeLock(*m_server, "mine", ada);
        storeLock(*m_server, "wanted", ben);
        const Listener waiter(*m_server, "redisson_lock__channel:{wanted}");
        auto& ui = open();
        EVENTUALLY(ui.lockNames().size() == 2);
        const auto frames = QStringLiteral("\r\n\tat com.shop.Orders.place(Orders.java:12)").repeated(1000);
        QApplication::clipboard()->setText(
            "java.lang.RuntimeException: failed" + frames
            + "\r\nCaused by: java.lang.IllegalMonitorStateException: attempt to unlock lock, not locked by current "
              "thread by node id: 8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11 thread-id: 999"
            + frames);
        ui.find<QLineEdit>("search")->paste();
        QCOMPARE(ui.lockNames(), QStringList("mine"));
        QVERIFY(ui.text("listCaption").contains("8f14e45f"));

        m_server->call("DEL", "mine");
        EVENTUALLY(ui.lockNames() == QStringList("wanted") && ui.text("noMatch").contains("Last in the history"));
        ui.click("seeHistory");
        EVENTUALLY(ui.find("historyTable")->isVisible() && ui.column("historyTable", 2).contains("mine"));
        QVERIFY(!ui.column("historyTable", 2).contains("wanted"));
    }

    void aClientIsOneLineWithItsNickname()
    {
        storeLock(*m_server, "job:1");
        storeLock(*m_server, "job:2");
        auto& ui = open();
        EVENTUALLY(ui.lockNames().size() == 2);
        ui.trigger("groupByPattern");
        QCOMPARE(ui.lockNames(), QStringList("job:*"));
        ui.trigger("groupByClient");
        QCOMPARE(ui.lockNames().size(), 1);
        ui.find<QTableView>("lockTable")->selectRow(0);
        ui.trigger("nameClient");
        ui.type("nickname", "<b>billing</b>");
        ui.press("nickname", Qt::Key_Return);
        EVENTUALLY(ui.lockNames() == QStringList("<b>billing</b>"));

        ui.press("lockTable", Qt::Key_Right);
        QCOMPARE(ui.lockNames(), QStringList({"<b>billing</b>", "job:1", "job:2"}));
        ui.press("lockTable", Qt::Key_Down);
        QCOMPARE(ui.text("lockName"), "job:1");
        ui.press("lockTable", Qt::Key_Left);
        ui.press("lockTable", Qt::Key_Left);
        QCOMPARE(ui.lockNames().size(), 1);

        auto& next = open();
        next.type("search", "billing");
        EVENTUALLY(next.cell("job:2", LockColumn::Holder) == "<b>billing</b>:57");
    }

    void eachOfAClientsLocksIsGuardedOnItsOwn()
    {
        for (const auto* name : {"batch:1", "batch:2", "batch:3"})
            storeLock(*m_server, name);
        storeLock(*m_server, "another", ben);
        auto& ui = open();
        EVENTUALLY(ui.lockNames().size() == 4);
        ui.clickLock("batch:1");
        ui.trigger("releaseClient");
        new QAbstractItemModelTester(ui.find<QTableView>("previewTable")->model(), ui.find("previewTable"));
        EVENTUALLY(ui.column("previewTable", 1) == QStringList({"batch:1", "batch:2", "batch:3"}));

        hold(*m_server, "batch:2", 10min, ben);
        confirm();
        EVENTUALLY(ui.text("warning").startsWith("Released 2 of 3"));
        QCOMPARE(ui.column("previewTable", 4), QStringList({"Released", "Holder changed", "Released"}));
        QVERIFY(ui.text("outcomeCause").contains("batch:2"));
        QCOMPARE(m_server->call("DBSIZE").integer, 2);
        QVERIFY(!ui.session().changesAllowed());
        ui.click("cancel");
        ui.trigger("showAudit");
        EVENTUALLY(ui.column("auditTable", 2).mid(0, 3) == QStringList({"batch:3", "batch:2", "batch:1"}));
    }

    void aReleaseShutsThePadlockAndIsForcedInTheHistory()
    {
        storeLock(*m_server, "forced");
        auto& ui = open();
        ui.clickLock("forced");
        ui.release("on call");
        EVENTUALLY(ui.text("locksMessage").contains("Nobody holds it now"));
        QVERIFY(!ui.session().changesAllowed());
        ui.trigger("showHistory");
        EVENTUALLY(ui.column("historyTable", 1).contains("Forced"));
    }

    void aServerThatIsSavedAsReadOnlyIsLockedUnderAnyName()
    {
        auto saved = m_server->server();
        saved.host = "localhost";
        VERIFY_OK(connections::store::put({.server = saved, .label = "PROD", .isLocked = true}));
        const auto forget = qScopeGuard([] { QFile::remove(connections::store::path()); });
        const WindowDriver ui(*m_server);
        EVENTUALLY(ui.find<QAbstractButton>("padlock")->text() == "Locked to read-only");
        QVERIFY(!ui.find("padlock")->isEnabled() && ui.find("padlock")->toolTip().contains("PROD"));
    }

    void aLockHeldForAnInstantIsAnEventAndHot()
    {
        auto& ui = open();
        ui.trigger("showEvents");
        EVENTUALLY(ui.text("feedSource").contains("Release channels"));
        QVERIFY(!ui.text("eventsCaption").isEmpty());
        for (int release = 0; release < 20; ++release)
            m_server->call("PUBLISH", "redisson_lock__channel:{brief}", 0);
        EVENTUALLY(ui.column("eventsTable", 2).contains("brief"));
        ui.trigger("showHottest");
        EVENTUALLY(ui.column("hottestTable", 0) == QStringList("brief"));

        ui.find<QTableView>("hottestTable")->selectRow(0);
        ui.press("hottestTable", Qt::Key_Return);
        EVENTUALLY(ui.text("lockName") == "brief");
        ui.trigger("showHottest");
        QVERIFY(!ui.find("hottestTable")->isVisible());
    }

    void exportsWhatIsShownAndCopiesANote()
    {
        storeLock(*m_server, "=cmd:1");
        storeLock(*m_server, "orders:1");
        auto& ui = open();
        EVENTUALLY(ui.lockNames().size() == 2);
        ui.type("search", "cmd");
        QCOMPARE(ui.lockNames(), QStringList("=cmd:1"));

        const auto csv = exported("exportLocks", "locks.csv");
        QVERIFY2(csv.contains("'=cmd:1") && !csv.contains("orders:1"), csv.constData());
        QVERIFY(QJsonDocument::fromJson(exported("exportLocks", "locks.json")).toJson().contains("\"=cmd:1\""));
        ui.trigger("showHistory");
        EVENTUALLY(ui.column("historyTable", 2).contains("=cmd:1"));
        QVERIFY(exported("exportDrawer", "history.csv").contains("'=cmd:1"));

        ui.clickLock("=cmd:1");
        ui.trigger("copyNote");
        EVENTUALLY(QApplication::clipboard()->text().contains(ada));
    }

    void aBrokenFileOfRulesIsNamed()
    {
        QVERIFY(QDir().mkpath(QFileInfo(inspect::RuleTable::userPath()).path()));
        QFile rules(inspect::RuleTable::userPath());
        QVERIFY(rules.open(QIODevice::WriteOnly) && rules.write("[[") > 0 && rules.flush());
        storeLock(*m_server, "orders:1");
        auto& ui = open();
        EVENTUALLY(ui.text("locksMessage").contains(rules.fileName()) && ui.rowOf("orders:1") == 0);
    }

private:
    /// With changes allowed, and every model under test.
    WindowDriver& open()
    {
        m_ui.reset();
        m_ui = std::make_unique<WindowDriver>(*m_server);
        for (auto* model : m_ui->window().findChildren<ui::CellModel*>())
            new QAbstractItemModelTester(model, model);
        m_ui->click("padlock");
        return *m_ui;
    }

    void confirm()
    {
        m_ui->type("reason", "on call");
        m_ui->click("confirm");
    }

    [[nodiscard]] ui::Mark markOf(const QByteArray& lock) const
    {
        return m_ui->locks().index(m_ui->rowOf(lock), 0).data(ui::MarkRole).value<ui::Mark>();
    }

    /// Empty if the window does not say that it wrote the file.
    QByteArray exported(const char* action, const QString& name)
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath(name));
        m_ui->trigger(action);
        m_ui->find<QLineEdit>("fileNameEdit")->setText(file.fileName());
        m_ui->window().findChild<QDialog*>()->accept();
        const auto isDone = [&] { return !m_ui->hasDialog() && m_ui->text("locksMessage").contains(name); };
        return QTest::qWaitFor(isDone, 60'000) && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    std::unique_ptr<TestServer> m_server;
    std::unique_ptr<WindowDriver> m_ui;
};

LOCKSCOPE_TEST(TestOnCall)

} // namespace lockscope::testing

#include "TestOnCall.moc"

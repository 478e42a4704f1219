#include "WindowDriver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>
#include <QTableView>
#include <QTextDocumentFragment>

#include <csignal>

namespace lockscope::testing {

using ui::LockColumn;

class TestLocksPage : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_server = std::make_unique<TestServer>(); }
    void init() { m_server->call("FLUSHALL"); }
    void cleanupTestCase() { m_server.reset(); }

    void eachEmptyListSaysWhy()
    {
        WindowDriver ui;
        EVENTUALLY(ui.text("listEmpty").startsWith("Not connected"));

        m_server->call("HSET", "user:1", "name", "Ada");
        ui.session().connectTo(m_server->server());
        EVENTUALLY(ui.text("listEmpty").startsWith("No locks"));

        hold(*m_server, "orders:1");
        EVENTUALLY(ui.lockNames() == QStringList("orders:1"));
        ui.type("search", "invoices");
        EVENTUALLY(ui.text("noMatch").contains("invoices"));
        ui.click("showAllLocks");
        ui.click("stuck");
        EVENTUALLY(ui.text("listEmpty").startsWith("No lock is in this state"));
        ui.find("listEmpty")->findChild<QPushButton*>()->click();
        QCOMPARE(ui.lockNames(), QStringList("orders:1"));
    }

    void filtersByNameOwnerAndVerdict()
    {
        hold(*m_server, "orders:1");
        hold(*m_server, "orders:2", std::nullopt);
        hold(*m_server, "stock:1", 10min, otherOwner);
        WindowDriver ui(*m_server);
        EVENTUALLY(ui.lockNames().size() == 3);

        ui.type("search", " ORDERS ");
        QCOMPARE(ui.lockNames(), QStringList({"orders:2", "orders:1"}));
        ui.click("stuck");
        QCOMPARE(ui.lockNames(), QStringList("orders:2"));
        ui.click("stuck");
        ui.type("search", otherOwner);
        QCOMPARE(ui.find("stuck")->accessibleDescription(), "1");
        QCOMPARE(ui.lockNames(), QStringList("stock:1"));
    }

    void theSelectionStaysOnItsLock()
    {
        hold(*m_server, "m");
        hold(*m_server, "z");
        WindowDriver ui(*m_server);
        ui.find<QTableView>("lockTable")->sortByColumn(static_cast<int>(LockColumn::Name), Qt::AscendingOrder);
        ui.clickLock("m");

        hold(*m_server, "a");
        EVENTUALLY(ui.lockNames() == QStringList({"a", "m", "z"}));
        QCOMPARE(ui.selectedLock(), "m");

        m_server->call("DEL", "m");
        EVENTUALLY(ui.text("verdict") == "Free" && ui.rowOf("m") < 0);
        QCOMPARE(ui.selectedLock(), "");
        QCOMPARE(ui.text("lockName"), "m");

        hold(*m_server, "m");
        EVENTUALLY(ui.selectedLock() == "m");
        QTest::keyClick(ui.find("lockTable"), Qt::Key_C, Qt::ControlModifier);
        QVERIFY(QApplication::clipboard()->text().contains("\tm\tReentrant\t" + someOwner + "\t1\t"));
        ui.press("lockTable", Qt::Key_Down);
        QCOMPARE(ui.text("lockName"), "z");
    }

    void looksUpAnExactNameWithNoScan()
    {
        WindowDriver ui(*m_server);
        ui.trigger("toggleScan");
        EVENTUALLY(ui.text("scan").startsWith("Scan stopped"));
        hold(*m_server, "job:\xff");
        m_server->call("HSET", "user:1", "name", "Ada");

        ui.type("search", "job:\\xff");
        ui.press("search", Qt::Key_Return);
        EVENTUALLY(ui.selectedLock() == "job:\xff");

        ui.type("search", "user:1");
        ui.press("search", Qt::Key_Return);
        EVENTUALLY(ui.text("detailsEmpty").startsWith("Not a lock"));

        ui.type("search", "job:\\q");
        ui.press("search", Qt::Key_Return);
        QVERIFY(ui.text("locksMessage").contains("backslash"));
    }

    void staleRowsNeverLookLive_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("the server hangs") << SIGSTOP;
        QTest::newRow("the server ends") << SIGKILL;
    }

    void staleRowsNeverLookLive()
    {
        QFETCH(int, signal);
        TestServer server;
        hold(server, "orders:1", 90s);
        WindowDriver ui(server);
        ui.click("padlock");
        ui.clickLock("orders:1");
        EVENTUALLY(ui.find("release")->isEnabled());

        QCOMPARE(::kill(static_cast<pid_t>(server.sandbox().processId()), signal), 0);
        EVENTUALLY(ui.cell("orders:1", LockColumn::State) == "Stale" && ui.text("connectionProblem").contains("stale"));
        QCOMPARE(ui.text("verdict"), "Stale");
        QVERIFY(ui.text("age").contains("stale"));
        QVERIFY(!ui.find("release")->isEnabled());
        QCOMPARE(ui.lockNames(), QStringList("orders:1"));
        const auto ttl = ui.cell("orders:1", LockColumn::Ttl);
        letPass(300ms);
        QCOMPARE(ui.cell("orders:1", LockColumn::Ttl), ttl);

        server.restart();
        hold(server, "orders:2");
        EVENTUALLY(ui.lockNames() == QStringList("orders:2") && ui.text("connectionProblem").isEmpty());
    }

    void aNameIsNeverMarkup()
    {
        const QByteArray name = "<h1>R&D</h1><img src=x>";
        hold(*m_server, name);
        WindowDriver ui(*m_server);
        ui.click("padlock");
        ui.clickLock(name);
        const auto toolTip = ui.locks().index(0, static_cast<int>(LockColumn::Name)).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(toolTip).toPlainText(), name);

        const auto labelsWithName = [&] {
            auto labels = ui.window().findChildren<QLabel*>();
            labels.removeIf([&](const QLabel* label) { return !label->text().contains(name); });
            return labels;
        };
        const auto isPlain = [](const QLabel* label) {
            return label->textFormat() == Qt::PlainText && !label->buddy();
        };
        ui.click("release");
        QVERIFY(labelsWithName().size() >= 2);
        QVERIFY(std::ranges::all_of(labelsWithName(), isPlain));
        ui.type("reason", "<b>bold</b>");
        ui.click("confirm");
        EVENTUALLY(ui.text("locksMessage").contains(name));
        QVERIFY(std::ranges::all_of(labelsWithName(), isPlain));
    }

    void aHugeNameLeavesTheWindowItsSize()
    {
        const QByteArray name(20'000, 'x');
        hold(*m_server, name);
        WindowDriver ui(*m_server);
        ui.click("padlock");
        ui.clickLock(name);
        ui.click("release");
        QVERIFY(ui.find("reason")->window()->width() < 1000);
        ui.type("reason", "far too long");
        ui.click("confirm");
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(ui.window().size(), QSize(1280, 720));
    }

    void enterCancelsARelease()
    {
        hold(*m_server, "orders:1");
        WindowDriver ui(*m_server);
        ui.click("padlock");
        ui.clickLock("orders:1");
        ui.click("release");
        ui.type("reason", "not sure");
        ui.press("reason", Qt::Key_Return);
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(m_server->call("EXISTS", "orders:1").integer, 1);
    }

    void theKeyboardAloneReleasesALock()
    {
        hold(*m_server, "orders:1");
        WindowDriver ui(*m_server);
        const auto press = [](QKeyCombination keys) {
            QTest::keyClick(QApplication::focusWidget(), keys.key(), keys.keyboardModifiers());
        };
        const auto hasFocus = [&ui](const char* widget) { return QApplication::focusWidget() == ui.find(widget); };
        EVENTUALLY(hasFocus("search") && ui.locks().rowCount() == 1);

        ui.type("search", "nothing");
        press(Qt::Key_Escape);
        QCOMPARE(ui.lockNames(), QStringList("orders:1"));
        for (int presses = 0; presses < 6 && !hasFocus("lockTable"); ++presses)
            press(Qt::Key_Tab);
        QCOMPARE(ui.selectedLock(), "orders:1");

        press(Qt::CTRL | Qt::SHIFT | Qt::Key_A);
        EVENTUALLY(ui.find("release")->isEnabled());
        press(Qt::CTRL | Qt::SHIFT | Qt::Key_X);
        EVENTUALLY(hasFocus("reason"));
        ui.type("reason", "stuck");
        EVENTUALLY(ui.find("confirm")->isEnabled());
        press(Qt::Key_Tab);
        QVERIFY(hasFocus("confirm"));
        press(Qt::Key_Return);
        EVENTUALLY(m_server->call("EXISTS", "orders:1").integer == 0);
    }

    void theOfferIsWithdrawnWhenTheLockChangesHands()
    {
        hold(*m_server, "orders:1");
        WindowDriver ui(*m_server);
        ui.click("padlock");
        ui.clickLock("orders:1");
        ui.click("release");
        ui.type("reason", "stuck");
        EVENTUALLY(ui.find("confirm")->isEnabled());

        hold(*m_server, "orders:1", 10min, otherOwner);
        EVENTUALLY(!ui.find("confirm")->isEnabled() && !ui.text("standing").isEmpty());
        QCOMPARE(m_server->call("HEXISTS", "orders:1", otherOwner).integer, 1);
    }

    void aRefusalStaysOnShow()
    {
        TestServer server;
        hold(server, "orders:1");
        WindowDriver ui(server);
        server.call("ACL", "SETUSER", "default", "-eval", "-evalsha");
        ui.click("padlock");
        ui.clickLock("orders:1");
        ui.release("stuck");
        EVENTUALLY(ui.find<QAbstractButton>("cancel")->text() == "Close");
        QVERIFY(!ui.text("standing").isEmpty());
        QVERIFY(!ui.find("confirm")->isEnabled());
        QCOMPARE(server.call("EXISTS", "orders:1").integer, 1);
    }

    void releasesOnlyTheChosenReader()
    {
        m_server->call("HSET", "catalog", "mode", "read", someOwner, 1, otherOwner, 1);
        m_server->call("PEXPIRE", "catalog", 10min);
        for (const auto& owner : {someOwner, otherOwner})
            m_server->call("SET", "{catalog}:" + owner + ":rwlock_timeout:1", 1, "PX", 10min);
        WindowDriver ui(*m_server);
        ui.click("padlock");
        ui.clickLock("catalog");
        ui.click("release");
        ui.find<QComboBox>("holder")->setCurrentIndex(1);
        ui.type("reason", "a crashed reader");
        ui.click("confirm");
        EVENTUALLY(!ui.hasDialog());
        QCOMPARE(m_server->call("HEXISTS", "catalog", someOwner).integer, 1);
        QCOMPARE(m_server->call("HEXISTS", "catalog", otherOwner).integer, 0);
    }

    void noRowOutlivesItsConnection()
    {
        hold(*m_server, "orders:1");
        const TestServer other;
        WindowDriver ui(*m_server);
        ui.clickLock("orders:1");
        ui.type("search", "o");
        QVERIFY(ui.locks().isArranging());

        int mostRows = 0;
        connect(&ui.locks(), &ui::LockModel::arranged, &ui.window(),
                [&] { mostRows = std::max(mostRows, ui.locks().rowCount()); });
        ui.session().connectTo(other.server());
        QCOMPARE(ui.locks().rowCount(), 0);
        EVENTUALLY(ui.text("listEmpty").startsWith("No locks"));
        QCOMPARE(mostRows, 0);
        QVERIFY(ui.text("detailsEmpty").startsWith("No lock selected"));
    }

    void doesNoWorkWhileHidden()
    {
        WindowDriver ui(*m_server);
        ui.trigger("showLoadTest");
        hold(*m_server, "orders:1");
        EVENTUALLY(ui.session().snapshot()->find("orders:1"));
        QCOMPARE(ui.lockNames(), QStringList());
        ui.trigger("showLocks");
        QCOMPARE(ui.lockNames(), QStringList("orders:1"));
        ui.trigger("showLoadTest");
        EVENTUALLY(ui.locks().listing()->snapshot->locks.empty());
    }

private:
    std::unique_ptr<TestServer> m_server;
};

LOCKSCOPE_TEST(TestLocksPage)

} // namespace lockscope::testing

#include "TestLocksPage.moc"

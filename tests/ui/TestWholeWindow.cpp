#include "Audit.h"
#include "WindowDriver.h"

#include "lockscope/base/Files.h"
#include "lockscope/connections/Store.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/history/Nicknames.h"
#include "support/StoredLocks.h"
#include "ui/widgets/Controls.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>

#include <cmath>

namespace lockscope::testing {

/// What holds for every screen, and what the window remembers.
class TestWholeWindow : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup()
    {
        QFile::remove(settingsPath());
        QFile::remove(inspect::NicknameFile::defaultPath());
        m_problems.clear();
    }

    void theLocksPageIsFitForUse_data() { addModes(); }
    void theLocksPageIsFitForUse()
    {
        TestServer server;
        const auto name = [](const char* kind) { return markup + kind; };
        storeLock(server, name("plain"), ada);
        storeReader(server, name("read"), ada);
        storeReader(server, name("read"), ben);
        storeWaiter(server, name("fair"), ben);
        server.call("SET", "lock:" + markup, "t9Xk2");
        const Listener waiter(server, "redisson_lock__channel:{" + name("plain") + '}');
        VERIFY_OK(inspect::NicknameFile().set(ada.left(36), markup));

        WindowDriver ui;
        enterMode(ui);
        audit(ui, "not connected");
        ui.session().connectTo({.server = server.server(), .label = markup});
        EVENTUALLY(ui.lockNames().size() == 4);
        ui.click("padlock");
        for (const auto& lock : {name("fair"), "lock:" + markup, name("read"), name("plain")}) {
            ui.clickLock(lock);
            audit(ui, lock);
            auditDialog(ui, lock == name("fair") ? "removeFromQueue" : "releaseLock");
        }
        for (const auto* action : {"releaseClient", "nameClient", "treatAsLocks", "connectByUrl"})
            auditDialog(ui, action);

        ui.release(markup);
        EVENTUALLY(!ui.hasDialog());
        for (const auto* tab : {"Events", "History", "Audit"}) {
            ui.trigger(("show" + QByteArray(tab)).constData());
            EVENTUALLY(ui.find((QByteArray(tab).toLower() + "Table").constData())->isVisible());
            audit(ui, tab);
        }
        ui.trigger("showHottest");
        ui.trigger("groupByClient");
        QVERIFY(!ui.lockNames().isEmpty());
        ui.find<QTableView>("lockTable")->selectRow(0);
        audit(ui, "a group");
        ui.trigger("showHottest");
        ui.type("search", markup + "nothing");
        EVENTUALLY(!ui.text("noMatch").isEmpty());
        audit(ui, "no match");
        QVERIFY2(m_problems.isEmpty(), qPrintable(m_problems.join(u'\n')));
    }

    void theOtherPagesAreFitForUse_data() { addModes(); }
    void theOtherPagesAreFitForUse()
    {
        WindowDriver ui;
        enterMode(ui);
        for (auto* page : ui.find<QAction>("showLocks")->actionGroup()->actions()) {
            page->trigger();
            audit(ui, page->objectName());
        }

        const auto quoted = '"' + markup + "\"\n";
        ui.window().openScenario(writeScenario(
            markup + ".toml", "name = " + quoted + "duration = '1m'\n[[group]]\nname = " + quoted + "key = " + quoted
                                  + "lock = 'none'\nkeys = 1\n[[fault]]\nkind = 'pause'\nat = '50s'\n"));
        ui.click("advanced");
        auditTabs(ui, "formTabs");
        ui.find<QComboBox>("target")->setCurrentIndex(1);
        for (int run = 0; run < 2; ++run) {
            ui.trigger("startRun");
            EVENTUALLY(ui.text("checkerVerdict").contains("violated"));
            audit(ui, "a run");
            ui.trigger("stopRun");
            EVENTUALLY(ui.text("outcome") == "Failed");
        }
        ui.trigger("compareRuns");
        auditTabs(ui, "resultTabs");
        QVERIFY2(m_problems.isEmpty(), qPrintable(m_problems.join(u'\n')));
    }

    void theAuditFindsEachKindOfProblem()
    {
        QWidget window;
        (new QLabel(markup, &window))->setFixedWidth(1);
        (new QLineEdit(&window))->setToolTip(markup);
        new QPushButton("&Go", &window);
        (new QPushButton("&Give up", &window))->setFocusPolicy(Qt::NoFocus);
        window.show();
        const auto problems = problemsOf(window);
        for (const auto* kind : {"no accessible name", "cut off", "both claim", "Tab does not reach"})
            QCOMPARE(problems.filter(kind).size(), 1);
        QCOMPARE(problems.filter("plain").size(), 2);
    }

    void everyToneIsLegible()
    {
        for (const auto scheme : {ui::Scheme::Dark, ui::Scheme::Light}) {
            ui::theme::apply(scheme);
            using enum ui::Tone;
            for (const auto tone : {Text, Muted, Accent, Good, Warning, Danger}) {
                for (const auto& ground :
                     {ui::theme::surface(), ui::theme::wash(tone), QApplication::palette().window().color()})
                    QCOMPARE_GE(contrast(ui::theme::color(tone), ground), 4.5);
            }
        }
    }

    void aPresentationEnlargesAllAndHidesWhatIsSaved()
    {
        VERIFY_OK(connections::store::put(
            {.server = redis::Server::fromUrl("redis://127.0.0.1:1").value(), .label = "PROD"}));
        WindowDriver ui;
        const auto sizes = [&ui] {
            return std::array{ui.find("lockName")->font().pointSizeF(), ui.find("search")->font().pointSizeF(),
                              1.0 * ui.find<QTableView>("lockTable")->verticalHeader()->defaultSectionSize()};
        };
        const auto usual = sizes();
        ui.trigger("present");
        ui.trigger("dark");
        ui::setTone(ui.find("lockName"), ui::Tone::Danger);
        QVERIFY(std::ranges::equal(sizes(), usual, std::greater()));
        QVERIFY(!ui.find<QMenu>("recentFiles")->menuAction()->isVisible());
        ui.trigger("connectByUrl");
        QVERIFY(!ui.find("savedConnections")->isVisible());
        closeDialog(ui);

        ui.trigger("present");
        QVERIFY(sizes() == usual && !ui.window().isFullScreen());
        ui.trigger("connectByUrl");
        QVERIFY(ui.find("savedConnections")->isVisible());
    }

    void columnsAndTheDrawerAreRemembered()
    {
        constexpr int state = 0;
        constexpr int kind = static_cast<int>(ui::LockColumn::Kind);
        {
            WindowDriver ui;
            auto* table = ui.find<QTableView>("lockTable");
            QVERIFY(table->isColumnHidden(kind));
            table->horizontalHeader()->actions().at(1)->trigger();
            table->setColumnWidth(state, 201);
            ui.trigger("showAudit");
        }
        WindowDriver ui;
        auto* table = ui.find<QTableView>("lockTable");
        QVERIFY(!table->isColumnHidden(kind) && ui.find<QAction>("showAudit")->isChecked());
        QCOMPARE(table->columnWidth(state), 201);
        table->horizontalHeader()->actions().last()->trigger();
        QVERIFY(table->isColumnHidden(kind) && table->columnWidth(state) != 201);
    }

    void recentFilesOpenAgain()
    {
        const auto first = writeScenario("R&D, 1.toml", "duration = '7s'\n[[group]]\nlock = 'fair'\n");
        const auto second = writeScenario("second.toml", "duration = '1s'\n[[group]]\nlock = 'spin'\n");
        {
            WindowDriver ui;
            for (const auto& opened : {second, first, QString("flash-sale"), QString("missing.toml"), second})
                ui.window().openScenario(opened);
        }
        WindowDriver ui;
        auto* menu = ui.find<QMenu>("recentFiles");
        Q_EMIT menu->aboutToShow();
        QCOMPARE(menu->actions().size(), 4);
        QVERIFY(menu->actions().at(1)->text().endsWith("R&&D, 1.toml"));
        menu->actions().at(1)->trigger();
        QCOMPARE(ui.find<QLineEdit>("duration")->text(), "7s");
        menu->actions().last()->trigger();
        QVERIFY(!menu->menuAction()->isEnabled());
    }

    void theListIsReachedSortedAndCopiedByKeys()
    {
        TestServer server;
        hold(server, "=1+1", 9min);
        hold(server, "b", 5min);
        WindowDriver ui(server);
        EVENTUALLY(ui.lockNames().size() == 2);
        ui.window().activateWindow();
        EVENTUALLY(ui.find("search")->hasFocus());
        ui.press("search", Qt::Key_Down);
        QCOMPARE(ui.selectedLock(), "=1+1");
        QTest::keySequence(ui.find("lockTable"), QKeySequence::Copy);
        QVERIFY(QApplication::clipboard()->text().contains("\t'=1+1\t"));

        auto* byTtl = ui.find("lockTable")->findChild<QActionGroup*>()->actions().last();
        byTtl->trigger();
        QCOMPARE(ui.lockNames(), QStringList({"b", "=1+1"}));
        byTtl->trigger();
        QCOMPARE(ui.lockNames(), QStringList({"=1+1", "b"}));
    }

    void theSandboxKeepsItsEventsToItself()
    {
        QFile::remove(inspect::HistoryStore::defaultPath());
        QString passing;
        {
            WindowDriver ui;
            ui.trigger("connectToSandbox");
            ui.trigger("showHistory");
            EVENTUALLY(ui.column("historyTable", 2).contains("migrations:schema"));
            passing = ui.session().historyFile();
        }
        QVERIFY(!QFile::exists(inspect::HistoryStore::defaultPath()) && !QFileInfo(passing).dir().exists());
    }

private:
    static void addModes()
    {
        QTest::addColumn<bool>("isPresenting");
        QTest::newRow("as usual") << false;
        QTest::newRow("presenting") << true;
    }

    static void enterMode(WindowDriver& ui)
    {
        QFETCH(const bool, isPresenting);
        ui.find<QAction>("present")->setChecked(isPresenting);
        ui.window().showNormal();
        ui.window().resize(1280, 720);
    }

    void note(const QString& screen, const QStringList& problems)
    {
        for (const auto& problem : problems)
            m_problems << screen + ": " + problem;
    }

    void audit(WindowDriver& ui, const QString& screen) { note(screen, problemsOf(ui.window())); }

    void auditDialog(WindowDriver& ui, const char* action)
    {
        ui.trigger(action);
        QCoreApplication::processEvents();
        note(action, problemsOf(*ui.window().findChild<QDialog*>()));
        closeDialog(ui);
    }

    void auditTabs(WindowDriver& ui, const char* name)
    {
        auto* tabs = ui.find<QTabBar>(name);
        for (int tab = tabs->count() - 1; tab >= 0; --tab) {
            if (!tabs->isTabVisible(tab))
                continue;
            tabs->setCurrentIndex(tab);
            QCoreApplication::processEvents();
            audit(ui, tabs->tabText(tab));
        }
    }

    static void closeDialog(WindowDriver& ui)
    {
        QTest::keyClick(ui.window().findChild<QDialog*>(), Qt::Key_Escape);
        EVENTUALLY(!ui.hasDialog());
    }

    QString writeScenario(const QString& name, const QByteArray& text)
    {
        return replaceFile(m_folder.filePath(name), text) ? m_folder.filePath(name) : QString();
    }

    /// As WCAG 2 defines it.
    static double contrast(const QColor& one, const QColor& other)
    {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        const auto light = [&](const QColor& color) {
            return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF())
                 + 0.05;
        };
        return std::max(light(one) / light(other), light(other) / light(one));
    }

    QTemporaryDir m_folder;
    QStringList m_problems;
};

LOCKSCOPE_TEST(TestWholeWindow)

} // namespace lockscope::testing

#include "TestWholeWindow.moc"

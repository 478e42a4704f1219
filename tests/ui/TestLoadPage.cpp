#include "WindowDriver.h"

#include "lockscope/load/scenario/ScenarioFile.h"
#include "ui/load/form/ScenarioPanel.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTabBar>
#include <QTemporaryDir>

namespace lockscope::testing {

class TestLoadPage : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_server = std::make_unique<TestServer>(); }
    void init() { m_server->call("FLUSHALL"); }
    void cleanupTestCase() { m_server.reset(); }

    void everyBuiltInSurvivesTheForm()
    {
        WindowDriver ui;
        ui.trigger("showLoadTest");
        const auto names = load::builtInScenarioNames();
        for (int index = 0; index < names.size(); ++index) {
            ui.find<QComboBox>("scenarios")->setCurrentIndex(index);
            for (int group = 0; group < ui.find<QTabBar>("groups")->count(); ++group)
                ui.find<QTabBar>("groups")->setCurrentIndex(group);
            QVERIFY2(panelOf(ui).scenario() == load::builtInScenario(names[index]), qPrintable(names[index]));
            QCOMPARE(ui.text("problems"), "");
        }
    }

    void everyKeyOfTheFileHasAField()
    {
        // The error for an unknown key lists the known ones.
        const auto keysOf = [](auto table) {
            return load::setValue(table, "?", "").error().message.section(" are ", -1).chopped(1).split(", ");
        };
        WindowDriver ui;
        const QList<std::pair<QString, QStringList>> tables = {{"", keysOf(load::Scenario())},
                                                               {"", keysOf(load::Thresholds())},
                                                               {"group.", keysOf(load::Group())},
                                                               {"inner.", keysOf(load::LockUse())},
                                                               {"redisson.", keysOf(load::RedissonSettings())},
                                                               {"fault.", keysOf(load::Fault())}};
        for (const auto& [prefix, keys] : tables) {
            QVERIFY(keys.size() > 5);
            for (const auto& key : keys)
                QVERIFY2(panelOf(ui).findChild<QWidget*>(prefix + key), qPrintable(prefix + key));
        }
    }

    void whatIsTypedIsWhatIsSaved()
    {
        WindowDriver ui;
        ui.window().openScenario(write("duration = '8s'\n[[group]]\nlock = 'fair'\n"));
        ui.choose("topology", "sentinel");
        ui.type("rtt", "2ms");
        ui.type("group.rate", "10");
        ui.click("advanced");
        ui.type("group.ramp", R"({ to = 90, over = "4s" })");
        ui.click("group.add");
        ui.type("group.reenter", "2");

        ui.find<QTabBar>("formTabs")->setCurrentIndex(1);
        ui.click("fault.add");
        ui.choose("fault.kind", "delay");
        ui.choose("fault.group", "1");
        ui.type("fault.for", "1s");
        ui.click("fault.add");
        ui.choose("fault.kind", "forget");
        ui.type("fault.at", "5s");
        ui.find<QTabBar>("formTabs")->setCurrentIndex(2);
        ui.type("acquire_p99", "50ms");

        const QByteArray group = "[[group]]\nlock = 'fair'\nrate = 10\nramp = { to = 90, over = '4s' }\n";
        const auto expected = load::parseScenario(
            "duration = '8s'\nrtt = '2ms'\ntopology = 'sentinel'\n" + group + group
            + "name = 'group 2'\nreenter = 2\n"
              "[[fault]]\nkind = 'delay'\nat = '2s'\nfor = '1s'\ngroup = 'group 2'\ndelay = '50ms'\njitter = '50ms'\n"
              "[[fault]]\nkind = 'forget'\nat = '5s'\n[thresholds]\nacquire_p99 = '50ms'\n");
        VERIFY_OK(expected);
        const auto saved = m_folder.filePath("typed.toml");
        VERIFY_OK(panelOf(ui).save(saved));
        QCOMPARE(load::scenarioText(load::openScenario(saved).value()), load::scenarioText(*expected));
    }

    void aFlowIsMadeWithPickers()
    {
        WindowDriver ui;
        ui.window().openScenario(write("duration = '8s'\n[[group]]\nlock = 'fair'\nwait = '1s'\n"));
        const auto pick = [&](const char* name, const QString& shape) {
            ui.find<QComboBox>(name)->setCurrentText(shape);
        };
        pick("group.hold.shape", "Long tail");
        ui.type("group.hold.2", "80ms");
        pick("group.pick.shape", "Zipf");
        ui.type("group.pick", "0.8");
        pick("group.retry.shape", "Retry");
        ui.click("inner.add");
        ui.choose("inner.lock", "multi");
        pick("inner.take.shape", "Varying");
        ui.type("inner.take.2", "4");
        ui.find<QTabBar>("formTabs")->setCurrentIndex(2);
        ui.find<QComboBox>("thresholdsOf")->setCurrentIndex(1);
        ui.type("max_timeouts", "1%");
        ui.find<QTabBar>("formTabs")->setCurrentIndex(4);
        ui.type("redisson.retry_attempts", "2");

        const auto expected = load::parseScenario(
            "duration = '8s'\nredisson.retry_attempts = 2\n[[group]]\nlock = 'fair'\nwait = '1s'\npick.zipf = 0.8\n"
            "hold = { median = '10ms', p99 = '80ms' }\nretry = { times = 3, backoff = '50ms' }\n"
            "thresholds.max_timeouts = '1%'\n[[group.inner]]\nlock = 'multi'\nkey = 'inner1:0'\ntake.uniform = [1, "
            "4]\n");
        VERIFY_OK(expected);
        QCOMPARE(load::scenarioText(panelOf(ui).scenario()), load::scenarioText(*expected));
    }

    void aPickerShowsWhatTheFileSays()
    {
        WindowDriver ui;
        ui.window().openScenario(write("duration = '8s'\n[[group]]\nlock = 'fair'\nhold.uniform = ['1ms', '7ms']\n"
                                       "wait = '1s'\nretry = { times = 2, backoff = { exponential = '5ms' } }\n"));
        QCOMPARE(ui.find<QComboBox>("group.hold.shape")->currentText(), "Uniform");
        QCOMPARE(ui.find<QLineEdit>("group.hold.2")->text(), "7ms");
        QCOMPARE(ui.find<QComboBox>("group.retry.shape")->currentText(), "As in the file");
        QCOMPARE(ui.find<QLineEdit>("group.retry")->text(), load::valueOf(panelOf(ui).scenario().groups[0], "retry"));
    }

    void quittingWithAnUnsavedScenarioAsks()
    {
        WindowDriver ui;
        ui.trigger("showLoadTest");
        ui.type("duration", "77s");
        QVERIFY(!ui.window().close());
        QVERIFY2(ui.text("unsavedWork").contains("(edited)"), qPrintable(ui.text("unsavedWork")));
        ui.click("cancel");
        EVENTUALLY(!ui.hasDialog());

        VERIFY_OK(panelOf(ui).save(m_folder.filePath("kept.toml")));
        QVERIFY(ui.window().close());
    }

    void anEmptiedFieldShowsItsDefault()
    {
        WindowDriver ui;
        ui.window().openScenario(write("duration = '8s'\n[[group]]\nlock = 'fair'\nthreads = 9\n"));
        auto* threads = ui.find<QLineEdit>("group.threads");
        threads->clear();
        QTest::keyClick(threads, Qt::Key_Return);
        QCOMPARE(threads->text(), "4");
        QCOMPARE(panelOf(ui).scenario().groups.front().threads, 4);
    }

    void tabGoesDownThePage()
    {
        WindowDriver ui;
        ui.trigger("showLoadTest");
        ui.find<QComboBox>("target")->setCurrentIndex(1);
        QStringList stops;
        for (auto* widget = ui.find("scenarios"); widget->objectName() != "run"; widget = widget->nextInFocusChain()) {
            if (widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0)
                stops << widget->objectName();
        }
        const QStringList landmarks{"scenarios", "formTabs", "duration", "groups", "group.lock", "advanced", "target"};
        stops.removeIf([&landmarks](const QString& name) { return !landmarks.contains(name); });
        QCOMPARE(stops, landmarks);
    }

    void theCeilingsFollowTheForm()
    {
        WindowDriver ui;
        ui.window().openScenario(write("duration = '1s'\n[[group]]\nlock = 'fair'\nkeys = 1\nhold = '10ms'\n"));
        QVERIFY2(ui.text("ceilings").contains("100/s"), qPrintable(ui.text("ceilings")));
        ui.type("group.hold", "20ms");
        QVERIFY2(ui.text("ceilings").contains("50"), qPrintable(ui.text("ceilings")));
        ui.type("group.threads", "0");
        QCOMPARE(ui.text("ceilings"), "");
    }

    void offersEveryLockKind()
    {
        WindowDriver ui;
        for (const auto& [kind, name] : load::lockingNames) {
            ui.choose("group.lock", name);
            QCOMPARE(panelOf(ui).scenario().groups.front().lock, kind);
            QVERIFY2(panelOf(ui).check(), name);
        }
    }

    void faultsFollowTheirGroups()
    {
        const auto path = write("duration = '5s'\n[[group]]\nlock = 'fair'\n[[group]]\nname = 'R&D'\nlock = 'spin'\n"
                                "[[fault]]\nat = '1s'\nkind = 'pause'\ngroup = 'R&D'\nfor = '2s'\n"
                                "[thresholds]\nacquire_p99 = '50ms'\n");
        auto expected = load::openScenario(path).value();
        WindowDriver ui;
        ui.window().openScenario(path);
        QCOMPARE(ui.find<QTabBar>("groups")->tabText(1), "R&&D");

        ui.find<QTabBar>("groups")->setCurrentIndex(1);
        ui.click("advanced");
        ui.type("group.threads", "9");
        ui.type("group.name", "");
        QVERIFY(!panelOf(ui).check());
        ui.type("group.name", "research");
        expected.groups[1].threads = 9;
        expected.groups[1].name = expected.faults[0].group = "research";

        const auto saved = m_folder.filePath("saved.toml");
        VERIFY_OK(panelOf(ui).save(saved));
        QCOMPARE(load::scenarioText(load::openScenario(saved).value()), load::scenarioText(expected));

        ui.click("group.remove");
        QCOMPARE(panelOf(ui).scenario().groups.size(), 1U);
        QVERIFY(panelOf(ui).scenario().faults.empty() && panelOf(ui).check());
        ui.click("group.add");
        QCOMPARE(panelOf(ui).scenario().groups.size(), 2U);
    }

    void everyKindOfFaultCanBeScheduled()
    {
        WindowDriver ui;
        ui.trigger("showLoadTest");
        ui.find<QTabBar>("formTabs")->setCurrentIndex(1);
        ui.click("fault.add");
        auto* kinds = ui.find<QComboBox>("fault.kind");
        QCOMPARE(kinds->count(), std::ssize(load::faultNames));
        for (int index = 0; index < kinds->count(); ++index) {
            kinds->setCurrentIndex(index);
            QVERIFY(ui.find<QTabBar>("faults")->tabText(0).startsWith(kinds->currentText()));
        }
    }

    void choosingAnotherScenarioKeepsTheDraft()
    {
        WindowDriver ui;
        ui.trigger("showLoadTest");
        auto* picker = ui.find<QComboBox>("scenarios");
        const int original = picker->currentIndex();
        ui.type("duration", "77s");
        const int draft = picker->currentIndex();

        picker->setCurrentIndex(original);
        QVERIFY(panelOf(ui).scenario().duration != 77s);
        picker->setCurrentIndex(draft);
        QCOMPARE(ui.find<QLineEdit>("duration")->text(), "77s");
    }

    void aBadValueIsNamedAndNothingRuns_data()
    {
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("named");
        QTest::newRow("no unit") << QByteArray("duration") << "10" << "duration";
        QTest::newRow("not a number") << QByteArray("group.clients") << "many" << "clients";
        QTest::newRow("more than the pool") << QByteArray("group.take") << "99" << "take";
    }

    void aBadValueIsNamedAndNothingRuns()
    {
        QFETCH(QByteArray, field);
        QFETCH(QString, text);
        QFETCH(QString, named);
        WindowDriver ui(*m_server);
        ui.trigger("showLoadTest");
        ui.click("padlock");
        const auto good = ui.find<QLineEdit>(field.constData())->text();
        ui.type(field.constData(), text);
        ui.click("run");
        QVERIFY2(ui.text("problems").contains(named, Qt::CaseInsensitive), qPrintable(ui.text("problems")));
        QVERIFY(!ui.hasDialog());

        ui.type(field.constData(), good);
        QCOMPARE(ui.text("problems"), "");
    }

    void aBadFileIsNamedAndChangesNothing()
    {
        WindowDriver ui;
        const auto before = panelOf(ui).scenario();
        ui.window().openScenario(write("duration = '5s'\n[[group]]\nlock = 'fair'\nthraeds = 2\n"));
        QVERIFY2(ui.text("loadMessage").contains("thraeds"), qPrintable(ui.text("loadMessage")));
        ui.window().openScenario(m_folder.filePath("missing.toml"));
        QVERIFY(ui.text("loadMessage").contains("missing.toml"));

        ui.window().openScenario(write("duration = '5s'\n" + QByteArray("[[group]]\nlock = 'typo'\n").repeated(60)));
        QVERIFY(ui.text("loadMessage").contains("typo"));
        QCoreApplication::processEvents();
        QCOMPARE(ui.window().size(), QSize(1280, 720));
        QVERIFY(panelOf(ui).scenario() == before);
    }

    void neverLoadsAServerReadOnlyOrUnasked()
    {
        WindowDriver ui(*m_server);
        ui.trigger("showLoadTest");
        ui.find<QComboBox>("target")->setCurrentIndex(0);
        ui.click("run");
        QVERIFY(ui.text("loadMessage").contains("read-only"));
        QVERIFY(!ui.hasDialog() && !ui.session().changesAllowed());

        ui.click("padlock");
        ui.click("run");
        const auto consent = ui.text("consent");
        QVERIFY2(consent.contains(m_server->server().label()) && consent.contains("“lockscope:")
                     && consent.contains("contenders"),
                 qPrintable(consent));
        ui.press("cancel", Qt::Key_Return);
        EVENTUALLY(!ui.hasDialog());
        QVERIFY(!ui.find<QAction>("stopRun")->isEnabled());
        QCOMPARE(keyCount(), 0);
    }

    void opensOnASandboxEachTime()
    {
        WindowDriver ui(*m_server);
        for (int visit = 0; visit < 2; ++visit) {
            ui.trigger("showLoadTest");
            QVERIFY(ui.find<QComboBox>("target")->currentText().contains("separate sandbox"));
            ui.find<QComboBox>("target")->setCurrentIndex(0);
            ui.trigger("showLocks");
        }
    }

    void offersNoRunThatTheServerCannotSpare()
    {
        TestServer full;
        full.call("CONFIG", "SET", "maxmemory", "1");
        WindowDriver ui(full);
        ui.trigger("showLoadTest");
        ui.find<QComboBox>("target")->setCurrentIndex(0);
        ui.click("padlock");
        ui.click("run");
        EVENTUALLY(ui.text("headroom").contains("memory"));
        QVERIFY(!ui.find("confirm")->isEnabled());
    }

    void aForcedReleaseShutsThePadlockButLetsTheRunGoOn()
    {
        WindowDriver ui(*m_server);
        startLongRun(ui);
        ui.session().noteRelease();
        QVERIFY(!ui.session().changesAllowed() && ui.find<QAction>("stopRun")->isEnabled());
    }

    void everyWayOutLeavesNoKey_data()
    {
        QTest::addColumn<QByteArray>("way");
        for (const auto* way : {"run", "padlock", "reconnect", "close"})
            QTest::newRow(way) << QByteArray(way);
    }

    void everyWayOutLeavesNoKey()
    {
        QFETCH(QByteArray, way);
        WindowDriver ui(*m_server);
        startLongRun(ui);
        EVENTUALLY(keyCount() > 0);

        if (way == "close") {
            ui.destroyWindow();
        } else {
            if (way == "reconnect")
                ui.session().connectTo(m_server->server());
            else
                ui.click(way.constData());
            EVENTUALLY(ui.find<QAction>("startRun")->isEnabled());
        }
        QCOMPARE(keyCount(), 0);
    }

    void aServerThatStopsEndsTheRun()
    {
        TestServer server;
        WindowDriver ui(server);
        startLongRun(ui);
        EVENTUALLY(server.call("DBSIZE").integer > 0);
        server.sandbox().stop();
        EVENTUALLY(ui.text("outcome") == "Broke off");
        QVERIFY2(ui.text("summary").contains(server.server().label()), qPrintable(ui.text("summary")));
    }

    void aScenarioGetsItsTopology()
    {
        WindowDriver ui;
        ui.session().connectToSandbox();
        ui.window().openScenario(write("duration = '1s'\ntopology = 'cluster'\n[[group]]\nlock = 'fair'\n"));
        ui.choose("group.lock", "reentrant");
        ui.click("run");
        QVERIFY(ui.find<QComboBox>("target")->currentText().contains("separate sandbox"));
        EVENTUALLY(ui.text("outcome") == "Finished");
        QVERIFY2(ui.text("conditions").contains("cluster"), qPrintable(ui.text("conditions")));
    }

    void nodeFaultsAreRefusedOnAServerAndOfferedASandbox()
    {
        WindowDriver ui(*m_server);
        ui.window().openScenario(write("duration = '1s'\n[[group]]\nlock = 'fair'\n"
                                       "[[fault]]\nkind = 'restart'\nat = '500ms'\n"));
        ui.find<QComboBox>("target")->setCurrentIndex(0);
        ui.click("padlock");
        ui.click("run");
        QVERIFY(ui.text("loadMessage").contains("sandbox") && !ui.hasDialog());
        ui.find("loadMessage")->findChild<QAbstractButton*>("remedy")->click();
        QVERIFY(ui.find<QComboBox>("target")->currentText().contains("separate sandbox"));
    }

    void aSharedServersNodesHaveNoFaultButtons()
    {
        WindowDriver ui(*m_server);
        QVERIFY(!ui.find<QAction>("cause.pause")->isEnabled());
        startLongRun(ui);
        QVERIFY(ui.find<QAction>("cause.pause")->isEnabled());
        for (const auto* action : {"cause.stop", "cause.restart", "cause.failover"})
            QVERIFY2(!ui.find<QAction>(action)->isEnabled(), action);
        QVERIFY(ui.text("faultNote").contains("sandbox"));

        ui.type("faultLasting", "soon");
        ui.trigger("cause.pause");
        QVERIFY(!ui.text("loadMessage").isEmpty());
    }

private:
    static ui::ScenarioPanel& panelOf(WindowDriver& ui) { return *ui.window().findChild<ui::ScenarioPanel*>(); }

    QString write(const QByteArray& text)
    {
        QFile file(m_folder.filePath("scenario.toml"));
        file.open(QIODevice::WriteOnly);
        file.write(text);
        return file.fileName();
    }

    void startLongRun(WindowDriver& ui)
    {
        ui.window().openScenario(write("duration = '2m'\n[[group]]\nlock = 'multi'\nhold = '1s'\n"));
        ui.loadTheServer();
    }

    qint64 keyCount() { return m_server->call("DBSIZE").integer; }

    std::unique_ptr<TestServer> m_server;
    QTemporaryDir m_folder;
};

LOCKSCOPE_TEST(TestLoadPage)

} // namespace lockscope::testing

#include "TestLoadPage.moc"

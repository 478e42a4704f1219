#include "WindowDriver.h"

#include "support/TestDeployment.h"

#include <QComboBox>

namespace lockscope::testing {

using ui::LockColumn;

class TestDeployments : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLockedConnectionStaysReadOnly()
    {
        TestServer server;
        hold(server, "orders:1");
        WindowDriver ui;
        ui.session().connectTo(
            {.server = server.server(), .label = "R&D <b>", .colour = connections::Colour::Red, .isLocked = true});
        ui.clickLock("orders:1");
        EVENTUALLY(ui.find<QAbstractButton>("connection")->text() == "R&&D <b>");
        QVERIFY(ui.window().windowTitle().startsWith("R&D <b>"));

        ui.session().allowChanges(true);
        QCOMPARE(ui.text("padlock"), "Locked to read-only");
        QVERIFY(!ui.session().changesAllowed());
        ui.find<QComboBox>("target")->setCurrentIndex(0);
        for (const auto* action : {"allowChanges", "releaseLock", "startRun"})
            QVERIFY2(!ui.find<QAction>(action)->isEnabled(), action);
    }

    void startsEachKindOfSandbox_data()
    {
        QTest::addColumn<QByteArray>("action");
        QTest::addColumn<QString>("chip");
        QTest::newRow("sentinel") << QByteArray("connectToSentinelSandbox") << "Sandbox · sentinel";
        QTest::newRow("cluster") << QByteArray("connectToClusterSandbox") << "Sandbox · cluster 3/3";
    }

    void startsEachKindOfSandbox()
    {
        QFETCH(QByteArray, action);
        QFETCH(QString, chip);
        WindowDriver ui;
        ui.trigger(action.constData());
        EVENTUALLY(ui.text("connection") == chip);
        ui.click("padlock");
        ui.clickLock("migrations:schema");
        ui.release("it never expires");
        EVENTUALLY(ui.text("locksMessage").startsWith("Released"));

        ui.trigger("showLoadTest");
        ui.type("duration", "1s");
        ui.click("run");
        EVENTUALLY(ui.find<QAction>("startRun")->isEnabled());
        QVERIFY2(ui.text("outcome") == "Finished", qPrintable(ui.text("summary")));
    }

    void endsWhileASandboxStarts()
    {
        QString process;
        {
            WindowDriver ui;
            ui.trigger("connectToClusterSandbox");
            const auto& nodes = ui.session().sandbox().nodes();
            EVENTUALLY(!nodes.empty() && nodes.front()->isRunning());
            process = QStringLiteral("/proc/%1").arg(nodes.front()->processId());
        }
        QVERIFY(!QFile::exists(process));
    }

    void aNodeThatIsDownMakesTheListPartial()
    {
        TestDeployment cluster(
            {.kind = Deployment::Kind::Cluster, .configuration = "cluster-require-full-coverage no"});
        auto& doomed = cluster.primaryOf("a");
        auto& survivor = cluster.primaryOf("b");
        QVERIFY(&doomed != &survivor);
        cluster.callOn(doomed, "HSET", "a", someOwner, 1);
        cluster.callOn(survivor, "HSET", "b", someOwner, 1);
        WindowDriver ui;
        ui.session().connectTo(cluster.server());
        ui.click("padlock");
        ui.clickLock("a");
        EVENTUALLY(ui.locks().rowCount() == 2 && ui.find("release")->isEnabled());

        doomed.stop();
        EVENTUALLY(ui.text("connection").endsWith("cluster 2/3 · partial")
                   && ui.text("connectionProblem").contains(doomed.endpoint().label()));
        EVENTUALLY(ui.cell("a", LockColumn::State) == "Stale" && ui.cell("b", LockColumn::State) == "No expiry");
        QCOMPARE(ui.text("verdict"), "Stale");
        QVERIFY(!ui.find("release")->isEnabled());

        ui.type("search", "nothing");
        EVENTUALLY(ui.text("noMatch").contains(doomed.endpoint().label()));
        ui.click("showAllLocks");
        ui.click("contended");
        EVENTUALLY(ui.text("listEmpty").startsWith("The list is partial"));
    }

    void aReplicaIsLabelled()
    {
        TestDeployment deployment({.kind = Deployment::Kind::Sentinel, .replicas = 1});
        deployment.callOn(*deployment.nodes().front(), "HSET", "a", someOwner, 1);
        WindowDriver ui;
        ui.session().connectTo(deployment.nodes().back()->server());
        ui.click("padlock");
        ui.clickLock("a");
        EVENTUALLY(ui.text("connection").endsWith("replica") && warningsIn(ui).contains("replica"));
        QVERIFY(!ui.find("release")->isEnabled());
    }

    void pointsToAnotherDatabase()
    {
        TestServer server;
        hold(server, "orders:1");
        server.call("MOVE", "orders:1", 3);
        WindowDriver ui(server);
        EVENTUALLY(ui.text("listEmpty").contains("database 3"));
    }

    void saysWhatAUserMayNotSee()
    {
        TestServer server;
        hold(server, "orders:1");
        server.call("ACL", "SETUSER", "default", "-info", "-pubsub");
        WindowDriver ui(server);
        EVENTUALLY(warningsIn(ui).contains("Waiters") && warningsIn(ui).contains("INFO"));
        EVENTUALLY(ui.cell("orders:1", LockColumn::Waiting) == "–");
    }

private:
    static QString warningsIn(const WindowDriver& ui)
    {
        const auto* chip = ui.find("serverWarnings");
        return chip->isVisible() ? chip->accessibleDescription() : QString();
    }
};

LOCKSCOPE_TEST(TestDeployments)

} // namespace lockscope::testing

#include "TestDeployments.moc"

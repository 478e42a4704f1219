#include "support/TestDeployment.h"

#include <QDir>

using namespace lockscope;
using namespace lockscope::testing;

class TestDeployments : public QObject {
    Q_OBJECT

    using Kind = Deployment::Kind;

private Q_SLOTS:
    void servesAtTheUrlThatItGives_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<size_t>("nodes");
        QTest::addColumn<size_t>("primaries");
        QTest::newRow("single") << Kind::Single << size_t{1} << size_t{1};
        QTest::newRow("sentinel") << Kind::Sentinel << size_t{3} << size_t{1};
        QTest::newRow("cluster") << Kind::Cluster << size_t{3} << size_t{3};
    }

    void servesAtTheUrlThatItGives()
    {
        QFETCH(Kind, kind);
        const TestDeployment deployment({.kind = kind});
        QTEST(deployment.nodes().size(), "nodes");
        const auto server = redis::Server::fromUrl(deployment.server().urlWithPassword());
        VERIFY_OK(server);
        QVERIFY(Sandbox::isAt(*server));
        QVERIFY(!Sandbox::isAt({.port = server->port, .password = Sandbox::newPassword()}));
        QVERIFY(!Sandbox::isAt({.port = 6379, .password = server->password}));
        auto tunnelled = *server;
        tunnelled.proxy = redis::Endpoint{"127.0.0.1", 1080};
        QVERIFY(!Sandbox::isAt(tunnelled));

        Scheduler scheduler;
        const auto client = redis::Client::create(scheduler, {.server = *server, .access = redis::Access::ReadWrite});
        for (const char* key : {"a", "b", "c"})
            VERIFY_OK(await(client->send(redis::Command("SET", key, 1))));
        QTEST(client->topology()->primaries.size(), "primaries");
    }

    void failsOver_data()
    {
        QTest::addColumn<Kind>("kind");
        QTest::newRow("sentinel") << Kind::Sentinel;
        QTest::newRow("cluster") << Kind::Cluster;
    }

    void failsOver()
    {
        QFETCH(Kind, kind);
        TestDeployment deployment({.kind = kind, .replicas = 1, .sentinelPassword = "for-sentinels"});
        auto& first = deployment.primaryOf("key");
        first.stop();
        QTRY_VERIFY_WITH_TIMEOUT(&deployment.primaryOf("key") != &first, 30'000);
        // Sentinel hangs up on a node's clients when it gives the node a role.
        const auto roleOf = [&](const Sandbox& node) {
            return await(deployment.call(&node, redis::Command("ROLE"))).value_or(redis::Reply())[0].bytes;
        };
        QTRY_COMPARE_WITH_TIMEOUT(roleOf(deployment.primaryOf("key")), "master", 30'000);
        VERIFY_OK(await(first.start()));
        QTRY_COMPARE_WITH_TIMEOUT(roleOf(first), "slave", 30'000);
    }

    void movesASlotAndLeavesNoFiles()
    {
        QString folder;
        {
            TestDeployment cluster({.kind = Kind::Cluster, .configuration = "maxmemory 100mb"});
            const auto& source = *cluster.nodes()[0];
            const auto& target = *cluster.nodes()[1];
            QCOMPARE(cluster.callOn(target, "CONFIG", "GET", "maxmemory")[1].bytes, "104857600");
            cluster.callOn(source, "SET", "b", "moved");
            cluster.beginMigration("b", target);
            cluster.finishMigration("b", target);
            QCOMPARE(&cluster.primaryOf("b"), &target);
            QCOMPARE(cluster.callOn(target, "GET", "b").bytes, "moved");
            folder = QString::fromUtf8(cluster.callOn(target, "CONFIG", "GET", "dir")[1].bytes);
            QVERIFY(QDir(folder).exists("nodes.conf"));
        }
        QVERIFY(!QDir(folder).exists());
    }

    void mayBeDestroyedWhileStarting()
    {
        for (const auto delay : {0ms, 30ms, 500ms}) {
            auto deployment = std::make_unique<Deployment>(Deployment::Options{.kind = Kind::Cluster});
            auto starting = deployment->start();
            letPass(delay);
            deployment.reset();
            QVERIFY(starting.isReady());
        }
    }
};

LOCKSCOPE_TEST(TestDeployments)

#include "TestDeployments.moc"

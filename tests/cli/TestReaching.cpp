#include "Cli.h"
#include "PeerPrograms.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

using namespace lockscope;
using namespace lockscope::testing;

/// Unix sockets, nodes that announce other addresses, and passwords from a command.
class TestReaching : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aUnixSocketIsUsedAndSaved()
    {
        const QTemporaryDir folder;
        const auto path = folder.filePath("redis 1.sock");
        TestDeployment server({.configuration = "unixsocket \"" + path.toUtf8() + '"'});
        const QStringList login{"REDISCLI_AUTH=" + QString::fromUtf8(server.server().password)};
        const QString url = "unix://" + path + "?db=2";
        VERIFY_STATUS(runCli({"connections", "add", "local", "--url", url}), 0);
        const auto tested = runCli({"connections", "test", "--connection", "local"}, login);
        VERIFY_STATUS(tested, 0);
        QVERIFY(tested.out.startsWith("Socket"));

        CliProcess holder({"exec", "job", "--url", url, "--", "sh", "-c", "echo held; read line"}, login);
        QVERIFY(holder.waitFor("held"));
        VERIFY_CONTAINS(runCli({"list", "--connection", "local"}, login).out, "job");
        VERIFY_CONTAINS(server.callOn(*server.nodes().front(), "INFO", "keyspace").bytes, "db2:keys=1");
        holder.type("\n");
        VERIFY_STATUS(holder.finish(), 0);

        const auto missing = runCli({"connections", "test", "--json", "--url", "unix://" + folder.filePath("none")});
        QCOMPARE(missing.json()["failed_step"].toString(), "socket");
        VERIFY_STATUS(runCli({"list", "--url", url, "--socks", "127.0.0.1:1"}), 2);
        VERIFY_STATUS(runCli({"connections", "remove", "local"}), 0);
    }

    void aClusterIsReachedThroughItsMap()
    {
        TestDeployment cluster({.kind = Deployment::Kind::Cluster});
        QStringList map;
        for (const auto* name : {"b", "c", "d"})
            cluster.callOn(cluster.primaryOf(name), "HSET", name, ada, 1);
        const auto& first = *cluster.nodes().front();
        for (const auto& node : cluster.nodes()) {
            const auto announced = unusedPort();
            cluster.callOn(*node, "CONFIG", "SET", "cluster-announce-port", announced);
            QTRY_VERIFY_WITH_TIMEOUT(
                cluster.callOn(first, "CLUSTER", "NODES").bytes.contains(':' + QByteArray::number(announced) + '@'),
                30'000);
            map << "--map" << QString("127.0.0.1:%1=%2").arg(announced).arg(node->endpoint().label());
        }
        const QStringList url{"--url", first.server().urlWithPassword()};
        for (const auto& command : {QStringList{"list"}, QStringList{"connections", "test"}}) {
            const auto unmapped = runCli(command + url);
            VERIFY_STATUS(unmapped, 3);
            VERIFY_CONTAINS(QString(unmapped.out + unmapped.err), "announced");
            VERIFY_CONTAINS(QString(unmapped.out + unmapped.err), "--map 127.0.0.1:");
            VERIFY_STATUS(runCli(command + url + map), 0);
        }
        Sandbox stranger({.password = first.server().password});
        VERIFY_OK(await(stranger.start()));
        for (const auto& wrong : {first.endpoint(), stranger.endpoint()}) {
            auto slipped = map;
            slipped.last() = map.last().section('=', 0, 0) + '=' + wrong.label();
            const auto listed = runCli(QStringList{"list"} + url + slipped);
            VERIFY_STATUS(listed, 3);
            VERIFY_CONTAINS(listed.err, "which is not that node");
        }
        QCOMPARE(runCli(QStringList{"list", "--json"} + url + map).json()["locks"].toArray().size(), 3);
        for (const auto* name : {"b", "c", "d"})
            VERIFY_STATUS(
                runCli(QStringList{"release"} + map + url
                       + QStringList{name, "--owner", QString::fromLatin1(ada), "--reason", "drill", "--yes"}),
                0);
    }

    void aSentinelsPrimaryIsReachedThroughTheMap()
    {
        TestServer primary;
        storeLock(primary, "job");
        const auto announced = QString::number(unusedPort());
        Sandbox sentinel({.role = Sandbox::Role::Sentinel,
                          .password = primary.server().password,
                          .configuration = "sentinel monitor main 127.0.0.1 " + announced.toLatin1() + " 1"});
        VERIFY_OK(await(sentinel.start()));
        auto server = sentinel.server();
        server.sentinel = {.master = "main"};
        const QStringList list{"list", "--url", server.urlWithoutPassword(), "--password-command",
                               "echo " + QString::fromUtf8(server.password)};
        VERIFY_CONTAINS(runCli(list).err, "--map 127.0.0.1:" + announced + '=');
        VERIFY_CONTAINS(
            runCli(list + QStringList{"--map", "127.0.0.1:" + announced + '=' + primary.server().label()}).out, "job");
    }

    void aSingleShardNeedsNoMap()
    {
        Sandbox node({.role = Sandbox::Role::ClusterNode,
                      .configuration = "cluster-announce-port " + QByteArray::number(unusedPort())});
        VERIFY_OK(await(node.start()));
        Scheduler scheduler;
        const auto client =
            redis::Client::create(scheduler, {.server = node.server(), .access = redis::Access::ReadWrite});
        VERIFY_OK(await(client->sendTo(node.endpoint(), redis::Command("CLUSTER", "ADDSLOTSRANGE", 0, 16383))));
        QTRY_VERIFY_WITH_TIMEOUT(await(client->send(redis::Command("HSET", "job", ada, 1))), 30'000);
        const auto listed = runCli({"list", "--url", node.server().urlWithPassword()});
        VERIFY_STATUS(listed, 0);
        VERIFY_CONTAINS(listed.out, "job");
    }

    void aPasswordCommandIsSavedAndItsOutputIsNot()
    {
        TestServer server;
        server.call("ACL", "SETUSER", "iam", "on", ">hunter2", "~*", "&*", "+@all");
        const QTemporaryDir folder;
        const auto token = putFile(folder.filePath("token"), "hunter2\n");
        VERIFY_STATUS(runCli({"connections", "add", "iam", "--url", "redis://iam:@" + server.server().label(),
                              "--password-command", "cat " + token}),
                      0);
        VERIFY_STATUS(runCli({"list", "--connection", "iam"}, {"REDISCLI_AUTH=another"}), 0);
        const auto saved = runCli({"connections", "--json"}).out;
        QVERIFY(saved.contains(token) && !saved.contains("hunter2"));
        VERIFY_STATUS(runCli({"connections", "remove", "iam"}), 0);
    }
};

LOCKSCOPE_TEST(TestReaching)
#include "TestReaching.moc"

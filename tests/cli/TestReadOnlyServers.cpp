#include "Cli.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"
#include "support/TestDeployment.h"

#include <QStandardPaths>

namespace lockscope::testing {

/// A connection that is saved as read-only covers its server, however that is given.
class TestReadOnlyServers : public QObject {
    Q_OBJECT

    static QString connectionsFile()
    {
        return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/lockscope/connections.json";
    }

    static int saveAsProd(const redis::Server& server)
    {
        return runCli({"connections", "add", "PROD", "--read-only", "--url", server.urlWithoutPassword()}).status;
    }

    static CliResult releaseOn(const redis::Server& server, const QStringList& more = {})
    {
        return runCli(QStringList{"release", "job", "--owner", QString::fromLatin1(ada), "--reason", "stuck", "--yes",
                                  "--url", server.urlWithPassword()}
                      + more);
    }

    static QJsonArray lastEntries(int count)
    {
        return runCli({"audit", "--json", "--limit", QString::number(count)}).json()["entries"].toArray();
    }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        QFile::remove(connectionsFile());
        m_server.call("FLUSHALL");
        storeLock(m_server, "job");
    }

    void coversEverySpellingAndDatabase()
    {
        QCOMPARE(saveAsProd(m_server.server()), 0);
        for (const auto* host : {"127.0.0.1", "localhost", "LOCALHOST.", "::1", "127.0.0.2", "0.0.0.0"}) {
            auto server = m_server.server();
            server.host = host;
            server.database = server.host == "localhost" ? 3 : 0;
            for (const auto& refused :
                 {releaseOn(server), runCli({"run", "hot-lock", "--yes", "--url", server.urlWithPassword()})}) {
                VERIFY_STATUS(refused, 2);
                VERIFY_CONTAINS(refused.err, "“PROD”, which is saved as read-only. --override-read-only");
            }
        }
        QCOMPARE(m_server.call("DBSIZE").integer, 1);
    }

    void leavesOtherServersAlone()
    {
        const TestServer other;
        QCOMPARE(saveAsProd(other.server()), 0);
        VERIFY_STATUS(releaseOn(m_server.server()), 0);
    }

    void coversAClustersOtherNodes()
    {
        const TestDeployment cluster({.kind = Deployment::Kind::Cluster});
        QCOMPARE(saveAsProd(cluster.nodes().front()->server()), 0);
        VERIFY_CONTAINS(releaseOn(cluster.nodes().back()->server()).err, "saved as read-only");
    }

    void coversSentinelsAndTheirPrimaryAlike()
    {
        const TestDeployment deployment({.kind = Deployment::Kind::Sentinel});
        const auto& primary = deployment.nodes().front()->server();
        QCOMPARE(saveAsProd(deployment.server()), 0);
        VERIFY_CONTAINS(releaseOn(primary).err, "saved as read-only");
        QVERIFY(QFile::remove(connectionsFile()));
        QCOMPARE(saveAsProd(primary), 0);
        VERIFY_CONTAINS(releaseOn(deployment.server()).err, "saved as read-only");
    }

    void coversThePrimaryOfASavedReplica()
    {
        const TestDeployment deployment({.kind = Deployment::Kind::Replicated});
        QCOMPARE(saveAsProd(deployment.nodes().back()->server()), 0);
        VERIFY_CONTAINS(releaseOn(deployment.nodes().front()->server()).err, "saved as read-only");
    }

    void coversASocketAndItsPortAlike()
    {
        const QTemporaryDir folder;
        Sandbox sandbox({.configuration = "unixsocket " + folder.filePath("redis.sock").toUtf8() + '\n'});
        VERIFY_OK(await(sandbox.start()));
        auto socket = sandbox.server();
        socket.host = folder.filePath("redis.sock");
        socket.port = 0;
        QCOMPARE(saveAsProd(socket), 0);
        VERIFY_CONTAINS(releaseOn(sandbox.server()).err, "saved as read-only");
        QVERIFY(QFile::remove(connectionsFile()));
        QCOMPARE(saveAsProd(sandbox.server()), 0);
        VERIFY_CONTAINS(releaseOn(socket).err, "saved as read-only");
    }

    void coversTheAddressesInItsMap()
    {
        const auto mapping = "10.0.0.4:6379=" + m_server.server().label();
        VERIFY_STATUS(
            runCli({"connections", "add", "PROD", "--read-only", "--url", "redis://127.0.0.1:1", "--map", mapping}), 0);
        VERIFY_CONTAINS(releaseOn(m_server.server()).err, "saved as read-only");
    }

    void auditsEachOverride()
    {
        QCOMPARE(saveAsProd(m_server.server()), 0);
        VERIFY_STATUS(releaseOn(m_server.server(), {"--override-read-only"}), 0);
        const auto entries = lastEntries(2);
        QVERIFY(entries[0]["outcome"] == "released" && entries[1]["outcome"] == "override-read-only");
        VERIFY_CONTAINS(entries[1]["message"].toString(), "“PROD”");

        VERIFY_STATUS(runCli({"run", "hot-lock", "--set", "duration=200ms", "--override-read-only", "--url",
                              m_server.server().urlWithPassword()}),
                      0);
        QCOMPARE(lastEntries(1).at(0)["reason"], "run hot-lock");
    }

    void takesADamagedFileForALock()
    {
        putFile(connectionsFile(), "{");
        VERIFY_CONTAINS(releaseOn(m_server.server()).err, "cannot be told");
        VERIFY_STATUS(releaseOn(m_server.server(), {"--override-read-only"}), 0);
    }
};

LOCKSCOPE_TEST(TestReadOnlyServers)

} // namespace lockscope::testing

#include "TestReadOnlyServers.moc"

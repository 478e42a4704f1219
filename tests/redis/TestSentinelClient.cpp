#include "redis/Clients.h"
#include "redis/SocksProxy.h"
#include "support/TopologyChanges.h"

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestSentinelClient : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsThePrimaryPastASentinelThatIsDown()
    {
        auto server = m_deployment.server();
        server.alternates = server.seeds();
        server.port = closedPort();
        server.database = 2;
        const auto client = writer(m_scheduler, server);
        const auto written = await(client->send(Command("SET", "key", 1)));
        VERIFY_OK(written);
        QCOMPARE(client->topology()->kind, Topology::Kind::Sentinel);
        QVERIFY(m_deployment.callOn(m_deployment.primaryOf("key"), "INFO", "keyspace").bytes.contains("db2:keys=1"));
        QVERIFY(await(client->awaitReplicas(written->origin, 1, 15s)).value().integer > 0);
    }

    void sentinelsMayHaveCredentialsOfTheirOwn()
    {
        auto server = m_deployment.server();
        for (const auto& sentinel : m_deployment.sentinels())
            m_deployment.callOn(*sentinel, "ACL", "SETUSER", "scout", "on", ">scout-secret", "+sentinel");
        server.sentinel->user = "scout";
        server.sentinel->password = "scout-secret";
        VERIFY_OK(ping(*writer(m_scheduler, server)));

        server.sentinel->password = "wrong-secret";
        const auto refused = ping(*writer(m_scheduler, server));
        QCOMPARE(codeOf(refused), ErrorCode::Authentication);
        QVERIFY(errorOf(refused).contains("sentinel") && !errorOf(refused).contains("secret"));

        // With none, they are given those of the data nodes.
        server.sentinel = Sentinel{server.sentinel->master};
        VERIFY_OK(ping(*writer(m_scheduler, server)));
    }

    void tellsAnUnknownNameFromNoSentinel()
    {
        auto server = m_deployment.server();
        server.sentinel->master = "typo";
        QVERIFY(errorOf(ping(*writer(m_scheduler, server))).contains("knows no master named “typo”"));

        const auto asADataNode = m_deployment.sentinels().front()->server();
        QVERIFY(errorOf(ping(*writer(m_scheduler, asADataNode))).contains("is a sentinel"));

        server.alternates.clear();
        server.port = closedPort();
        QVERIFY(errorOf(ping(*writer(m_scheduler, server))).contains("No sentinel could be asked"));
    }

    void followsAFailover()
    {
        const auto client = writer(m_scheduler, m_deployment.server());
        const Listener listener(*client, {.name = "news"});
        QTRY_VERIFY(listener.isConfirmed);
        const auto written = await(client->send(Command("INCR", "count"))).value();
        const auto before = client->topology()->primaries;

        QVERIFY(await(client->awaitReplicas(written.origin, 1, 15s)).value().integer > 0);
        QVERIFY(failOver(m_deployment, "count"));
        const auto raised = await(client->send(Command("INCR", "count")));
        VERIFY_OK(raised);
        QCOMPARE(raised->integer, 2);
        QVERIFY(client->topology()->primaries != before);
        QCOMPARE(listener.ends.size(), 1);
    }

    void ofSeveralAddressesThePrimaryIsUsed()
    {
        TestServer first;
        TestServer second;
        const auto password = first.server().password;
        second.call("CONFIG", "SET", "requirepass", password);
        const auto demote = [&](TestServer& replica, const TestServer& primary) {
            replica.call("CONFIG", "SET", "masterauth", password, "repl-diskless-load", "swapdb");
            replica.call("REPLICAOF", "127.0.0.1", primary.server().port);
        };
        demote(first, second);

        auto server = first.server();
        server.alternates = second.server().seeds();
        const auto client = writer(m_scheduler, server);
        VERIFY_OK(await(client->send(Command("SET", "key", 1))));
        QCOMPARE(client->topology()->primaries, second.server().seeds());

        // The old primary stays up, and answers READONLY.
        first.call("REPLICAOF", "NO", "ONE");
        demote(second, first);
        VERIFY_OK(await(client->send(Command("SET", "key", 2))));
        QCOMPARE(first.call("GET", "key").bytes, "2");
    }

private:
    TestDeployment m_deployment{{.kind = Deployment::Kind::Sentinel}};
    Scheduler m_scheduler;
};

LOCKSCOPE_TEST(TestSentinelClient)
#include "TestSentinelClient.moc"

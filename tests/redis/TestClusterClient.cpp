#include "redis/Clients.h"
#include "redis/SocksProxy.h"
#include "support/TopologyChanges.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestClusterClient : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_client = writer(m_scheduler, m_cluster.server());
        VERIFY_OK(await(m_client->discover()));
        m_sent.clear();
        connect(&m_client->link(), &Link::commandSent, this, [this](const Command& sent) { m_sent << sent.name(); });
    }

    void slotsAgreeWithTheServer()
    {
        const auto piece = rc::gen::element<std::string>("{", "}", "a", "order:42", "\xff", std::string(1, '\0'));
        QVERIFY(rc::check([&] {
            QByteArray key;
            for (const auto& part : *rc::gen::scale(0.1, rc::gen::container<std::vector<std::string>>(piece)))
                key += QByteArray::fromStdString(part);
            RC_ASSERT(slotOf(key) == m_cluster.callOn(*m_cluster.nodes().front(), "CLUSTER", "KEYSLOT", key).integer);
        }));
    }

    void isDetectedFromAnyNode()
    {
        for (const auto& node : m_cluster.nodes()) {
            const auto client = Client::create(m_scheduler, {.server = node->server()});
            VERIFY_OK(await(client->discover()));
            QCOMPARE(client->topology()->kind, Topology::Kind::Cluster);
            QCOMPARE(client->topology()->primaries.size(), 3U);
            QVERIFY(client->topology()->coversEverySlot() && client->topology()->capabilities.hasShardedChannels);
        }
    }

    void eachKeyGoesStraightToItsNode()
    {
        static const Script raise("return redis.call('INCR', KEYS[1])");
        for (int key = 0; key < 50; ++key) {
            QCOMPARE(await(m_client->send(Command("INCR", key))).value().integer, 1);
            QCOMPARE(await(m_client->run(raise, Arguments::of(key), {})).value().integer, 2);
        }
        QCOMPARE(m_sent.count("INCR"), 50);
        QCOMPARE(m_sent.count("EVAL"), 3);
        QVERIFY(errorOf(await(m_client->send(Command("MGET", "a", "b")))).contains("different cluster slots"));
    }

    void followsASlotThroughItsMigration()
    {
        static const Script raise("return redis.call('INCR', KEYS[1])");
        const auto raised = [this] { return await(m_client->run(raise, Arguments::of("moving"), {})).value().integer; };
        const auto source = primaryOf("moving");
        const auto& target = anotherPrimary(m_cluster, "moving");
        QCOMPARE(raised(), 1);

        m_cluster.beginMigration("moving", target);
        QCOMPARE(raised(), 2);
        QVERIFY(m_sent.contains("ASKING"));
        QCOMPARE(primaryOf("moving"), source);

        m_cluster.finishMigration("moving", target);
        QCOMPARE(raised(), 3);
        QTRY_COMPARE(primaryOf("moving"), target.endpoint());
    }

    void waitsWhileAMigrationHasSplitItsKeys()
    {
        const auto& target = anotherPrimary(m_cluster, "split");
        callFor(m_cluster, "SET", "{split}1", "one");
        m_cluster.beginMigration("split", target);
        // The target cannot tell a missing key from one that is still to come.
        auto both = m_client->send(Command("MGET", "{split}1", "{split}2"));
        QTRY_VERIFY(m_sent.count("MGET") > 2);
        QVERIFY(!both.await_ready());
        m_cluster.finishMigration("split", target);
        QCOMPARE(await(both).value()[0].bytes, "one");
    }

    void hearsBothKindsOfChannelUntilTheSlotMoves()
    {
        const Listener listener(*m_client, {.name = "news"});
        QTRY_VERIFY(listener.isConfirmed);
        callFor(m_cluster, "SPUBLISH", "news", "sharded");
        for (const auto& node : m_cluster.nodes())
            m_cluster.callOn(*node, "PUBLISH", "news", "plain");
        QTRY_COMPARE(listener.heard.count("news=plain"), 3);
        QCOMPARE(listener.heard.count("news=sharded"), 1);

        moveSlot(m_cluster, "news");
        QTRY_COMPARE(listener.ends.size(), 1);
    }

    void reachesEveryNodeThroughAProxy()
    {
        const SocksProxy proxy;
        auto server = m_cluster.server();
        server.proxy = proxy.endpoint();
        const auto client = writer(m_scheduler, server);
        for (int key = 0; key < 50; ++key)
            VERIFY_OK(await(client->send(Command("GET", key))));
        QCOMPARE(proxy.ports().size(), 3);
    }

    void oneNodeNeverPassesForTheWhole_data()
    {
        QTest::addColumn<QByteArray>("denied");
        QTest::newRow("with INFO") << QByteArray("-cluster");
        QTest::newRow("without") << QByteArray("-info");
    }

    void oneNodeNeverPassesForTheWhole()
    {
        QFETCH(const QByteArray, denied);
        const auto& node = m_cluster.primaryOf("a");
        m_cluster.callOn(node, "ACL", "SETUSER", "guest", "reset", "on", ">guest", "~*", "+@all", "-cluster", denied);
        auto server = node.server();
        server.user = server.password = "guest";
        const auto message = errorOf(await(writer(m_scheduler, server)->discover()));
        QVERIFY2(message.contains("CLUSTER SLOTS"), qPrintable(message));
    }

    void aSlotThatNobodyServesIsNamed()
    {
        const auto& node = m_cluster.primaryOf("orphan");
        const auto client = writer(m_scheduler, node.server());
        VERIFY_OK(await(client->discover()));
        m_cluster.callOn(node, "CLUSTER", "DELSLOTS", slotOf("orphan"));
        const auto reply = await(client->send(Command("GET", "orphan")));
        const bool coversEverySlot = client->topology()->coversEverySlot();
        m_cluster.callOn(node, "CLUSTER", "ADDSLOTS", slotOf("orphan"));

        QVERIFY(m_cluster.callOn(node, "INFO", "errorstats").bytes.contains("errorstat_CLUSTERDOWN"));
        QCOMPARE(codeOf(reply), ErrorCode::Unreachable);
        QVERIFY(errorOf(reply).contains(QString::number(slotOf("orphan"))));
        QVERIFY(!coversEverySlot);
        QTRY_VERIFY(await(client->send(Command("GET", "orphan"))).has_value());
    }

private:
    [[nodiscard]] Endpoint primaryOf(const QByteArray& key) const
    {
        return m_client->topology()->primaries[m_client->topology()->rangeOf(key)->primary];
    }

    TestDeployment m_cluster{{.kind = Deployment::Kind::Cluster}};
    Scheduler m_scheduler;
    QByteArrayList m_sent;
    std::unique_ptr<Client> m_client;
};

LOCKSCOPE_TEST(TestClusterClient)
#include "TestClusterClient.moc"

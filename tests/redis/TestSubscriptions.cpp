#include "redis/Clients.h"

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestSubscriptions : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_client = Client::create(m_scheduler, {.server = m_redis.server()}); }

    void hearsChannelsAndPatterns()
    {
        const Listener channel(*m_client, {.name = "news:a"});
        const Listener pattern(*m_client, {.name = "news:*", .isPattern = true});
        QTRY_VERIFY(channel.isConfirmed && pattern.isConfirmed);
        for (const auto* name : {"other", "news:a", "news:b"})
            m_redis.call("PUBLISH", name, 1);
        QTRY_COMPARE(pattern.heard.join(' '), "news:a=1 news:b=1");
        QCOMPARE(channel.heard.join(' '), "news:a=1");
        QCOMPARE(listeners("news:b"), 0);
        VERIFY_OK(ping(*m_client));
    }

    void theLastListenerUnsubscribes()
    {
        Listener first(*m_client, {.name = "shared"});
        Listener second(*m_client, {.name = "shared"});
        QTRY_VERIFY(first.isConfirmed && second.isConfirmed);
        QCOMPARE(listeners("shared"), 1);

        first.subscription.reset();
        m_redis.call("PUBLISH", "shared", 1);
        QTRY_COMPARE(second.heard.size(), 1);
        QCOMPARE(listeners("shared"), 1);
        second.subscription.reset();
        QTRY_COMPARE(listeners("shared"), 0);
    }

    void listeningAgainAtOnceMissesNothing()
    {
        m_client->subscribe({.name = "dropped"}).reset();
        Listener before(*m_client, {.name = "again"});
        QTRY_VERIFY(before.isConfirmed);
        before.subscription.reset();
        const Listener after(*m_client, {.name = "again"});
        QTRY_VERIFY(after.isConfirmed);
        m_redis.call("PUBLISH", "again", 1);
        QTRY_COMPARE(after.heard.size(), 1);
        QCOMPARE(listeners("dropped"), 0);
    }

    void aBrokenConnectionEndsEachSubscriptionOnce()
    {
        const Listener broken(*m_client, {.name = "fragile"});
        QTRY_VERIFY(broken.isConfirmed);
        m_redis.call("CLIENT", "KILL", "TYPE", "pubsub");
        QTRY_COMPARE(broken.ends, QList{ErrorCode::Unreachable});

        m_client->link().cut();
        const Listener whileCut(*m_client, {.name = "fragile"});
        QTRY_COMPARE(whileCut.ends, QList{ErrorCode::Unreachable});

        m_client->link().restore();
        const Listener fresh(*m_client, {.name = "fragile"});
        QTRY_VERIFY(fresh.isConfirmed);
        m_redis.call("PUBLISH", "fragile", 1);
        QTRY_COMPARE(fresh.heard.size(), 1);
        QVERIFY(broken.heard.isEmpty() && broken.ends.size() == 1);
    }

    void aForbiddenChannelDoesNotHarmTheOthers()
    {
        m_redis.call("ACL", "SETUSER", "guest", "on", ">guest", "+@all", "resetchannels", "&open");
        auto server = m_redis.server();
        server.user = server.password = "guest";
        const auto client = writer(m_scheduler, server);
        const Listener forbidden(*client, {.name = "closed"});
        const Listener allowed(*client, {.name = "open"});
        QTRY_VERIFY(allowed.isConfirmed);
        QCOMPARE(forbidden.ends, QList{ErrorCode::Denied});
        QVERIFY(!forbidden.isConfirmed && allowed.ends.isEmpty());
    }

private:
    qint64 listeners(const char* channel) { return m_redis.call("PUBSUB", "NUMSUB", channel)[1].integer; }

    TestServer m_redis;
    Scheduler m_scheduler;
    std::unique_ptr<Client> m_client;
};

LOCKSCOPE_TEST(TestSubscriptions)
#include "TestSubscriptions.moc"

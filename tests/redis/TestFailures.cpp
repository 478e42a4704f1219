#include "lockscope/redis/ReplyParser.h"
#include "redis/Clients.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

namespace {

/// What a wrong port leads to: something that answers every connection with the same bytes.
class StrangePeer : public QTcpServer {
public:
    explicit StrangePeer(const QByteArray& answer)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, answer] { nextPendingConnection()->write(answer); });
    }
};

Task<Result<Reply>> pingThenDestroy(std::unique_ptr<Client> client)
{
    auto reply = co_await client->send(Command("PING"));
    client.reset();
    co_return reply;
}

} // namespace

class TestFailures : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_redis.call("FLUSHALL");
        m_client = writer(m_scheduler, m_redis.server());
        VERIFY_OK(ping(*m_client));
    }

    void reconnectsOnceTheServerIsBack()
    {
        auto underWay = m_client->send(Command("BLPOP", "nothing", 0));
        QTRY_VERIFY(m_redis.call("INFO", "clients").bytes.contains("blocked_clients:1"));
        m_redis.sandbox().stop();
        QCOMPARE(codeOf(await(underWay)), ErrorCode::OutcomeUnknown);

        const auto refused = ping(*m_client);
        QCOMPARE(codeOf(refused), ErrorCode::Unreachable);
        QVERIFY(errorOf(refused).contains(m_redis.server().label()));

        m_redis.restart();
        VERIFY_OK(ping(*m_client));
    }

    void aTimeoutLeavesTheOutcomeUnknown()
    {
        const auto client = writer(m_scheduler, m_redis.server(), {.connect = 30s, .reply = 1s});
        auto slow = client->send(Command("BLPOP", "nothing", 0));
        auto behindIt = client->send(Command("ECHO", "stale"));
        const auto reply = await(slow);
        QCOMPARE(codeOf(reply), ErrorCode::OutcomeUnknown);
        QVERIFY(errorOf(reply).contains("no reply within 1.0 s"));
        QCOMPARE(codeOf(await(behindIt)), ErrorCode::OutcomeUnknown);
        QCOMPARE(await(client->send(Command("ECHO", "fresh"))).value().bytes, "fresh");
    }

    void waitingForAReplicaIsNoTimeout()
    {
        const auto client = writer(m_scheduler, m_redis.server(), {.connect = 30s, .reply = 500ms});
        const auto written = await(client->send(Command("INCR", "count")));
        const auto replicas = await(client->awaitReplicas(written.value().origin, 1, 800ms));
        VERIFY_OK(replicas);
        QCOMPARE(replicas->integer, 0);
        QVERIFY(errorOf(await(client->send(Command("BLPOP", "nothing", 0)))).contains("no reply within 500 ms"));
    }

    void aPrimaryThatStepsDownDuringAWaitIsAnOutage()
    {
        const auto origin = await(m_client->send(Command("INCR", "count"))).value().origin;
        auto replicas = m_client->awaitReplicas(origin, 1, 30s);
        QTRY_VERIFY(m_redis.call("INFO", "clients").bytes.contains("blocked_clients:1"));
        TestServer successor;
        m_redis.call("REPLICAOF", "127.0.0.1", successor.server().port);
        const auto answer = await(replicas);
        m_redis.call("REPLICAOF", "NO", "ONE");
        QVERIFY2(!answer && isOutage(answer.error()), qPrintable(errorOf(answer)));
    }

    void neitherIdlenessNorOurOwnStallIsATimeout()
    {
        const auto client = writer(m_scheduler, m_redis.server(), {.connect = 30s, .reply = 500ms});
        const auto id = await(client->send(Command("CLIENT", "ID"))).value().integer;
        letPass(700ms);
        auto reply = client->send(Command("CLIENT", "ID"));
        Timer stall(m_scheduler, [] { QTest::qSleep(800); });
        stall.setAtEndOfTick();
        QCOMPARE(await(reply).value().integer, id);
    }

    void aLostReplyIsNotAskedForAgain()
    {
        auto& link = m_client->link();
        connect(&link, &Link::bytesArrived, &link, &Link::cut, Qt::SingleShotConnection);
        QCOMPARE(codeOf(await(m_client->send(Command("INCR", "count")))), ErrorCode::OutcomeUnknown);
        QCOMPARE(codeOf(await(m_client->send(Command("INCR", "count")))), ErrorCode::Unreachable);
        link.restore();
        QCOMPARE(await(m_client->send(Command("GET", "count"))).value().bytes, "1");
    }

    void aCommandThatNeverLeftIsKnownNotToHaveRun()
    {
        auto reply = m_client->send(Command("INCR", "count"));
        m_client->link().cut();
        QCOMPARE(codeOf(await(reply)), ErrorCode::Unreachable);
        QVERIFY(m_redis.call("GET", "count").isNil());
    }

    void aDelayedLinkKeepsTheOrder()
    {
        const auto start = now();
        m_client->link().setDelay(100ms);
        auto first = m_client->send(Command("INCR", "count"));
        letPass(1ms);
        m_client->link().setDelay(20ms);
        auto second = m_client->send(Command("INCR", "count"));
        QCOMPARE(await(second).value().integer, 2);
        QVERIFY(now() - start >= 60ms);
        QCOMPARE(await(first).value().integer, 1);
    }

    void aFrozenClientSendsNothing()
    {
        m_scheduler.freeze();
        auto reply = m_client->send(Command("INCR", "count"));
        letPass(50ms);
        const auto meanwhile = m_redis.call("GET", "count");
        m_scheduler.thaw();
        QVERIFY(meanwhile.isNil());
        QCOMPARE(await(reply).value().integer, 1);
    }

    void aDestroyedClientAnswersWhatItOwes()
    {
        auto unsent = m_client->send(Command("PING"));
        m_client.reset();
        QCOMPARE(codeOf(await(unsent)), ErrorCode::Cancelled);
        VERIFY_OK(await(pingThenDestroy(writer(m_scheduler, m_redis.server()))));
    }

    void namesAPeerThatIsNotRedis_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("cause");
        QTest::newRow("web server") << QByteArray("HTTP/1.1 400 Bad Request\r\n\r\n") << "does not speak Redis";
        QTest::newRow("TLS alert") << QByteArray("\x15\x03\x03") << "does not speak Redis";
        QTest::newRow("silence") << QByteArray() << "no reply within";
        QTest::newRow("torn reply") << QByteArray("$10\r\nPO") << "no reply within";
        QTest::newRow("huge array") << QByteArray("*2000000000\r\n") << "too large";
        QTest::newRow("protected mode") << QByteArray("-DENIED Redis is running in protected mode because…\r\n")
                                        << "protected mode";
        QTest::newRow("deep nesting") << QByteArray("*1\r\n").repeated(100'000) << "";
    }

    void namesAPeerThatIsNotRedis()
    {
        QFETCH(const QByteArray, answer);
        QFETCH(const QString, cause);
        const StrangePeer peer(answer);
        const auto reply =
            ping(*writer(m_scheduler, {.port = peer.serverPort(), .password = "secret"}, {.connect = 500ms}));
        QCOMPARE(codeOf(reply), ErrorCode::Unreachable);
        QVERIFY2(errorOf(reply).contains(cause), qPrintable(errorOf(reply)));
    }

    void repliesMayBeTornAnywhere()
    {
        QVERIFY(rc::check([](const std::vector<std::string>& words) {
            // A command has the form of an array reply.
            Command command("ECHO");
            for (const auto& word : words)
                command.add(QByteArray::fromStdString(word));
            QByteArray wire;
            command.appendWireFormat(wire);

            ReplyParser parser;
            std::optional<Reply> reply;
            for (qsizetype at = 0; at < wire.size();) {
                RC_ASSERT(!reply.has_value());
                const auto piece = wire.mid(at, *rc::gen::inRange(1, 40));
                at += piece.size();
                parser.feed(piece);
                reply = parser.next().value();
            }
            RC_ASSERT(std::ranges::equal(reply.value().elements, command.words(), {}, &Reply::bytes));
        }));
    }

private:
    TestServer m_redis;
    Scheduler m_scheduler;
    std::unique_ptr<Client> m_client;
};

LOCKSCOPE_TEST(TestFailures)
#include "TestFailures.moc"

#include "redis/Clients.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestClient : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_redis.call("ACL", "SETUSER", "ops", "on", ">ops-secret", "~*", "+get", "+select"); }

    void init()
    {
        m_redis.call("FLUSHALL");
        m_client = writer(m_scheduler, m_redis.server());
    }

    void readsEveryTypeOfReply()
    {
        const auto reply = await(m_client->send(Command("EVAL", "return {-7, 'text', false, {1, {}}}", 0))).value();
        QVERIFY(reply.isArray());
        QCOMPARE(reply[0].integer, -7);
        QCOMPARE(reply[1].bytes, "text");
        QVERIFY(reply[2].isNil());
        QVERIFY(reply[3][1].isArray());
        QVERIFY(reply[9][9].isNil());
    }

    void carriesAnyBytes()
    {
        QVERIFY(rc::check([this](const std::string& text) {
            const auto bytes = QByteArray::fromStdString(text) + QByteArray("\0\r\n", 3);
            m_client->send(Command("SET", bytes, bytes));
            RC_ASSERT(await(m_client->send(Command("GET", bytes))).value().bytes == bytes);
        }));
        const QByteArray large(5'000'000, 'x');
        QVERIFY(await(m_client->send(Command("ECHO", large))).value().bytes == large);
    }

    void pipelinedRepliesReachTheirOwnCommands()
    {
        constexpr int count = 5000;
        std::vector<FutureReply> replies;
        replies.reserve(count);
        for (int i = 0; i < count; ++i)
            replies.push_back(m_client->send(i % 100 == 0 ? Command("NONSENSE") : Command("ECHO", i)));
        for (int i = 0; i < count; ++i) {
            const auto reply = await(replies[i]);
            if (i % 100 == 0)
                QCOMPARE(codeOf(reply), ErrorCode::Denied);
            else
                QCOMPARE(reply.value().bytes.toInt(), i);
        }
    }

    void sortsErrorsAndKeepsThemHarmless()
    {
        m_redis.call("HSET", "hash", "field", 1);
        QCOMPARE(codeOf(await(m_client->send(Command("GET", "hash")))), ErrorCode::WrongType);
        const auto odd = await(m_client->send(Command("EVAL", "return {err = 'ODD \\27[2J'}", 0)));
        QCOMPARE(codeOf(odd), ErrorCode::Refused);
        QVERIFY(errorOf(odd).contains(R"(ODD \x1b[2J)"));
    }

    void logsInAsAUser()
    {
        m_redis.call("SET", "key", "value");
        auto server = m_redis.server();
        server.user = "ops";
        server.password = "ops-secret";
        const auto client = writer(m_scheduler, server);
        QCOMPARE(await(client->send(Command("GET", "key"))).value().bytes, "value");
        QCOMPARE(codeOf(await(client->send(Command("DEL", "key")))), ErrorCode::Denied);
    }

    void saysWhyALoginFailed_data()
    {
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("password");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no password") << "" << "" << "needs a password";
        QTest::newRow("wrong password") << "" << "bad-secret" << "did not accept";
        QTest::newRow("unknown user") << "nobody" << "ops-secret" << "did not accept";
    }

    void saysWhyALoginFailed()
    {
        QFETCH(const QString, user);
        QFETCH(const QString, password);
        QFETCH(const QString, cause);
        auto server = m_redis.server();
        server.user = user.toUtf8();
        server.password = password.toUtf8();
        const auto reply = ping(*writer(m_scheduler, server));
        QCOMPARE(codeOf(reply), ErrorCode::Authentication);
        QVERIFY2(errorOf(reply).contains(cause) && !errorOf(reply).contains("secret"), qPrintable(errorOf(reply)));
    }

    void saysThatAPasswordIsNotWanted()
    {
        TestServer open;
        open.call("CONFIG", "SET", "requirepass", "");
        QVERIFY(errorOf(ping(*writer(m_scheduler, open.server()))).contains("has no password"));
        VERIFY_OK(ping(*writer(m_scheduler, {.port = open.server().port})));
    }

    void writesOnlyToTheChosenDatabase()
    {
        auto server = m_redis.server();
        server.database = 3;
        VERIFY_OK(await(writer(m_scheduler, server)->send(Command("SET", "key", 1))));
        server.database = 99;
        const auto refused = await(writer(m_scheduler, server)->send(Command("SET", "key", 1)));
        QVERIFY2(errorOf(refused).contains("out of range"), qPrintable(errorOf(refused)));

        const auto keyspace = m_redis.call("INFO", "keyspace").bytes;
        QVERIFY(keyspace.contains("db3:keys=1"));
        QCOMPARE(keyspace.count("keys="), 1);
    }

    void sendsAScriptOnlyWhenTheServerLacksIt()
    {
        static const Script add("return redis.call('INCRBY', KEYS[1], ARGV[1])");
        QByteArrayList sent;
        connect(&m_client->link(), &Link::commandSent, this, [&](const Command& command) { sent << command.name(); });
        const auto run = [this] { return await(m_client->run(add, Arguments::of("sum"), Arguments::of(2))); };

        QCOMPARE(run().value().integer, 2);
        QCOMPARE(run().value().integer, 4);
        m_redis.call("SCRIPT", "FLUSH");
        QCOMPARE(run().value().integer, 6);
        QCOMPARE(sent.join(' '), "INFO EVALSHA EVAL EVALSHA EVALSHA EVAL");
    }

    void aClientIsReadOnlyUnlessAsked()
    {
        static const Script script("return 1");
        m_redis.call("SET", "key", "value");
        m_redis.call("CONFIG", "RESETSTAT");
        const auto client = Client::create(m_scheduler, {.server = m_redis.server()});
        for (const auto* name : {"DEL", "del", "GETDEL", "FLUSHALL", "PUBLISH", "EVAL", "CONFIG", "KEYS", "MONITOR"})
            QCOMPARE(codeOf(await(client->send(Command(name, "key")))), ErrorCode::ReadOnlyClient);
        QCOMPARE(codeOf(await(client->run(script, {}, {}))), ErrorCode::ReadOnlyClient);
        QCOMPARE(await(client->send(Command("GET", "key"))).value().bytes, "value");

        // The reset, the login's three commands, the question what the server is, and the read.
        QCOMPARE(m_redis.call("INFO", "commandstats").bytes.count("cmdstat_"), 6);
    }

    void aReadOnlyClientSendsNothingThatRedisCallsAWrite()
    {
        for (const auto* category : {"write", "admin", "scripting"}) {
            const auto names = m_redis.call("ACL", "CAT", category).elements;
            QVERIFY(!names.empty());
            for (const auto& name : names) {
                const auto command = name.bytes.toUpper().split('|').constFirst();
                QVERIFY2(command == "ROLE" || !Command(command.constData()).onlyLooks(), command.constData());
            }
        }
    }

    void aLiteralPatternMatchesOnlyItself()
    {
        const auto name =
            rc::gen::nonEmpty(rc::gen::container<std::string>(rc::gen::elementOf(std::string("a*?[]^-\\"))));
        QVERIFY(rc::check([&] {
            const auto key = QByteArray::fromStdString(*rc::gen::resize(4, name));
            m_redis.call("SET", key, 1);
            const auto found = m_redis.call("KEYS", literalPattern(key));
            RC_ASSERT(found.elements.size() == 1U);
            RC_ASSERT(found[0].bytes == key);
        }));
    }

private:
    TestServer m_redis;
    Scheduler m_scheduler;
    std::unique_ptr<Client> m_client;
};

LOCKSCOPE_TEST(TestClient)
#include "TestClient.moc"

#include "lockscope/redis/Server.h"
#include "support/Testing.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestServerUrl : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEachPart_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("user");
        QTest::addColumn<QString>("password");
        const auto row = [](const char* url, const char* label, const char* user = "", const char* password = "") {
            QTest::newRow(QByteArray(url).trimmed().constData()) << url << label << user << password;
        };
        row("redis://cache", "cache:6379");
        row(" REDIS://Cache:7000/\r\n", "cache:7000");
        row("valkey://[::1]:7000/3", "[::1]:7000/3");
        row("rediss://a:1,b/2", "a:1/2");
        row("redis+sentinel://ops:secret@a,[::1]:2/my%20master/4", "a:26379/my master/4", "ops", "secret");
        row("redis://p@ss@cache", "cache:6379", "", "p@ss");
        row("redis://secret@cache", "cache:6379", "", "secret");
        row("redis://:secret@cache", "cache:6379", "", "secret");
        row("redis://ops:a:b@cache", "cache:6379", "ops", "a:b");
        row("redis://ops:p%40ss%2F%25@cache", "cache:6379", "ops", "p@ss/%");
        row("redis://ops:pä ss+@cache", "cache:6379", "ops", "pä ss+");
        row("redis://ops:100%@cache", "cache:6379", "ops", "100%");
        row("unix:///run/redis%20a.sock", "/run/redis a.sock");
        row("unix://ops:secret@/run/redis.sock?db=2", "/run/redis.sock/2", "ops", "secret");
        row("redis+uds:///run/redis.sock", "/run/redis.sock");
    }

    void readsEachPart()
    {
        QFETCH(const QString, url);
        const auto server = Server::fromUrl(url);
        VERIFY_OK(server);
        QTEST(server->label(), "label");
        QTEST(QString::fromUtf8(server->user), "user");
        QTEST(QString::fromUtf8(server->password), "password");
    }

    void refusesABadUrlWithoutRepeatingIt_data()
    {
        QTest::addColumn<QString>("url");
        for (const auto* url :
             {"secret", "cache:6379", "http://:secret@cache", "redis+sentinel://:secret@cache", "redis://:secret@",
              "redis://:secret@cache:0", "redis://:secret@cache:70000", "redis://:secret@cache/one",
              "redis://:secret@cache/-1", "redis://ops:secret/1@cache", "redis://ops:12#secret@cache",
              "redis://cache?password=secret", "redis://ops:secret", "unix://secret.sock", "unix:///s?password=secret",
              "unix:///secret@/s", "unix:///secret%1b"})
            QTest::newRow(url) << url;
    }

    void refusesABadUrlWithoutRepeatingIt()
    {
        QFETCH(const QString, url);
        const auto server = Server::fromUrl(url);
        QCOMPARE(codeOf(server), ErrorCode::InvalidInput);
        QVERIFY(!errorOf(server).contains("secret"));
    }

    void ordinaryNamesAreNotTakenForUrlsWithPasswords()
    {
        for (const auto* text :
             {"lock:user:bob@example.com", "crawl:https://example.com/@bob", "ssh://me@bastion:22", "redis:lock:a@b",
              "Unable to send [addr=redis://10.0.0.1:6379] on RedisConnection@1234"})
            QVERIFY2(!hasUrlWithPassword(text), text);
    }

    void anyCredentialsSurviveTheUrl()
    {
        QVERIFY(rc::check([](const std::string& user, const std::string& password) {
            const Server server{.host = *rc::gen::element("cache-1.example", "127.0.0.1", "::1"),
                                .port = *rc::gen::nonZero<quint16>(),
                                .database = *rc::gen::inRange(0, 16),
                                .user = QByteArray::fromStdString('u' + user),
                                .password = QByteArray::fromStdString(password)};
            RC_ASSERT(Server::fromUrl(server.urlWithPassword()).value() == server);
        }));
    }
};

LOCKSCOPE_TEST(TestServerUrl)
#include "TestServerUrl.moc"

#include "lockscope/connections/Store.h"
#include "support/Scratch.h"
#include "support/Testing.h"

#include <QJsonDocument>

using namespace lockscope;
using namespace lockscope::connections;
using namespace lockscope::testing;

class TestStore : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { QFile::remove(store::path()); }

    void keepsEverythingButPasswords()
    {
        Connection saved{.server = redis::Server::fromUrl("rediss+sentinel://ops:hunter2@a:1,[::1]:2/m/3").value(),
                         .label = "PROD <eu>",
                         .colour = Colour::Red,
                         .isLocked = true,
                         .sshHost = "me@bastion",
                         .passwordSource = PasswordSource::Keychain,
                         .sentinelPasswordSource = PasswordSource::Ask};
        saved.server.tls = {"/ca.pem", "/me.pem", "/me.key", "redis.internal", QString(64, 'a')};
        VERIFY_OK(addAddressMappings(saved.server, {"10.0.0.1:6379=127.0.0.1:7001", "[fd00::1]=node"}));
        saved.server.passwordCommand = "vault read token";
        saved.server.sentinel = {"m", "watcher", "hunter2"};
        VERIFY_OK(store::put(saved));
        QVERIFY(!fileContents(store::path()).contains("hunter2"));

        saved.server.password.clear();
        saved.server.sentinel->password.clear();
        QVERIFY(store::find("prod <EU>") == saved);
    }

    void aFileOfTheFirstReleaseOpensWholeAndStaysInItsFormat()
    {
        const QJsonObject entry{{"name", "PROD"},
                                {"url", "rediss://ops:@redis.internal:6379"},
                                {"colour", "red"},
                                {"read_only", true},
                                {"password_from", "keychain"},
                                {"sentinel_user", ""},
                                {"sentinel_password_from", "none"},
                                {"cacert", "/ca.pem"},
                                {"cert", ""},
                                {"key", ""},
                                {"sni", "redis"},
                                {"socks", ""},
                                {"ssh", "me@bastion"}};
        putFile(store::path(), R"({"version": 1, "connections": [)" + QJsonDocument(entry).toJson() + "]}");
        QCOMPARE(store::toJson(store::find("PROD").value()), entry);
    }

    void aLabelIsReplacedOnlyOnPurpose()
    {
        VERIFY_OK(store::put({.label = "a"}));
        VERIFY_OK(store::put({.label = "b"}));
        QCOMPARE(codeOf(store::put({.label = "A"})), ErrorCode::InvalidInput);
        QCOMPARE(codeOf(store::put({.label = "b"}, "a")), ErrorCode::InvalidInput);
        VERIFY_OK(store::put({.label = "c"}, "a"));
        QVERIFY(errorOf(store::find("a")).endsWith("There are: c, b."));
        VERIFY_OK(store::erase("c"));
        QCOMPARE(store::all()->size(), 1);
    }

    void aBadFileIsReportedAndKept_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("cause");
        const auto with = [](const QByteArray& fields) {
            return QByteArray("{'version': 1, 'connections': [{'name': 'a', " + fields + "}]}").replace('\'', '"');
        };
        QTest::newRow("newer") << QByteArray("{'version': 2}").replace('\'', '"') << "newer";
        QTest::newRow("cut short") << QByteArray("{\n\"version\": 1, \"conn") << "Line 2";
        QTest::newRow("misspelled lock") << with("'url': 'redis://a', 'readonly': true") << "readonly";
        QTest::newRow("lock as text") << with("'url': 'redis://a', 'read_only': 'true'") << "read_only";
        QTest::newRow("password") << with("'url': 'redis://:hunter2@a'") << "holds a password";
        QTest::newRow("CA without TLS") << with("'url': 'redis://a', 'cacert': '/ca'") << "clear text";
        QTest::newRow("option as host") << with("'url': 'redis://a', 'ssh': '-V'") << "SSH host";
    }

    void aBadFileIsReportedAndKept()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, cause);
        putFile(store::path(), contents);
        const auto message = errorOf(store::all());
        QVERIFY2(message.contains(cause) && !message.contains("hunter2"), qPrintable(message));
        QCOMPARE(codeOf(store::put({.label = "b"})), ErrorCode::Storage);
        QCOMPARE(codeOf(store::erase("a")), ErrorCode::Storage);
        QCOMPARE(fileContents(store::path()), contents);
    }
};

LOCKSCOPE_TEST(TestStore)
#include "TestStore.moc"

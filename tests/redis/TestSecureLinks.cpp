#include "redis/Clients.h"
#include "redis/SocksProxy.h"
#include "support/TestDeployment.h"

#include <QTemporaryDir>

using namespace lockscope;
using namespace lockscope::redis;
using namespace lockscope::testing;

class TestSecureLinks : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        QVERIFY(certify("ca"));
        QVERIFY(certify("other-ca"));
        QVERIFY(certify("server", "ca"));
        QVERIFY(certify("client", "ca"));
        QVERIFY(certify("stranger", "other-ca"));

        m_tlsPort = closedPort();
        m_redis.call("CONFIG", "SET", "tls-cert-file", path("server.crt").toUtf8(), "tls-key-file",
                     path("server.key").toUtf8(), "tls-ca-cert-file", path("ca.crt").toUtf8(), "tls-port", m_tlsPort);
    }

    void connectsWithAPrivateAuthorityAndAClientCertificate()
    {
        const auto client = writer(m_scheduler, secure());
        const QByteArray large(1'000'000, 'x');
        QVERIFY(await(client->send(Command("ECHO", large))).value().bytes == large);

        const Listener listener(*client, {.name = "news"});
        QTRY_VERIFY(listener.isConfirmed);
        m_redis.call("PUBLISH", "news", 1);
        QTRY_COMPARE(listener.heard.size(), 1);
    }

    void reachesEveryNodeUnderOneName_data()
    {
        QTest::addColumn<Deployment::Kind>("shape");
        QTest::newRow("sentinel") << Deployment::Kind::Sentinel;
        QTest::newRow("cluster") << Deployment::Kind::Cluster;
    }

    void reachesEveryNodeUnderOneName()
    {
        QFETCH(const Deployment::Kind, shape);
        const auto lines = QString("tls-cert-file %1\ntls-key-file %2\ntls-ca-cert-file %3\n")
                               .arg(path("server.crt"), path("server.key"), path("ca.crt"))
                               .toUtf8();
        const TestDeployment deployment(
            {.kind = shape, .configuration = lines, .sentinelConfiguration = lines, .tls = secure().tls});
        auto server = deployment.server();
        server.alternates.clear();
        auto byItsUrl = server;
        byItsUrl.host = "server.test";
        byItsUrl.tls->serverName.clear();
        byItsUrl.addressMap = {AddressMapping::parse("server.test=127.0.0.1").value()};
        for (const auto& named : {server, byItsUrl}) {
            const auto client = writer(m_scheduler, named);
            for (const auto* key : {"b", "c", "d"})
                VERIFY_OK(await(client->send(Command("INCR", key))));
        }
    }

    void aPinTrustsOneCertificateAndNoOther()
    {
        auto server = secure();
        server.tls->pin = fingerprintOf("client");
        verifyFailure(server, ConnectStage::Tls, "not the pinned one");
        server.tls->caFile.clear();
        server.tls->serverName.clear();
        verifyFailure(server, ConnectStage::Tls, "not the pinned one");
        server.tls->pin += ',' + fingerprintOf("server");
        VERIFY_OK(ping(*writer(m_scheduler, server)));
    }

    void aRefusalGivesWhatGetsPastIt()
    {
        auto server = secure();
        server.tls->caFile = path("other-ca.crt");
        server.tls->serverName.clear();
        const QString pin = "--pin " + fingerprintOf("server").remove(':').toLower();
        for (const auto& part : QStringList{"is for server.test", "ca.test", "--sni", "--cacert", pin})
            verifyFailure(server, ConnectStage::Tls, part);
    }

    void namesWhatIsWrongWithTls_data()
    {
        QTest::addColumn<Tls>("tls");
        QTest::addColumn<QString>("cause");
        const auto row = [this](const char* title, QString Tls::* setting, const QString& value, const char* cause) {
            auto tls = secure().tls.value();
            tls.*setting = value;
            QTest::newRow(title) << tls << cause;
        };
        row("the system's authorities", &Tls::caFile, {}, "TLS failed");
        row("another authority", &Tls::caFile, path("other-ca.crt"), "TLS failed");
        row("another name", &Tls::serverName, "other.test", "did not match");
        row("the address as the name", &Tls::serverName, {}, "did not match");
        row("no client certificate", &Tls::certificateFile, {}, "certificate");
        row("a missing file", &Tls::caFile, path("missing.crt"), "missing.crt");
        row("a key for a certificate", &Tls::caFile, path("ca.key"), "no PEM certificate");
        row("a certificate for a key", &Tls::keyFile, path("ca.crt"), "no RSA or EC key");
        row("someone else's key", &Tls::keyFile, path("stranger.key"), "key");
        QTest::newRow("an untrusted client")
            << Tls{path("ca.crt"), path("stranger.crt"), path("stranger.key"), "server.test"} << "certificate";
    }

    void namesWhatIsWrongWithTls()
    {
        QFETCH(const Tls, tls);
        QFETCH(const QString, cause);
        auto server = secure();
        server.tls = tls;
        verifyFailure(server, ConnectStage::Tls, cause);
    }

    void pointsOutTheWrongScheme()
    {
        auto plain = secure();
        plain.tls.reset();
        verifyFailure(plain, ConnectStage::Login, "rediss://");

        auto onThePlainPort = secure();
        onThePlainPort.port = m_redis.server().port;
        verifyFailure(onThePlainPort, ConnectStage::Tls, "TLS");
    }

    void sendsTheServerName()
    {
        QTcpServer peer;
        QVERIFY(peer.listen(QHostAddress::LocalHost));
        auto server = secure();
        server.port = peer.serverPort();
        const auto client = writer(m_scheduler, server);
        client->send(Command("PING"));
        QTRY_VERIFY(peer.hasPendingConnections());
        auto* socket = peer.nextPendingConnection();
        QTRY_VERIFY(socket->peek(4096).contains("server.test"));
        QVERIFY(!socket->readAll().contains(server.password));
    }

    void aProxyResolvesTheNameAndCarriesTls()
    {
        const SocksProxy proxy;
        auto withTls = secure();
        withTls.tls->serverName.clear();
        for (auto server : {m_redis.server(), withTls}) {
            server.host = "server.test";
            server.proxy = proxy.endpoint();
            VERIFY_OK(ping(*writer(m_scheduler, server)));
        }
        QCOMPARE(proxy.names().join(' '), "server.test server.test");
    }

    void aProxyThatIsDownIsNotBypassed()
    {
        auto server = m_redis.server();
        server.proxy = SocksProxy().endpoint();
        verifyFailure(server, ConnectStage::Proxy, server.proxy->label());
    }

    void tellsAClosedPortFromAWrongPassword()
    {
        verifyFailure({.port = closedPort()}, ConnectStage::Tcp, "refused");
        verifyFailure({.port = m_redis.server().port, .password = "wrong"}, ConnectStage::Login, "did not accept");
    }

private:
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// Makes NAME.key, and NAME.crt for the host NAME.test. With no issuer it is an authority.
    [[nodiscard]] bool certify(const QString& name, const QString& issuer = {}) const
    {
        auto line = QString("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 -subj /CN=%1.test "
                            "-addext subjectAltName=DNS:%1.test -keyout %1.key -out %1.crt")
                        .arg(name);
        if (!issuer.isEmpty())
            line += QString(" -CA %1.crt -CAkey %1.key -addext basicConstraints=CA:FALSE").arg(issuer);
        QProcess openssl;
        openssl.setWorkingDirectory(m_folder.path());
        openssl.start("openssl", line.split(' '));
        return openssl.waitForFinished() && openssl.exitCode() == 0;
    }

    [[nodiscard]] QString fingerprintOf(const QString& name) const
    {
        QProcess openssl;
        openssl.start("openssl", {"x509", "-noout", "-fingerprint", "-sha256", "-in", path(name + ".crt")});
        openssl.waitForFinished();
        return QString::fromLatin1(openssl.readAll()).section('=', 1).trimmed();
    }

    [[nodiscard]] Server secure() const
    {
        auto server = m_redis.server();
        server.port = m_tlsPort;
        server.tls = Tls{path("ca.crt"), path("client.crt"), path("client.key"), "server.test"};
        return server;
    }

    void verifyFailure(const Server& server, ConnectStage stage, const QString& cause)
    {
        const auto reply = ping(*writer(m_scheduler, server, {.connect = 2s}));
        QVERIFY2(errorOf(reply).contains(cause) && reply.error().stage == stage, qPrintable(errorOf(reply)));
    }

    QTemporaryDir m_folder;
    TestServer m_redis;
    quint16 m_tlsPort = 0;
    Scheduler m_scheduler;
};

LOCKSCOPE_TEST(TestSecureLinks)
#include "TestSecureLinks.moc"

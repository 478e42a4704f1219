#include "Cli.h"
#include "PeerPrograms.h"
#include "support/Scratch.h"
#include "support/TestServer.h"

#include <csignal>

using namespace lockscope;
using namespace lockscope::testing;

class TestServerOptions : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void contradictionsAreRefusedBeforeConnecting()
    {
        TestServer server;
        server.call("CONFIG", "RESETSTAT");
        for (const auto* options : {"--cacert=ca.pem", "--sni=redis", "--cert=a --key=b", "--sentinel-password=hunter2",
                                    "--ssh=-V", "--ssh=a --socks=127.0.0.1:1", "--socks=127.0.0.1", "--connection=a",
                                    "--config=a.yml", "--spring-profile=prod"}) {
            const auto result =
                runCli(QStringList{"list", "--url", server.server().urlWithPassword()} + QString(options).split(' '));
            VERIFY_STATUS(result, 2);
            QVERIFY(!result.err.contains("hunter2"));
        }
        QVERIFY(server.call("INFO", "stats").bytes.contains("total_connections_received:0\r"));
    }

    void aConfigurationChoosesTheServer()
    {
        TestServer server;
        server.call("HSET", "orders", "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57", 1);
        const QTemporaryDir folder;
        const auto path = putFile(folder.filePath("application.yml"),
                                  "spring.redis: {host: 127.0.0.1, port: " + QByteArray::number(server.server().port)
                                      + "}\n---\nspring.profiles: prod\nspring.redis.password: ${PROD_SECRET}");
        const auto unchosen = runCli({"list", "--config", path});
        VERIFY_STATUS(unchosen, 2);
        VERIFY_CONTAINS(unchosen.err, "--spring-profile: default, prod");

        const QStringList command{"show", "orders", "--config", path, "--spring-profile", "prod"};
        const auto unset = runCli(command);
        VERIFY_STATUS(unset, 2);
        VERIFY_CONTAINS(unset.err, "${PROD_SECRET}");
        for (const QString variable : {"PROD_SECRET=", "REDISCLI_AUTH="}) {
            const auto shown = runCli(command, {variable + QString::fromUtf8(server.server().password)});
            VERIFY_STATUS(shown, 0);
            VERIFY_CONTAINS(shown.err, "from application.yml. Profile: prod.");
        }
    }

    void theTestNamesTheStepThatFails()
    {
        TestServer server;
        const auto address = server.server().label();
        const auto nobody = QString("127.0.0.1:%1").arg(unusedPort());
        server.call("ACL", "SETUSER", "blind", "on", ">p", "~*", "+@all", "-scan");
        server.call("ACL", "SETUSER", "narrow", "on", ">p", "~orders:*", "+@read");
        server.call("CONFIG", "RESETSTAT");

        QCOMPARE(failedStep({"--url", server.server().urlWithPassword()}), "none");
        QCOMPARE(failedStep({"--url", "redis://" + address, "--socks", nobody}), "proxy");
        QCOMPARE(failedStep({"--url", "redis://" + nobody}), "tcp");
        QCOMPARE(failedStep({"--url", "rediss://" + address}), "tls");
        QCOMPARE(failedStep({"--url", "redis://" + address}), "login");
        QCOMPARE(failedStep({"--url", "redis://:wrong@" + address}), "login");
        QCOMPARE(failedStep({"--url", "redis://blind:p@" + address}), "rights");
        const auto limited = runCli({"connections", "test", "--url", "redis://narrow:p@" + address});
        VERIFY_STATUS(limited, 0);
        VERIFY_CONTAINS(limited.out, "may not run PUBSUB, INFO, TIME, so");
        QCOMPARE(server.call("DBSIZE").integer, 0);
    }

    void tlsOptionsReachTheSocket()
    {
        TestServer server;
        const QTemporaryDir folder;
        const auto certificate = folder.filePath("cert.pem");
        const auto key = folder.filePath("key.pem");
        QProcess openssl;
        openssl.start("openssl", {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=redis.test", "-addext",
                                  "subjectAltName=DNS:redis.test", "-out", certificate, "-keyout", key});
        QVERIFY(openssl.waitForFinished());
        auto secure = server.server();
        secure.port = unusedPort();
        secure.tls.emplace();
        server.call("CONFIG", "SET", "tls-cert-file", certificate.toUtf8(), "tls-key-file", key.toUtf8(),
                    "tls-ca-cert-file", certificate.toUtf8(), "tls-port", secure.port);

        QStringList options{"--url", secure.urlWithPassword()};
        QCOMPARE(failedStep(options), "tls");
        QCOMPARE(failedStep(options << "--cacert" << certificate), "tls");
        QCOMPARE(failedStep(options << "--sni" << "redis.test"), "tls");
        QCOMPARE(failedStep(options << "--cert" << certificate << "--key" << key), "none");
        QCOMPARE(runCli(QStringList{"exec", "job"} << options << "--" << "true").status, 0);
    }

    void aTunnelCarriesEverythingAndEndsWithUs()
    {
        TestServer server;
        const Bastion bastion;
        const QStringList through{"--url", server.server().urlWithPassword(), "--ssh", "bastion"};
        const auto loaded =
            runCli(QStringList{"run", "hot-lock", "--yes", "--set", "duration=300ms"} + through, bastion.environment());
        VERIFY_STATUS(loaded, 0);
        QVERIFY(!bastion.hasClientRunning());

        server.call("CONFIG", "RESETSTAT");
        CliProcess watching(QStringList{"list", "--observe", "1m"} + through, bastion.environment());
        QTRY_VERIFY_WITH_TIMEOUT(server.call("INFO", "commandstats").bytes.contains("cmdstat_scan"), 60'000);
        QVERIFY(bastion.hasClientRunning());
        watching.sendSignal(SIGKILL);
        QTRY_VERIFY(!bastion.hasClientRunning());
    }

    void aTunnelThatBreaksIsStartedAgain()
    {
        TestServer server;
        const Bastion bastion;
        CliProcess watching({"watch", "--all", "--url", server.server().urlWithPassword(), "--ssh", "bastion"},
                            bastion.environment());
        QVERIFY(watching.waitFor("Source:"));
        bastion.endClient();
        QVERIFY(watching.waitFor("could not be watched"));
        server.call("HSET", "taken-later", "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57", 1);
        QVERIFY(watching.waitFor("taken-later"));

        watching.sendSignal(SIGINT);
        QCOMPARE(watching.finish().status, 0);
        QVERIFY(!bastion.hasClientRunning());
    }

    void aTunnelThatFailsSaysWhy()
    {
        const Bastion bastion;
        const auto nobody = QString("redis://127.0.0.1:%1").arg(unusedPort());
        const auto refused = runCli({"list", "--url", nobody, "--ssh", "stranger"}, bastion.environment());
        VERIFY_STATUS(refused, 3);
        VERIFY_CONTAINS(refused.err, "Permission denied");
        QCOMPARE(failedStep({"--url", nobody, "--ssh", "stranger"}, bastion.environment()), "proxy");
        QCOMPARE(failedStep({"--url", nobody, "--ssh", "bastion"}, bastion.environment()), "tcp");

        const QTemporaryDir nothing;
        const auto missing = runCli({"list", "--url", nobody, "--ssh", "bastion"}, {"PATH=" + nothing.path()});
        VERIFY_CONTAINS(missing.err, "ssh could not be started");
    }

private:
    static QString failedStep(const QStringList& options, const QStringList& environment = {})
    {
        const auto result = runCli(QStringList{"connections", "test", "--json"} + options, environment);
        return result.json()["failed_step"].toString(result.status == 0 ? "none" : result.err);
    }
};

LOCKSCOPE_TEST(TestServerOptions)
#include "TestServerOptions.moc"

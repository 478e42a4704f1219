#include "Cli.h"
#include "PeerPrograms.h"
#include "support/Scratch.h"
#include "support/TestServer.h"

using namespace lockscope;
using namespace lockscope::testing;

class TestSavedConnections : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        QDir(configFolder()).removeRecursively();
        m_server = std::make_unique<TestServer>();
    }

    void cleanup() { m_server.reset(); }

    void aLockedConnectionLooksAndNeverWrites()
    {
        m_server->call("HSET", "orders", "ada:1", 1);
        QCOMPARE(runCli(adding() << "--read-only" << "--colour" << "red" << "--password-from" << "ask").status, 0);
        const auto listed = runCli({"connections", "--json"}).json()["connections"].toArray();
        QCOMPARE(listed.size(), 1);
        QCOMPARE(listed[0]["read_only"], true);
        QCOMPARE(listed[0]["colour"], "red");

        const QStringList login{"REDISCLI_AUTH=" + password()};
        QCOMPARE(runCli({"list", "--connection", "prod"}, login).status, 0);
        for (auto command : {QStringList{"release", "orders", "--owner", "ada:1", "--reason", "stuck", "--yes"},
                             {"exec", "other", "--", "true"},
                             {"run", "hot-lock", "--yes"}}) {
            command.insert(1, "--connection=PROD");
            const auto refused = runCli(command, login);
            VERIFY_STATUS(refused, 2);
            VERIFY_CONTAINS(refused.err, "locked to read-only");
        }
        QVERIFY(!m_server->call("INFO", "commandstats").bytes.contains("cmdstat_eval"));
    }

    void aPasswordIsAskedForUnseen()
    {
        QCOMPARE(runCli(adding() << "--password-from" << "ask").status, 0);
        const auto unattended = runCli({"list", "--connection", "PROD"});
        VERIFY_STATUS(unattended, 2);
        VERIFY_CONTAINS(unattended.err, "REDISCLI_AUTH");

        const auto terminal = CliProcess::onTerminal({"list", "--connection", "PROD"});
        QVERIFY(terminal->waitFor("Password for PROD"));
        terminal->type(password().toUtf8() + '\n');
        const auto result = terminal->finish();
        VERIFY_STATUS(result, 0);
        QVERIFY(!result.out.contains(password()));
    }

    void theKeychainKeepsAPasswordForOneAddress()
    {
        Desktop desktop;
        desktop.startKeyring();
        const auto added = runCli(adding(), desktop.environment());
        VERIFY_STATUS(added, 0);
        VERIFY_CONTAINS(desktop.keyringEntries(), "PROD");
        QCOMPARE(QDir(configFolder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"lockscope"});
        const auto path = configFolder() + "/lockscope/connections.json";
        const auto stored = fileContents(path);
        QVERIFY(!stored.contains(password().toUtf8()));
        const auto listed = runCli({"list", "--connection", "PROD"}, desktop.environment());
        VERIFY_STATUS(listed, 0);

        putFile(path, QByteArray(stored).replace("127.0.0.1", "localhost"));
        const auto elsewhere = runCli({"list", "--connection", "PROD"}, desktop.environment());
        VERIFY_CONTAINS(elsewhere.err, "needs a password, and there is no terminal");

        putFile(path, stored);
        QCOMPARE(runCli({"connections", "remove", "PROD"}, desktop.environment()).status, 0);
        QCOMPARE(desktop.keyringEntries(), "");
        QCOMPARE(runCli({"connections", "list", "--json"}).json().value("connections"), QJsonValue(QJsonArray()));
    }

    void withNoKeychainNothingIsWritten()
    {
        const Desktop desktop;
        const auto refused = runCli(adding(), desktop.environment());
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, "--password-from ask");
        QVERIFY(QDir(configFolder()).isEmpty());
    }

private:
    static QString configFolder() { return qEnvironmentVariable("XDG_CONFIG_HOME"); }
    [[nodiscard]] QString password() const { return QString::fromUtf8(m_server->server().password); }
    [[nodiscard]] QStringList adding() const
    {
        return {"connections", "add", "PROD", "--url", m_server->server().urlWithPassword()};
    }

    std::unique_ptr<TestServer> m_server;
};

LOCKSCOPE_TEST(TestSavedConnections)
#include "TestSavedConnections.moc"

#include "Cli.h"
#include "support/StoredLocks.h"

#include <csignal>

namespace lockscope::testing {

class TestReleasing : public QObject {
    Q_OBJECT

    [[nodiscard]] QStringList releaseOf(const QByteArray& owner, const QStringList& more = {}) const
    {
        return QStringList{"release",  "job",           "--owner", QString::fromLatin1(owner),
                           "--reason", "stuck \x1b[2J", "--url",   m_server.server().urlWithPassword()}
             + more;
    }

    bool isHeld() { return m_server.call("EXISTS", "job").integer == 1; }

    TestServer m_server;

private Q_SLOTS:
    void init()
    {
        m_server.call("FLUSHALL");
        storeLock(m_server, "job");
    }

    void releasesAndLogs()
    {
        const Listener waiter(m_server, "redisson_lock__channel:{job}");
        const auto deadline = QString::number(m_server.call("PEXPIRETIME", "job").integer);
        const auto result = runCli(releaseOf(ada, {"--yes", "--json", "--if-expires-at", deadline}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(result.json()["outcome"], "released");
        QVERIFY(!isHeld());
        QTRY_COMPARE(waiter.heard(), QByteArrayList{"0"});

        QCOMPARE(runCli({"audit", "--json", "--limit", "1"}).json()["entries"].toArray(), QJsonArray{result.json()});
        const auto table = runCli({"audit"}).out;
        VERIFY_CONTAINS(table, R"(stuck \x1b[2J)");
        QVERIFY(!(table + result.out).contains(QString::fromLatin1(m_server.server().password)));
    }

    void ctrlCCallsItOffBeforeTheScriptIsSent()
    {
        m_server.call("CLIENT", "PAUSE", 2500);
        CliProcess process(releaseOf(ada, {"--yes"}));
        letPass(1500ms);
        process.sendSignal(SIGINT);
        QVERIFY(process.finish().status != 0);
        QVERIFY(isHeld());
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("owner");
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("unconfirmed") << ada << QStringList() << 2 << "--yes";
        QTest::newRow("no owner") << QByteArray(" ") << QStringList{"--yes"} << 2 << "--owner";
        QTest::newRow("another owner") << ben << QStringList{"--yes"} << 1 << "does not hold";
        QTest::newRow("part of the owner") << ada.chopped(1) << QStringList{"--yes"} << 1 << "does not hold";
        QTest::newRow("another mode") << ada << QStringList{"--yes", "--mode", "read"} << 1 << "does not hold";
        QTest::newRow("another deadline") << ada << QStringList{"--yes", "--if-expires-at", "5"} << 1 << "renewed";
        QTest::newRow("empty deadline") << ada << QStringList{"--yes", "--if-expires-at", ""} << 2 << "expires_at_ms";
    }

    void refuses()
    {
        QFETCH(QByteArray, owner);
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, message);
        const auto result = runCli(releaseOf(owner, options));
        VERIFY_STATUS(result, status);
        VERIFY_CONTAINS(result.err, message);
        QVERIFY(isHeld());
    }

    void takesAWritersFieldForItsWriteHold()
    {
        storeWriter(m_server, "job", ada);
        const auto result = runCli(releaseOf(ada + ":write", {"--yes"}));
        VERIFY_STATUS(result, 0);
        QCOMPARE(m_server.call("HGET", "job", "mode").bytes, "read");
    }

    void asksOnATerminal_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<int>("status");
        QTest::newRow("yes") << QByteArray("Y\n") << 0;
        QTest::newRow("Enter") << QByteArray("\n") << 1;
        QTest::newRow("Ctrl-D") << QByteArray("\x04") << 1;
        QTest::newRow("Ctrl-C") << QByteArray("\x03") << 130;
    }

    void asksOnATerminal()
    {
        QFETCH(QByteArray, answer);
        QFETCH(int, status);
        const auto release = CliProcess::onTerminal(releaseOf(ada));
        QVERIFY(release->waitFor("[y/N]"));
        VERIFY_CONTAINS(release->soFar().out, m_server.server().label());
        release->type(answer);
        const auto result = release->finish();
        VERIFY_STATUS(result, status);
        QCOMPARE(isHeld(), status != 0);
    }

    void refusesWhatChangedHandsWhileItAsked()
    {
        const auto release = CliProcess::onTerminal(releaseOf(ada));
        QVERIFY(release->waitFor("[y/N]"));
        m_server.call("DEL", "job");
        storeLock(m_server, "job", ben);
        release->type("y\n");
        const auto result = release->finish();
        VERIFY_STATUS(result, 1);
        QVERIFY(isHeld());
    }
};

LOCKSCOPE_TEST(TestReleasing)

} // namespace lockscope::testing

#include "TestReleasing.moc"

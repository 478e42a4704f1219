#include "cli/Cli.h"
#include "support/TestServer.h"

#include <QTemporaryDir>

#include <csignal>
#include <deque>

namespace lockscope::testing {

class TestExec : public QObject {
    Q_OBJECT

    TestServer m_server;

    [[nodiscard]] QStringList exec(const QStringList& options, const QString& script) const
    {
        return QStringList{"exec", "--url", m_server.server().urlWithPassword()} + options
             + QStringList{"--", "sh", "-c", script};
    }

    qint64 keyCount() { return m_server.call("DBSIZE").integer; }

    /// A script that says the process id of a grandchild, and waits for it.
    static QString family(const QString& first = {}) { return first + "sleep 600 & echo $! started; wait"; }

    static bool isAlive(const QString& output)
    {
        QFile status("/proc/" + output.section(' ', 0, 0) + "/stat");
        return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
    }

private Q_SLOTS:
    void init() { m_server.restart(); }

    void passesOnStreamsAndStatus()
    {
        CliProcess process(exec({"a", "b"}, "echo --ready >&2; read -r word; echo \"$word\"; exit 7"));
        QVERIFY(process.waitFor("--ready"));
        QCOMPARE(m_server.call("EXISTS", "a", "b").integer, 2);
        process.type("hello\n");
        const auto result = process.finish();
        VERIFY_STATUS(result, 7);
        QCOMPARE(result.out, "hello\n");
        QCOMPARE(keyCount(), 0);
    }

    void jobsRunOneAtATime_data()
    {
        QTest::addColumn<QString>("kind");
        for (const auto* kind : {"reentrant", "spin", "fair", "fenced", "write"})
            QTest::newRow(kind) << kind;
    }
    void jobsRunOneAtATime()
    {
        QFETCH(const QString, kind);
        const QTemporaryDir folder;
        const auto arguments = exec({"job", "--kind", kind}, R"(mkdir "$IN" && sleep 0.05 && rmdir "$IN")");
        std::deque<CliProcess> machines;
        for (int machine = 0; machine < 4; ++machine)
            machines.emplace_back(arguments, QStringList{"IN=" + folder.filePath("inside")});
        for (auto& machine : machines) {
            const auto result = machine.finish();
            VERIFY_STATUS(result, 0);
        }
    }

    void skipsOrStopsWaitingWhenTaken()
    {
        m_server.call("HSET", "job", "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:57", 1);
        const auto skipped = runCli(exec({"job", "--wait", "0s"}, "echo ran"));
        VERIFY_STATUS(skipped, 1);
        QCOMPARE(skipped.out, "");

        CliProcess waiting(exec({"job", "--kind", "fair"}, "echo ran"));
        QTRY_COMPARE_WITH_TIMEOUT(keyCount(), 3, 30'000);
        waiting.sendSignal(SIGTERM);
        const auto stopped = waiting.finish();
        VERIFY_STATUS(stopped, 128 + SIGTERM);
        QCOMPARE(keyCount(), 1);
    }

    void givesTheCommandItsToken()
    {
        for (const auto* token : {"1\n", "2\n"})
            QCOMPARE(runCli(exec({"job", "--kind", "fenced"}, "echo $LOCKSCOPE_FENCING_TOKEN")).out, token);
    }

    void passesSignalsOnAndThenReleases()
    {
        CliProcess process(exec({"job"}, "trap 'echo noted' USR1; echo started; while :; do sleep 0.05; done"));
        QVERIFY(process.waitFor("started"));
        process.sendSignal(SIGUSR1);
        QVERIFY(process.waitFor("noted"));
        process.sendSignal(SIGTERM);
        const auto result = process.finish();
        VERIFY_STATUS(result, 128 + SIGTERM);
        QCOMPARE(keyCount(), 0);
    }

    void stopsTheCommandWhenTheLeaseIsLost_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("script");
        QTest::newRow("removed") << "removal" << family();
        QTest::newRow("removed, and deaf to SIGTERM") << "removal" << family("trap '' TERM; ");
        QTest::newRow("server gone") << "server" << family();
        QTest::newRow("fixed lease over") << "lease" << family();
    }
    void stopsTheCommandWhenTheLeaseIsLost()
    {
        QFETCH(const QString, cause);
        QFETCH(const QString, script);
        CliProcess process(exec({"job", cause == "lease" ? "--lease" : "--watchdog", "1s"}, script));
        QVERIFY(process.waitFor("started"));
        if (cause == "removal")
            m_server.call("DEL", "job");
        else if (cause == "server")
            m_server.sandbox().stop();
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
        VERIFY_CONTAINS(result.err, "was stopped");
        QTRY_VERIFY(!isAlive(result.out));
    }

    void aLossThatShowsOnlyAtTheEndStillFails()
    {
        CliProcess process(exec({"job"}, "echo started; read -r _"));
        QVERIFY(process.waitFor("started"));
        m_server.call("DEL", "job");
        process.type("\n");
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
    }

    void theWholeCommandDiesWithIt()
    {
        CliProcess process(exec({"job"}, family("sleep 0.2; ")));
        QVERIFY(process.waitFor("started"));
        const auto output = process.soFar().out;
        QVERIFY(isAlive(output));
        process.sendSignal(SIGKILL);
        QTRY_VERIFY(!isAlive(output));
    }

    void wrongUsageLeavesNoLock_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no command") << QStringList{"job"} << "no command";
        QTest::newRow("no such program") << QStringList{"job", "--", "/no/such/program"} << "Cannot run";
        QTest::newRow("no name") << QStringList{"--", "true"} << "NAME";
        QTest::newRow("empty name") << QStringList{"", "--", "true"} << "empty";
        QTest::newRow("kind") << QStringList{"job", "--kind", "fast", "--", "true"} << "fenced";
        QTest::newRow("lease") << QStringList{"job", "--lease", "0s", "--", "true"} << "lease";
    }
    void wrongUsageLeavesNoLock()
    {
        QFETCH(const QStringList, arguments);
        QFETCH(const QString, cause);
        const auto result = runCli(QStringList{"exec", "--url", m_server.server().urlWithPassword()} + arguments);
        VERIFY_STATUS(result, 2);
        VERIFY_CONTAINS(result.err, cause);
        QCOMPARE(keyCount(), 0);
    }
};

LOCKSCOPE_TEST(TestExec)

} // namespace lockscope::testing

#include "TestExec.moc"

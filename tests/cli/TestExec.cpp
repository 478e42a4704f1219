#include "cli/Cli.h"
#include "redis/SocksProxy.h"
#include "support/TestServer.h"

#include <QTemporaryDir>

#include <csignal>
#include <deque>

namespace lockscope::testing {

class TestExec : public QObject {
    Q_OBJECT

    TestServer m_server;
    std::optional<QTemporaryDir> m_folder;

    [[nodiscard]] QStringList exec(const QStringList& options, const QString& script) const
    {
        return QStringList{"exec", "--url", m_server.server().urlWithPassword()} + options
             + QStringList{"--", "sh", "-c", script};
    }

    /// scripts/long/macos sets it. That platform cannot find an orphan in a session of its own.
    static bool findsDaemons() { return qEnvironmentVariable("TESTED_PLATFORM") != "macos"; }

    /// Runs the script as far from the command as the platform can follow.
    static QString detached(const QString& script)
    {
        return QString(findsDaemons() ? "setsid -f sh -c '%1'" : "timeout 600 sh -c '%1' &").arg(script);
    }

    qint64 keyCount() { return m_server.call("DBSIZE").integer; }

    /// A script that starts a grandchild, which says its process id, and waits for it.
    static QString family(const QString& first = {}, const QString& starter = {})
    {
        return first + starter + " sh -c 'echo $$ started; exec sleep 600' & wait";
    }

    /// Leaves a detached process, which says its id and ends once `path` exists.
    static QString leavingADaemon(const QString& path)
    {
        return detached(QString("echo $$ started; until [ -e %1 ]; do sleep 0.02; done").arg(path)) + '\n';
    }

    static QByteArray processFile(const QString& id, const char* name)
    {
        QFile file("/proc/" + id + '/' + name);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// `output` starts with a process id.
    static bool isAlive(const QString& output)
    {
        const auto status = processFile(output.section(' ', 0, 0), "stat");
        return !status.isEmpty() && !status.contains(") Z ");
    }

    QString write(const QString& name, const QByteArray& contents)
    {
        QFile file(m_folder->filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
            qFatal("Cannot write %s", qPrintable(name));
        return file.fileName();
    }

private Q_SLOTS:
    void init()
    {
        m_server.restart();
        m_folder.emplace();
    }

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

    void takesANameInBracketsAsItIs()
    {
        const auto result = runCli(exec({"[a,b]", "--kind", "fenced", "c"}, "echo $LOCKSCOPE_FENCING_TOKENS"));
        QCOMPARE(result.out, "1 1\n");
        QCOMPARE(runCli(exec({"a", "[a,b]", "--kind", "fenced"}, "echo $LOCKSCOPE_FENCING_TOKENS")).out, "1 2\n");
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

    void holdsTheLockUntilTheLastProcessHasEnded()
    {
        CliProcess process(exec({"job"}, leavingADaemon(m_folder->filePath("end")) + "echo $$ leaving >&2; exit 7"));
        QVERIFY(process.waitFor("started") && process.waitFor("leaving"));
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(process.soFar().err), 30'000);
        QCOMPARE(runCli(exec({"job", "--wait", "200ms"}, "true")).status, 1);
        write("end", {});
        const auto result = process.finish();
        VERIFY_STATUS(result, 7);
        QVERIFY(!isAlive(result.out));
        QCOMPARE(keyCount(), 0);
    }

    void letsADaemonGoIfAsked()
    {
        CliProcess process(exec({"job", "--allow-daemon"}, leavingADaemon(m_folder->filePath("end")) + "read -r _"));
        QVERIFY(process.waitFor("started"));
        process.type("\n");
        const auto result = process.finish();
        const auto keys = keyCount();
        const bool wasLeftRunning = isAlive(result.out);
        write("end", {});
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(result.out), 30'000);
        VERIFY_STATUS(result, 0);
        QCOMPARE(keys, 0);
        QVERIFY(wasLeftRunning);
    }

    void keepsTheLockWhileSignalledWorkersTidyUp_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("by default") << QStringList{"job"};
        QTest::newRow("with daemons allowed") << QStringList{"job", "--allow-daemon"};
    }
    void keepsTheLockWhileSignalledWorkersTidyUp()
    {
        QFETCH(const QStringList, options);
        const auto worker = write("worker", "trap 'echo tidying; read -r _; exit' TERM; echo started\n"
                                            "while :; do sleep 0.05; done");
        CliProcess process(exec(options, "setsid -w sh " + worker + "; echo finished"));
        QVERIFY(process.waitFor("started"));
        process.sendSignal(SIGTERM);
        QVERIFY(process.waitFor("tidying"));
        QCOMPARE(runCli(exec({"job", "--wait", "200ms"}, "true")).status, 1);
        process.type("\n");
        const auto result = process.finish();
        VERIFY_STATUS(result, 128 + SIGTERM);
        QCOMPARE(keyCount(), 0);
    }

    void aHealthyJobOutlivesItsLeaseUnsignalled()
    {
        const auto result = runCli(exec({"a", "b", "--watchdog", "3s"}, "sleep 4"));
        VERIFY_STATUS(result, 0);
    }

    void stopsEveryProcessWhenTheLockIsRemoved_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("a child") << family();
        QTest::newRow("ignoring SIGTERM") << family("trap '' TERM; ");
        QTest::newRow("in its own group") << family({}, "timeout 600");
        if (findsDaemons())
            QTest::newRow("orphaned in its own session") << family("trap '' TERM; ", "setsid -f");
    }
    void stopsEveryProcessWhenTheLockIsRemoved()
    {
        QFETCH(const QString, script);
        CliProcess process(exec({"job", "--watchdog", "3s"}, script));
        QVERIFY(process.waitFor("started"));
        m_server.call("DEL", "job");
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
        VERIFY_CONTAINS(result.err, "was stopped");
        // GONE
        QVERIFY(!isAlive(result.out));
    }

    void namesTheErrorOfFailedRenewals()
    {
        CliProcess process(exec({"job", "--watchdog", "3s"}, family()));
        QVERIFY(process.waitFor("started"));
        m_server.call("ACL", "SETUSER", "default", "-@scripting");
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
        // RENEWAL
        QVERIFY(!isAlive(result.out));
    }

    void theJobIsDeadBeforeTheLockExpires_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("cause");
        QTest::newRow("cut off") << "network" << "was stopped";
        QTest::newRow("exec is stopped") << "stop" << "was stopped";
        QTest::newRow("exec is killed") << "kill" << "";
        QTest::newRow("fixed lease") << "lease" << "fixed lease";
        QTest::newRow("fixed lease, and exec is stopped") << "lease stop" << "fixed lease";
    }
    void theJobIsDeadBeforeTheLockExpires()
    {
        QFETCH(const QString, fault);
        QFETCH(const QString, cause);
        SocksProxy network;
        CliProcess process(exec(
            {"job", "--socks", network.endpoint().label(), fault.contains("lease") ? "--lease" : "--watchdog", "3s"},
            detached(R"(trap "echo warned" TERM; echo $$ started; while :; do sleep 0.05; done)")));
        QVERIFY(process.waitFor("started"));
        const auto worker = process.soFar().out;
        if (fault == "network") {
            network.close();
            network.forgetConnections();
        } else if (fault != "lease") {
            process.sendSignal(fault == "kill" ? SIGKILL : SIGSTOP);
        }

        QVERIFY(QTest::qWaitFor([&] { return keyCount() == 0; }, 30'000));
        QVERIFY(!isAlive(worker));
        if (fault == "kill")
            return;
        process.sendSignal(SIGCONT);
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
        VERIFY_CONTAINS(result.out, "warned");
        VERIFY_CONTAINS(result.err, cause);
    }

    void aJobThatEndedInTimeKeepsItsStatus()
    {
        // The command stops exec, which is its parent's parent.
        CliProcess process(
            exec({"job", "--watchdog", "3s"}, "kill -STOP $(cut -d ' ' -f 4 /proc/$PPID/stat); echo started; exit 7"));
        QVERIFY(process.waitFor("started"));
        QTRY_COMPARE_WITH_TIMEOUT(keyCount(), 0, 30'000);
        process.sendSignal(SIGCONT);
        const auto result = process.finish();
        VERIFY_STATUS(result, 7);
    }

    void theJobDiesWithItsSupervisor()
    {
        CliProcess process(exec({"job"}, "echo $PPID >&2; " + family({}, "setsid")));
        QVERIFY(process.waitFor("started"));
        const int supervisor = process.soFar().err.toInt();
        QVERIFY(supervisor > 1);
        ::kill(supervisor, SIGKILL);
        const auto result = process.finish();
        VERIFY_STATUS(result, 1);
        VERIFY_CONTAINS(result.err, "supervisor");
        QVERIFY(!isAlive(result.out));
        QCOMPARE(keyCount(), 0);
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
        CliProcess process(exec({"job"}, family()));
        QVERIFY(process.waitFor("started"));
        const auto output = process.soFar().out;
        QVERIFY(isAlive(output));
        process.sendSignal(SIGKILL);
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(output), 20'000);
    }

    void runsAScriptWithNoInterpreterLine()
    {
        const auto script = write("plain-script", "echo \"ran $1\"\n");
        QVERIFY(QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner));
        for (const auto& name : {script, QString("plain-script")}) {
            const auto result = runCli({"exec", "--url", m_server.server().urlWithPassword(), "job", "--", name, "it"},
                                       {"PATH=" + m_folder->path()});
            VERIFY_STATUS(result, 0);
            QCOMPARE(result.out, "ran it\n");
        }
    }

    void leavesNoPasswordInTheProcessList_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("two words") << "--url redis://:%1@%2";
        QTest::newRow("one word") << "--url=redis://default:%1@%2";
        QTest::newRow("no colon") << "--url VALKEY://%1@%2/0";
    }
    void leavesNoPasswordInTheProcessList()
    {
        QFETCH(const QString, options);
        const auto& server = m_server.server();
        const auto password = QString::fromLatin1(server.password);
        CliProcess process(QStringList{"exec", "job"}
                           + options.arg(password, "127.0.0.1:" + QString::number(server.port)).split(' ')
                           + QStringList{"--", "sh", "-c", "echo $PPID started; read -r _", password});
        QVERIFY(process.waitFor("started"));
        const QString own = processFile(QString::number(process.processId()), "cmdline").replace('\0', ' ');
        const QString supervisor = processFile(process.soFar().out.section(' ', 0, 0), "cmdline").replace('\0', ' ');
        VERIFY_CONTAINS(own, "*@127.0.0.1");
        VERIFY_CONTAINS(supervisor, "job-supervisor");
        QVERIFY2(!(own + supervisor).contains(password), qPrintable(own + supervisor));
    }

    void otherCommandsHidePasswordsToo()
    {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const auto url = QString("redis+sentinel://:hunter2@127.0.0.1:%1/main").arg(silent.serverPort());
        for (const QString option : {"--sentinel-password hunter3", "--sentinel-password=hunter3"}) {
            const CliProcess process(QStringList{"watch", "--url", url} + option.split(' '));
            const auto shown = [&] { return processFile(QString::number(process.processId()), "cmdline"); };
            QTRY_VERIFY_WITH_TIMEOUT(shown().contains("--sentinel-password") && !shown().contains("hunter"), 30'000);
        }
    }

    void refusesANameMapper_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("isRefused");
        const QString block = "singleServerConfig:\n  address: '%1'\n";
        QTest::newRow("in the block") << block + "  nameMapper: !<com.example.Prefix> {}" << true;
        QTest::newRow("at the top") << block + "nameMapper: !!com.example.Prefix {}" << true;
        QTest::newRow("a tag alone") << block + "nameMapper: !<com.example.Prefix>\n" << true;
        QTest::newRow("with settings") << block + "nameMapper: !<com.example.Prefix> {prefix: app}" << true;
        QTest::newRow("a class key") << block + "nameMapper: {class: com.example.Prefix}" << true;
        QTest::newRow("inline in Spring")
            << "spring.redis.redisson.config: |\n  singleServerConfig:\n    address: '%1'\n"
               "    nameMapper: !<com.example.Prefix> {}\n"
            << true;
        QTest::newRow("null") << block + "  nameMapper: null" << false;
        QTest::newRow("Redisson's default")
            << block + "  nameMapper: !<org.redisson.api.DefaultNameMapper> {}" << false;
    }
    void refusesANameMapper()
    {
        QFETCH(const QString, text);
        QFETCH(const bool, isRefused);
        const auto config = write("redisson.yml", text.arg(m_server.server().urlWithoutPassword()).toUtf8());
        const QStringList settings{"XDG_CONFIG_HOME=" + m_folder->path()};
        const auto saved = runCli({"connections", "add", "app", "--config", config}, settings);
        VERIFY_STATUS(saved, 0);
        for (const auto& source : {QStringList{"--config", config}, QStringList{"--connection", "app"}}) {
            const auto result = runCli(QStringList{"exec", "job"} + source + QStringList{"--", "echo", "ran"},
                                       settings + QStringList{"REDISCLI_AUTH=" + m_server.server().password});
            VERIFY_STATUS(result, isRefused ? 2 : 0);
            QCOMPARE(result.out, isRefused ? "" : "ran\n");
            QCOMPARE(result.err.contains("nameMapper") && result.err.contains("--url"), isRefused);
        }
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

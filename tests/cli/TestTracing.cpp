#include "Cli.h"
#include "DialectProxy.h"
#include "support/Scratch.h"
#include "support/StoredLocks.h"

#include <csignal>

namespace lockscope::testing {

/// `trace` and `show --find-host` on a real server, with lockscope's own clients at work in another process.
class TestTracing : public QObject {
    Q_OBJECT

    [[nodiscard]] QString url() const { return "--url=" + m_server->server().urlWithPassword(); }
    [[nodiscard]] bool isMonitored() const { return m_server->call("CLIENT", "LIST").bytes.contains("cmd=monitor"); }
    [[nodiscard]] bool wasEverMonitored() const
    {
        return m_server->call("INFO", "commandstats").bytes.contains("cmdstat_monitor");
    }

    [[nodiscard]] std::unique_ptr<CliProcess> startTrace() const
    {
        auto process =
            std::make_unique<CliProcess>(QStringList{"trace", url(), "--for", "60s", "--match", "*key:*", "--json"});
        std::ignore = QTest::qWaitFor([this] { return isMonitored(); }, 30'000);
        return process;
    }

    [[nodiscard]] QString scenarioWith(const QByteArray& groups) const
    {
        return putFile(m_folder.filePath("scenario.toml"), "duration = '1s'\n" + groups);
    }

private Q_SLOTS:
    void init() { m_server = std::make_unique<TestServer>(); }
    void cleanup() { m_server.reset(); }

    void countsWhatOurOwnLibraryDid_data()
    {
        QTest::addColumn<QByteArray>("group");
        for (const QByteArray profile : {"redisson", "native"}) {
            for (const QByteArray lock : {"reentrant", "fair", "fenced", "spin", "read", "write", "multi"})
                QTest::addRow("%s %s", profile.constData(), lock.constData())
                    << QByteArray("lock = '" + lock + "'\nprofile = '" + profile + "'\n");
        }
    }

    void countsWhatOurOwnLibraryDid()
    {
        QFETCH(const QByteArray, group);
        const auto tracing = startTrace();
        const auto run = runCli({"run",
                                 scenarioWith("[[group]]\nclients = 2\nthreads = 3\nturns = 12\nkeys = 4\ntake = "
                                              "2\norder = 'sorted'\nhold = '3ms'\n"
                                              + group),
                                 "--set", "duration=60s", url(), "--yes", "--json"});
        VERIFY_STATUS(run, 0);
        letPass(200ms);
        tracing->sendSignal(SIGINT);
        const auto traced = tracing->finish();
        VERIFY_STATUS(traced, 3);
        QCOMPARE(traced.json()["complete"], false);
        QCOMPARE(traced.json()["acquisitions"], run.json()["acquisitions"]);
        QCOMPARE(traced.json()["leases_lost"], 0);
        QCOMPARE(traced.json()["clients"].toArray().size(), 2);
    }

    void findsTheSamplesDeadlockAndSavesAnOrdinaryResult()
    {
        CliProcess samples({"sandbox", "--json"});
        QTRY_VERIFY_WITH_TIMEOUT(samples.soFar().json().contains("url"), 30'000);
        const auto sandbox = "--url=" + samples.soFar().json()["url"].toString();
        const auto saved = m_folder.filePath("trace.json");
        const auto traced = runCli({"trace", sandbox, "--for", "7s", "--out", saved, "--html",
                                    m_folder.filePath("trace.html"), "--scenario", m_folder.filePath("made.toml")});
        VERIFY_STATUS(traced, 1);
        VERIFY_CONTAINS(traced.out, "ledger:1” wakes ");
        QCOMPARE(runCli({"report", saved}).out, traced.out);
        VERIFY_STATUS(runCli({"run", m_folder.filePath("made.toml"), "--set", "duration=300ms", "--out",
                              m_folder.filePath("run.json")}),
                      0);
        VERIFY_CONTAINS(runCli({"compare", saved, m_folder.filePath("run.json")}).out, "real clients");
        VERIFY_CONTAINS(runCli({"list", sandbox}).out, "billing@127.0.0.1");
    }

    void asksFirstUnlessItIsASandbox()
    {
        const DialectProxy elsewhere(m_server->server());
        const QStringList arguments{"trace", "--url", elsewhere.server().urlWithPassword(), "--for", "100ms"};
        const auto unasked = runCli(arguments);
        VERIFY_STATUS(unasked, 2);
        VERIFY_CONTAINS(unasked.err, "network vanishes");
        const auto declined = CliProcess::onTerminal(arguments);
        QVERIFY(declined->waitFor("[y/N]"));
        declined->type("n\n");
        VERIFY_STATUS(declined->finish(), 3);
        VERIFY_STATUS(runCli({"check", url(), "--observe", "100ms"}), 0);
        QVERIFY(!wasEverMonitored());
        VERIFY_STATUS(runCli(arguments + QStringList{"--yes"}), 0);
    }

    void namesTheRightThatIsMissing()
    {
        const auto denied = runCli({"trace", "--url", addUser(*m_server, lookingRules).urlWithPassword(), "--yes"});
        VERIFY_STATUS(denied, 3);
        VERIFY_CONTAINS(denied.err, "+monitor");
        const auto nameless =
            runCli({"trace", "--url", addUser(*m_server, lookingRules + QByteArray(" +monitor")).urlWithPassword(),
                    "--yes", "--for", "100ms"});
        VERIFY_STATUS(nameless, 0);
        VERIFY_CONTAINS(nameless.out, "+client|list");
    }

    void refusesAServerThatIsBusyOrFull()
    {
        CliProcess busy({"trace", url()});
        QDeadlineTimer limit(60s);
        while (busy.soFar().err.isEmpty() && !limit.hasExpired())
            m_server->call("EVAL", "for i = 1, 50000 do redis.call('EXISTS', 'a') end", 0);
        VERIFY_STATUS(busy.finish(), 3);
        VERIFY_CONTAINS(busy.soFar().err, "too busy");
        m_server->call("CONFIG", "SET", "maxmemory", "1mb");
        VERIFY_CONTAINS(runCli({"trace", url()}).err, "memory limit");
        QVERIFY(!wasEverMonitored());
    }

    void hangsUpToSpareTheServer_data()
    {
        QTest::addColumn<QString>("reason");
        for (const char* reason : {"stopped", "slowed down", "fell behind", "too busy"})
            QTest::newRow(reason) << reason;
    }

    void hangsUpToSpareTheServer()
    {
        QFETCH(const QString, reason);
        const auto tracing = startTrace();
        letPass(200ms);
        if (reason == "stopped") {
            tracing->sendSignal(SIGTSTP);
        } else if (reason == "slowed down") {
            m_server->call("CLIENT", "PAUSE", 1500);
        } else if (reason == "fell behind") {
            tracing->sendSignal(SIGSTOP);
            letPass(1s);
            tracing->sendSignal(SIGCONT);
        }
        for (const QDeadlineTimer limit(30s); reason == "too busy" && isMonitored() && !limit.hasExpired();)
            m_server->call("EVAL", "for i = 1, 2000 do redis.call('EXISTS', 'a') end", 0);
        const auto traced = tracing->finish();
        VERIFY_STATUS(traced, 3);
        QCOMPARE(traced.json()["complete"], false);
        // A slow reader of a flood may well fall behind before it has counted.
        QVERIFY2(traced.err.contains(reason) || (reason == "too busy" && traced.err.contains("hung up")),
                 qPrintable(traced.err));
        QTRY_VERIFY(!isMonitored());
    }

    void findsAHostAndTellsPausedFromDead()
    {
        CliProcess holder(
            {"run",
             scenarioWith(
                 "[[group]]\nlock = 'reentrant'\nclients = 1\nthreads = 1\nkeys = 1\nhold = '1h'\nwatchdog = '9s'"),
             "--set", "duration=2m", url(), "--yes"});
        QTRY_VERIFY_WITH_TIMEOUT(!m_server->call("KEYS", "*key:0").elements.empty(), 30'000);
        const auto name = m_server->call("KEYS", "*key:0")[0].bytes;
        const QStringList find{"show", name, url(), "--find-host", "--json"};
        const auto heard = runCli(find);
        VERIFY_STATUS(heard, 0);
        QCOMPARE(heard.json()["found_host"].toObject()["process"], "running");
        QCOMPARE(heard.json()["holders"].toArray()[0].toObject()["host"], "lockscope@127.0.0.1");
        QVERIFY(!isMonitored());

        holder.sendSignal(SIGSTOP);
        m_server->call("PEXPIRE", name, 4000);
        const auto paused = runCli({"show", name, url(), "--find-host"});
        VERIFY_CONTAINS(paused.out, "still has connections");
        holder.sendSignal(SIGKILL);
        m_server->call("PEXPIRE", name, 6000);
        VERIFY_CONTAINS(runCli({"show", name, url(), "--find-host"}).out, " dead.");
    }

    void showsTheHoldersStack()
    {
        storeLock(*m_server, "job");
        const auto dump =
            putFile(m_folder.filePath("dump.txt"), "\"worker\" #57 prio=5\n\tat Job.run(Job.java:7)\x1b[2J\n");
        VERIFY_CONTAINS(runCli({"show", "job", url(), "--stack", dump}).out, R"(at Job.run(Job.java:7)\x1b[2J)");
    }

private:
    QTemporaryDir m_folder;
    std::unique_ptr<TestServer> m_server;
};

LOCKSCOPE_TEST(TestTracing)

} // namespace lockscope::testing

#include "TestTracing.moc"

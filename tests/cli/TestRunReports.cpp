#include "Cli.h"
#include "support/Scratch.h"
#include "support/TestServer.h"

#include <QRegularExpression>

#include <csignal>

namespace lockscope::testing {

class TestRunReports : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QJsonObject m_unlocked;

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }
    [[nodiscard]] QString contents(const QString& name) const { return QString::fromUtf8(fileContents(path(name))); }

private Q_SLOTS:
    void initTestCase()
    {
        const auto unlocked = runCli({"run", "unlocked", "--set", "duration=500ms", "--json", "--out", path("a.json"),
                                      "--html", path("a.html"), "--csv", path("a.csv"), "--junit", path("a.xml")},
                                     {"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM=none"});
        VERIFY_STATUS(unlocked, 1);
        m_unlocked = unlocked.json();
        const auto locked =
            runCli({"run", "hot-lock", "--set", "duration=500ms", "--set", "rtt=1ms", "--out", path("b.json")});
        VERIFY_STATUS(locked, 0);
        VERIFY_CONTAINS(locked.err, "on the hottest key");
        VERIFY_CONTAINS(locked.out, "Redisson (predicts Java services)");
    }

    void aFailedRunStillWritesItsReports()
    {
        VERIFY_CONTAINS(contents("a.html"), m_unlocked["summary"].toString());
        VERIFY_CONTAINS(contents("a.html"), "<svg");
        VERIFY_CONTAINS(contents("a.xml"), R"(<failure type="exclusion")");
        QCOMPARE(contents("a.csv").count(u'\n'), 3);
    }

    void aSavedResultGivesTheSameReports()
    {
        const auto again = runCli({"report", path("a.json"), "--json", "--html", path("again.html"), "--csv",
                                   path("again.csv"), "--junit", path("again.xml")});
        VERIFY_STATUS(again, 0);
        QCOMPARE(again.json(), m_unlocked);
        for (const QString ending : {".html", ".csv", ".xml"})
            QCOMPARE(contents("again" + ending), contents("a" + ending));
    }

    void comparesTwoRuns()
    {
        const auto compared = runCli({"compare", path("a.json"), path("b.json"), "--html", path("both.html")});
        VERIFY_STATUS(compared, 0);
        QVERIFY(compared.out.startsWith("From A (failed) to B (passed)"));
        VERIFY_CONTAINS(compared.out, QRegularExpression("group.0.lock +none +reentrant"));
        VERIFY_CONTAINS(contents("both.html"), "p99, A");
        QCOMPARE(runCli({"compare", path("a.json"), path("b.json"), "--json"}).json()["a"], m_unlocked);
    }

    void aSettingThatOneRunLacksIsNullInTheComparison()
    {
        std::ignore = runCli({"run", "fair", "--set", "duration=200ms", "--set", "warmup=0s", "--set",
                              "thresholds.acquire_p99=9s", "--out", path("limited.json")});
        const auto compared = runCli({"compare", path("a.json"), path("limited.json"), "--json"}).json();
        QVERIFY(compared["differences"].toArray().contains(
            QJsonObject{{"setting", "thresholds.acquire_p99"}, {"a", QJsonValue()}, {"b", "9s"}}));
    }

    void refusesBadFilesAndLosesNone()
    {
        const auto saved = contents("a.json");
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"report", path("absent.json")}, "Cannot read"},
            {{"report", path("a.html")}, "is not a result"},
            {{"report", putFile(path("cut.json"), saved.left(500).toUtf8())}, "cut short"},
            {{"report", putFile(path("new.json"), R"({"version": 99})")}, "newer"},
            {{"report", putFile(path("new-sweep.json"), R"({"version": 99, "sweep": "rate"})")}, "newer"},
            {{"report", path("a.json"), "--html", path("./a.json")}, "would overwrite"},
            {{"compare", path("a.json"), path("b.json"), "--html", path("a.json")}, "would overwrite"},
            {{"run", "fair", "--set", "duration=1h", "--out", path("x"), "--csv", path("x")}, "would overwrite"},
            {{"run", "fair", "--set", "duration=1h", "--junit", path("missing/x")}, "Cannot write"},
            {{"run", "fair", "--set", "duration=1h", "--out", ""}, "needs the name of a file"},
            {{"run", "fair", "--set", "duration=1h", "--html", m_folder.path()}, "Cannot write"},
            {{"run", "fair", "--set", "duration=1h", "--sweep", "threads"}, "KEY=VALUES"},
            {{"run", "fair", "--set", "duration=1h", "--sweep", "threads=1,2,9999999"}, "threads"}};
        for (const auto& [arguments, message] : cases) {
            const auto result = runCli(arguments);
            VERIFY_STATUS(result, 2);
            VERIFY_CONTAINS(result.err, message);
            QCOMPARE(result.out, "");
        }
        QCOMPARE(contents("a.json"), saved);
    }

    void keepsTheResultWhenItsFolderVanishes()
    {
        TestServer redis;
        QVERIFY(QDir().mkdir(path("brief")));
        CliProcess run({"run", "fair", "--set", "duration=1h", "--url", redis.server().urlWithPassword(), "--out",
                        path("brief/result.json")},
                       {"TMPDIR=" + m_folder.path()});
        QTRY_VERIFY_WITH_TIMEOUT(redis.call("DBSIZE").integer > 1, 30'000);
        QVERIFY(QDir().rmdir(path("brief")));
        run.sendSignal(SIGINT);
        const auto result = run.finish();
        VERIFY_STATUS(result, 2);
        const auto kept = QRegularExpression(R"(kept in (\S+\.json))").match(result.err).captured(1);
        QCOMPARE(runCli({"report", kept, "--json"}).json()["stopped_early"], true);
    }

    void aSweepIsSavedAndReportedLikeARun()
    {
        // No wait is over half a second for a lone contender, and one is for the last of forty.
        const auto swept = runCli({"run", "fair", "--sweep", "threads=1,40", "--set", "clients=1", "--set", "hold=50ms",
                                   "--set", "duration=700ms", "--set", "acquire_max=500ms", "--json", "--out",
                                   path("sweep.json"), "--html", path("sweep.html"), "--csv", path("sweep.csv")});
        VERIFY_STATUS(swept, 0);
        QCOMPARE(swept.json()["highest_passing"], "1");
        QCOMPARE(swept.json()["runs"][1]["passed"], false);
        VERIFY_CONTAINS(contents("sweep.html"), "The highest value that passes is threads = 1");
        QCOMPARE(contents("sweep.csv").count(u'\n'), 3);
        QCOMPARE(runCli({"report", path("sweep.json"), "--json"}).json(), swept.json());
        VERIFY_CONTAINS(runCli({"compare", path("sweep.json"), path("a.json")}).err, "holds a sweep");
    }

    void asksOnATerminalBeforeLoadingASharedServer()
    {
        TestServer redis;
        redis.call("ACL", "SETUSER", "app", "on", ">hunter2", "~*", "&*", "+@all");
        for (const auto& [answer, status] : {std::pair("\n", 1), std::pair("y\n", 0)}) {
            const auto run = CliProcess::onTerminal({"run", "fenced", "--set", "duration=300ms", "--set", "rate=50",
                                                     "--url", "redis://app:hunter2@" + redis.server().label()});
            QVERIFY(run->waitFor("[y/N]"));
            for (const auto& part : {redis.server().label(), QString("“lockscope:"), QString("50.0/s")})
                VERIFY_CONTAINS(run->soFar().out, part);
            QVERIFY(!redis.call("INFO", "commandstats").bytes.contains("eval"));
            run->type(answer);
            const auto result = run->finish();
            VERIFY_STATUS(result, status);
        }
    }
};

LOCKSCOPE_TEST(TestRunReports)

} // namespace lockscope::testing

#include "TestRunReports.moc"

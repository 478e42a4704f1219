#include "Cli.h"
#include "lockscope/base/platform/Platform.h"
#include "support/TestServer.h"

#include <QJsonDocument>
#include <QTemporaryDir>

#include <csignal>

namespace lockscope::testing {

class TestRunCommand : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString fileWith(const QByteArray& text)
    {
        QFile file(m_folder.filePath("scenario.toml"));
        if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size())
            qFatal("Cannot write the scenario");
        return file.fileName();
    }

private Q_SLOTS:
    void runsOnASandboxOfItsOwn()
    {
        const auto out = m_folder.filePath("result.json");
        const auto result = runCli({"run", "--set", "duration=1s", "multilock", "--json", "--out", out});
        VERIFY_STATUS(result, 0);
        const auto json = result.json();
        QCOMPARE(json["duration_s"], 1.0);
        QVERIFY(json["acquisitions"].toInt() > 0);
        QCOMPARE(json["throughput_per_s"], json["acquisitions"]);
        QVERIFY(json["acquire_ms"]["p50"].toDouble() <= json["acquire_ms"]["max"].toDouble());
        QVERIFY(json["offered_per_s"].isNull() && json["seed"].isDouble());
        for (const auto* count : {"timeouts", "errors", "rollbacks", "leases_lost", "violations", "locks_left"})
            QCOMPARE(json[count], 0);
        QCOMPARE(json["passed"], true);

        QFile file(out);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const auto saved = QJsonDocument::fromJson(file.readAll());
        QCOMPARE(saved["version"], 3);
        QCOMPARE(saved["acquisitions"], json["acquisitions"]);
        QCOMPARE(saved["timeline"].toArray().size(), 4);
        VERIFY_CONTAINS(saved["scenario"].toString(), QString("seed = %1\n").arg(json["seed"].toInt()));
    }

    void takesRedissonsSettingsFromAConfiguration()
    {
        QFile config(m_folder.filePath("redisson.yaml"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write("lockWatchdogTimeout: 9000\nsingleServerConfig:\n  address: redis://never.invalid:6379\n"
                     "  password: hunter2\n  timeout: 1200\n  retryAttempts: 2\n  subscriptionsPerConnection: 7\n"
                     "  retryDelay: !<org.redisson.config.ConstantDelay> {delay: PT0.5S}\n");
        config.close();
        const auto out = m_folder.filePath("configured.json");
        const auto result = runCli({"run", "multilock", "--set", "duration=200ms", "--set", "redisson.retry_attempts=1",
                                    "--client-config", config.fileName(), "--out", out});
        VERIFY_STATUS(result, 0);
        QFile file(out);
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QString saved = file.readAll();
        for (const auto* line : {"timeout = \\\"1200ms", "retry_attempts = 1", "subscriptions = 350",
                                 "retry_delay = \\\"500ms", "watchdog = \\\"9s"})
            VERIFY_CONTAINS(saved, line);
        VERIFY_CONTAINS(result.err, "redisson.timeout=");
        QVERIFY(!result.err.contains("retry_attempts"));
        QVERIFY(!(saved + result.out + result.err).contains("hunter2"));
    }

    void aProfileAloneNeverLeadsAwayFromTheSandbox()
    {
        QFile config(m_folder.filePath("application.yaml"));
        QVERIFY(config.open(QIODevice::WriteOnly));
        config.write(
            "spring.config.activate.on-profile: prod\nspring.data.redis: {host: never.invalid, timeout: 2s}\n");
        config.close();
        const QStringList run{"run", "multilock", "--set", "duration=200ms", "--spring-profile", "prod"};
        const auto result = runCli(run + QStringList{"--client-config", config.fileName()});
        VERIFY_STATUS(result, 0);
        VERIFY_CONTAINS(result.err, "private sandbox");
        VERIFY_STATUS(runCli(run), 2);
    }

    void aViolationOrAMissedThresholdIsStatusOne()
    {
        const auto unlocked = runCli({"run", "unlocked", "--set", "duration=300ms"});
        VERIFY_STATUS(unlocked, 1);
        VERIFY_CONTAINS(unlocked.out, "Exclusion was violated");

        const auto slow = runCli({"run", "fair", "--set", "duration=300ms", "--set", "acquire_p99=1us", "--json"});
        VERIFY_STATUS(slow, 1);
        const auto threshold = slow.json()["thresholds"].toArray().at(0);
        QCOMPARE(threshold["name"], "acquire_p99");
        QCOMPARE(threshold["limit"], 0.001);
        QCOMPARE(threshold["passed"], false);
    }

    void runsALessonAndTellsItsStory()
    {
        const auto lesson = runCli({"run", "set-nx-px", "--json"});
        VERIFY_STATUS(lesson, 1);
        QVERIFY(lesson.json()["foreign_releases"].toInt() > 0 && lesson.json()["oversold"].toInt() > 0);
        QCOMPARE(lesson.json()["lesson"].toObject().value("outcome"), "foreign-release");

        const auto calm = runCli({"run", "no-lock", "--no-fault"});
        VERIFY_STATUS(calm, 0);
        VERIFY_CONTAINS(calm.out, "Sold 10 of 10.");
        VERIFY_CONTAINS(calm.out, "run no-lock --variant setnx");
        QCOMPARE(runCli({"lessons", "--json"}).json()["lessons"].toArray().size(), 19);
    }

    void refusesBadInputBeforeItRuns()
    {
        const auto scenario = fileWith("duration = '1h'\n[[group]]\nlock = 'fair'\nthraeds = 2\n");
        const std::vector<std::pair<QStringList, QString>> cases{
            {{scenario}, "scenario.toml: line 4: Unknown key “thraeds”"},
            {{"nonesuch"}, "multilock"},
            {{"fair", "--no-fault"}, "are for lessons"},
            {{"setnx", "--variant", "prayer"}, "no variant “prayer”"},
            {{m_folder.path()}, "Cannot read"},
            {{"fair", "--set", "topology=ring"}, "“ring” is not supported"},
            {{"fair", "--out", m_folder.filePath("missing/result.json")}, "Cannot write"}};
        for (const auto& [arguments, message] : cases) {
            const auto result = runCli(QStringList("run") + arguments);
            VERIFY_STATUS(result, 2);
            VERIFY_CONTAINS(result.err, message);
            QCOMPARE(result.out, "");
        }
        const auto valid = fileWith("duration = '1s'\n[[group]]\nlock = 'fair'\n");
        VERIFY_CONTAINS(runCli({"run", valid, "--out", valid}).err, "would overwrite");
    }

    void needsConsentOffASandbox()
    {
        TestServer redis;
        redis.call("ACL", "SETUSER", "app", "on", ">hunter2", "~*", "&*", "+@all");
        const QStringList arguments{
            "run", "fenced", "--set", "duration=300ms", "--url", "redis://app:hunter2@" + redis.server().label()};
        const auto refused = runCli(arguments);
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.err, "--yes");
        QVERIFY(!redis.call("INFO", "commandstats").bytes.contains("eval"));

        const auto agreed = runCli(arguments + QStringList("--yes"));
        VERIFY_STATUS(agreed, 0);
        VERIFY_CONTAINS(agreed.out, redis.server().label());
        QVERIFY(!(refused.err + agreed.out + agreed.err).contains("hunter2"));
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }

    void anInterruptLeavesNoKey()
    {
        TestServer redis;
        CliProcess run({"run", "fair", "--set", "hold=1h", "--set", "duration=1h", "--json", "--url",
                        redis.server().urlWithPassword()});
        QTRY_COMPARE_WITH_TIMEOUT(redis.call("DBSIZE").integer, 3, 30'000);
        run.sendSignal(SIGINT);
        const auto result = run.finish();
        VERIFY_STATUS(result, 128 + SIGINT);
        QCOMPARE(result.json()["stopped_early"], true);
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }

    void aServerThatDiesIsStatusThree()
    {
        TestServer redis;
        CliProcess run({"run", "fair", "--set", "duration=1h", "--json", "--url", redis.server().urlWithPassword()});
        QTRY_VERIFY_WITH_TIMEOUT(redis.call("DBSIZE").integer > 1, 30'000);
        redis.sandbox().stop();
        const auto result = run.finish();
        VERIFY_STATUS(result, 3);
        VERIFY_CONTAINS(result.json()["error"].toString(), redis.server().label());
        QCOMPARE(result.json()["passed"], false);
    }

    void aMissingRedisServerIsNamed()
    {
        for (const auto& arguments : {QStringList{"run", "fair"}, QStringList{"sandbox"}}) {
            const auto result = runCli(arguments, {"LOCKSCOPE_REDIS_SERVER=" + m_folder.filePath("absent")});
            VERIFY_STATUS(result, 3);
            VERIFY_CONTAINS(result.err, "absent, which was not found");
            const auto none = runCli(arguments, {"LOCKSCOPE_REDIS_SERVER=", "PATH=" + m_folder.path()});
            VERIFY_STATUS(none, 3);
            VERIFY_CONTAINS(none.err, platform::howToGetAServer());
        }
    }

    void aSandboxTakesValkeyIfThatIsWhatThereIs()
    {
        const QTemporaryDir programs;
        QVERIFY(QFile::link(*Sandbox::findProgram(), programs.filePath("valkey-server")));
        VERIFY_STATUS(
            runCli({"run", "fair", "--set", "duration=200ms"}, {"LOCKSCOPE_REDIS_SERVER=", "PATH=" + programs.path()}),
            0);
    }

    void aDisposableServerStandsInForASandbox()
    {
        TestServer redis;
        // With another password, it is not known for a sandbox.
        redis.call("ACL", "SETUSER", "default", ">other");
        const auto run = [&](const QStringList& arguments) {
            return runCli(QStringList{"run", "--url", "redis://:other@" + redis.server().label()} + arguments,
                          {"LOCKSCOPE_REDIS_SERVER=absent"});
        };
        VERIFY_STATUS(run({"fair", "--set", "duration=200ms"}), 2);
        VERIFY_STATUS(run({"fair", "--set", "duration=200ms", "--disposable"}), 0);
        const auto harmful = run({"failover", "--disposable"});
        VERIFY_STATUS(harmful, 2);
        VERIFY_CONTAINS(harmful.err, "only the nodes of a sandbox");
        VERIFY_CONTAINS(run({"redlock-load", "--disposable"}).err, "needs five servers");
        VERIFY_CONTAINS(run({"no-lock", "--disposable"}).out, "run no-lock --url URL --disposable --no-fault");
        QCOMPARE(redis.call("DBSIZE").integer, 0);
        VERIFY_STATUS(runCli({"run", "fair", "--disposable"}), 2);
    }

    void theSandboxRefusesWhatItCannotBe()
    {
        VERIFY_STATUS(runCli({"sandbox", "--topology", "ring"}), 2);
        VERIFY_STATUS(runCli({"sandbox", "--topology", "cluster", "--replicas", "99"}), 2);
        VERIFY_STATUS(runCli({"sandbox", "--replicas", "1"}), 2);
    }

    void theSandboxHasLiveLocksUntilASignal_data()
    {
        QTest::addColumn<QString>("topology");
        for (const char* topology : {"single", "sentinel", "cluster"})
            QTest::newRow(topology) << topology;
    }

    void theSandboxHasLiveLocksUntilASignal()
    {
        QFETCH(QString, topology);
        CliProcess sandbox({"sandbox", "--topology", topology});
        QVERIFY(sandbox.waitFor("until Ctrl-C"));
        const auto url = sandbox.soFar().out.trimmed();
        VERIFY_CONTAINS(runCli({"list", "--url", url}).out, "orders:42");
        const auto run = runCli({"run", "fenced", "--set", "duration=300ms", "--json", "--url", url});
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.json()["topology"].toString(), topology);
        sandbox.sendSignal(SIGTERM);
        const auto result = sandbox.finish();
        VERIFY_STATUS(result, 0);
        QCOMPARE(runCli({"list", "--url", url}).status, 3);
    }
};

LOCKSCOPE_TEST(TestRunCommand)

} // namespace lockscope::testing

#include "TestRunCommand.moc"

#include "Cli.h"
#include "support/Scratch.h"
#include "support/TestServer.h"

#include <QJsonDocument>

namespace lockscope::testing {

class TestShardedRuns : public QObject {
    Q_OBJECT

    TestServer m_redis;
    QTemporaryDir m_folder;

    [[nodiscard]] QString fileOf(const QString& runId, const QString& shard) const
    {
        return m_folder.filePath(runId + '-' + shard + ".json");
    }

    [[nodiscard]] CliResult runShards(const QString& runId, int count, const QStringList& scenario)
    {
        const QStringList options{"--set",    "duration=700ms",
                                  "--url",    m_redis.server().urlWithPassword(),
                                  "--shard",  QString("{}/%1").arg(count),
                                  "--run-id", runId,
                                  "--out",    fileOf(runId, "{}")};
        return CliProcess::inParallel(QStringList("run") + scenario + options, count)->finish();
    }

private Q_SLOTS:
    void initTestCase()
    {
        const auto locked = runShards("locked", 3, {"hot-lock", "--set", "hold=5ms"});
        VERIFY_STATUS(locked, 0);
        // One contender in each, so that any overlap is between processes.
        std::ignore =
            runShards("unlocked", 2, {"unlocked", "--set", "clients=2", "--set", "threads=1", "--set", "keys=1"});
    }

    void mergeAddsUpShardsThatContendedForOneLock()
    {
        QStringList files;
        int acquisitions = 0;
        double longest = 0;
        for (const auto* shard : {"2", "0", "1"}) {
            files << fileOf("locked", shard);
            const auto saved = QJsonDocument::fromJson(fileContents(files.last()));
            acquisitions += saved["acquisitions"].toInt();
            longest = std::max(longest, saved["acquire_ms"]["max"].toDouble());
        }
        const auto out = m_folder.filePath("merged.json");
        const auto merged = runCli(QStringList{"merge", "--json", "--out", out} + files);
        VERIFY_STATUS(merged, 0);
        const auto json = merged.json();
        QCOMPARE(json["acquisitions"], acquisitions);
        QCOMPARE(json["acquire_ms"]["max"], longest);
        QCOMPARE(json["violations"], 0);
        // No more than one lock allows, with a little for shards that start apart.
        QVERIFY(acquisitions > 0 && acquisitions < 200);
        QCOMPARE(runCli({"report", out, "--json"}).json(), json);
    }

    void exclusionIsCheckedAcrossShards()
    {
        const auto merged = runCli({"merge", "--json", fileOf("unlocked", "0"), fileOf("unlocked", "1")});
        VERIFY_STATUS(merged, 1);
        QVERIFY(merged.json()["violations"].toInt() > 0);
    }

    void mergeRefusesWhatIsNotOneWholeRun()
    {
        const auto first = fileOf("locked", "0");
        const auto second = fileOf("locked", "1");
        for (const auto& files : {QStringList{first, second}, QStringList{first, second, second},
                                  QStringList{first, second, fileOf("unlocked", "1")}}) {
            const auto merged = runCli(QStringList("merge") + files);
            VERIFY_STATUS(merged, 2);
            QCOMPARE(merged.out, "");
        }
        const auto before = fileContents(first);
        VERIFY_STATUS(runCli({"merge", first, second, fileOf("locked", "2"), "--out", first}), 2);
        QCOMPARE(fileContents(first), before);
    }

    void refusesAShardThatCannotBe()
    {
        const QStringList run{"run", "hot-lock", "--url", m_redis.server().urlWithPassword()};
        for (const auto& options :
             {QStringList{"--shard", "0/2"}, QStringList{"--run-id", "a"},
              QStringList{"--shard", "2/2", "--run-id", "a"}, QStringList{"--shard", "first", "--run-id", "a"},
              QStringList{"--shard", "0/2", "--run-id", "a", "--sweep", "hold=1ms,2ms"}})
            VERIFY_STATUS(runCli(run + options), 2);
        VERIFY_STATUS(runCli({"run", "hot-lock", "--shard", "0/2", "--run-id", "a"}), 2);
    }
};

LOCKSCOPE_TEST(TestShardedRuns)

} // namespace lockscope::testing

#include "TestShardedRuns.moc"

#include "Runs.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/text/Findings.h"

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// The hand-written locks and the finite stock in ordinary runs: many threads, several workers, shards.
class TestRecipes : public QObject {
    Q_OBJECT

    TestServer m_redis;

    static Scenario sale(const QStringList& values, const QByteArray& more = {})
    {
        return scenarioWith(QStringList{"duration=1m", "stock=30", "keys=1", "hold=2ms", "think=2ms"} + values, more);
    }

private Q_SLOTS:
    void cleanup() { QCOMPARE(m_redis.call("DBSIZE").integer, 0); }

    void withNoFaultEveryRecipeSellsExactlyTheStock_data()
    {
        QTest::addColumn<QStringList>("values");
        for (const auto& [lock, name] : lockingNames) {
            if (lock > Locking::LocalMutex)
                QTest::newRow(name) << QStringList{QStringLiteral("lock=") + name};
        }
        QTest::newRow("one process") << QStringList{"lock=local-mutex", "clients=1", "threads=16"};
        QTest::newRow("more threads than connections")
            << QStringList{"lock=watch-multi", "clients=1", "threads=16", "keys=own", "stock=29", "rtt=1ms"};
    }

    void withNoFaultEveryRecipeSellsExactlyTheStock()
    {
        QFETCH(QStringList, values);
        const auto result = WatchedRun(sale(values), m_redis).result();
        QCOMPARE(errorOf(result), "");
        QVERIFY(result.passed && !result.stoppedEarly && result.findings.empty());
        // Each contender comes once more, and finds nothing left.
        QCOMPARE(result.acquisitions, result.scenario.groups[0].keys ? 30 + 16 : 30 * 16);
    }

    void whatIsSoldBeyondTheStockIsOversold()
    {
        const auto finite = WatchedRun(sale({"lock=no-lock"}), m_redis).result();
        QVERIFY(finite.oversold > 0 && !finite.passed);
        QCOMPARE(finite.oversold, finite.acquisitions - 16 - 30);

        const auto endless =
            WatchedRun(scenarioWith({"lock=local-mutex", "keys=1", "turns=5", "duration=1m"}), m_redis).result();
        QCOMPARE(endless.acquisitions, 4 * 5);
        QVERIFY(endless.oversold > 0 && endless.oversold == endless.lostUpdates);
    }

    void aForeignReleaseNamesBothHolders()
    {
        const auto scenario = sale({"lock=set-nx-px", "lease=1s", "clients=2", "threads=1", "turns=1"},
                                   "[[fault]]\nkind = 'pause'\nafter = 'worked'\nuntil = 'acquired'");
        const auto result = WatchedRun(scenario, m_redis).result();
        QVERIFY(result.foreignReleases == 1 && result.violations == 0 && !result.passed);
        const auto paused = result.marks.at(0).who.value();
        // The lease ran out first.
        QCOMPARE(result.findings.at(0).kind, Finding::Kind::LostLease);
        const auto& finding = result.findings.at(1);
        QCOMPARE(finding.kind, Finding::Kind::ForeignRelease);
        QVERIFY(finding.contenders.size() == 2 && finding.contenders[0] == paused);
        QVERIFY(
            report::findingsOf(result).at(1).sentence.contains("deleted “key:0”, which by then belonged to client"));
        QVERIFY(result.marks.at(0).until < result.elapsed);
    }

    void shardsSeeForeignReleasesAndRemoveTheirOwnKeys()
    {
        const auto leaky = scenarioWith(
            {"lock=set-nx-px", "duration=2s", "clients=2", "threads=1", "keys=1", "group.0.lease=400ms", "hold=600ms"},
            "[[group]]\nlock = 'lua-release'\nkey = 'kept'\nunlocks = 0");
        const auto shard = [&](int index) {
            return Target{.server = m_redis.server(), .workers = 1, .shard = Shard{index, 2, "recipes"}};
        };
        WatchedRun first(leaky, shard(0));
        const auto second = WatchedRun(leaky, shard(1)).result();
        const auto whole = merge({first.result(), second}).value();
        QCOMPARE(errorOf(whole), "");
        QVERIFY(whole.foreignReleases > 0 && whole.locksLeft >= 1);
        QCOMPARE(whole.foreignReleases, first.result().foreignReleases + second.foreignReleases);
    }

    void twoPausesThatAreDueTogetherBefallTwoClients()
    {
        const QByteArray pause = "[[fault]]\nkind = 'pause'\nat = '0s'\n";
        WatchedRun run(scenarioWith({"duration=1h", "keys=own", "clients=2"}, pause + pause), m_redis);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.marks.size() == 2; }));
        run.stop();
        QVERIFY(!run.result().marks.at(0).who->sharesClientWith(*run.result().marks.at(1).who));
    }

    void aRecipeThatMayLeaveNoExpiryNeedsASandbox()
    {
        for (const QString lock :
             {"no-finally", "setnx", "setnx-expire", "setnx-expire-always", "set-nx-px", "lua-release"}) {
            const auto allowed = validate(scenarioWith({"lock=" + lock}), {.server = m_redis.server()});
            QCOMPARE(allowed.has_value(), lock == "set-nx-px" || lock == "lua-release");
        }
    }

    void whatMakesNoSenseIsRefused()
    {
        const auto problem = [](const QByteArray& lines) {
            return errorOf(parseScenario("duration = '1s'\n[[group]]\n" + lines));
        };
        QVERIFY(problem("lock = 'setnx'\nreenter = 1")
                    .startsWith("line 4: A lock of the kind “setnx” cannot be re-entered"));
        QVERIFY(problem("lock = 'fair'\nname = 'a'\nfollows = 'a'").contains("an earlier group"));
        QVERIFY(problem("lock = 'fair'\n[[fault]]\nkind = 'slow'\nat = '0s'\nuntil = 'acquired'")
                    .contains("needs “after”"));
        QVERIFY(problem("lock = 'fair'\n[[fault]]\nkind = 'error'\nafter = 'checked'").contains("too late"));
    }
};

LOCKSCOPE_TEST(TestRecipes)

} // namespace lockscope::testing

#include "TestRecipes.moc"

#include "Runs.h"
#include "lockscope/load/run/SampleLocks.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/report/text/Summary.h"

#include <QSignalSpy>

#include <csignal>

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// How a run starts and ends, and what others can do to it.
class TestRunControl : public QObject {
    Q_OBJECT

    static Scenario longHolds(const QStringList& values = {}, const QByteArray& more = {})
    {
        return scenarioWith(QStringList{"duration=1h", "hold=1h", "keys=1", "watchdog=3s"} + values, more);
    }

private Q_SLOTS:
    void touchesOnlyItsOwnNamesAndLeavesNone()
    {
        TestServer redis;
        redis.call("SET", "key:0", "theirs");
        WatchedRun run(longHolds({"group.0.lock=fair"}, "[[group]]\nlock = 'fenced'\nkey = 'f'\n"
                                                        "[[group]]\nlock = 'read'\nkey = 'r'"),
                       redis);
        QVERIFY(run.getsUnderWay());
        QVERIFY(!run.prefix().contains('{'));
        const auto keys = redis.call("KEYS", "*").elements;
        QVERIFY(keys.size() > 6);
        for (const auto& key : keys) {
            const bool isOursAndExpires = key.bytes.contains(run.prefix()) && redis.call("PTTL", key.bytes).integer > 0;
            QVERIFY2(isOursAndExpires || key.bytes == "key:0", key.bytes.constData());
        }

        run.stop();
        const auto result = run.result();
        QVERIFY(result.stoppedEarly && result.passed);
        QCOMPARE(result.locksLeft, 0);
        QCOMPARE(redis.call("DBSIZE").integer, 1);
        QCOMPARE(redis.call("GET", "key:0").bytes, "theirs");
    }

    void aStallThatEndsInErrorsCountsInTheLatency()
    {
        TestServer redis;
        // Threads in step could all be caught releasing, which is no wait.
        const QString unevenThink = "think={ exponential = '200ms' }";
        WatchedRun run(longHolds({"keys=own", "clients=1", "threads=8", "hold=0ms", unevenThink}), redis);
        QVERIFY(run.getsUnderWay());
        redis.call("CLIENT", "PAUSE", 3500, "WRITE");
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.errors > 0; }));
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.waits.max() > 2s; }));
        run.stop();
        QVERIFY(run.result().acquire->max > 2s);
    }

    void arrivalsInFlightAtTheEndAreNoBacklog()
    {
        TestServer redis;
        WatchedRun run(longHolds({"duration=2s", "rtt=200ms", "keys=own", "clients=1", "threads=60", "hold=0ms",
                                  "rate=50", "arrivals=even"}),
                       redis);
        const auto result = run.result();
        QVERIFY(result.unfinished > 1);
        QVERIFY(result.keptUp());
    }

    void destroyingItAtAnyMomentLeavesNoKey()
    {
        TestServer redis;
        for (const auto life : {0ms, 1ms, 3ms, 10ms, 30ms, 300ms}) {
            {
                const WatchedRun run(longHolds({"lock=fair", "keys=4"}, "[[fault]]\nkind = 'pause'\nat = '0s'"), redis);
                letPass(life);
            }
            QCOMPARE(redis.call("DBSIZE").integer, 0);
        }
    }

    void aLockRemovedFromOutsideIsOneLostLease()
    {
        TestServer redis;
        WatchedRun run(longHolds({"lock=multi", "keys=3", "clients=1", "threads=1"}), redis);
        QVERIFY(run.getsUnderWay());
        QCOMPARE(redis.call("DEL", run.prefix() + "key:0", run.prefix() + "key:1").integer, 2);
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.leasesLost > 0; }));
        run.stop();
        const auto result = run.result();
        QCOMPARE(errorOf(result), "");
        QCOMPARE(result.leasesLost, 1);
        QCOMPARE(result.violations, 0);
        QCOMPARE(result.locksLeft, 0);
    }

    void anOverlapAfterAForcedReleaseIsLabelled()
    {
        TestServer redis;
        WatchedRun run(longHolds({"lease=1h"}), redis);
        QVERIFY(run.getsUnderWay());
        const QByteArray name = run.prefix() + "key:0";
        run.noteForcedRelease("someone else's");
        run.noteForcedRelease(name);
        redis.call("DEL", name);
        redis.call("PUBLISH", keys::channel(name), "0");
        QVERIFY(run.reaches([](const RunResult& soFar) { return soFar.violations > 0; }));
        run.stop();
        const auto result = run.result();
        QCOMPARE(result.violations, 1);
        QCOMPARE(result.violationsAfterForcedRelease, 1);
        QCOMPARE(result.leasesLost, 1);
        QVERIFY(!result.passed);
        QCOMPARE(
            report::checkerVerdictOf(result),
            "Exclusion was violated: holders overlapped once, after a force-release; one update was lost; one lease "
            "was lost.");
    }

    void endsWithAnErrorWhenTheServerDoes_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("dies") << SIGKILL;
        QTest::newRow("hangs") << SIGSTOP;
    }

    void endsWithAnErrorWhenTheServerDoes()
    {
        QFETCH(int, signal);
        TestServer redis;
        WatchedRun run(scenarioWith({"duration=1h", "keys=2"}), redis);
        QVERIFY(run.getsUnderWay());
        ::kill(static_cast<pid_t>(redis.sandbox().processId()), signal);
        const auto result = run.result();
        QVERIFY(result.error && !result.passed && !result.locksLeft);
        QVERIFY2(result.error->message.contains(redis.server().label()), qPrintable(result.error->message));
        QVERIFY(result.acquisitions > 0);
    }

    void saysWhyItCannotStart()
    {
        TestServer redis;
        const auto refusal = [](const Scenario& scenario, const redis::Server& server) {
            const auto result = WatchedRun(scenario, {.server = server}).result();
            return result.error && result.elapsed == 0s ? std::optional(result.error->code) : std::nullopt;
        };
        QCOMPARE(refusal({}, redis.server()), ErrorCode::InvalidInput);
        QCOMPARE(refusal(scenarioWith({"lease=never"}), redis.server()), ErrorCode::InvalidInput);
        QCOMPARE(refusal(scenarioWith({"topology=redlock"}), redis.server()), ErrorCode::InvalidInput);

        auto reader = redis.server();
        reader.user = "reader";
        QCOMPARE(refusal(scenarioWith({}), reader), ErrorCode::Authentication);
        redis.call("ACL", "SETUSER", "reader", "on", ">" + reader.password, "~*", "+@read");
        QCOMPARE(refusal(scenarioWith({}), reader), ErrorCode::Denied);
    }

    void runsOnAServerThatWillNotTellItsLoad()
    {
        TestServer redis;
        redis.call("ACL", "SETUSER", "default", "-info");
        const auto result = WatchedRun(scenarioWith({}), redis).result();
        QCOMPARE(errorOf(result), "");
        QVERIFY(result.passed && !result.utilisation.server);
    }

    void theSamplesShowEveryState()
    {
        TestServer redis;
        {
            const SampleLocks samples(redis.server());
            QVERIFY(QSignalSpy(&samples, &SampleLocks::populated).wait(30'000));
            QTRY_COMPARE(redis.call("PTTL", "migrations:schema").integer, -1);
            QTRY_COMPARE(redis.call("HVALS", "accounts:7")[0].bytes, "3");
            QTRY_VERIFY(redis.call("LLEN", keys::fairQueue("tickets:box-office")).integer > 0);
            QTRY_COMPARE(redis.call("HGET", "catalog:prices", "mode").bytes, "read");
            QTRY_VERIFY(redis.call("PUBSUB", "NUMSUB", keys::channel("stock:sku-1138"))[1].integer > 0);
            QTRY_VERIFY(redis.call("PUBSUB", "NUMSUB", keys::channel("orders:42"))[1].integer > 0);

            const auto deadlineOf = [&](const char* name) { return redis.call("PEXPIRETIME", name).integer; };
            const auto fixed = deadlineOf("invoices:2041");
            const auto renewed = deadlineOf("reports:nightly");
            QTRY_VERIFY(deadlineOf("reports:nightly") > renewed);
            QVERIFY(fixed > 0 && deadlineOf("invoices:2041") == fixed);
        }
        QCOMPARE(redis.call("DBSIZE").integer, 0);
    }
};

LOCKSCOPE_TEST(TestRunControl)

} // namespace lockscope::testing

#include "TestRunControl.moc"

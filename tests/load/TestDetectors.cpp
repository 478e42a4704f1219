#include "Runs.h"
#include "lockscope/locks/Keys.h"

namespace lockscope::testing {

using namespace analysis;
using namespace load;

/// Each detector on real runs: once where it must fire, and once on the nearest run where it must not.
class TestDetectors : public QObject {
    Q_OBJECT

    using Kind = Finding::Kind;

    TestServer m_redis;

    RunResult resultOf(const QStringList& values, const QByteArray& more = {})
    {
        return WatchedRun(scenarioWith(values, more), m_redis).result();
    }

    /// Runs for as long as that takes.
    RunResult resultOnce(const std::function<bool(const RunResult&)>& condition, const QStringList& values,
                         const QByteArray& more = {})
    {
        WatchedRun run(scenarioWith(values + QStringList{"duration=20s"}, more), m_redis);
        std::ignore = run.reaches(condition);
        run.stop();
        return run.result();
    }

    static std::function<bool(const RunResult&)> finds(Kind kind)
    {
        return [kind](const RunResult& soFar) { return soFar.countOf(kind) > 0; };
    }

    static Finding firstOf(const RunResult& result, Kind kind)
    {
        const auto found = std::ranges::find(result.findings, kind, &Finding::kind);
        return found != result.findings.end() ? *found : Finding{};
    }

    /// The contender's attempt on that lock that was going on at the finding's moment.
    static LockAttempt turnIn(const Finding& finding, qsizetype contender, qsizetype lock = 0)
    {
        const auto found = std::ranges::find_if(finding.attempts, [&](const LockAttempt& attempt) {
            return attempt.who == finding.contenders.value(contender, {-1}) && attempt.lock == finding.locks.value(lock)
                && attempt.asked <= finding.at && finding.at <= attempt.ended;
        });
        return found != finding.attempts.end() ? *found : LockAttempt{};
    }

    static bool marksACycle(const Lane& lane)
    {
        return std::ranges::count(lane.spans, LockSpan::Kind::WaitCycle, &LockSpan::kind) > 0;
    }

    static constexpr auto pausePastTheLease = "[[fault]]\nkind = 'pause'\nat = '50ms'\nfor = '1s'";

private Q_SLOTS:
    void locksThatWorkGiveNoFinding_data()
    {
        QTest::addColumn<QStringList>("values");
        QTest::newRow("fenced") << QStringList{"lock=fenced"};
        QTest::newRow("fenced, handed over") << QStringList{"lock=fenced", "profile=native"};
        QTest::newRow("readers") << QStringList{"lock=read"};
        QTest::newRow("sorted") << QStringList{"lock=multi", "take=2", "order=sorted"};
        QTest::newRow("at once") << QStringList{"lock=multi", "take=2", "profile=native"};
        QTest::newRow("readers in any order") << QStringList{"lock=multi", "take=2", "member=read"};
        QTest::newRow("no lock and no rival") << QStringList{"lock=none", "clients=1", "threads=1"};
    }

    void locksThatWorkGiveNoFinding()
    {
        QFETCH(QStringList, values);
        const auto result = resultOnce([](const RunResult& soFar) { return soFar.acquisitions > 50; },
                                       values + QStringList{"keys=3", "hold=2ms"});
        QVERIFY(result.acquisitions > 50);
        for (const auto& [kind, name] : findingNames)
            QVERIFY2(result.countOf(kind) == 0, name);
        QCOMPARE(result.staleWritesRefused, 0);
        QVERIFY(result.findings.empty() && result.passed);
        QVERIFY(!result.lanes.empty() && std::ranges::none_of(result.lanes, marksACycle));
    }

    void aPausedHolderOverlapsLosesItsLeaseAndUndoesSales()
    {
        const auto result =
            resultOnce(finds(Kind::LostUpdate), {"keys=1", "threads=1", "lease=300ms"}, pausePastTheLease);
        QVERIFY(!result.passed);
        const auto paused = result.marks.at(0).who.value();

        const auto overlap = firstOf(result, Kind::Overlap);
        QCOMPARE(overlap.locks, QStringList{"key:0"});
        QCOMPARE(overlap.contenders.size(), 2);
        QVERIFY(overlap.contenders[1] == paused && overlap.contenders[0] != paused);
        QVERIFY(turnIn(overlap, 0).entered && turnIn(overlap, 1).entered && turnIn(overlap, 1).leaseLost);
        QCOMPARE(overlap.marks.at(0).kind, TimelineMark::Kind::Pause);

        const auto update = firstOf(result, Kind::LostUpdate);
        QVERIFY(update.contenders.value(0) == paused && update.amount > 0 && update.attempts.size() > 1);
        QVERIFY(firstOf(result, Kind::LostLease).contenders == QList{paused});
    }

    void aFencedStockRefusesThePausedHolder()
    {
        const auto result = resultOnce([](const RunResult& soFar) { return soFar.staleWritesRefused > 0; },
                                       {"lock=fenced", "keys=1", "threads=1", "lease=300ms"}, pausePastTheLease);
        QVERIFY(result.staleWritesRefused > 0);
        QCOMPARE(result.lostUpdates, 0);
        QCOMPARE(result.tokensOutOfOrder, 0);
        QVERIFY(result.violations > 0 && !result.passed);
        const auto overlap = firstOf(result, Kind::Overlap);
        QVERIFY(turnIn(overlap, 0).token.value() > turnIn(overlap, 1).token.value());
    }

    void aPauseWithinTheLeaseIsHarmless()
    {
        const auto result = resultOf({"keys=1"}, "[[fault]]\nkind = 'pause'\nat = '50ms'\nfor = '200ms'");
        QVERIFY(result.findings.empty() && result.passed);
    }

    void aCounterThatIsLostPutsTokensOutOfOrder()
    {
        WatchedRun run(scenarioWith({"duration=20s", "lock=fenced", "keys=1", "hold=2ms"}), m_redis);
        QVERIFY(run.getsUnderWay());
        QCOMPARE(m_redis.call("DEL", keys::fencingToken(run.prefix() + "key:0")).integer, 1);
        QVERIFY(run.reaches(finds(Kind::TokenOrder)));
        run.stop();
        const auto result = run.result();
        QVERIFY(result.violations == 0 && !result.passed);

        const auto finding = firstOf(result, Kind::TokenOrder);
        QCOMPARE(finding.amount, 1);
        QCOMPARE(turnIn(finding, 0).token, 1);
        QVERIFY(std::ranges::count(finding.attempts, finding.bound, &LockAttempt::token) > 0);
    }

    void aCrashLeaksALockUntilItExpires()
    {
        const QByteArray crash = "[[fault]]\nkind = 'crash'\nat = '50ms'";
        const auto leaked = resultOf({"keys=1", "hold=1m"}, crash);
        QCOMPARE(leaked.findings.size(), 1U);
        const auto leak = firstOf(leaked, Kind::LeakedLock);
        QVERIFY(leak.contenders == QList{leaked.marks.at(0).who.value()});
        QCOMPARE(turnIn(leak, 0).ending, AttemptEnd::Crashed);
        QCOMPARE(leak.marks.at(0).kind, TimelineMark::Kind::Crash);

        const auto expired = resultOnce([](const RunResult& soFar) { return soFar.acquisitions > 1; },
                                        {"keys=1", "hold=1m", "watchdog=900ms"}, crash);
        QCOMPARE(expired.locksLeft, 0);
        QVERIFY(expired.findings.empty());
    }

    void aForgottenUnlockLeaksALockThoughItsHolderGoesOn()
    {
        const auto result = resultOf({"keys=1", "lock=fenced"}, "[[fault]]\nkind = 'forget'\nat = '50ms'");
        const auto leak = firstOf(result, Kind::LeakedLock);
        QVERIFY(leak.contenders == QList{result.marks.at(0).who.value()});
        QCOMPARE(turnIn(leak, 0).ending, AttemptEnd::Forgot);
        QVERIFY(!result.isViolated());
    }

    void readersStarveAWriter()
    {
        const auto result = resultOnce(finds(Kind::Starvation),
                                       {"keys=1", "group.0.lock=read", "group.0.hold={uniform=['20ms','200ms']}"},
                                       "[[group]]\nlock = 'write'\nclients = 1\nthreads = 1\ndelay = '100ms'");
        const auto finding = firstOf(result, Kind::Starvation);
        QVERIFY(finding.contenders == (QList{ContenderId{1, 0, 0}}));
        QVERIFY(finding.lasted >= 1s && finding.amount >= 10 * finding.bound);
        QCOMPARE(turnIn(finding, 0).lock, "key:0");
        QVERIFY(std::ranges::count(finding.attempts, true, &LockAttempt::shared) > 1);

        const auto& readers = result.groups.at(0);
        const auto& writer = result.groups.at(1);
        QVERIFY(readers.starved == 0 && writer.starved == 1 && writer.waits.max() >= 1s);
        QCOMPARE(readers.acquisitions + writer.acquisitions, result.acquisitions);
    }

    void aLongWaitInAFairQueueIsNoStarvation()
    {
        const auto result = resultOf({"duration=1500ms", "lock=fair", "keys=1", "threads=16", "hold=20ms"});
        QVERIFY(result.acquire->max > 1s);
        QCOMPARE(result.starved, 0);
    }

    void oppositeOrdersMakeAWaitCycle()
    {
        const auto result = resultOnce(finds(Kind::WaitCycle), {"lock=multi", "keys=2", "take=2", "rtt=1ms"});
        const auto cycle = firstOf(result, Kind::WaitCycle);
        QCOMPARE(cycle.contenders.size(), 2);
        QVERIFY(cycle.lasted > 0s);
        for (const qsizetype each : {0, 1}) {
            QVERIFY(turnIn(cycle, each, each).gathered);
            const auto wait = turnIn(cycle, each, 1 - each);
            QVERIFY(!wait.lock.isEmpty() && !(wait.gathered && wait.gathered <= cycle.at));
        }
        QCOMPARE(std::ranges::count_if(result.lanes, marksACycle), 2);
        QCOMPARE(result.violations, 0);
    }

    void lanesHotKeysAndTheTimelineAgreeWithTheTotals()
    {
        const auto result = resultOf({"keys=4", "pick={hot=1,share=0.9}", "hold=5ms"});
        qint64 inLanes = 0;
        for (const auto& lane : result.lanes) {
            inLanes += lane.spans.size();
            const auto overlaps = [](const LockSpan& first, const LockSpan& next) { return first.to > next.from; };
            QVERIFY(std::ranges::adjacent_find(lane.spans, overlaps) == lane.spans.end());
        }
        // The last grant may have come just before the end, and its entry just after.
        QVERIFY(inLanes <= result.acquisitions && inLanes >= result.acquisitions - 4);

        QCOMPARE(result.hotKeys.at(0).lock, "key:0");
        qint64 requests = 0;
        for (const auto& key : result.hotKeys)
            requests += key.requests;
        QCOMPARE(requests, result.acquisitions + result.unfinished);

        LatencyHistogram plotted;
        for (const auto& interval : result.timeline)
            plotted += interval.waits;
        QVERIFY(plotted == result.waits);
        QVERIFY(result.timeline.back().waiting > 0);
    }

    void aPauseMakesARenewalLate()
    {
        const auto result = resultOnce([](const RunResult& soFar) { return soFar.renewals > 0; },
                                       {"clients=1", "threads=1", "hold=1m", "watchdog=3s"},
                                       "[[fault]]\nkind = 'pause'\nat = '0ms'\nfor = '1300ms'");
        QVERIFY(result.renewalLateness.max() >= 300ms);
        const auto first = *std::ranges::find_if(result.timeline, &Interval::renewals);
        QCOMPARE(first.worstLateness.value() + first.leastLeaseLeft.value(), 2s);
    }
};

LOCKSCOPE_TEST(TestDetectors)

} // namespace lockscope::testing

#include "TestDetectors.moc"

#include "lockscope/report/trace/TraceText.h"
#include "support/Testing.h"
#include "trace/MonitorLog.h"

#include <rapidcheck.h>

namespace lockscope::testing {

/// Who waits for whom, from logs that are written line by line.
class TestWaits : public QObject {
    Q_OBJECT

    static MonitorLog crossed()
    {
        MonitorLog log;
        log.take(one, "a").take(two, "b");
        return log;
    }

private Q_SLOTS:
    void aRingOfAnyLengthIsOneDeadlock_data()
    {
        QTest::addColumn<int>("size");
        for (const int size : {2, 3, 40, 5000})
            QTest::addRow("%d", size) << size;
    }

    void aRingOfAnyLengthIsOneDeadlock()
    {
        QFETCH(const int, size);
        MonitorLog log;
        const auto lock = [&](int place) -> QByteArray { return "ring:" + QByteArray::number(place % size); };
        for (int place = 0; place < size; ++place)
            log.take({1 + place % 7, place + 1}, lock(place));
        for (int place = 0; place < size; ++place)
            log.wait({1 + place % 7, place + 1}, lock(place + 1));
        const auto facts = log.facts();
        QCOMPARE(facts.deadlocks.size(), 1U);
        QCOMPARE(facts.deadlocks[0].owners.size(), size);
        QCOMPARE(facts.deadlocks[0].owners[0], one.owner());
        QCOMPARE(facts.deadlocks[0].names[0], "ring:1");
        QVERIFY(facts.deadlocks[0].isOpen);
    }

    void aHolderNeverWaitsForItsOwnExclusiveLock()
    {
        MonitorLog log;
        const auto facts = log.take(two, "a").wait(one, "a").pass(1s).renew(one, "a").idle(2s).facts();
        QVERIFY(facts.deadlocks.empty() && facts.possibleDeadlocks.empty());
    }

    void aRefusalThatWentAwayIsNoWaiter()
    {
        const auto facts = crossed().refuse(one, "b").pass(1s).wait(two, "a").idle(2s).facts();
        QVERIFY(facts.deadlocks.empty() && facts.possibleDeadlocks.empty());
        QCOMPARE(facts.waits.size(), 1U);
        QCOMPARE(facts.waits[0].holders, QStringList{one.owner()});
        QCOMPARE(facts.orderConflicts.size(), 1U);
    }

    void waitsThatNeverOverlappedAreNoCycle()
    {
        QVERIFY(
            crossed().wait(one, "b").pass(1s).unsubscribe(one, "b").wait(two, "a").idle(2s).facts().deadlocks.empty());
    }

    void aCycleThatTimedOutIsListedAsEnded()
    {
        const auto facts = crossed()
                               .wait(one, "b")
                               .wait(two, "a")
                               .pass(3s)
                               .unsubscribe(one, "b")
                               .unlock(one, "a")
                               .take(two, "a")
                               .facts();
        QCOMPARE(facts.deadlocks.size(), 1U);
        QVERIFY(!facts.deadlocks[0].isOpen && facts.waits.empty());
        QCOMPARE(facts.deadlocks[0].lasted / 100ms, 30);
    }

    void aThreadBehindASharedSubscriptionCountsOnceItHasComeBack()
    {
        auto log = crossed();
        log.wait({1, 2}, "b").refuse(one, "b").refuse(one, "b").pass(1s).wait(two, "a");
        log.pass(9s).renew(one, "a").renew(two, "b");
        QVERIFY(log.facts().deadlocks.empty());
        QCOMPARE(log.facts().possibleDeadlocks.size(), 1U);
        log.pass(10s).renew(one, "a").renew(two, "b").pass(10s).refuse(one, "b").refuse(two, "a");
        QCOMPARE(log.facts().deadlocks.size(), 1U);
    }

    void aWaiterWhoseProcessDiedIsInNoCycle()
    {
        auto log = crossed();
        log.wait(one, "b").pass(10s).renew(one, "a").renew(two, "b").pass(10s).renew(two, "b");
        QVERIFY(log.pass(5s).wait(two, "a").idle(1s).facts().deadlocks.empty());
    }

    void aDeadlockOlderThanTheLogShowsByRetriesInStepWithRenewals_data()
    {
        QTest::addColumn<int>("beforeRenewalMs");
        QTest::addColumn<bool>("isDeadlock");
        QTest::newRow("in step") << 150 << true;
        QTest::newRow("a tryLock") << 4000 << false;
    }

    void aDeadlockOlderThanTheLogShowsByRetriesInStepWithRenewals()
    {
        QFETCH(const int, beforeRenewalMs);
        QFETCH(const bool, isDeadlock);
        const Milliseconds early(beforeRenewalMs);
        MonitorLog log;
        log.renew(one, "a").renew(two, "b").pass(10s - early).refuse(one, "b").refuse(two, "a").pass(early);
        for (int round = 0; round < 2; ++round)
            log.renew(one, "a").renew(two, "b").pass(10s);
        const auto facts = log.facts();
        QCOMPARE(facts.deadlocks.size(), isDeadlock ? 1U : 0U);
        QCOMPARE(facts.waits.size(), isDeadlock ? 2U : 0U);
    }

    void aDeadlockOlderThanTheLogShowsThoughRenewalsAreLate_data()
    {
        QTest::addColumn<int>("afterRenewalMs");
        QTest::addColumn<bool>("isDeadlock");
        QTest::newRow("when the lease that they saw runs out") << 8000 << true;
        QTest::newRow("a repeated tryLock") << 4000 << false;
    }

    void aDeadlockOlderThanTheLogShowsThoughRenewalsAreLate()
    {
        QFETCH(const int, afterRenewalMs);
        QFETCH(const bool, isDeadlock);
        MonitorLog log;
        log.refuse(one, "b").refuse(two, "a").pass(6s).renew(one, "a").renew(two, "b");
        log.pass(11s).renew(one, "a").renew(two, "b");
        log.pass(Milliseconds(afterRenewalMs)).refuse(one, "b").refuse(two, "a").idle(1s);
        QCOMPARE(log.facts().deadlocks.size(), isDeadlock ? 1U : 0U);
    }

    void aWaiterOlderThanTheLogShowsWhenReleasesWakeIt()
    {
        MonitorLog log;
        log.unlock(one, "a")
            .take(two, "a")
            .refuse(three, "a")
            .pass(2s)
            .unlock(two, "a")
            .take(one, "a")
            .refuse(three, "a");
        // All on one host, the winner's UNSUBSCRIBE could pass for the waiter's.
        log.unsubscribe(one, "a").text.replace("10.0.0.1:", "10.0.0.3:1");
        const auto facts = log.idle(1s).facts();
        QCOMPARE(facts.waits.size(), 1U);
        QCOMPARE(facts.patterns.at(0).timeouts, 0);
    }

    void aThreadThatGoesOnAfterLockAsyncWasNotDeadlocked()
    {
        auto log = crossed();
        log.wait(one, "b").wait(two, "a").pass(1s).unlock(one, "a");
        QCOMPARE(MonitorLog(log).unsubscribe(one, "b").take(two, "a").facts().deadlocks.size(), 1U);
        QVERIFY(log.take(two, "a").unlock(two, "b").take(one, "b").unsubscribe(one, "b").facts().deadlocks.empty());
    }

    void aDeadlockThatEndsWithItsProcessIsStillListed()
    {
        auto log = crossed();
        log.wait(one, "b").wait(two, "a").pass(10s).renew(one, "a").renew(two, "b");
        const auto facts = log.idle(1min).facts();
        QVERIFY(facts.deadlocks.size() == 1 && !facts.deadlocks[0].isOpen && facts.waits.empty());
        QCOMPARE(facts.patterns.at(0).timeouts, 0);
    }

    void eachCallOfATryLockLoopIsARefusal()
    {
        MonitorLog log;
        log.take(two, "a").unlock(two, "a").take(one, "a");
        for (int call = 0; call < 4; ++call)
            log.pass(60ms).refuse(two, "a");
        const auto pattern = log.unlock(one, "a").pass(60ms).take(two, "a").facts().patterns.at(0);
        QCOMPARE(pattern.timeouts, 4);
        QCOMPARE(pattern.wait->max, 0s);
    }

    void theTreeHasItsRootOnTopAndEachReleaseItsEffect()
    {
        auto log = crossed();
        log.take(three, "c")
            .take({4}, "d")
            .wait({5}, "d")
            .wait({6}, "c")
            .wait(three, "b")
            .wait(one, "b")
            .wait(two, "a");
        const auto traced = MonitorLog::read(log.idle(1s).text).value();
        const auto result = load::resultOfTrace(traced.measurements, traced.facts, "log");
        QStringList threads;
        for (const auto& row : report::TraceText(result).tree().rows)
            threads << QString(row[0]).replace(u'\u00a0', u' ') + '|' + row[4];
        QCOMPARE(threads,
                 QStringList({"10.0.0.1 #1 (deadlocked)|3", "└ 10.0.0.2 #1 (deadlocked)|2", "   └ 10.0.0.3 #1|1",
                              "      └ 10.0.0.6 #1|", "10.0.0.4 #1|1", "└ 10.0.0.5 #1|"}));
        const auto releases = report::BlockingGraph(traced.facts).releasesFor(traced.facts.deadlocks.at(0));
        QCOMPARE(releases.size(), 2U);
        QCOMPARE(releases[0].waiters, QStringList({three.owner(), one.owner()}));
        QCOMPARE(releases[0].holders, QStringList{two.owner()});
        QCOMPARE(releases[0].freed, 4);
    }

    void oppositeOrdersAreWarnedOfUnlessAGateKeepsThemApart()
    {
        for (const bool hasGate : {false, true}) {
            MonitorLog log;
            for (const auto& [by, first, second] : {std::tuple(one, "a", "b"), std::tuple(two, "b", "a")}) {
                if (hasGate)
                    log.take(by, "gate");
                log.take(by, first).take(by, second).unlock(by, second).unlock(by, first);
                if (hasGate)
                    log.unlock(by, "gate");
            }
            QCOMPARE(log.facts().orderConflicts.size(), hasGate ? 0U : 1U);
        }
    }

    /// Threads take, wait, give up and unlock at random, and a model says who waits and whether a cycle stands.
    void agreesWithAModelOfWhatHappened()
    {
        QVERIFY(rc::check([] {
            constexpr int threads = 5;
            std::map<int, int> holderOf;
            std::map<int, int> waitOf;
            MonitorLog log;
            qint64 grants = 0;
            const auto name = [](int lock) -> QByteArray { return "k:" + QByteArray::number(lock); };
            for (int step = *rc::gen::inRange(1, 80); step > 0; --step) {
                const int thread = *rc::gen::resize(100, rc::gen::inRange(1, threads + 1));
                const int lock = *rc::gen::resize(100, rc::gen::inRange(0, 5));
                log.pass(250ms);
                if (const auto waiting = waitOf.extract(thread)) {
                    log.unsubscribe({thread}, name(waiting.mapped()));
                } else if (!holderOf.contains(lock)) {
                    log.take({thread}, name(lock));
                    holderOf[lock] = thread;
                    ++grants;
                } else if (holderOf[lock] == thread) {
                    log.unlock({thread}, name(lock));
                    holderOf.erase(lock);
                } else if (*rc::gen::arbitrary<bool>()) {
                    log.wait({thread}, name(lock));
                    waitOf[thread] = lock;
                } else {
                    log.refuse({thread}, name(lock));
                }
            }
            bool hasCycle = false;
            for (auto [thread, lock] : waitOf) {
                for (int hop = 0; hop < threads && holderOf.contains(lock) && waitOf.contains(holderOf[lock]); ++hop) {
                    hasCycle = hasCycle || holderOf[lock] == thread;
                    lock = waitOf[holderOf[lock]];
                }
            }
            const auto facts = log.idle(2s).facts();
            RC_ASSERT(facts.waits.size() == waitOf.size());
            RC_ASSERT(std::ranges::any_of(facts.deadlocks, &analysis::Deadlock::isOpen) == hasCycle);
            RC_ASSERT(facts.patterns.at(0).acquisitions == grants);
        }));
    }
};

LOCKSCOPE_TEST(TestWaits)

} // namespace lockscope::testing

#include "TestWaits.moc"

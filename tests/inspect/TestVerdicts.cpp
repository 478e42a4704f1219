#include "lockscope/inspect/text/Text.h"
#include "lockscope/inspect/verdicts/Verdict.h"
#include "support/StoredLocks.h"

#include <rapidcheck.h>

namespace lockscope::testing {

using namespace inspect;

namespace {

/// One lock in made-up time, and someone who looks at it at even intervals.
struct Story {
    Milliseconds lease = 30s;
    Milliseconds lookEvery = 250ms;
    bool tellsDeadlines = true;

    QByteArray owner = ada;
    qint64 count = 1;
    int waiting = 0;
    /// What is heard before the next sample.
    SampleContext context;
    Milliseconds time{};
    Milliseconds leaseSetAt{};
    TimePoint steadySince;
    std::optional<LockHistory> history;
    QSet<QString> verdictsSeen;

    /// Lets time pass. With a period, the lease is set afresh that often.
    void pass(Milliseconds span, std::optional<Milliseconds> period = {})
    {
        for (const auto end = time + span; time < end;) {
            time += lookEvery;
            while (period && leaseSetAt + *period <= time)
                leaseSetAt += *period;
            sample();
        }
    }

    void sample()
    {
        LockState state{.name = "orders", .askedAt = TimePoint(time), .readAt = TimePoint(time + 1ms)};
        if (!owner.isEmpty() && time < leaseSetAt + lease) {
            state.holders << Holder{.field = owner, .owner = owner, .count = count};
            state.ttl = leaseSetAt + lease - time;
            if (tellsDeadlines)
                state.expiresAtMs = (leaseSetAt + lease).count();
        }
        state.waitingClients = waiting;
        context.steadySince = steadySince;
        if (history)
            history->record(state, context);
        else
            history.emplace(state);
        verdictsSeen << verdict();
        context.releasesNotified = 0;
    }

    void passTo(const QByteArray& next)
    {
        owner = next;
        leaseSetAt = time;
    }

    [[nodiscard]] QString verdict() const { return nameOf(judge(*history), verdictNames); }
    [[nodiscard]] QString evidence() const { return evidenceOf(TrackedLock{*history, judge(*history)}); }
};

} // namespace

class TestVerdicts : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongerLeaseIsNoRenewal()
    {
        Story story{.lease = 3s};
        story.pass(1s);
        story.lease = 60s;
        story.passTo(ada);
        story.pass(2s);
        QCOMPARE(story.history->renewals().count(), 0);
    }

    void learnsTheRhythm_data()
    {
        QTest::addColumn<bool>("tellsDeadlines");
        QTest::newRow("Redis 7") << true;
        QTest::newRow("by PTTL alone") << false;
    }

    void learnsTheRhythm()
    {
        QFETCH(bool, tellsDeadlines);
        Story story{.tellsDeadlines = tellsDeadlines};
        story.pass(41s, 10s);
        QCOMPARE(story.evidence(), "renewed 4 times, every 10.0 s");
        QCOMPARE(story.verdictsSeen, QSet<QString>({"observing", "renewing"}));
        story.pass(16s);
        QCOMPARE(story.verdict(), "abandoned");
        QCOMPARE(story.evidence(), "renewed 4 times, every 10.0 s, but not in the last 17.0 s");
        story.pass(1s, 10s);
        QCOMPARE(story.verdict(), "renewing");
    }

    void callsAWatchdogDeadWithinTwoPeriodsAndNeverBefore()
    {
        QVERIFY(rc::check([] {
            const Milliseconds period(*rc::gen::inRange(1000, 20'000));
            Story story{.lease = period * *rc::gen::inRange(3, 30),
                        .lookEvery = Milliseconds(*rc::gen::inRange(50, 250))};
            story.time = Milliseconds(*rc::gen::inRange<qint64>(0, period.count()));
            for (int renewal = 0; renewal < 6; ++renewal) {
                const auto late = period * *rc::gen::inRange(100, 110) / 100;
                story.pass(late, late);
            }
            RC_ASSERT(!story.verdictsSeen.contains("abandoned"));
            story.pass(story.leaseSetAt + period * 22 / 10 - story.time - story.lookEvery);
            RC_ASSERT(story.verdict() == "abandoned");
        }));
    }

    void trustsAWatchdogThatIsSampledRarely()
    {
        QVERIFY(rc::check([] {
            Story story{.lease = 3s, .lookEvery = Milliseconds(*rc::gen::inRange(250, 20'000))};
            story.pass(story.lookEvery * 50, 1s);
            RC_ASSERT(!story.verdictsSeen.contains("abandoned"));
        }));
    }

    void isNotFooledByAnEarlyFirstRenewal()
    {
        Story story;
        story.pass(1s, 700ms);
        story.pass(30s, 10s);
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
    }

    void givesTheHolderTimeAfterOurOwnBreak()
    {
        Story story{.lease = 60s};
        story.pass(40s, 10s);
        story.time += 25s;
        story.steadySince = TimePoint(story.time);
        story.pass(10s);
        QCOMPARE(story.verdict(), "observing");
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
        story.pass(6s);
        QCOMPARE(story.verdict(), "abandoned");
    }

    void waitsBeforeCallingALeaseFixed()
    {
        Story story{.lease = 5min};
        story.pass(11s);
        QCOMPARE(story.verdict(), "observing");
        story.pass(2s);
        QCOMPARE(story.verdict(), "counting-down");
        story.pass(5min);
        QCOMPARE(story.verdictsSeen, QSet<QString>({"observing", "counting-down", "free"}));
    }

    void doesNotTakeReentryForRenewal()
    {
        Story story;
        for (; story.count < 5; ++story.count) {
            story.passTo(ada);
            story.pass(1s);
        }
        QCOMPARE(story.history->renewals().count(), 0);
    }

    void callsAHoldThatOnlyReentriesKeepAliveLongHeld()
    {
        Story story;
        for (int entry = 0; entry < 130; ++entry) {
            story.count = 1 + entry % 2;
            story.passTo(ada);
            story.pass(5s);
        }
        QCOMPARE(story.verdict(), "long-held");
        QVERIFY(story.evidence().contains("kept alive by re-entries; its hold count moves between 1 and 2"));
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
    }

    void marksLongLeasesAndLongHolds()
    {
        Story endless{.lease = Milliseconds::max() / 2};
        endless.pass(1s);
        QCOMPARE(endless.verdict(), "long-lease");

        Story leaked;
        leaked.pass(9min, 10s);
        QCOMPARE(leaked.verdict(), "renewing");
        leaked.pass(2min, 10s);
        QCOMPARE(leaked.verdict(), "long-held");
        QVERIFY(leaked.history->samples().size() <= SampleContext().samplesKept);
    }

    void doesNotBlameAThreadThatLocksAgainAndAgain()
    {
        Story story;
        story.pass(11min, 20ms);
        QCOMPARE(story.verdict(), "observing");
        QCOMPARE(story.history->heldFor(), 0s);
        story.pass(9s);
        story.pass(1s, 10s);
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
        QVERIFY(!story.verdictsSeen.contains("long-held"));
    }

    void aFreshLeaseNeverEndsAHoldWithWaiters()
    {
        QVERIFY(rc::check([] {
            Story story{.lookEvery = Milliseconds(*rc::gen::inRange(100, 251)), .waiting = 1};
            for (int second = 0; second < 20; ++second)
                story.pass(1s, Milliseconds(*rc::gen::inRange(100, 241)));
            RC_ASSERT(story.verdict() == "renewing");
            RC_ASSERT(story.history->heldFor() > 19s);
            RC_ASSERT(story.history->blockedFor() > 19s);
            // Its timers may all fall due within one part of the watchdog's period.
            story.pass(9s);
            RC_ASSERT(!story.verdictsSeen.contains("abandoned") && !story.verdictsSeen.contains("busy"));
        }));
    }

    void countsBlockedTimeAcrossTriesThatTimeOut()
    {
        Story story;
        for (int tries = 0; tries < 4; ++tries) {
            story.waiting = 1;
            story.pass(3s, 10s);
            story.waiting = 0;
            story.pass(1s, 10s);
            QVERIFY(story.history->blocking().goesOn());
        }
        QVERIFY(story.history->blockedFor() > 14s);
        QCOMPARE(story.history->blocking().timesGivenUp(), 4);

        story.pass(5min, 10s);
        QVERIFY(!story.history->blocking().goesOn());
        story.waiting = 1;
        story.pass(1s, 10s);
        QVERIFY(story.history->blockedFor() < 17s);
        story.passTo(ben);
        story.pass(1s);
        QVERIFY(story.history->blockedFor() < 1s);
    }

    void namesAnOwnerThatKeepsLosingItsLease()
    {
        QVERIFY(rc::check([] {
            Story story{.lease = Milliseconds(*rc::gen::inRange(1000, 10'000)), .lookEvery = 100ms};
            const Milliseconds overrun(*rc::gen::element(0, 10, 500, 8000));
            story.pass(story.lease * 5 + overrun * 4, story.lease + overrun);
            RC_ASSERT(story.verdict() == "losing-lease");
            RC_ASSERT(!story.verdictsSeen.contains("renewing"));
        }));
    }

    void doesNotBlameOneLostLeaseOrAnUnlockJustInTime()
    {
        Story story{.lease = 2s, .lookEvery = 100ms};
        story.pass(3s);
        for (int hold = 0; hold < 5; ++hold) {
            story.passTo(ada);
            story.pass(1900ms);
            story.context.releasesNotified = 1;
        }
        QVERIFY(!story.verdictsSeen.contains("losing-lease"));
    }

    void aReentryBetweenTwoSamplesIsNoWatchdog()
    {
        Story story{.lease = 12s};
        story.pass(2s);
        story.passTo(ada);
        story.pass(11s);
        QCOMPARE(story.verdictsSeen, QSet<QString>({"observing", "counting-down"}));
    }

    void notifiedReentriesAreNoWatchdog()
    {
        Story story{.waiting = 1};
        for (int entry = 0; entry < 8; ++entry) {
            story.pass(1s);
            story.passTo(ada);
            story.context.unlockNotifiedAt = TimePoint(story.time + 10ms);
        }
        story.pass(25s);
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
        QVERIFY(story.history->blockedFor() > 30s);
    }

    void blamesNobodyWhileWritesAreRefused()
    {
        Story story;
        story.pass(21s, 10s);
        story.context.refusesWrites = true;
        story.pass(25s);
        QVERIFY(!story.verdictsSeen.contains("abandoned"));
        QVERIFY(story.evidence().contains("refuses writes"));
    }

    void saysSoWhereNotificationsAreMissed()
    {
        Story story{.waiting = 1, .context = {.receivesReleases = false}};
        story.pass(5s, 200ms);
        QVERIFY(story.evidence().contains("cannot tell"));
    }

    void judgesAReaderByItsOwnLease_data()
    {
        QTest::addColumn<bool>("dies");
        QTest::newRow("dead") << true;
        QTest::newRow("leaked") << false;
    }
    void judgesAReaderByItsOwnLease()
    {
        QFETCH(const bool, dies);
        std::optional<LockHistory> history;
        for (auto time = 0ms; time < 38s; time += 250ms) {
            const auto renewedAt = std::min<Milliseconds>(time / 10s * 10s, dies ? 20s : 1h);
            LockState state{.kind = LockType::ReadWrite,
                            .waitingClients = 1,
                            .ttl = 30s,
                            .expiresAtMs = (time + 30s).count(),
                            .askedAt = TimePoint(time),
                            .readAt = TimePoint(time + 1ms)};
            // Other readers come and go, and keep the key's TTL full.
            if (time > 0ms && time % 1s == 0ms)
                state.holders << Holder{.field = ben, .owner = ben, .count = 1, .mode = Mode::Read, .lease = 30s};
            state.holders << Holder{
                .field = ada, .owner = ada, .count = 1, .mode = Mode::Read, .lease = renewedAt + 30s - time};
            if (history)
                history->record(state);
            else
                history.emplace(state);
        }
        const TrackedLock lock{*history, judge(*history)};
        QCOMPARE(lock.verdict, dies ? Verdict::Abandoned : Verdict::Renewing);
        QVERIFY(history->blockedFor() > 37s);
        QVERIFY(!usualCauseOf(lock).contains("is alive"));
    }

    void isBusyWhileItChangesHands()
    {
        Story story;
        for (const auto& owner : {ada, ben, QByteArray(), ben, QByteArray()}) {
            story.passTo(owner);
            story.pass(1s);
        }
        QCOMPARE(story.verdict(), "busy");
        QCOMPARE(story.history->heldFor(), std::nullopt);
        story.passTo(cem);
        story.pass(21s, 10s);
        QCOMPARE(story.verdict(), "renewing");
        QVERIFY(story.history->heldFor() < 21s);
    }

    void keepsOnlyTheCornersOfTheSawtooth()
    {
        Story story{.lookEvery = 1s};
        story.pass(25s, 10s);
        QList<qint64> seconds;
        for (const auto& sample : story.history->samples())
            seconds << sample.ttl.value() / 1s;
        QCOMPARE(seconds, QList<qint64>({29, 21, 30, 21, 30, 25}));
    }
};

LOCKSCOPE_TEST(TestVerdicts)

} // namespace lockscope::testing

#include "TestVerdicts.moc"

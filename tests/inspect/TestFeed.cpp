#include "Surveying.h"
#include "Watching.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/locks/LockClient.h"

#include <rapidcheck.h>

#include <numeric>

namespace lockscope::testing {

using namespace inspect;

class TestFeed : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000;
    TestServer m_server;

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void reportsEveryReleaseOfALockHeldForMilliseconds()
    {
        Watcher watcher({.server = m_server.server(), .match = "flash*"});
        QTRY_COMPARE(sourceOf(watcher.status().feed), "Release channels, key tracking and polling");
        LockClient client({.server = m_server.server()});
        for (int round = 0; round < 40; ++round) {
            for (const auto* name : {"flash", "other"}) {
                const Owner owner;
                VERIFY_OK(await(client.lock(name).lock(owner)));
                VERIFY_OK(await(client.lock(name).unlock(owner)));
            }
            letPass(5ms);
        }
        QTRY_COMPARE(watcher.events("flash", EventKind::Released).size(), 40);
        QCOMPARE(watcher.verdict("flash"), "busy");
        QCOMPARE(watcher.lock("flash")->state().waitingClients, 0);
        QVERIFY(watcher.events("other").isEmpty());

        await(watcher.tracker().close());
        const auto snapshot = watcher.snapshot();
        QCOMPARE(snapshot.hottest.first().releases, 40);
        QVERIFY(snapshot.events.size() < 20);
        QCOMPARE(infoFigure(m_server, "cmdstat_config|set:calls="), 0);
    }

    void findsUnannouncedLocksUnderAPrefixWithNoScan()
    {
        Watcher watcher({.server = m_server.server(), .match = "spin:?", .feedBudget = 100});
        watcher.tracker().stopScan();
        QTRY_COMPARE(watcher.status().feed.tracking, FeedStatus::Tracking::On);
        storeLock(m_server, "spin:22");
        storeLock(m_server, "spin:1");
        QTRY_VERIFY(watcher.lock("spin:1"));
        m_server.call("DEL", "spin:1");
        QTRY_COMPARE(watcher.story("spin:1"), "acquired 57, gone 57");
        QVERIFY(!watcher.lock("spin:22"));

        storeHashes(m_server, "spin:cache:", 500, "field");
        QTRY_COMPARE(infoFigure(m_server, "tracking_clients:"), 0);
        QCOMPARE(sourceOf(watcher.status().feed), "Release channels and polling");
        QVERIFY(warningsOf(watcher.status(), now()).join(' ').contains("Key tracking passed"));
    }

    void tellsARetakenLockFromARenewedOneThatIsWoken()
    {
        const auto* retake =
            "redis.call('PUBLISH', 'redisson_lock__channel:{loop}', 0) redis.call('PEXPIRE', 'loop', 600000)";
        storeLock(m_server, "loop");
        storeLock(m_server, "leak");
        const Watcher watcher({.server = m_server.server(), .rules = {.longHeld = 2s}});
        const Repeater thread(m_server.server(), 500ms, redis::Command("EVAL", retake, 0));
        const Repeater watchdog(m_server.server(), 900ms, redis::Command("PEXPIRE", "leak", storedLease));
        const Repeater otherDatabase(m_server.server(), 30ms,
                                     redis::Command("PUBLISH", "redisson_lock__channel:{leak}", 0));

        QTRY_COMPARE_WITH_TIMEOUT(watcher.verdict("leak"), "long-held", patience);
        QCOMPARE(watcher.verdict("loop"), "busy");
        QVERIFY2(watcher.story("loop").startsWith("found 57, released 57, acquired 57"),
                 qPrintable(watcher.story("loop")));
        QVERIFY(!watcher.story("loop").contains("long-held"));
    }

    void dropsAFeedThatPassesItsBudget()
    {
        storeLock(m_server, "job");
        const Watcher watcher({.server = m_server.server(), .feedBudget = 50});
        m_server.call("EVAL",
                      "for i = 1, 2000 do redis.call('PUBLISH', 'redisson_lock__channel:{n' .. i .. '}', 0) end", 0);
        QTRY_COMPARE(watcher.status().feed.state, FeedState::Dropped);
        QTRY_COMPARE(m_server.call("PUBSUB", "NUMPAT").integer, 0);
        QCOMPARE(sourceOf(watcher.status().feed), "Polling only");
        QVERIFY(warningsOf(watcher.status(), now()).join(' ').contains("budget of 50"));
        m_server.call("DEL", "job");
        QTRY_COMPARE(watcher.story("job"), "found 57, gone 57");
    }

    void listensAsFarAsTheUserMay()
    {
        const Watcher deaf({.server = addUser(m_server, QByteArray(lookingRules) + " -psubscribe")});
        QCOMPARE(deaf.status().feed.state, FeedState::Unavailable);
        QVERIFY(blindSpotsOf(deaf.status().feed).contains("PSUBSCRIBE"));

        const auto rules = QByteArray(lookingRules) + " resetchannels &redisson_lock__channel:* &redisson_rwlock:*";
        const Watcher narrow({.server = addUser(m_server, rules), .match = "order:*"});
        QCOMPARE(narrow.status().feed.state, FeedState::Listening);
        m_server.call("CLIENT", "KILL", "TYPE", "pubsub");
        QTRY_COMPARE(m_server.call("PUBSUB", "NUMPAT").integer, 2);
    }

    void followsManyLocksByTheirDeadlines()
    {
        storeHashes(m_server, "lock:", 400, ada);
        m_server.call("EVAL", "for i = 1, 400 do redis.call('PEXPIRE', 'lock:' .. i, 600000) end", 0);
        Watcher watcher({.server = m_server.server()});
        watcher.tracker().stopScan();
        m_server.call("CONFIG", "RESETSTAT");
        QTRY_VERIFY_WITH_TIMEOUT(infoFigure(m_server, "cmdstat_pexpiretime:calls=")
                                     > 2 * infoFigure(m_server, "cmdstat_pttl:calls=") + 400,
                                 patience);

        m_server.call("PEXPIRE", "lock:7", storedLease);
        m_server.call("DEL", "lock:8");
        storeLock(m_server, "lock:8", ben);
        QTRY_COMPARE(watcher.events("lock:7", EventKind::Renewed).size(), 1);
        QTRY_COMPARE(watcher.story("lock:8"), "found 57, gone 57, acquired 311");
        QVERIFY(std::abs(watcher.lock("lock:9")->state().ttl->count() - m_server.call("PTTL", "lock:9").integer)
                < 5000);
        QTRY_VERIFY(watcher.status().serverShare > 0);
    }

    void slowsDownWithTheServerAndNotWithTheNetwork()
    {
        ReadBudget pace;
        const auto usual = pace.allowance(10'000);
        const auto answerIn = [&](Duration latency) {
            for (int ping = 0; ping < 5; ++ping)
                pace.noteLatency(latency);
            return pace.allowance(10'000);
        };
        QCOMPARE(answerIn(80ms), usual);
        QCOMPARE(answerIn(100ms), qRound64(static_cast<double>(usual) / 4));
        QCOMPARE(answerIn(81ms), usual);
    }

    void noticesALaptopThatSlept()
    {
        InterruptionDetector interruptionDetector;
        const TimePoint start(1h);
        const InterruptionDetector::CalendarTime calendar(1000h);
        interruptionDetector.expectAnswerWithin(1s);
        interruptionDetector.noteAnswer(start, calendar);
        interruptionDetector.noteGoodRound(start);
        QVERIFY(!interruptionDetector.noteAnswer(start + 100ms, calendar + 100ms));
        QVERIFY(interruptionDetector.noteAnswer(start + 200ms, calendar + 100ms + 8min));
        interruptionDetector.noteNodeCheck({}, start + 200ms);
        QCOMPARE(interruptionDetector.interruption().value().length, 8min);
    }

    void thinsEventsWithoutLosingAReleaseOrTrouble()
    {
        QVERIFY(rc::check([](const std::vector<std::pair<quint8, quint8>>& draws) {
            EventThinner digest;
            QList<ObservedEvent> given;
            QList<ObservedEvent> kept;
            TimePoint moment;
            for (const auto& [what, when] : draws) {
                given << ObservedEvent{.kind = static_cast<EventKind>(what % 8 < 4 ? 2 : what / 8 % 7),
                                       .name = QByteArray::number(what % 2),
                                       .owner = ada};
                kept += digest.pass({given.last()}, moment += when * 1ms);
            }
            kept += digest.pass({}, never);
            const auto total = [](const QList<ObservedEvent>& events, EventKind kind) {
                return std::accumulate(events.begin(), events.end(), qint64{},
                                       [&](qint64 sum, const ObservedEvent& event) {
                                           return sum + (event.kind == kind ? event.count : 0);
                                       });
            };
            for (const auto kind : {EventKind::Released, EventKind::Expired, EventKind::Gone, EventKind::Flagged})
                RC_ASSERT(total(kept, kind) == total(given, kind));
        }));
    }

    void ranksHotLocksAmongCountlessNamesAndForgetsThem()
    {
        const auto start = now();
        HotLockCounter hotLockCounter(start);
        for (int second = 0; second < 10; ++second) {
            QList<ObservedEvent> events{{.kind = EventKind::Released, .name = "hot", .count = 50},
                                        {.kind = EventKind::Expired, .name = "warm"}};
            for (int order = 0; order < 3000; ++order)
                events << ObservedEvent{.kind = EventKind::Released, .name = QByteArray::number(second * 3000 + order)};
            hotLockCounter.add(events, start + second * 1s);
        }
        const auto hottest = hotLockCounter.hottest(start + 10s);
        QCOMPARE(hottest.size(), 2);
        QCOMPARE(std::pair(hottest[0].name, hottest[0].releasesPerSecond), std::pair(QByteArray("hot"), 50.0));
        QVERIFY(hotLockCounter.hottest(start + 1min).isEmpty());
    }
};

LOCKSCOPE_TEST(TestFeed)

} // namespace lockscope::testing

#include "TestFeed.moc"

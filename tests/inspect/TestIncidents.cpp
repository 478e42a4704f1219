#include "Surveying.h"
#include "Watching.h"
#include "lockscope/inspect/export/Export.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/release/Release.h"
#include "lockscope/inspect/text/Text.h"
#include "support/Scratch.h"
#include "support/TopologyChanges.h"

namespace lockscope::testing {

using namespace inspect;

/// What goes wrong with locks in production, as it looks from Redis while it happens.
class TestIncidents : public QObject {
    Q_OBJECT

    static constexpr int patience = 30'000;
    TestServer m_server;

    void hold(const QByteArray& name, const QByteArray& owner, Milliseconds lease)
    {
        m_server.call("EVAL", "redis.call('HSET', KEYS[1], ARGV[1], 1) redis.call('PEXPIRE', KEYS[1], ARGV[2])", 1,
                      name, owner, lease);
    }

private Q_SLOTS:
    void init() { m_server.call("FLUSHALL"); }

    void aLockRenewedForADeadThreadIsNeverHealthy()
    {
        storeLock(m_server, "invoice:run");
        storeLock(m_server, "cart:88");
        const Listener waiter(m_server, "redisson_lock__channel:{invoice:run}");
        const Repeater watchdog(m_server.server(), 500ms, redis::Command("PEXPIRE", "invoice:run", storedLease));
        // Its thread enters and leaves all the time, and never for the last time.
        const auto* reenter = "redis.call('HSET', KEYS[1], ARGV[1], redis.call('INCR', 'n') % 3 == 0 and 2 or 1) "
                              "redis.call('PEXPIRE', KEYS[1], 30000)";
        const Repeater thread(m_server.server(), 17ms, redis::Command("EVAL", reenter, 1, "cart:88", ada));
        const Watcher watcher({.server = m_server.server(), .rules = {.longHeld = 1500ms}});

        QCOMPARE(healthOf(*watcher.lock("invoice:run")), LockHealth::Contended);
        QTRY_COMPARE_WITH_TIMEOUT(watcher.verdict("invoice:run"), "long-held", patience);
        const auto leaked = watcher.lock("invoice:run");
        QVERIFY(leaked->history.blockedFor() >= 1s);
        QVERIFY(evidenceOf(*leaked).contains("at least") && evidenceOf(*leaked).contains("renewed"));
        QVERIFY(usualCauseOf(*leaked).contains("long job"));

        QTRY_COMPARE_WITH_TIMEOUT(watcher.verdict("cart:88"), "long-held", patience);
        QVERIFY(evidenceOf(*watcher.lock("cart:88")).contains("between 1 and 2"));
        QVERIFY(usualCauseOf(*watcher.lock("cart:88")).contains("re-entry"));
    }

    void stoppedRenewalsAndTheHandOverAreKeptInHistory()
    {
        const QTemporaryDir folder;
        Watcher watcher({.server = m_server.server(), .historyFile = folder.filePath("history.sqlite")});
        hold("feed:sync", ada, 2400ms);
        Repeater watchdog(m_server.server(), 400ms, redis::Command("PEXPIRE", "feed:sync", 2400));
        QTRY_VERIFY_WITH_TIMEOUT(watcher.events("feed:sync", EventKind::Renewed).size() >= 4, patience);
        watchdog.stop();
        QTRY_VERIFY_WITH_TIMEOUT(watcher.story("feed:sync").endsWith("abandoned 57, expired 57"), patience);
        storeLock(m_server, "feed:sync", ben);
        QTRY_VERIFY(watcher.story("feed:sync").endsWith("expired 57, acquired 311"));

        await(watcher.tracker().close());
        const auto stored = HistoryStore(folder.filePath("history.sqlite")).find({.name = "feed:sync"}).value();
        QVERIFY(std::ranges::count(stored, Verdict::Abandoned, &ObservedEvent::verdict) > 0);
        const auto timeline = timelineOf("feed:sync", stored);
        QCOMPARE(timeline.size(), 2);
        QCOMPARE(std::pair(timeline[0].owner, timeline[0].ending), std::pair(ada, std::optional(EventKind::Expired)));
        QCOMPARE(std::pair(timeline[1].owner, timeline[1].toMs), std::pair(ben, std::optional<qint64>()));
    }

    void fixedLeasesRunOutInTheOrderTaken()
    {
        const QByteArrayList members{"row:1", "row:2", "row:3"};
        for (const auto& member : members)
            storeLock(m_server, member);
        const Watcher watcher({.server = m_server.server()});
        for (auto lease = 900ms; const auto& member : members)
            hold(member, ada, lease += 200ms);
        QTRY_COMPARE_WITH_TIMEOUT(watcher.story("row:3"), "found 57, expired 57", patience);
        storeLock(m_server, "row:1", ben);
        QTRY_COMPARE(watcher.story("row:1"), "found 57, expired 57, acquired 311");
        const auto first = watcher.events("row:1", EventKind::Expired).first();
        QCOMPARE(detailOf(first), "no renewal was seen");
        QVERIFY(first.id < watcher.events("row:3", EventKind::Expired).first().id);
    }

    void aQueueBlocksWithNoHolderAndALockNeverExpires()
    {
        storeWaiter(m_server, "seat", ada);
        storeWaiter(m_server, "seat", ben);
        const Listener second(m_server, "redisson_lock__channel:{seat}:" + ben);
        m_server.call("HSET", "payout:day", ada, 1);
        storeLock(m_server, "calm");
        const Watcher watcher({.server = m_server.server()});

        QTRY_COMPARE(watcher.verdict("seat"), "queue-blocked");
        QCOMPARE(namesIn({.locks = ranked(watcher.snapshot().locks)}), QByteArrayList({"seat", "payout:day", "calm"}));
        QVERIFY(evidenceOf(*watcher.lock("seat"))
                    .contains(QString::fromLatin1(ada) + " is first in the queue and is not listening"));
        QTRY_COMPARE(watcher.story("seat"), "queue-blocked 57");
        QTRY_COMPARE(watcher.story("payout:day"), "found 57, no-expiry 57");
        QCOMPARE(watcher.story("{seat}"), "");
    }

    void clearingABlockedQueueReleasesNothing()
    {
        storeWaiter(m_server, "seat", ada);
        storeWaiter(m_server, "seat", ben);
        Watcher watcher({.server = m_server.server()});
        Scheduler scheduler;
        for (const auto& waiter : {ada, ben}) {
            QTRY_COMPARE(watcher.verdict("seat"), "queue-blocked");
            const ReleaseRequest request{
                .name = "seat", .target = ReleaseTarget::Waiter, .owner = waiter, .reason = "dead"};
            QCOMPARE(await(forceRelease(scheduler, {.server = m_server.server()}, request)).value().outcome,
                     ReleaseOutcome::Released);
            watcher.awaitRounds(4);
        }
        QCOMPARE(watcher.verdict("seat"), "unlisted");
        QCOMPARE(watcher.story("seat"), "queue-blocked 57");
    }

    void waitersOfALockDeletedByHandAreStranded()
    {
        storeLock(m_server, "stock:7");
        const Listener waiter(m_server, "redisson_lock__channel:{stock:7}");
        const Listener leaked(m_server, "redisson_rwlock:{ticket:1}");
        const Watcher watcher({.server = m_server.server()});
        QCOMPARE(namesIn({.locks = watcher.snapshot().stranded}), QByteArrayList{"ticket:1"});
        QCOMPARE(toJson(watcher.status().nodes).at(0)["lock_channels"].toInt(), 2);

        m_server.call("DEL", "stock:7");
        QTRY_COMPARE_WITH_TIMEOUT(namesIn({.locks = watcher.snapshot().stranded}),
                                  QByteArrayList({"stock:7", "ticket:1"}), patience);
        QVERIFY(watcher.snapshot().locks.empty());
        QCOMPARE(evidenceOf(*watcher.snapshot().stranded.front()), "nobody holds it, yet a client is waiting for it");
        QCOMPARE(watcher.story("stock:7"), "found 57, gone 57");
    }

    void aFailoverIsToldWithTheLocksThatItLost()
    {
        TestDeployment deployment({.kind = Deployment::Kind::Sentinel});
        auto& former = deployment.primaryOf("leader");
        callFor(deployment, "HSET", "survivor", ben, 1);
        callFor(deployment, "HSET", "leader", ada, 1);
        callFor(deployment, "PEXPIRE", "leader", storedLease);
        // The replica's copy is as good as a write that it never got.
        for (const auto& node : deployment.nodes()) {
            if (node.get() == &former)
                continue;
            QTRY_VERIFY_WITH_TIMEOUT(deployment.callOn(*node, "PTTL", "leader").integer > 0, patience);
            deployment.callOn(*node, "CONFIG", "SET", "replica-read-only", "no");
            deployment.callOn(*node, "DEL", "leader");
        }
        const Watcher watcher({.server = deployment.server()});
        QVERIFY(failOver(deployment, "leader"));

        QTRY_COMPARE_WITH_TIMEOUT(watcher.story("leader"), "found 57, gone 57", patience);
        QCOMPARE(detailOf(watcher.events("leader").last()), "while we could not look");
        QCOMPARE(watcher.verdict("survivor"), "no-expiry");
        const auto warning = warningsOf(watcher.status(), now()).join(' ');
        QVERIFY2(warning.contains("primary changed from " + former.endpoint().label()), qPrintable(warning));
        QVERIFY2(warning.contains("could not be watched for") && warning.contains("did not outlast it: 1"),
                 qPrintable(warning));
        QVERIFY(!watcher.events({}, EventKind::Interrupted).isEmpty());
    }

    void anEvictedLockIsGoneBeforeItsDeadline_data()
    {
        QTest::addColumn<QByteArray>("notifications");
        QTest::addColumn<QString>("detail");
        QTest::newRow("the cause is unknown") << QByteArray("") << "before its deadline";
        QTest::newRow("the server tells") << QByteArray("Ee") << "evicted";
    }

    void anEvictedLockIsGoneBeforeItsDeadline()
    {
        QFETCH(QByteArray, notifications);
        QFETCH(QString, detail);
        TestServer server;
        server.call("CONFIG", "SET", "maxmemory", "8mb");
        server.call("CONFIG", "SET", "maxmemory-policy", "volatile-ttl");
        server.call("CONFIG", "SET", "notify-keyspace-events", notifications);
        storeLock(server, "order:5");
        Watcher watcher({.server = server.server()});
        watcher.awaitRounds(2);
        QVERIFY(warningsOf(watcher.status(), now()).join(' ').contains("volatile-ttl"));

        for (int filler = 0; server.call("EXISTS", "order:5").integer == 1; ++filler)
            server.call("SET", "cache:" + QByteArray::number(filler), QByteArray(100'000, 'x'), "EX", 36'000);
        QTRY_COMPARE(watcher.story("order:5"), "found 57, gone 57");
        QVERIFY2(detailOf(watcher.events("order:5").last()).contains(detail),
                 qPrintable(detailOf(watcher.events("order:5").last())));
        if (notifications.isEmpty())
            QTRY_VERIFY_WITH_TIMEOUT(watcher.status().nodes.evictedKeys > 0, patience);
    }

    void aServerThatHoldsBackWritesKillsNoHolder()
    {
        storeLock(m_server, "job");
        Watcher watcher({.server = m_server.server()});
        const Repeater watchdog(m_server.server(), 400ms, redis::Command("PEXPIRE", "job", storedLease));
        QTRY_VERIFY_WITH_TIMEOUT(watcher.lock("job")->history.renewals().count() >= 4, patience);
        const auto flags = watcher.events("job", EventKind::Flagged).size();

        m_server.call("CLIENT", "PAUSE", 1500, "WRITE");
        m_server.call("SET", "after", "the pause");
        watcher.awaitRounds(3);
        QCOMPARE(watcher.events("job", EventKind::Flagged).size(), flags);
        QCOMPARE(watcher.status().contact, ConnectionState::Live);
    }
};

LOCKSCOPE_TEST(TestIncidents)

} // namespace lockscope::testing

#include "TestIncidents.moc"

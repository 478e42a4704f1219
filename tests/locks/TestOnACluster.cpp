#include "locks/LockTest.h"
#include "support/TopologyChanges.h"

using namespace lockscope;
using namespace lockscope::testing;

class TestOnACluster : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void init() { empty(m_cluster); }

    void everyKindExcludes_data() { forEveryExclusiveKind(); }
    void everyKindExcludes()
    {
        QFETCH(const LockKind, kind);
        for (const auto* name : {"a", "b", "{tag}:c"})
            QCOMPARE(countTogether({connected().lock(name, kind), connected().lock(name, kind)}, 3, 5), 30);
    }

    void theDocumentedRightsAreEnough_data() { forEveryKind(); }
    void theDocumentedRightsAreEnough()
    {
        QFETCH(const LockKind, kind);
        const QByteArray rules =
            "~* &redisson_lock__channel:* &redisson_rwlock:* -@all +ping +select +info +role +client|setname "
            "+cluster|slots "
            "+asking +wait +eval +evalsha +time +del +exists +set +incr +pexpire +pttl +hdel +hexists +hget "
            "+hgetall +hlen +hset +lindex +lpop +lrem +rpush +zadd +zrange +zrank +zrem +zscore +publish "
            "+spublish +subscribe +ssubscribe +unsubscribe +sunsubscribe +pubsub|numsub +pubsub|shardnumsub";
        auto words = redis::Arguments::of("SETUSER", "app", "on", ">secret");
        for (const auto& rule : rules.split(' '))
            words.add(rule);
        for (const auto& node : m_cluster.nodes())
            m_cluster.callOn(*node, "ACL", words);
        auto settings = options();
        settings.server = m_cluster.server();
        settings.server.user = "app";
        settings.server.password = "secret";

        const auto lock = newClient(settings).lock("a", kind);
        const Owner holder;
        std::ignore = take(lock, holder);
        std::ignore = take(lock, holder);
        const auto rival = newClient(settings).lock("a", rivalOf(kind));
        auto waiter = rival.tryLock(Owner(), patience);
        QCOMPARE(describe(await(rival.tryLock(Owner(), 50ms))), "busy");
        VERIFY_OK(await(lock.unlock(holder)));
        VERIFY_OK(await(lock.unlock(holder)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
        VERIFY_OK(await(rival.forceUnlock()));
        for (const auto& node : m_cluster.nodes())
            QCOMPARE(m_cluster.callOn(*node, "ACL", "LOG").elements.size(), 0U);
    }

    void manyLocksAtOnceAreKeptAlive_data() { forEveryKind(); }
    void manyLocksAtOnceAreKeptAlive()
    {
        QFETCH(const LockKind, kind);
        auto& client = connected(shortWatchdog);
        const Owner owner;
        std::vector<Task<Result<Lease>>> asked;
        asked.reserve(100);
        for (int name = 0; name < 100; ++name)
            asked.push_back(client.lock(QByteArray::number(name), kind).lock(owner));
        for (auto& one : asked)
            VERIFY_OK(await(std::move(one)));
        letPass(shortWatchdog + 200ms);
        for (int name = 0; name < 100; ++name)
            VERIFY_OK(await(client.lock(QByteArray::number(name), kind).unlock(owner)));
    }

    void aWaiterIsWokenAfterItsSlotHasMoved_data() { forEveryKind(); }
    void aWaiterIsWokenAfterItsSlotHasMoved()
    {
        QFETCH(const LockKind, kind);
        const auto held = connected().lock("a", rivalOf(kind));
        const Owner holder;
        std::ignore = take(held, holder);
        auto waiter = connected().lock("a", kind).tryLock(Owner(), patience);
        awaitWaiting();

        moveSlot(m_cluster, "a");
        letPass(200ms);
        QVERIFY(!waiter.isReady());
        VERIFY_OK(await(held.unlock(holder)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void aHolderReleasesWhileItsSlotIsMoving_data() { forEveryKind(); }
    void aHolderReleasesWhileItsSlotIsMoving()
    {
        QFETCH(const LockKind, kind);
        const auto held = connected().lock("a", kind);
        const Owner holder;
        std::ignore = take(held, holder);
        auto waiter = connected().lock("a", rivalOf(kind)).tryLock(Owner(), patience);
        awaitWaiting();

        const auto& target = anotherPrimary(m_cluster, "a");
        m_cluster.beginMigration("a", target);
        auto released = held.unlock(holder);
        letPass(200ms);
        m_cluster.finishMigration("a", target);
        VERIFY_OK(await(std::move(released)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void aReaderJoinsALockThatItsSlotHasYetToTakeAlong()
    {
        std::ignore = take(connected().lock("a", LockKind::Read), Owner());
        const auto& target = anotherPrimary(m_cluster, "a");
        m_cluster.openMigration("a", target);
        auto joining = connected().lock("a", LockKind::Read).tryLock(Owner());
        letPass(200ms);
        m_cluster.finishMigration("a", target);
        QCOMPARE(describe(await(std::move(joining))), "granted");
    }

    void aReaderStaysInWhileItsLeaseIsOnTheOtherNode_data()
    {
        QTest::addColumn<bool>("movesTheLock");
        QTest::newRow("the lock has moved") << true;
        QTest::newRow("the lease has moved") << false;
    }
    void aReaderStaysInWhileItsLeaseIsOnTheOtherNode()
    {
        QFETCH(const bool, movesTheLock);
        const auto lock = connected().lock("a", LockKind::Read);
        const Owner stays;
        const Owner leaves;
        std::ignore = take(lock, stays);
        const auto lease = callFor(m_cluster, "KEYS", "{a}:*")[0].bytes;
        std::ignore = take(lock, leaves);

        const auto& target = anotherPrimary(m_cluster, "a");
        m_cluster.openMigration("a", target);
        m_cluster.moveKeys(redis::Arguments::of(movesTheLock ? "a" : lease), m_cluster.primaryOf("a"), target);
        VERIFY_OK(await(lock.unlock(leaves)));
        m_cluster.finishMigration("a", target);
        QCOMPARE(tryOnce(connected().lock("a", LockKind::Write), Owner()), "busy");
        VERIFY_OK(await(lock.unlock(stays)));
    }

    void exclusionHoldsThroughResharding_data() { forEveryExclusiveKind(); }
    void exclusionHoldsThroughResharding()
    {
        QFETCH(const LockKind, kind);
        constexpr int rounds = 60;
        int counter = 0;
        std::vector<Task<Result<>>> contenders;
        for (auto* client : {&connected(), &connected()}) {
            for (int thread = 0; thread < 2; ++thread)
                contenders.push_back(countUnder(client->lock("a", kind), &counter, rounds, {.wait = patience}));
        }
        do {
            moveSlot(m_cluster, "a");
            letPass(50ms);
        } while (!std::ranges::all_of(contenders, [](const auto& task) { return task.isReady(); }));
        for (auto& contender : contenders)
            VERIFY_OK(await(std::move(contender)));
        QCOMPARE(counter, 4 * rounds);
    }

    void aMultiLockIsAllOrNothing_data()
    {
        QTest::addColumn<QByteArrayList>("names");
        QTest::newRow("across slots") << QByteArrayList{"a", "b", "c"};
        QTest::newRow("within one") << QByteArrayList{"{t}a", "{t}b", "{t}c"};
        QTest::newRow("both") << QByteArrayList{"{t}a", "b", "{t}c"};
    }

    void aMultiLockIsAllOrNothing()
    {
        QFETCH(const QByteArrayList, names);
        const auto allOf = [&](const LockClient& client) -> Lockable {
            return MultiLock::of({client.lock(names[0]), client.lock(names[1]), client.lock(names[2])}).value();
        };
        const auto last = connected().lock(names[2]);
        const Owner holder;
        std::ignore = take(last, holder);
        QCOMPARE(tryOnce(allOf(connected()), Owner()), "busy");
        QCOMPARE(callFor(m_cluster, "EXISTS", names[0]).integer + callFor(m_cluster, "EXISTS", names[1]).integer, 0);

        VERIFY_OK(await(last.unlock(holder)));
        QCOMPARE(countTogether({allOf(connected()), allOf(connected()), last}, 2, 10), 60);
    }

    void aReleaseIsPublishedBothWays()
    {
        const auto channel = keys::channel("a");
        const auto lock = connected().lock("a");
        const auto subscription = connected().redis().subscribe({.name = channel});
        QSignalSpy confirmed(subscription.get(), &redis::Subscription::confirmed);
        QSignalSpy heard(subscription.get(), &redis::Subscription::messageReceived);
        QVERIFY(confirmed.wait());
        const Owner owner;
        std::ignore = take(lock, owner);
        VERIFY_OK(await(lock.unlock(owner)));
        WAIT_UNTIL(heard.size() == 2);
        QVERIFY(heard[0][2] != heard[1][2]);
    }

    void aStrayBraceStillLocksOrIsExplained()
    {
        const auto lock = connected().lock("a}b");
        QCOMPARE(countTogether({lock, connected().lock("a}b")}, 2, 5, {.wait = patience}), 20);
        QVERIFY(tryOnce(connected().lock("a}b", LockKind::Fair), Owner()).contains("stray brace"));
    }

private:
    LockClient& connected(Milliseconds watchdog = longLease)
    {
        auto settings = options(watchdog);
        settings.server = m_cluster.server();
        return newClient(settings);
    }

    TestDeployment m_cluster{{.kind = Deployment::Kind::Cluster}};
};

LOCKSCOPE_TEST(TestOnACluster)
#include "TestOnACluster.moc"

#include "locks/LockTest.h"
#include "lockscope/locks/LockFactory.h"

#include <QDateTime>

namespace lockscope::testing {

class TestFairLock : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void servesInOrderOfArrival_data()
    {
        QTest::addColumn<int>("waiters");
        QTest::addColumn<bool>("unlocks");
        QTest::newRow("a few") << 8 << true;
        QTest::newRow("hundreds") << 500 << true;
        QTest::newRow("nobody unlocks") << 4 << false;
    }
    void servesInOrderOfArrival()
    {
        QFETCH(const int, waiters);
        QFETCH(const bool, unlocks);
        const std::array locks{fair(newClient()), fair(newClient()), fair(newClient())};
        const Owner first;
        std::ignore = take(locks[0], first, unlocks ? longLease : 500ms);

        QList<int> arrived;
        QList<int> served;
        std::vector<Task<>> tasks;
        for (int place = 0; place < waiters; ++place) {
            tasks.push_back(visit(locks[static_cast<size_t>(place) % 3], place, unlocks, &served));
            arrived << place;
            while (queueLength() <= place)
                letPass(1ms);
        }
        if (unlocks)
            VERIFY_OK(await(locks[0].unlock(first)));
        // Qt Test's own waits nap between events, which would add up over hundreds of hand-overs.
        for (auto& task : tasks)
            await(std::move(task));
        QCOMPARE(served, arrived);
        QVERIFY(!exists(keys::fairQueue("a")) && !exists(keys::fairDeadlines("a")));
    }

    void aTryThatFailsLeavesNothingBehind()
    {
        const auto lock = fair(newClient());
        const Owner holder;
        std::ignore = take(lock, holder);
        QCOMPARE(describe(await(lock.tryLock(Owner(), 50ms))), "busy");
        QCOMPARE(tryOnce(lock, Owner()), "busy");
        QCOMPARE(server().call("DBSIZE").integer, 1);
        VERIFY_OK(await(lock.unlock(holder)));
        QCOMPARE(tryOnce(lock, Owner()), "granted");
    }

    void deadlinesFollowThePlaceInTheQueue()
    {
        const auto lock = fair(patientFor(5s));
        const Owner holder;
        std::ignore = take(lock, holder, 30s);
        const auto expiry = server().call("PEXPIRETIME", "a").integer;
        std::array<std::stop_source, 5> stops;
        std::vector<Task<Result<Lease>>> waiters;
        waiters.reserve(stops.size());
        for (size_t index = 0; index < 4; ++index)
            waiters.push_back(lock.lock(Owner(), 1h, stops[index].get_token()));
        WAIT_UNTIL(queueLength() == 4);
        QCOMPARE(deadlinesAfter(expiry), QList<qint64>({5, 10, 15, 20}));

        stops[1].request_stop();
        QCOMPARE(codeOf(await(std::move(waiters[1]))), ErrorCode::Cancelled);
        QCOMPARE(deadlinesAfter(expiry), QList<qint64>({5, 10, 15}));

        VERIFY_OK(await(lock.unlock(holder)));
        VERIFY_OK(await(std::move(waiters[0])));
        QCOMPARE(deadlinesAfter(expiry), QList<qint64>({5, 10}));

        waiters.push_back(lock.lock(Owner(), stops[4].get_token()));
        WAIT_UNTIL(queueLength() == 3);
        QCOMPARE(deadlinesAfter(expiry), QList<qint64>({5, 10, 15}));
    }

    void deadWaitersTimeOut()
    {
        std::ignore = take(fair(newClient()), Owner(), 1s);
        auto& doomed = patientFor(100ms);
        const std::array vanished{fair(doomed).lock(Owner()), fair(doomed).lock(Owner())};
        WAIT_UNTIL(queueLength() == 2);
        doomed.redis().link().cut();
        const auto lastDeadline = server().call("ZRANGE", keys::fairDeadlines("a"), -1, -1, "WITHSCORES")[1].bytes;

        std::ignore = take(fair(newClient()), Owner());
        QVERIFY(QDateTime::currentMSecsSinceEpoch() >= lastDeadline.toLongLong());
        QCOMPARE(queueLength(), 0);
    }

    void shortTriesDoNotPushDeadlinesOut()
    {
        const auto lock = fair(newClient());
        std::ignore = take(lock, Owner(), 30s);
        const auto expiry = server().call("PEXPIRETIME", "a").integer;
        std::vector<Task<Attempt>> tries;
        std::generate_n(std::back_inserter(tries), 50, [&] { return lock.tryLock(Owner(), 200ms); });
        auto& doomed = newClient();
        const auto killed = fair(doomed).lock(Owner());
        for (auto& attempt : tries)
            QCOMPARE(describe(await(std::move(attempt))), "busy");
        doomed.redis().link().cut();
        QCOMPARE(await(lock.forceUnlock()).value(), true);
        QCOMPARE(deadlinesAfter(expiry), QList<qint64>{300});
    }

    void aHeadThatGivesUpWakesTheNext()
    {
        std::ignore = take(fair(newClient()), Owner());
        std::stop_source stop;
        const auto head = fair(newClient()).lock(Owner(), stop.get_token());
        WAIT_UNTIL(queueLength() == 1);
        auto next = fair(newClient()).tryLock(Owner(), patience);
        WAIT_UNTIL(queueLength() == 2);
        awaitWaiting();
        server().call("DEL", "a");
        stop.request_stop();
        QCOMPARE(describe(await(std::move(next))), "granted");
    }

    void aHeadWhosePlaceAFailoverDroppedQueuesAgain()
    {
        const auto lock = fair(newClient());
        const Owner holder;
        std::ignore = take(lock, holder);
        auto waiter = fair(newClient()).tryLock(Owner(), patience);
        WAIT_UNTIL(queueLength() == 1);
        awaitWaiting();
        server().call("DEL", keys::fairQueue("a"), keys::fairDeadlines("a"));
        VERIFY_OK(await(lock.unlock(holder)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    void aHoldThatAFailoverBroughtBackLeavesNoPlaceBehind()
    {
        const auto lock = fair(newClient());
        const Owner holder;
        std::ignore = take(lock, holder);
        const auto field = server().call("HKEYS", "a")[0].bytes;
        server().call("RPUSH", keys::fairQueue("a"), field);
        server().call("ZADD", keys::fairDeadlines("a"), QDateTime::currentMSecsSinceEpoch() + 600'000, field);
        VERIFY_OK(await(lock.unlock(holder)));
        QCOMPARE(server().call("DBSIZE").integer, 0);
    }

    void theQueueEmptiesAfterAPausedServer()
    {
        auto impatient = options();
        impatient.timeouts.reply = 400ms;
        const auto lock = fair(newClient(impatient));
        std::ignore = take(fair(newClient()), Owner());
        auto first = lock.tryLock(Owner(), 1s);
        auto second = lock.tryLock(Owner(), 1s);
        WAIT_UNTIL(queueLength() == 2);
        letPass(300ms);
        server().call("CLIENT", "PAUSE", 1500, "WRITE");
        QCOMPARE(describe(await(std::move(first))), "busy");
        QCOMPARE(describe(await(std::move(second))), "busy");
        WAIT_UNTIL(queueLength() == 0);
    }

    void companionsCarryThePrefixAndTheExpiry()
    {
        auto throwaway = options();
        throwaway.companionExpiry = 1min;
        const LockFactory factory(newClient(throwaway), "dl:");
        std::ignore = take(factory.lock("a", LockKind::Fenced), Owner());
        const auto waiter = factory.lock("a", LockKind::Fair).lock(Owner());
        WAIT_UNTIL(ttlOf("redisson_lock_queue:{dl:a}") > 0);
        QVERIFY(ttlOf("redisson_lock_timeout:{dl:a}") > 0);
        QVERIFY(ttlOf("redisson_lock_token:{dl:a}") > 0);
    }

private:
    static Lock fair(const LockClient& client) { return client.lock("a", LockKind::Fair); }

    LockClient& patientFor(Milliseconds timeout)
    {
        auto patient = options();
        patient.fairWaitTimeout = timeout;
        return newClient(patient);
    }

    qint64 queueLength() { return server().call("LLEN", keys::fairQueue("a")).integer; }

    /// In whole seconds.
    QList<qint64> deadlinesAfter(qint64 epochMilliseconds)
    {
        const auto scored = server().call("ZRANGE", keys::fairDeadlines("a"), 0, -1, "WITHSCORES");
        QList<qint64> deadlines;
        for (size_t index = 1; index < scored.elements.size(); index += 2)
            deadlines << (scored[index].bytes.toLongLong() - epochMilliseconds + 500) / 1000;
        return deadlines;
    }

    static Task<> visit(Lock lock, int place, bool unlocks, QList<int>* served)
    {
        const Owner me;
        const Milliseconds lease = unlocks ? longLease : 300ms;
        if (co_await lock.lock(me, lease))
            served->append(place);
        if (unlocks)
            co_await lock.unlock(me);
    }
};

LOCKSCOPE_TEST(TestFairLock)

} // namespace lockscope::testing

#include "TestFairLock.moc"

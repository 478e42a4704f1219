#include "locks/LockTest.h"

#include <QRegularExpression>

namespace lockscope::testing {

/// What all kinds have in common.
class TestEveryKind : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void isLockedOnlyInBetween_data() { forEveryKind(); }
    void isLockedOnlyInBetween()
    {
        QFETCH(const LockKind, kind);
        const auto mine = newClient().lock("a", kind);
        const auto theirs = newClient().lock("a", kind);
        const Owner me;
        const Owner other;
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(await(theirs.isLocked()).value(), false);
            VERIFY_OK(await(mine.lock(me)));
            QCOMPARE(await(theirs.isLocked()).value(), true);
            QCOMPARE(await(mine.isHeld(me)).value(), true);
            QCOMPARE(await(mine.isHeld(other)).value(), false);
            QCOMPARE(await(theirs.isHeld(me)).value(), false);
            VERIFY_OK(await(mine.unlock(me)));
            QCOMPARE(await(mine.isHeld(me)).value(), false);
        }
        QCOMPARE(server().call("DBSIZE").integer, kind == LockKind::Fenced ? 1 : 0);
    }

    void storesWhatRedissonStores()
    {
        auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a"), me);
        const auto hash = server().call("HGETALL", "a");
        QCOMPARE(hash.elements.size(), 2U);
        QCOMPARE(hash[0].bytes, client.id() + ':' + QByteArray::number(me.id()));
        QCOMPARE(hash[1].bytes, "1");
        QVERIFY(QRegularExpression("^[0-9a-f-]{36}$").match(QString::fromLatin1(client.id())).hasMatch());
    }

    void countsReentries_data() { forEveryKind(); }
    void countsReentries()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const auto rival = newClient().lock("a", rivalOf(kind));
        const Owner me;
        QCOMPARE(await(lock.holdCount(me)).value(), 0);
        for (const int count : {1, 2}) {
            VERIFY_OK(await(lock.lock(me)));
            QCOMPARE(await(lock.holdCount(me)).value(), count);
        }
        for (const int count : {1, 0}) {
            QCOMPARE(tryOnce(rival, Owner()), "busy");
            VERIFY_OK(await(lock.unlock(me)));
            QCOMPARE(await(lock.holdCount(me)).value(), count);
        }
        QCOMPARE(tryOnce(rival, Owner()), "granted");
    }

    void onlyTheOwnerUnlocks_data() { forEveryKind(); }
    void onlyTheOwnerUnlocks()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const Owner me;
        std::ignore = take(lock, me);
        QCOMPARE(codeOf(await(lock.unlock(Owner()))), ErrorCode::NotOwner);
        QCOMPARE(codeOf(await(newClient().lock("a", kind).unlock(me))), ErrorCode::NotOwner);
        QCOMPARE(await(lock.holdCount(me)).value(), 1);
    }

    void aTimedTryWaitsItsWholeTime_data() { forEveryKind(); }
    void aTimedTryWaitsItsWholeTime()
    {
        QFETCH(const LockKind, kind);
        std::ignore = take(newClient().lock("a", rivalOf(kind)), Owner());
        const auto start = now();
        QCOMPARE(describe(await(newClient().lock("a", kind).tryLock(Owner(), 200ms))), "busy");
        QVERIFY(now() - start >= 200ms);
        WAIT_UNTIL(server().call("PUBSUB", "CHANNELS").elements.empty());
    }

    void aReleaseWakesAWaiter_data() { forEveryKind(); }
    void aReleaseWakesAWaiter()
    {
        QFETCH(const LockKind, kind);
        const auto held = newClient().lock("a", rivalOf(kind));
        const Owner holder;
        QVERIFY(!take(held, holder).waited());
        auto waiter = newClient().lock("a", kind).tryLock(Owner(), patience);
        awaitWaiting();
        QVERIFY(!waiter.isReady());
        VERIFY_OK(await(held.unlock(holder)));
        const auto attempt = await(std::move(waiter));
        QCOMPARE(describe(attempt), "granted");
        QVERIFY(attempt->value().waited());
    }

    void anExpiryLetsAWaiterIn_data() { forEveryKind(); }
    void anExpiryLetsAWaiterIn()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient().lock("a", kind);
        const auto rival = newClient().lock("a", rivalOf(kind));
        const Owner first;
        const Owner second;
        const auto lease = take(lock, first, 300ms);
        std::ignore = take(rival, second);
        QVERIFY(lease.isLost());
        QCOMPARE(codeOf(await(lock.unlock(first))), ErrorCode::NotOwner);
        QCOMPARE(await(rival.isHeld(second)).value(), true);
    }

    void theTtlFollowsTheLease_data() { forEveryKind(); }
    void theTtlFollowsTheLease()
    {
        QFETCH(const LockKind, kind);
        const auto lock = newClient(5min).lock("a", kind);
        const Owner me;
        const auto minutesLeft = [&] { return std::chrono::ceil<std::chrono::minutes>(**await(lock.remainingTtl())); };
        VERIFY_OK(await(lock.lock(me, 1h)));
        QCOMPARE(minutesLeft(), 1h);
        VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(await(lock.remainingTtl()).value(), std::nullopt);
        VERIFY_OK(await(lock.lock(me)));
        QCOMPARE(minutesLeft(), 5min);
        VERIFY_OK(await(lock.unlock(me)));

        for (int entry = 0; entry < 3; ++entry)
            VERIFY_OK(await(lock.lock(me, 2min)));
        for (int exit = 0; exit < 2; ++exit)
            VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(minutesLeft(), 2min);

        server().call("PERSIST", "a");
        QCOMPARE(await(lock.remainingTtl()).value(), Milliseconds::max());
    }

    void aForcedReleaseWakesAWaiter_data() { forEveryKind(); }
    void aForcedReleaseWakesAWaiter()
    {
        QFETCH(const LockKind, kind);
        auto& client = newClient();
        const QSignalSpy losses(&client, &LockClient::leaseLost);
        const Owner holder;
        const auto lease = take(client.lock("a", kind), holder);
        auto waiter = newClient().lock("a", rivalOf(kind)).tryLock(Owner(), patience);
        awaitWaiting();

        QCOMPARE(await(newClient().lock("a", kind).forceUnlock()).value(), true);
        QCOMPARE(describe(await(std::move(waiter))), "granted");
        QCOMPARE(codeOf(await(client.lock("a", kind).unlock(holder))), ErrorCode::NotOwner);
        QVERIFY(lease.isLost());
        QCOMPARE(losses.count(), 1);
        QVERIFY(exists("a"));
        QCOMPARE(await(client.lock("free", kind).forceUnlock()).value(), false);
    }

    void onlyItsOwnStopEndsAWait_data() { forEveryKind(); }
    void onlyItsOwnStopEndsAWait()
    {
        QFETCH(const LockKind, kind);
        const auto held = newClient().lock("a", rivalOf(kind));
        const auto wanted = newClient().lock("a", kind);
        const Owner holder;
        std::ignore = take(held, holder);
        std::stop_source stop;
        auto stoppable = wanted.lock(Owner(), stop.get_token());
        auto steadfast = wanted.lock(Owner());
        awaitWaiting();
        stop.request_stop();
        QCOMPARE(codeOf(await(std::move(stoppable))), ErrorCode::Cancelled);
        QVERIFY(!steadfast.isReady());
        VERIFY_OK(await(held.unlock(holder)));
        VERIFY_OK(await(std::move(steadfast)));
    }

    void everyRoundCompletes_data() { forEveryExclusiveKind(); }
    void everyRoundCompletes()
    {
        QFETCH(const LockKind, kind);
        for (const auto [clients, threads, rounds] : {std::array{1, 15, 5}, {100, 1, 1}, {8, 3, 10}}) {
            std::vector<Lockable> locks;
            std::generate_n(std::back_inserter(locks), clients, [&] { return newClient().lock("a", kind); });
            QCOMPARE(countTogether(locks, threads, rounds), clients * threads * rounds);
        }
        QVERIFY(!exists("a"));
    }

    void noChannelStaysSubscribed()
    {
        auto& client = newClient();
        std::array<int, 5> counters{};
        std::vector<Task<Result<>>> threads;
        threads.reserve(30);
        for (size_t thread = 0; thread < 30; ++thread)
            threads.push_back(countUnder(client.lock(QByteArray::number(thread % 5)), &counters[thread % 5], 40));
        for (auto& thread : threads)
            VERIFY_OK(await(std::move(thread)));
        QCOMPARE(std::ranges::count(counters, 240), 5);
        WAIT_UNTIL(server().call("PUBSUB", "CHANNELS").elements.empty());
    }

    void keyspaceEventsTellAReleaseFromAnExpiry()
    {
        server().call("CONFIG", "SET", "notify-keyspace-events", "Kgx");
        auto& client = newClient();
        const auto events = client.redis().subscribe({.name = "__keyspace@0__:a"});
        QSignalSpy confirmed(events.get(), &redis::Subscription::confirmed);
        QByteArrayList heard;
        connect(events.get(), &redis::Subscription::messageReceived, this,
                [&](const QByteArray&, const QByteArray& event) { heard << event; });
        QVERIFY(confirmed.wait());

        const Owner me;
        std::ignore = take(client.lock("a"), me);
        VERIFY_OK(await(client.lock("a").unlock(me)));
        std::ignore = take(client.lock("a"), me, 300ms);
        QTRY_COMPARE(heard, QByteArrayList({"expire", "del", "expire", "expired"}));
    }

    void anyBytesAreAName_data() { forEveryKind(); }
    void anyBytesAreAName()
    {
        QFETCH(const LockKind, kind);
        for (const auto& name : QByteArrayList{"{test}:abc:key", "", "a b\r\n%s", QByteArray("\xff\0{", 3)}) {
            const auto lock = newClient().lock(name, kind);
            const Owner me;
            std::ignore = take(lock, me);
            QVERIFY(exists(name));
            VERIFY_OK(await(lock.unlock(me)));
            QVERIFY(!exists(name));
        }
    }

    void refusesALeaseThatRedisWould()
    {
        const auto lock = newClient().lock("a");
        for (const auto lease : {0ms, -1ms, Milliseconds::max()})
            QCOMPARE(codeOf(await(lock.lock(Owner(), lease))), ErrorCode::InvalidInput);
        QCOMPARE(codeOf(await(newClient(0ms).lock("a").lock(Owner()))), ErrorCode::InvalidInput);
        QVERIFY(!exists("a"));
        QCOMPARE(describe(await(lock.tryLock(Owner(), Milliseconds::max()))), "granted");
    }

    void leavesOtherDataAlone_data() { forEveryKind(); }
    void leavesOtherDataAlone()
    {
        QFETCH(const LockKind, kind);
        server().call("SET", "data", "precious");
        auto& client = newClient();
        auto wrong = client.lock("data", kind).tryLock(Owner());
        auto right = client.lock("lock", kind).tryLock(Owner());
        QCOMPARE(codeOf(await(std::move(wrong))), ErrorCode::WrongType);
        QCOMPARE(describe(await(std::move(right))), "granted");
        QCOMPARE(codeOf(await(client.lock("data", kind).forceUnlock())), ErrorCode::WrongType);
        QCOMPARE(server().call("GET", "data").bytes, "precious");
    }

    void tokensRiseWithEveryAcquisition()
    {
        const auto lock = newClient().lock("a", LockKind::Fenced);
        const Owner me;
        QCOMPARE(await(lock.lock(me))->token(), 1);
        QCOMPARE(await(lock.lock(me, 1h))->token(), 2);
        const Owner successor;
        auto waiter = lock.lock(successor);
        VERIFY_OK(await(lock.unlock(me)));
        VERIFY_OK(await(lock.unlock(me)));
        QCOMPARE(await(std::move(waiter))->token(), 3);
        QCOMPARE(await(lock.forceUnlock()).value(), true);
        QCOMPARE(await(lock.guard(me))->value().lease().token(), 4);
        QCOMPARE(await(lock.tryLock(me))->value().token(), 5);
        QCOMPARE(ttlOf(keys::fencingToken("a")), -1);
    }
};

LOCKSCOPE_TEST(TestEveryKind)

} // namespace lockscope::testing

#include "TestEveryKind.moc"

#include "locks/LockTest.h"
#include "support/HangAlarm.h"

namespace lockscope::testing {

/// A lock that passes between owners of one client. Only a short hold is handed over, so each holder here is a
/// coroutine that unlocks as soon as it is granted.
class TestHandOver : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void anOwnerThatDropsItsGuardAndLocksAgainExcludesTheNextWaiter_data()
    {
        using enum LockKind;
        QTest::addColumn<LockKind>("kind");
        QTest::addColumn<LockKind>("nextKind");
        QTest::addColumn<bool>("asksBeforeTheDrop");
        QTest::newRow("write, drop, read") << Write << Read << false;
        QTest::newRow("write, read, drop") << Write << Read << true;
        QTest::newRow("write, drop, write") << Write << Write << false;
        QTest::newRow("reentrant, drop, reentrant") << Reentrant << Reentrant << false;
        QTest::newRow("fenced, fenced, drop") << Fenced << Fenced << true;
    }
    void anOwnerThatDropsItsGuardAndLocksAgainExcludesTheNextWaiter()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const LockKind, nextKind);
        QFETCH(const bool, asksBeforeTheDrop);
        auto& client = warmClient(kind);
        const auto lock = client.lock("a", kind);
        const auto next = client.lock("a", nextKind);
        const auto blocker = newClient().lock("a", kind);
        const Owner blocking;
        std::ignore = take(blocker, blocking);

        Holders holders;
        auto first = dropAndLockAgain(lock, next, asksBeforeTheDrop, &holders);
        auto second = lockAndStay(lock, &holders);
        awaitWaiters(client, kind);
        VERIFY_OK(await(blocker.unlock(blocking)));
        const auto firstResult = await(std::move(first));
        VERIFY_OK(await(std::move(second)));
        QCOMPARE(holders.most, 1);
        VERIFY_OK(firstResult);
        QVERIFY(!exists("a"));
    }

    void aHolderAndAnEvictedOwnerMayUnlockTogether_data()
    {
        QTest::addColumn<LockKind>("kind");
        QTest::addColumn<bool>("evictedGoesFirst");
        for (const auto kind : {LockKind::Reentrant, LockKind::Fenced, LockKind::Fair, LockKind::Write}) {
            QTest::addRow("%s, holder first", qPrintable(nameOf(kind, lockKindNames))) << kind << false;
            QTest::addRow("%s, evicted first", qPrintable(nameOf(kind, lockKindNames))) << kind << true;
        }
    }
    void aHolderAndAnEvictedOwnerMayUnlockTogether()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const bool, evictedGoesFirst);
        const HangAlarm alarm;
        auto& client = warmClient(kind);
        const auto lock = client.lock("a", kind);
        const Owner evicted;
        std::ignore = take(lock, evicted);
        std::array waiters{unlockWith(lock, evicted, evictedGoesFirst), unlockWith(lock, evicted, evictedGoesFirst)};
        awaitWaiters(client, kind);

        QVERIFY(await(newClient().lock("a", kind).forceUnlock()).value());
        for (auto& waiter : waiters)
            VERIFY_OK(await(std::move(waiter)));
        await(client.close());
        QVERIFY(!exists("a"));
    }

    void aRemoteWaiterGetsTheLockOnceAShorterLeaseLapses_data()
    {
        forKinds({LockKind::Reentrant, LockKind::Fenced, LockKind::Write});
    }
    void aRemoteWaiterGetsTheLockOnceAShorterLeaseLapses()
    {
        QFETCH(const LockKind, kind);
        std::ignore = take(newClient().lock("a", kind), Owner());
        auto& local = warmClient(kind);
        auto first = lockAndUnlock(local.lock("a", kind));
        auto successor = local.lock("a", kind).lock(Owner(), 400ms);
        awaitWaiters(local, kind);
        const auto localSubscriber = server().call("CLIENT", "LIST", "TYPE", "pubsub").bytes.split(' ')[0].sliced(3);
        auto& remote = newClient();
        auto waiter = remote.lock("a", kind).lock(Owner());
        awaitWaiters(remote, kind, 2);

        // Only the local client looks again, so the remote one still counts on the long TTL.
        server().call("DEL", "a");
        server().call("CLIENT", "KILL", "ID", localSubscriber);
        WAIT_UNTIL(successor.isReady() || waiter.isReady());
        await(local.close());
        WAIT_UNTIL(waiter.isReady());
        VERIFY_OK(await(std::move(waiter)));
    }

private:
    struct Holders {
        int present = 0;
        int most = 0;
    };

    /// With the scripts of a hand-over on the server, since loading one would change the order of commands.
    LockClient& warmClient(LockKind kind)
    {
        auto& client = newClient();
        countTogether({client.lock("warm", kind)}, 3, 3);
        countTogether({client.lock("warm-read", LockKind::Read)}, 1, 1);
        return client;
    }

    void awaitWaiters(const LockClient& client, LockKind kind, int clients = 1)
    {
        if (kind == LockKind::Fair)
            WAIT_UNTIL(server().call("LLEN", keys::fairQueue("a")).integer == 2);
        else
            WAIT_UNTIL(listeners(kind == LockKind::Write ? keys::readWriteChannel("a") : keys::channel("a"))
                       == clients);
        awaitWaiting(client);
    }

    Task<Result<>> stay(Lock lock, Owner owner, Holders* holders)
    {
        holders->most = std::max(holders->most, ++holders->present);
        co_await sleepFor(scheduler(), 30ms);
        --holders->present;
        co_return co_await lock.unlock(owner);
    }

    Task<Result<>> lockAndStay(Lock lock, Holders* holders)
    {
        const Owner owner;
        if (const auto attempt = co_await lock.tryLock(owner, patience); !attempt || !*attempt)
            co_return fail(ErrorCode::Refused, describe(attempt));
        co_return co_await stay(lock, owner, holders);
    }

    Task<Result<>> dropAndLockAgain(Lock lock, Lock next, bool asksBeforeTheDrop, Holders* holders)
    {
        const Owner owner;
        auto guarding = lock.guard(owner);
        auto guard = co_await guarding;
        if (!guard)
            co_return fail(guard.error());
        if (!asksBeforeTheDrop)
            guard->reset();
        auto asking = next.tryLock(owner, patience);
        guard->reset();
        if (const auto attempt = co_await asking; !attempt || !*attempt)
            co_return fail(ErrorCode::Refused, describe(attempt));
        co_return co_await stay(next, owner, holders);
    }

    static Task<Result<>> lockAndUnlock(Lock lock)
    {
        const Owner owner;
        if (const auto lease = co_await lock.lock(owner); !lease)
            co_return fail(lease.error());
        co_return co_await lock.unlock(owner);
    }

    static Task<Result<>> unlockWith(Lock lock, Owner evicted, bool evictedGoesFirst)
    {
        const Owner holder;
        if (const auto lease = co_await lock.lock(holder); !lease)
            co_return fail(lease.error());
        auto first = lock.unlock(evictedGoesFirst ? evicted : holder);
        auto second = lock.unlock(evictedGoesFirst ? holder : evicted);
        auto& ofEvicted = evictedGoesFirst ? first : second;
        auto& ofHolder = evictedGoesFirst ? second : first;
        if (const auto refusal = co_await ofEvicted; codeOf(refusal) != ErrorCode::NotOwner)
            co_return fail(ErrorCode::Refused, "The evicted owner was not told: " + errorOf(refusal));
        co_return co_await ofHolder;
    }
};

LOCKSCOPE_TEST(TestHandOver)

} // namespace lockscope::testing

#include "TestHandOver.moc"

#include "locks/LockTest.h"

namespace lockscope::testing {

/// `a` and `{a}` are two locks with one channel. Fair ones also share their queue, as in Redisson, and are left out.
class TestSimilarNames : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void aFreeLockDoesNotWaitBehindTheOther_data() { forBothNames(); }
    void aFreeLockDoesNotWaitBehindTheOther()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, other);
        std::ignore = take(newClient().lock(other, rivalOf(kind)), Owner());
        auto& client = newClient();
        auto waiter = client.lock(other, kind).lock(Owner());
        awaitWaiter(client, kind);

        auto free = client.lock(name, kind).lock(Owner());
        WAIT_UNTIL(free.isReady());
        QVERIFY(!await(std::move(free)).value().waited());
        QVERIFY(!waiter.isReady());
    }

    void anUnlockSucceedsWhileTheOtherHasAWaiter_data() { forBothNames(); }
    void anUnlockSucceedsWhileTheOtherHasAWaiter()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, other);
        std::ignore = take(newClient().lock(other, rivalOf(kind)), Owner());
        auto& client = newClient();
        auto waiter = client.lock(other, kind).lock(Owner());
        awaitWaiter(client, kind);

        VERIFY_OK(await(tryAndUnlock(client.lock(name, kind), Owner())));
        QVERIFY(!exists(name));
        QVERIFY(!waiter.isReady());
    }

    void anUnlockDoesNotHandOverTheOther_data() { forBothNames(); }
    void anUnlockDoesNotHandOverTheOther()
    {
        QFETCH(const LockKind, kind);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, other);
        auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock(other, kind), me);
        auto waiter = client.lock(other, rivalOf(kind)).tryLock(Owner(), patience);
        awaitWaiter(client, kind);

        VERIFY_OK(await(tryAndUnlock(client.lock(name, kind), me)));
        QVERIFY(await(client.lock(other, kind).isHeld(me)).value());
        QVERIFY(!waiter.isReady());
        QVERIFY(!exists(name));
        VERIFY_OK(await(client.lock(other, kind).unlock(me)));
        QCOMPARE(describe(await(std::move(waiter))), "granted");
    }

    // The keys that carry a reader's leases also have the same prefix for both names.
    void aReaderOfBothKeepsTheOneThatItDidNotUnlock()
    {
        auto& client = newClient();
        const Owner me;
        std::ignore = take(client.lock("a", LockKind::Read), me);
        std::ignore = take(client.lock("{a}", LockKind::Read), me);
        VERIFY_OK(await(client.lock("a", LockKind::Read).unlock(me)));

        VERIFY_OK(await(tryAndUnlock(newClient().lock("{a}", LockKind::Read), Owner())));
        QCOMPARE(tryOnce(newClient().lock("{a}", LockKind::Write), Owner()), "busy");
        VERIFY_OK(await(client.lock("{a}", LockKind::Read).unlock(me)));
    }

private:
    static void forBothNames()
    {
        QTest::addColumn<LockKind>("kind");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("other");
        QTest::newRow("reentrant a") << LockKind::Reentrant << QByteArray("a") << QByteArray("{a}");
        QTest::newRow("reentrant {a}") << LockKind::Reentrant << QByteArray("{a}") << QByteArray("a");
        QTest::newRow("fenced a") << LockKind::Fenced << QByteArray("a") << QByteArray("{a}");
        QTest::newRow("write {a}") << LockKind::Write << QByteArray("{a}") << QByteArray("a");
        QTest::newRow("read a") << LockKind::Read << QByteArray("a") << QByteArray("{a}");
    }

    void awaitWaiter(const LockClient& client, LockKind kind)
    {
        const bool isReadWrite = kind == LockKind::Read || kind == LockKind::Write;
        WAIT_UNTIL(listeners(isReadWrite ? keys::readWriteChannel("a") : keys::channel("a")) == 1);
        awaitWaiting(client);
    }

    /// In one coroutine, since only a short hold is handed over.
    static Task<Result<>> tryAndUnlock(Lock lock, Owner owner)
    {
        if (const auto attempt = co_await lock.tryLock(owner, 0ms); !attempt || !*attempt)
            co_return fail(ErrorCode::Refused, describe(attempt));
        co_return co_await lock.unlock(owner);
    }
};

LOCKSCOPE_TEST(TestSimilarNames)

} // namespace lockscope::testing

#include "TestSimilarNames.moc"

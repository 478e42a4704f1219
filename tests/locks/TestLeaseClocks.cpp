#include "locks/FakeClocks.h"
#include "locks/NativeLockTest.h"

#include <thread>

namespace lockscope::testing {

/// What a lease says when the client's clocks stop, jump or disagree with the server's.
class TestLeaseClocks : public NativeLockTest {
    Q_OBJECT

private Q_SLOTS:
    void aLeaseThatRanOutDuringASuspendIsLostAtOnce_data()
    {
        QTest::addColumn<QString>("shape");
        for (const auto* shape : {"fixed lease", "watchdog", "MultiLock", "RedLock"})
            QTest::newRow(shape) << shape;
    }
    void aLeaseThatRanOutDuringASuspendIsLostAtOnce()
    {
        if (qEnvironmentVariable("TESTED_PLATFORM") == "macos")
            QSKIP("The suspend is staged on a clock that only Linux has");
        QFETCH(const QString, shape);
        const auto& client = newClient();
        const std::vector members{client.lock("a"), client.lock("b"), client.lock("c")};
        Lockable lock = members.front();
        if (shape == "MultiLock")
            lock = MultiLock::of(members).value();
        if (shape == "RedLock")
            lock = RedLock::of(members).value();
        const Owner me;
        const auto lease = take(lock, me, shape == "watchdog" ? std::nullopt : std::optional(longLease));

        // The server's time goes on.
        server().call("FLUSHALL");
        suspendSystem(1h);
        // A holder goes on with its work before the event loop runs again.
        QVERIFY(lease.validUntil() <= now());
        QVERIFY(lease.isLost());
        WAIT_UNTIL(lease.lostToken().stop_requested());
        QCOMPARE(codeOf(await(lock.unlock(me))), ErrorCode::NotOwner);
    }

    void aSuspendUsesUpPartOfALease()
    {
        if (qEnvironmentVariable("TESTED_PLATFORM") == "macos")
            QSKIP("The suspend is staged on a clock that only Linux has");
        const auto lock = newClient().lock("a");
        const Owner me;
        const auto lease = take(lock, me, 1h);
        suspendSystem(40min);
        QVERIFY(lease.validUntil() <= now() + 20min && lease.validUntil() > now() + 15min);
        QVERIFY(!lease.isLost());
        VERIFY_OK(await(lock.unlock(me)));
    }

    void aLeaseThatIsTakenAfterASuspendIsWhole()
    {
        const auto lock = newClient().lock("a");
        std::ignore = take(newClient().lock("warm"), Owner());
        suspendSystem(1h);
        const auto lease = take(lock, Owner(), 1h);
        QVERIFY(lease.validUntil() <= now() + 1h && lease.validUntil() > now() + 55min);
    }

    void aWaitThatStartsAfterASuspendLastsItsTime()
    {
        suspendSystem(1h);
        std::ignore = take(newClient().lock("a"), Owner());
        const auto start = now();
        QCOMPARE(describe(await(newClient().lock("a").tryLock(Owner(), 50ms))), "busy");
        QVERIFY(now() - start >= 50ms);
    }

    void aLeaseIsLostOnTimeWhileTheEventLoopIsBlocked()
    {
        const auto lease = take(newClient().lock("a"), Owner(), shortWatchdog);
        std::this_thread::sleep_until(lease.validUntil() + 1ms);
        QVERIFY(lease.isLost());
    }

    void aWrongWallClockChangesNothing_data()
    {
        QTest::addColumn<int>("hours");
        QTest::newRow("ahead") << 1;
        QTest::newRow("behind") << -1;
    }
    void aWrongWallClockChangesNothing()
    {
        QFETCH(const int, hours);
        const auto& before = newClient();
        std::ignore = take(before.lock("held"), Owner());
        setWallClockError(hours * 1h);
        const auto restore = qScopeGuard([] { setWallClockError(0h); });

        for (const LockClient* client : {&before, &std::as_const(newClient())}) {
            QCOMPARE(tryOnce(client->lock("free:" + client->id()), Owner()), "granted");
            QCOMPARE(tryOnce(client->lock("held"), Owner()), "busy");
        }
    }
};

LOCKSCOPE_TEST(TestLeaseClocks)

} // namespace lockscope::testing

#include "TestLeaseClocks.moc"

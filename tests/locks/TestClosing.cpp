#include "locks/LockTest.h"
#include "support/Fork.h"
#include "support/HangAlarm.h"

#include <thread>

namespace lockscope::testing {

/// Guards and clients that end at an awkward moment, on another thread or in another process.
class TestClosing : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void aGuardMayDropWhileItsClientIsDestroyed_data()
    {
        QTest::addColumn<int>("turns");
        for (const int turns : {0, 1, 2, 3, 5, 20})
            QTest::addRow("%d turns after its wait is cancelled", turns) << turns;
    }
    void aGuardMayDropWhileItsClientIsDestroyed()
    {
        QFETCH(const int, turns);
        const HangAlarm alarm;
        std::ignore = take(newClient().lock("busy"), Owner());
        auto client = std::make_unique<LockClient>(options());
        auto guard = guardOf(client->lock("a"));
        const auto lease = guard->lease();
        auto holder = dropAfterWaiting(std::move(guard), client->lock("busy"), turns);
        WAIT_UNTIL(listeners(keys::channel("busy")) == 1);

        client.reset();
        QCOMPARE(codeOf(await(std::move(holder))), ErrorCode::Cancelled);
        QVERIFY(!exists("a") || lease.isLost());
    }

    void aGuardMayDropWhenItsClosingClientReportsTheLoss_data()
    {
        QTest::addColumn<bool>("closesFirst");
        QTest::newRow("in the destructor") << false;
        QTest::newRow("in close()") << true;
    }
    void aGuardMayDropWhenItsClosingClientReportsTheLoss()
    {
        QFETCH(const bool, closesFirst);
        const HangAlarm alarm;
        auto client = std::make_unique<LockClient>(options());
        std::array guards{guardOf(client->lock("a")), guardOf(client->lock("b"))};
        auto survivor = guardOf(client->lock("c"));
        const std::stop_callback onLoss(guards[0]->lease().lostToken(), [&] { guards[0].reset(); });
        connect(client.get(), &LockClient::leaseLost, this, [&] { guards[1].reset(); });

        if (closesFirst)
            await(client->close());
        client.reset();
        QVERIFY(!guards[0] && !guards[1]);
        QVERIFY(survivor->lease().isLost());
        QVERIFY(!await(survivor->unlock()));
    }

    void aGuardThatDropsOnAnotherThreadReleasesOnTheClients()
    {
        auto& client = newClient();
        auto guard = guardOf(client.lock("a"));
        std::thread([&] { guard.reset(); }).join();
        // This thread has not run its event loop since.
        QCOMPARE(client.backlog(), 0);
        WAIT_UNTIL(!exists("a"));
    }

    void aForkedChildFailsAtOnceAndLeavesItsParentsLocks()
    {
        auto client = std::make_unique<LockClient>(options());
        const auto lock = client->lock("a");
        const Owner me;
        auto guard = await(lock.guard(me)).value();
        const auto failsAtOnce = [](auto call) { return call.isReady() && !await(std::move(call)); };

        QCOMPARE(inForkedChild([&] {
                     const bool allFail = failsAtOnce(client->lock("b").tryLock(me)) && failsAtOnce(lock.isLocked())
                                       && failsAtOnce(lock.forceUnlock()) && failsAtOnce(lock.unlock(me));
                     guard.reset();
                     client.reset();
                     return allFail;
                 }),
                 "passed");
        QVERIFY(exists("a") && !exists("b"));
        VERIFY_OK(await(guard->unlock()));
    }

private:
    struct Yield : std::suspend_always {
        Scheduler* scheduler;
        void await_suspend(std::coroutine_handle<> coroutine) const { scheduler->resume(coroutine); }
    };

    static std::optional<Guard> guardOf(const Lock& lock) { return await(lock.guard(Owner())).value(); }

    Task<Result<Lease>> dropAfterWaiting(std::optional<Guard> guard, Lock busy, int turns)
    {
        const Owner owner;
        auto ending = co_await busy.lock(owner);
        Yield nextTurn{.scheduler = &scheduler()};
        for (int turn = 0; turn < turns; ++turn)
            co_await nextTurn;
        guard.reset();
        co_return ending;
    }
};

LOCKSCOPE_TEST(TestClosing)

} // namespace lockscope::testing

#include "TestClosing.moc"

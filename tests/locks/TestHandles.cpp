#include "locks/LockTest.h"
#include "lockscope/locks/LockFactory.h"

namespace lockscope::testing {

/// Guards, presets, and how the native profile shares a lock out.
class TestHandles : public LockTest {
    Q_OBJECT

private Q_SLOTS:
    void aGuardUnlocksOnce()
    {
        const auto lock = newClient().lock("a");
        const Owner me;
        std::ignore = take(lock, me);
        {
            auto guard = await(lock.guard(me)).value().value();
            const auto moved = std::move(guard);
            QCOMPARE(await(lock.holdCount(me)).value(), 2);
        }
        QTRY_COMPARE(await(lock.holdCount(me)).value(), 1);

        auto guard = await(lock.guard(me)).value();
        VERIFY_OK(await(guard->unlock()));
        QCOMPARE(codeOf(await(guard->unlock())), ErrorCode::NotOwner);
        guard.reset();
        QCOMPARE(await(lock.holdCount(me)).value(), 1);
        QVERIFY(!await(lock.guard(Owner(), {.wait = 0ms})).value());
    }

    void aLostGuardSparesTheNextHold()
    {
        auto& client = newClient();
        const Owner me;
        const std::vector<Lockable> locks{client.lock("a"), MultiLock::of({client.lock("b"), client.lock("c")}).value(),
                                          RedLock::of({client.lock("d")}).value()};
        for (const auto& lock : locks) {
            auto first = await(lock.guard(me, {.lease = 500ms})).value();
            WAIT_UNTIL(first->lease().isLost() && !await(lock.isHeld(me)).value());
            letPass(20ms);
            const auto second = await(lock.guard(me)).value();
            QCOMPARE(codeOf(await(first->unlock())), ErrorCode::NotOwner);
            QCOMPARE(await(lock.isHeld(me)).value(), true);
        }
    }

    void aGuardsReleaseOutlivesItsClient()
    {
        {
            const LockClient client(options());
            const auto guard = await(client.lock("a").guard(Owner()));
            QVERIFY(exists("a"));
        }
        QVERIFY(!exists("a"));
    }

    void oneOwnerMayAskTwiceAtOnce()
    {
        const auto lock = newClient().lock("a");
        const Owner me;
        auto first = lock.lock(me);
        auto second = lock.lock(me);
        VERIFY_OK(await(std::move(first)));
        VERIFY_OK(await(std::move(second)));
        std::array releases{lock.unlock(me), lock.unlock(me), lock.unlock(me)};
        VERIFY_OK(await(std::move(releases[0])));
        VERIFY_OK(await(std::move(releases[1])));
        QCOMPARE(codeOf(await(std::move(releases[2]))), ErrorCode::NotOwner);
    }

    void presetsGivePrefixWaitAndLease()
    {
        const LockFactory factory(newClient(),
                                  "dl:", {{"task", {.prefix = "team:task:lock:", .wait = 100ms, .lease = 30s}}});
        const auto lock = factory.fromPreset("task", "42").value();
        QCOMPARE(describe(await(lock.tryLock(Owner()))), "granted");
        QVERIFY(ttlOf("dl:team:task:lock:42") > 15'000 && ttlOf("dl:team:task:lock:42") <= 30'000);

        const auto start = now();
        QCOMPARE(describe(await(factory.multiFromPreset("task", {"41", "42"})->tryLock(Owner()))), "busy");
        QVERIFY(now() - start >= 100ms);
        QCOMPARE(codeOf(factory.fromPreset("tusk", "42")), ErrorCode::InvalidInput);
    }

    void aChannelLeadsBackToItsLock()
    {
        const QByteArray waiter = "8f14e45f-ceea-467f-a0e6-0c8b2f3d9a11:-57";
        for (const auto& name : QByteArrayList{"a", "{a}", "x:{a}:y", "a}", "", "\xff:1"}) {
            QVERIFY(keys::namesOfChannel(keys::channel(name)).contains(name));
            QVERIFY(keys::namesOfChannel(keys::readWriteChannel(name)).contains(name));
            QVERIFY(keys::namesOfChannel(keys::fairChannelPrefix(name) + waiter).contains(name));
        }
        QCOMPARE(keys::namesOfChannel("news"), QByteArrayList());
    }

    void aGreedyNativeClientLetsOthersIn()
    {
        auto native = options();
        native.profile = Profile::Native;
        const auto greedy = newClient(native).lock("a");
        std::stop_source stop;
        int ignored = 0;
        std::vector<Task<Result<>>> threads;
        std::generate_n(std::back_inserter(threads), 8,
                        [&] { return countUnder(greedy, &ignored, 1'000'000, {.stop = stop.get_token()}); });
        const int count = countTogether({newClient().lock("a")}, 1, 20, {.wait = patience});
        stop.request_stop();
        for (auto& thread : threads)
            std::ignore = await(std::move(thread));
        QCOMPARE(count, 20);
    }

    void onlyNativeCallsShareAScript()
    {
        auto& client = newClient();
        int calls = 0;
        connect(&client.redis().link(), &redis::Link::commandSent, this,
                [&](const redis::Command& command) { calls += command.name() == "EVALSHA" ? 1 : 0; });
        std::vector<Task<Result<Lease>>> tasks;
        tasks.reserve(100);
        for (int index = 0; index < 100; ++index)
            tasks.push_back(client.lock(QByteArray::number(index)).lock(Owner()));
        for (auto& task : tasks)
            VERIFY_OK(await(std::move(task)));
        client.redis().link().disconnect(this);
        QCOMPARE(calls, profile() == Profile::Native ? 2 : 100);
    }
};

LOCKSCOPE_TEST(TestHandles)

} // namespace lockscope::testing

#include "TestHandles.moc"

#include "library/PlainProgram.h"
#include "lockscope/locks/Blocking.h"
#include "support/Fork.h"
#include "support/HangAlarm.h"
#include "support/Testing.h"

#include <latch>
#include <thread>

namespace lockscope::testing {

/// Locks whose thread ends or whose process forks, and guards that leave the I/O thread.
class TestThreadsAndForks : public QObject {
    Q_OBJECT

    static LockOptions options() { return {.server = program::server(), .watchdog = 10min, .timeouts = {15s, 15s}}; }

    /// The lease in the way is far longer than this waits.
    static bool becomesFree(const QByteArray& name, LockKind kind = LockKind::Reentrant)
    {
        const BlockingClient rival(program::runtime(), options());
        auto lock = rival.lock(name, kind);
        return std::unique_lock(lock, 15s).owns_lock();
    }

    static std::optional<Guard> guardFrom(Runtime& runtime, const Lock& lock)
    {
        return runtime.wait([&] { return lock.guard(Owner()); }).value();
    }

private Q_SLOTS:
    void aGuardFromTheRuntimeReleasesWhenItDrops()
    {
        const HangAlarm alarm;
        const BlockingClient client(program::runtime(), options());
        const QByteArrayList names{"guarded:1", "guarded:2", "guarded:3", "guarded:4"};
        // Several threads, so that guards drop while the I/O thread is at work.
        std::vector<std::jthread> threads;
        for (const auto& name : names) {
            threads.emplace_back([lock = client.client().lock(name)] {
                // Each guard waits for the release of the one before.
                for (int round = 0; round < 300; ++round)
                    std::ignore = guardFrom(program::runtime(), lock);
            });
        }
        threads.clear();
        for (const auto& name : names)
            QVERIFY(becomesFree(name));
    }

    void aGuardMayOutliveItsClientAndRuntime()
    {
        const HangAlarm alarm;
        std::optional<Guard> guard;
        {
            Runtime runtime;
            const BlockingClient client(runtime, options());
            guard = guardFrom(runtime, client.client().lock("outlived"));
        }
        QVERIFY(guard->lease().isLost());
        guard.reset();
    }

    void theLocksOfAThreadThatEndsAreReleased()
    {
        const BlockingClient client(program::runtime(), options());
        auto kept = client.lock("ended:kept");
        const auto& members = client.client();
        const auto both = MultiLock::of({members.lock("ended:left"), members.lock("ended:right")}).value();
        auto mine = client.lock("ended:mine");
        const std::scoped_lock guard(mine);
        std::thread([&] {
            kept.lock();
            kept.lock();
            client.lock("ended:temporary").lock();
            client.readWriteLock("ended:shared").lock_shared();
            BlockingLock(program::runtime(), both).lock();
        }).join();

        for (const auto* name : {"ended:kept", "ended:temporary", "ended:left", "ended:right"})
            QVERIFY2(becomesFree(name), name);
        QVERIFY(becomesFree("ended:shared", LockKind::Write));
        QVERIFY(mine.isHeld().value());
    }

    void soAreThoseThatItsThreadLocalsTake()
    {
        const BlockingClient client(program::runtime(), options());
        std::jthread([&] {
            thread_local const auto atExit = qScopeGuard([&client] { client.lock("last").lock(); });
            std::ignore = client.lock("first").isHeld();
        }).join();
        QVERIFY(becomesFree("last"));
    }

    void aHoldingThreadMayOutliveItsClientAndRuntime()
    {
        const HangAlarm alarm;
        std::latch holds(1);
        std::latch mayEnd(1);
        std::jthread holder;
        {
            Runtime runtime;
            const BlockingClient client(runtime, options());
            holder = std::jthread([&] {
                client.lock("outlived:thread").lock();
                holds.count_down();
                mayEnd.wait();
            });
            holds.wait();
        }
        mayEnd.count_down();
    }

    void callsInAForkedChildFailAtOnce()
    {
        const BlockingClient client(program::runtime(), options());
        auto held = client.lock("forked:held");
        const std::scoped_lock guard(held);

        QCOMPARE(inForkedChild([&] {
                     return !client.lock("forked:free").acquire() && !held.tryAcquire() && !held.isHeld()
                         && !held.release()
                         && !program::runtime().wait([&] { return client.client().lock("forked:held").forceUnlock(); });
                 }),
                 "passed");
        QCOMPARE(
            inForkedChild([] { return !BlockingClient(program::runtime(), options()).lock("forked:free").acquire(); }),
            "passed");
        QVERIFY(held.isHeld().value());
    }

    void destructorsInAForkedChildLeaveTheParentsLocks()
    {
        auto runtime = std::make_unique<Runtime>();
        auto client = std::make_unique<BlockingClient>(*runtime, options());
        const auto guarded = client->client().lock("forked:guarded");
        auto guard = guardFrom(*runtime, guarded);
        auto held = client->lock("forked:locked");
        std::unique_lock locked(held);

        QCOMPARE(inForkedChild([&] {
                     locked.unlock();
                     guard.reset();
                     client.reset();
                     runtime.reset();
                     return true;
                 }),
                 "passed");
        VERIFY_OK(runtime->wait([&] { return guard->unlock(); }));
        QVERIFY(held.isHeld().value());
    }
};

LOCKSCOPE_TEST(TestThreadsAndForks)

} // namespace lockscope::testing

#include "TestThreadsAndForks.moc"

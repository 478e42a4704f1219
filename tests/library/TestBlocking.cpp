#include "library/PlainProgram.h"
#include "lockscope/locks/Blocking.h"
#include "lockscope/locks/LockFactory.h"
#include "support/Testing.h"

#include <clocale>
#include <future>
#include <latch>
#include <shared_mutex>

namespace lockscope::testing {

class TestBlocking : public QObject {
    Q_OBJECT

    static BlockingClient newClient(Milliseconds watchdog = 10min)
    {
        return {program::runtime(), {.server = program::server(), .watchdog = watchdog, .timeouts = {15s, 15s}}};
    }

    static auto onAnotherThread(auto work) { return std::async(std::launch::async, std::move(work)); }

    static void onThreads(int count, const std::function<void(int)>& work)
    {
        std::vector<std::future<void>> threads;
        threads.reserve(static_cast<size_t>(count));
        for (int index = 0; index < count; ++index)
            threads.push_back(onAnotherThread([&work, index] { work(index); }));
        for (auto& thread : threads)
            thread.get();
    }

private Q_SLOTS:
    void keepsTheLocale() { QCOMPARE(std::setlocale(LC_ALL, nullptr), "C"); }

    void theThreadIsTheOwner()
    {
        const auto client = newClient();
        auto lock = client.lock("owner");
        const std::unique_lock outer(lock);
        QVERIFY(client.lock("owner").try_lock());
        VERIFY_OK(client.lock("owner").release());
        QCOMPARE(lock.isHeld().value(), true);

        QVERIFY(!onAnotherThread([&] { return lock.try_lock_for(20ms) || lock.isHeld().value(); }).get());
        QVERIFY(!onAnotherThread([&] { return lock.try_lock_until(std::chrono::system_clock::now() + 5ms); }).get());
        QCOMPARE(codeOf(onAnotherThread([&] { return lock.release(); }).get()), ErrorCode::NotOwner);
        QVERIFY(lock.lease() && !onAnotherThread([&] { return lock.lease(); }).get());
    }

    void threadsLoseNoUpdate()
    {
        const auto first = newClient();
        const auto second = newClient();
        std::array locks{first.lock("count"), second.lock("count")};
        int counter = 0;
        onThreads(16, [&](int thread) {
            for (int round = 0; round < 50; ++round) {
                const std::scoped_lock guard(locks[static_cast<size_t>(thread) % 2]);
                const int seen = counter;
                std::this_thread::yield();
                counter = seen + 1;
            }
        });
        QCOMPARE(counter, 800);
    }

    void scopedLockTakesTwoInEitherOrder()
    {
        const auto client = newClient();
        std::array locks{client.lock("left"), client.lock("right")};
        int counter = 0;
        onThreads(2, [&](int thread) {
            for (int round = 0; round < 30; ++round) {
                const auto own = static_cast<size_t>(thread);
                const std::scoped_lock both(locks[own], locks[1 - own]);
                ++counter;
            }
        });
        QCOMPARE(counter, 60);
    }

    void sharedLocksAreHeldTogether()
    {
        const auto client = newClient();
        auto lock = client.readWriteLock("shared");
        std::latch allInside(4);
        std::atomic<int> writersThatGotIn = 0;
        onThreads(4, [&](int) {
            const std::shared_lock reading(lock, std::chrono::hours::max());
            allInside.arrive_and_wait();
            writersThatGotIn += onAnotherThread([&] { return lock.try_lock(); }).get() ? 1 : 0;
        });
        QCOMPARE(writersThatGotIn, 0);
        QVERIFY(std::unique_lock(lock, std::try_to_lock).owns_lock());
    }

    void wrapsPresetsAndMultiLocks()
    {
        const auto client = newClient();
        const LockFactory factory(client.client(), "dl:", {{"task", {.prefix = "task:", .wait = 1s, .lease = 1h}}});
        BlockingLock both(program::runtime(), factory.multiFromPreset("task", {"1", "2"}).value());
        QVERIFY(both.tryAcquire().value()->validUntil() > now() + 50min);
        QVERIFY(!onAnotherThread([&] { return client.lock("dl:task:2").try_lock(); }).get());
        VERIFY_OK(both.release());
    }

    void anotherThreadCanEndAWait()
    {
        const auto holder = newClient();
        auto held = holder.lock("wait");
        const std::scoped_lock guard(held);

        std::optional<BlockingClient> client(std::in_place, program::runtime(),
                                             LockOptions{.server = program::server()});
        auto wanted = client->lock("wait");
        std::stop_source stop;
        auto stopped = onAnotherThread([&] { return wanted.acquire({.stop = stop.get_token()}); });
        auto closed = onAnotherThread([&] { return wanted.acquire(); });
        QCOMPARE(stopped.wait_for(50ms), std::future_status::timeout);
        stop.request_stop();
        QCOMPARE(codeOf(stopped.get()), ErrorCode::Cancelled);
        client.reset();
        QCOMPARE(codeOf(closed.get()), ErrorCode::Cancelled);
    }

    void aHolderHearsOfALostLease()
    {
        const auto client = newClient(900ms);
        auto lock = client.lock("lost");
        const std::unique_lock guard(lock);
        std::promise<Result<>> callback;
        const std::stop_callback onLoss(lock.lease()->lostToken(), [&] { callback.set_value(lock.release()); });
        QVERIFY(program::runtime().wait([&] { return client.client().lock("lost").forceUnlock(); }).value());
        // The callback runs on the I/O thread, where blocking is refused instead of hanging.
        QCOMPARE(codeOf(callback.get_future().get()), ErrorCode::InvalidInput);
        QVERIFY(lock.lease()->isLost());
    }

    void onlyTheStandardAdaptersThrow()
    {
        auto wrong = program::server();
        wrong.password = "wrong";
        const BlockingClient client(program::runtime(), {.server = wrong});
        auto lock = client.lock("a");
        QCOMPARE(codeOf(lock.acquire()), ErrorCode::Authentication);
        QVERIFY_THROWS_EXCEPTION(LockError, lock.lock());
        QVERIFY_THROWS_EXCEPTION(LockError, std::ignore = lock.try_lock());
        QVERIFY_THROWS_NO_EXCEPTION(lock.unlock());
    }
};

LOCKSCOPE_TEST(TestBlocking)

} // namespace lockscope::testing

#include "TestBlocking.moc"

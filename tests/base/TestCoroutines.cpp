#include "lockscope/base/async/WorkerThread.h"
#include "lockscope/base/platform/Platform.h"
#include "support/Testing.h"

#include <QSignalSpy>
#include <rapidcheck.h>

#include <csignal>

using namespace lockscope;
using namespace lockscope::testing;

namespace {

Task<Wake> outcomeOf(Wait wait)
{
    co_return co_await std::move(wait);
}

Task<> countAfter(Wait wait, int* finished)
{
    co_await std::move(wait);
    ++*finished;
}

Task<> notifyForEver(Scheduler* scheduler, AsyncEvent* mine, AsyncEvent* theirs, std::stop_token stop)
{
    while (!stop.stop_requested()) {
        theirs->notify();
        co_await mine->wait(*scheduler, never, stop);
    }
}

Task<> sleepInANestedLoop(Wait first)
{
    co_await std::move(first);
    letPass(1ms);
}

} // namespace

class TestCoroutines : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timersFireInOrderAndNeverEarly()
    {
        QVERIFY(rc::check([] {
            Scheduler scheduler;
            std::list<Timer> timers;
            std::vector<Duration> expected;
            std::vector<Duration> fired;
            const auto delays = *rc::gen::container<std::vector<int>>(rc::gen::inRange(-100, 2000));
            const auto start = now();
            for (const int microseconds : delays) {
                const Duration delay = microseconds * 1us;
                timers.emplace_back(scheduler, [&, delay] { fired.push_back(std::min(delay, now() - start)); });
                timers.back().setAt(start + delay);
                if (*rc::gen::arbitrary<bool>())
                    timers.back().cancel();
                else
                    expected.push_back(delay);
            }
            letPass(2ms);
            std::ranges::sort(expected);
            RC_ASSERT(fired == expected);
        }));
    }

    void aTimerMayDestroyItself()
    {
        Scheduler scheduler;
        std::unique_ptr<Timer> timer;
        timer = std::make_unique<Timer>(scheduler, [&] { timer.reset(); });
        timer->setAtEndOfTick();
        QTRY_VERIFY(!timer);
    }

    void aWaitEndsByWhatComesFirst()
    {
        Scheduler scheduler;
        AsyncEvent event;
        std::stop_source stop;
        QCOMPARE(await(outcomeOf(event.wait(scheduler, now() + 1ms, stop.get_token()))), Wake::TimedOut);
        QVERIFY(!event.notify());

        auto fired = outcomeOf(event.wait(scheduler, now() + 1h, stop.get_token()));
        auto stopped = outcomeOf(sleepFor(scheduler, 1h, stop.get_token()));
        QVERIFY(event.notify());
        stop.request_stop();
        QVERIFY(!fired.isReady() && !stopped.isReady());
        QCOMPARE(await(std::move(fired)), Wake::Notified);
        QCOMPARE(await(std::move(stopped)), Wake::Stopped);
        QCOMPARE(await(outcomeOf(event.wait(scheduler, never, stop.get_token()))), Wake::Stopped);
    }

    void aDestroyedBellLeavesNobodyWaiting()
    {
        Scheduler scheduler;
        auto event = std::make_unique<AsyncEvent>();
        auto waiting = outcomeOf(event->wait(scheduler));
        event.reset();
        QCOMPARE(await(std::move(waiting)), Wake::Notified);
    }

    void aStopMayComeFromAnotherThread()
    {
        Scheduler scheduler;
        std::stop_source stop;
        auto waiting = outcomeOf(sleepUntil(scheduler, never, stop.get_token()));
        WorkerThread("stopper").call([&] { stop.request_stop(); });
        QVERIFY(!waiting.isReady());
        QCOMPARE(await(std::move(waiting)), Wake::Stopped);
    }

    void aFrozenClockHoldsBackOnlyItsOwn()
    {
        Scheduler frozen;
        Scheduler running;
        AsyncEvent event;
        int late = 0;
        int punctual = 0;
        Timer timer(frozen, [&] { ++late; });
        timer.setAtEndOfTick();
        countAfter(sleepFor(frozen, 1ms), &late);
        countAfter(event.wait(frozen), &late);
        countAfter(sleepFor(running, 1ms), &punctual);

        frozen.freeze();
        event.notify();
        letPass(20ms);
        QCOMPARE(punctual, 1);
        QCOMPARE(late, 0);

        frozen.thaw();
        QTRY_COMPARE(late, 3);
    }

    void aScopeStopsAndDrainsEvenWhenFrozen()
    {
        Scheduler scheduler;
        int finished = 0;
        {
            Scope scope(scheduler);
            scope.spawn(countAfter(sleepUntil(scheduler, never, scope.stopToken()), &finished));
            scope.spawn(countAfter(sleepFor(scheduler, 5ms), &finished));
            scheduler.freeze();
        }
        QCOMPARE(finished, 2);
    }

    void aScopeDrainsInsideAPostedEvent()
    {
        Scheduler scheduler;
        AsyncEvent event;
        Scope scope(scheduler);
        int finished = 0;
        scope.spawn(countAfter(event.wait(scheduler), &finished));
        QMetaObject::invokeMethod(this, [&] { scope.join(); }, Qt::QueuedConnection);
        QMetaObject::invokeMethod(this, [&] { event.notify(); }, Qt::QueuedConnection);
        QCoreApplication::processEvents();
        QCOMPARE(finished, 1);
    }

    void busyCoroutinesLeaveTheEventLoopItsTurn()
    {
        Scheduler scheduler;
        AsyncEvent ping;
        AsyncEvent pong;
        Scope scope(scheduler);
        scope.spawn(notifyForEver(&scheduler, &ping, &pong, scope.stopToken()));
        scope.spawn(notifyForEver(&scheduler, &pong, &ping, scope.stopToken()));
        platform::PreciseTimer timer;
        QSignalSpy fired(&timer, &platform::PreciseTimer::timeout);
        timer.start(now() + 5ms);
        QVERIFY(fired.wait());
    }

    void aCoroutineMayRunANestedLoop()
    {
        Scheduler scheduler;
        int finished = 0;
        auto nesting = sleepInANestedLoop(sleepFor(scheduler, 0ms));
        countAfter(sleepFor(scheduler, 0ms), &finished);
        await(std::move(nesting));
        QCOMPARE(finished, 1);
    }

    void aFutureKeepsAValueThatCameEarly()
    {
        Scheduler scheduler;
        const Promise<int> promise(scheduler);
        promise.fulfil(7);
        QCOMPARE(await(promise.future()), 7);
    }

    void aDeadlineTooFarAwayIsNever()
    {
        QVERIFY(deadlineAfter(Milliseconds::max()) == never);
        const auto past = deadlineAfter(Milliseconds::min());
        QVERIFY(past <= now());
    }

    void aProcessSignalBecomesAQtSignal()
    {
        platform::SignalWatcher watcher;
        watcher.watchQuitAndUserSignals();
        QSignalSpy received(&watcher, &platform::SignalWatcher::received);
        std::raise(SIGUSR1);
        QVERIFY(received.wait());
        QCOMPARE(received[0][0].toInt(), SIGUSR1);
    }
};

LOCKSCOPE_TEST(TestCoroutines)
#include "TestCoroutines.moc"

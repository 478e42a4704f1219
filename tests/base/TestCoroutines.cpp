#include "lockscope/base/Platform.h"
#include "lockscope/base/WorkerThread.h"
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

Task<> ringForEver(Clock* clock, Bell* mine, Bell* theirs, std::stop_token stop)
{
    while (!stop.stop_requested()) {
        theirs->ring();
        co_await mine->wait(*clock, never, stop);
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
    void alarmsRingInOrderAndNeverEarly()
    {
        QVERIFY(rc::check([] {
            Clock clock;
            std::list<Alarm> alarms;
            std::vector<Duration> expected;
            std::vector<Duration> rung;
            const auto delays = *rc::gen::container<std::vector<int>>(rc::gen::inRange(-100, 2000));
            const auto start = now();
            for (const int microseconds : delays) {
                const Duration delay = microseconds * 1us;
                alarms.emplace_back(clock, [&, delay] { rung.push_back(std::min(delay, now() - start)); });
                alarms.back().setAt(start + delay);
                if (*rc::gen::arbitrary<bool>())
                    alarms.back().cancel();
                else
                    expected.push_back(delay);
            }
            letPass(2ms);
            std::ranges::sort(expected);
            RC_ASSERT(rung == expected);
        }));
    }

    void anAlarmMayDestroyItself()
    {
        Clock clock;
        std::unique_ptr<Alarm> alarm;
        alarm = std::make_unique<Alarm>(clock, [&] { alarm.reset(); });
        alarm->setAtEndOfTurn();
        QTRY_VERIFY(!alarm);
    }

    void aWaitEndsByWhatComesFirst()
    {
        Clock clock;
        Bell bell;
        std::stop_source stop;
        QCOMPARE(await(outcomeOf(bell.wait(clock, now() + 1ms, stop.get_token()))), Wake::TimedOut);
        QVERIFY(!bell.ring());

        auto rung = outcomeOf(bell.wait(clock, now() + 1h, stop.get_token()));
        auto stopped = outcomeOf(sleepFor(clock, 1h, stop.get_token()));
        QVERIFY(bell.ring());
        stop.request_stop();
        QVERIFY(!rung.isReady() && !stopped.isReady());
        QCOMPARE(await(std::move(rung)), Wake::Rung);
        QCOMPARE(await(std::move(stopped)), Wake::Stopped);
        QCOMPARE(await(outcomeOf(bell.wait(clock, never, stop.get_token()))), Wake::Stopped);
    }

    void aDestroyedBellLeavesNobodyWaiting()
    {
        Clock clock;
        auto bell = std::make_unique<Bell>();
        auto waiting = outcomeOf(bell->wait(clock));
        bell.reset();
        QCOMPARE(await(std::move(waiting)), Wake::Rung);
    }

    void aStopMayComeFromAnotherThread()
    {
        Clock clock;
        std::stop_source stop;
        auto waiting = outcomeOf(sleepUntil(clock, never, stop.get_token()));
        WorkerThread("stopper").call([&] { stop.request_stop(); });
        QVERIFY(!waiting.isReady());
        QCOMPARE(await(std::move(waiting)), Wake::Stopped);
    }

    void aFrozenClockHoldsBackOnlyItsOwn()
    {
        Clock frozen;
        Clock running;
        Bell bell;
        int late = 0;
        int punctual = 0;
        Alarm alarm(frozen, [&] { ++late; });
        alarm.setAtEndOfTurn();
        countAfter(sleepFor(frozen, 1ms), &late);
        countAfter(bell.wait(frozen), &late);
        countAfter(sleepFor(running, 1ms), &punctual);

        frozen.freeze();
        bell.ring();
        letPass(20ms);
        QCOMPARE(punctual, 1);
        QCOMPARE(late, 0);

        frozen.thaw();
        QTRY_COMPARE(late, 3);
    }

    void aScopeStopsAndDrainsEvenWhenFrozen()
    {
        Clock clock;
        int finished = 0;
        {
            Scope scope(clock);
            scope.spawn(countAfter(sleepUntil(clock, never, scope.stopToken()), &finished));
            scope.spawn(countAfter(sleepFor(clock, 5ms), &finished));
            clock.freeze();
        }
        QCOMPARE(finished, 2);
    }

    void aScopeDrainsInsideAPostedEvent()
    {
        Clock clock;
        Bell bell;
        Scope scope(clock);
        int finished = 0;
        scope.spawn(countAfter(bell.wait(clock), &finished));
        QMetaObject::invokeMethod(this, [&] { scope.join(); }, Qt::QueuedConnection);
        QMetaObject::invokeMethod(this, [&] { bell.ring(); }, Qt::QueuedConnection);
        QCoreApplication::processEvents();
        QCOMPARE(finished, 1);
    }

    void busyCoroutinesLeaveTheEventLoopItsTurn()
    {
        Clock clock;
        Bell ping;
        Bell pong;
        Scope scope(clock);
        scope.spawn(ringForEver(&clock, &ping, &pong, scope.stopToken()));
        scope.spawn(ringForEver(&clock, &pong, &ping, scope.stopToken()));
        platform::PreciseTimer timer;
        QSignalSpy fired(&timer, &platform::PreciseTimer::timeout);
        timer.start(now() + 5ms);
        QVERIFY(fired.wait());
    }

    void aCoroutineMayRunANestedLoop()
    {
        Clock clock;
        int finished = 0;
        auto nesting = sleepInANestedLoop(sleepFor(clock, 0ms));
        countAfter(sleepFor(clock, 0ms), &finished);
        await(std::move(nesting));
        QCOMPARE(finished, 1);
    }

    void aFutureKeepsAValueThatCameEarly()
    {
        Clock clock;
        const Promise<int> promise(clock);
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
        const platform::SignalWatcher watcher({SIGUSR1});
        QSignalSpy received(&watcher, &platform::SignalWatcher::received);
        std::raise(SIGUSR1);
        QVERIFY(received.wait());
        QCOMPARE(received[0][0].toInt(), SIGUSR1);
    }
};

LOCKSCOPE_TEST(TestCoroutines)
#include "TestCoroutines.moc"

#pragma once

#include "lockscope/base/Time.h"

#include <QObject>

#include <coroutine>
#include <functional>
#include <map>
#include <memory>
#include <vector>

class QRandomGenerator;

namespace lockscope {

class Timer;
class RunQueue;

using Timetable = std::multimap<TimePoint, Timer*>;

/// Decides when the coroutines and timers of one client run. Freezing it stops them all while time goes on, as a
/// debugger or a collector pause does to a process. It belongs to the thread that made it, which needs a Qt event loop.
class Scheduler {
public:
    Scheduler();
    ~Scheduler();
    Q_DISABLE_COPY_MOVE(Scheduler)

    void freeze() { m_frozen = true; }
    void thaw();
    [[nodiscard]] bool isFrozen() const { return m_frozen; }

    /// Resumes the coroutine in the next tick, never from inside this call.
    void resume(std::coroutine_handle<> coroutine);

    /// Calls `work`, then runs what it made ready without a trip through the event loop.
    /// Anything may be destroyed by the time that this returns.
    void runTick(const std::function<void()>& work);

    /// For every pause that is left to chance: from `low` up to, but not including, `high`.
    [[nodiscard]] Duration drawBetween(Duration low, Duration high);
    /// Makes those draws the same in every run.
    void seed(quint32 seed);

    /// An object of the scheduler's thread, to which other threads can post.
    [[nodiscard]] QObject* context() const;

private:
    friend class Timer;
    friend class RunQueue;

    std::shared_ptr<RunQueue> m_queue;
    std::vector<std::coroutine_handle<>> m_frozenCoroutines;
    Timetable m_frozenTimers;
    bool m_frozen = false;
    std::unique_ptr<QRandomGenerator> m_seeded;
};

/// For simulations. While it lives, this thread's time stands still between the steps that it takes, and no event loop
/// runs its schedulers. Make it before them, and destroy it after them.
class VirtualTime {
public:
    VirtualTime();
    ~VirtualTime();
    Q_DISABLE_COPY_MOVE(VirtualTime)

    /// Runs one tick, after moving on to the next timer if nothing is ready. Returns false, and leaves the time alone,
    /// if there is nothing to run up to `limit`.
    bool step(TimePoint limit = never);
    /// As when the machine sleeps: timeSuspended() and the wall clock move on, and now() does not.
    void suspend(Duration length) { m_reading.suspended += length; }

private:
    detail::VirtualReading m_reading;
    std::shared_ptr<RunQueue> m_queue;
};

/// A single-shot callback on a Scheduler, which must outlive it while it is set. The callback may destroy the timer.
/// Time for which the machine sleeps counts towards it.
class Timer {
public:
    Timer(Scheduler& scheduler, std::function<void()> callback);
    ~Timer() { cancel(); }
    Q_DISABLE_COPY_MOVE(Timer)

    /// Replaces any earlier setting. `never` cancels.
    void setAt(TimePoint when);
    void setAfter(Duration delay) { setAt(now() + delay); }
    /// Fires once every coroutine that is ready has run, so that what they produced can leave together.
    void setAtEndOfTick();
    void cancel();
    [[nodiscard]] Scheduler& scheduler() const { return m_scheduler; }
    [[nodiscard]] bool isSet() const { return m_timetable != nullptr; }

private:
    friend class Scheduler;
    friend class RunQueue;

    void enter(Timetable& timetable, TimePoint when);

    Scheduler& m_scheduler;
    std::function<void()> m_callback;
    Timetable* m_timetable = nullptr;
    Timetable::iterator m_entry;
};

} // namespace lockscope

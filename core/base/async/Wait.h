#pragma once

#include "lockscope/base/async/Scheduler.h"

#include <optional>
#include <stop_token>

namespace lockscope {

enum class Wake { Notified, TimedOut, Stopped };

class AsyncEvent;

/// Suspends a coroutine until an event is notified, a deadline passes or a stop is requested, whichever is first.
/// It resumes once, through its scheduler. The stop may come from any thread.
class [[nodiscard]] Wait {
public:
    Wait(Scheduler& scheduler, AsyncEvent* event, TimePoint deadline, std::stop_token stop);
    Wait(Wait&& other) noexcept;
    ~Wait();
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;
    Wait& operator=(Wait&&) = delete;

    [[nodiscard]] bool await_ready() const noexcept;
    void await_suspend(std::coroutine_handle<> coroutine);
    Wake await_resume() noexcept;

private:
    friend class AsyncEvent;

    /// Apart, since GCC gives each `co_await` of a coroutine room of its own for as long as the coroutine lives.
    struct Suspension;

    std::unique_ptr<Suspension> m_suspension;
};

/// Something that coroutines wait for. A notification that nobody waits for is not remembered.
class AsyncEvent {
public:
    AsyncEvent() = default;
    ~AsyncEvent() { notify(); }
    Q_DISABLE_COPY_MOVE(AsyncEvent)

    Wait wait(Scheduler& scheduler, TimePoint deadline = never, std::stop_token stop = {})
    {
        return {scheduler, this, deadline, std::move(stop)};
    }

    /// Wakes all who wait, and says whether there was anyone.
    bool notify();

private:
    friend class Wait;

    void add(Wait::Suspension& waiter);
    void remove(Wait::Suspension& waiter);

    /// A circular intrusive list of waiters, which keeps an event as small as a pointer.
    Wait::Suspension* m_first = nullptr;
};

inline Wait sleepUntil(Scheduler& scheduler, TimePoint deadline, std::stop_token stop = {})
{
    return {scheduler, nullptr, deadline, std::move(stop)};
}

inline Wait sleepFor(Scheduler& scheduler, Duration duration, std::stop_token stop = {})
{
    return sleepUntil(scheduler, now() + duration, std::move(stop));
}

/// Lets every other coroutine that is ready run first, and stays for as long as the client is paused.
struct NextTurn : std::suspend_always {
    explicit NextTurn(Scheduler& itsScheduler)
        : scheduler(&itsScheduler)
    {
    }
    void await_suspend(std::coroutine_handle<> coroutine) const { scheduler->resume(coroutine); }

    Scheduler* scheduler;
};

} // namespace lockscope

#pragma once

#include "lockscope/base/Clock.h"

#include <list>
#include <optional>
#include <stop_token>

namespace lockscope {

enum class Wake { Rung, TimedOut, Stopped };

class Bell;

/// Suspends a coroutine until a bell rings, a deadline passes or a stop is requested, whichever is first.
/// It resumes once, through its clock. The stop may come from any thread.
class [[nodiscard]] Wait {
public:
    Wait(Clock& clock, Bell* bell, TimePoint deadline, std::stop_token stop);
    /// Only before it is awaited.
    Wait(Wait&& other) noexcept;
    ~Wait();
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;
    Wait& operator=(Wait&&) = delete;

    [[nodiscard]] bool await_ready() const noexcept { return m_stop.stop_requested(); }
    void await_suspend(std::coroutine_handle<> coroutine);
    Wake await_resume() noexcept;

private:
    friend class Bell;

    /// Apart, since GCC gives each `co_await` of a coroutine room of its own for as long as the coroutine lives.
    struct Suspension;

    void finish(Wake outcome);

    Clock& m_clock;
    Bell* m_bell;
    TimePoint m_deadline;
    std::stop_token m_stop;
    std::unique_ptr<Suspension> m_suspension;
};

/// Something that coroutines wait for. A ring that nobody waits for is not remembered.
class Bell {
public:
    Bell() = default;
    ~Bell() { ring(); }
    Q_DISABLE_COPY_MOVE(Bell)

    Wait wait(Clock& clock, TimePoint deadline = never, std::stop_token stop = {})
    {
        return {clock, this, deadline, std::move(stop)};
    }

    /// Wakes all who wait, and says whether there was anyone.
    bool ring();

private:
    friend class Wait;
    std::list<Wait*> m_waiting;
};

inline Wait sleepUntil(Clock& clock, TimePoint deadline, std::stop_token stop = {})
{
    return {clock, nullptr, deadline, std::move(stop)};
}

inline Wait sleepFor(Clock& clock, Duration duration, std::stop_token stop = {})
{
    return sleepUntil(clock, now() + duration, std::move(stop));
}

} // namespace lockscope

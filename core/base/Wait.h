#pragma once

#include "lockscope/base/Clock.h"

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
    Wait(Wait&& other) noexcept;
    ~Wait();
    Wait(const Wait&) = delete;
    Wait& operator=(const Wait&) = delete;
    Wait& operator=(Wait&&) = delete;

    [[nodiscard]] bool await_ready() const noexcept;
    void await_suspend(std::coroutine_handle<> coroutine);
    Wake await_resume() noexcept;

private:
    friend class Bell;

    /// Apart, since GCC gives each `co_await` of a coroutine room of its own for as long as the coroutine lives.
    struct Suspension;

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

    void add(Wait::Suspension& waiter);
    void remove(Wait::Suspension& waiter);

    /// Of a ring of those who wait, linked through themselves, since every lock's waiter has two bells.
    Wait::Suspension* m_first = nullptr;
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

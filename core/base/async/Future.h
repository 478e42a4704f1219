#pragma once

#include "lockscope/base/async/Scheduler.h"

#include <optional>

namespace lockscope {

/// A value that is on its way, such as a reply. One coroutine may await it, once; dropping it is harmless.
template <typename T>
class Future {
public:
    [[nodiscard]] bool await_ready() const noexcept { return m_state->value.has_value(); }
    void await_suspend(std::coroutine_handle<> coroutine) noexcept { m_state->awaiting = coroutine; }
    T await_resume() { return std::move(m_state->value).value(); }

private:
    template <typename>
    friend class Promise;

    struct State {
        std::optional<T> value;
        std::coroutine_handle<> awaiting;
    };

    explicit Future(std::shared_ptr<State> state)
        : m_state(std::move(state))
    {
    }

    std::shared_ptr<State> m_state;
};

/// The giving end of a Future. Its holder must fulfil it exactly once, on the scheduler's thread.
template <typename T>
class Promise {
public:
    explicit Promise(Scheduler& scheduler)
        : m_scheduler(&scheduler)
    {
    }

    [[nodiscard]] Future<T> future() const { return Future<T>(m_state); }

    void fulfil(T value) const
    {
        Q_ASSERT(!m_state->value);
        m_state->value.emplace(std::move(value));
        if (m_state->awaiting)
            m_scheduler->resume(m_state->awaiting);
    }

private:
    Scheduler* m_scheduler;
    std::shared_ptr<typename Future<T>::State> m_state = std::make_shared<typename Future<T>::State>();
};

} // namespace lockscope

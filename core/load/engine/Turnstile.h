#pragma once

#include "lockscope/base/Clock.h"

#include <deque>

namespace lockscope::load::engine {

/// Bounds the lock operations that one worker has under way, each of which costs several times what a contender does.
/// Contenders beyond the bound queue here instead of in a socket, and their wait counts just the same.
class Turnstile {
public:
    struct [[nodiscard]] Passage : std::suspend_always {
        Turnstile& turnstile;
        Clock& clock;
        int operations;

        [[nodiscard]] bool await_ready() const { return turnstile.m_queue.empty() && turnstile.admit(operations); }
        void await_suspend(std::coroutine_handle<> coroutine) const { turnstile.enqueue(*this, coroutine); }
    };

    /// `backlog` tells how many are under way. `realTime` is a clock that is never frozen.
    Turnstile(Clock& realTime, qsizetype bound, std::function<qsizetype()> backlog);

    /// Await it before starting that many operations. The coroutine goes on through `clock`.
    Passage pass(Clock& clock, int operations)
    {
        return {.turnstile = *this, .clock = clock, .operations = operations};
    }

private:
    struct Waiter {
        Clock* clock;
        std::coroutine_handle<> coroutine;
        int operations;
    };

    bool admit(int operations);
    void enqueue(const Passage& passage, std::coroutine_handle<> coroutine);
    void admitQueue();

    qsizetype m_bound;
    std::function<qsizetype()> m_backlog;
    /// What may start before the backlog is looked at again.
    qsizetype m_room = 0;
    std::deque<Waiter> m_queue;
    Alarm m_nextLook;
};

} // namespace lockscope::load::engine

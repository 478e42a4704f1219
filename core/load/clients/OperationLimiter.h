#pragma once

#include "lockscope/base/async/Scheduler.h"

#include <array>
#include <deque>

namespace lockscope::load::engine {

/// Bounds the lock operations that one worker has under way, each of which costs several times what a contender does.
/// Contenders beyond the bound queue here instead of in a socket, and their wait counts just the same.
class OperationLimiter {
public:
    /// Those who finish something go first, so that a worker that is behind makes no hold longer than it must.
    enum class Priority { Finishing, Starting };

    struct [[nodiscard]] Admission : std::suspend_always {
        OperationLimiter& operationLimiter;
        Scheduler& scheduler;
        int operations;
        Priority priority;

        [[nodiscard]] bool await_ready() const { return operationLimiter.admit(operations); }
        void await_suspend(std::coroutine_handle<> coroutine) const { operationLimiter.enqueue(*this, coroutine); }
    };

    /// `backlog` tells how many are under way. `realTime` is never frozen.
    OperationLimiter(Scheduler& realTime, qsizetype bound, std::function<qsizetype()> backlog);

    /// Await it before starting that many operations. The coroutine goes on through `scheduler`.
    Admission pass(Scheduler& scheduler, int operations, Priority priority)
    {
        return {.operationLimiter = *this, .scheduler = scheduler, .operations = operations, .priority = priority};
    }

private:
    struct QueuedOperation {
        Scheduler* scheduler;
        std::coroutine_handle<> coroutine;
        int operations;
    };

    bool admit(int operations);
    void enqueue(const Admission& admission, std::coroutine_handle<> coroutine);
    void admitQueue();

    qsizetype m_bound;
    std::function<qsizetype()> m_backlog;
    /// What may start before the backlog is looked at again. While there is any, nobody queues.
    qsizetype m_room;
    /// By purpose.
    std::array<std::deque<QueuedOperation>, 2> m_queues;
    Timer m_nextPoll;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/base/async/Wait.h"

#include <QCoro/QCoroTask>

#include <exception>

namespace lockscope {

/// QCoro starts a task at once and detaches it when it is dropped. Mind that `co_return x` moves from any `x` that is
/// not const, a member included.
template <typename T = void>
using Task = QCoro::Task<T>;

/// Owns coroutines. Shutdown is stop, drain, destroy, so a coroutine never outlives what it uses and needs no check
/// after each `co_await`. Declare it after the members that its coroutines use.
class Scope {
public:
    /// Keeps the scope from draining for as long as it lives.
    class [[nodiscard]] Activity {
    public:
        explicit Activity(Scope& scope);
        ~Activity();
        Q_DISABLE_COPY_MOVE(Activity)

    private:
        Scope& m_scope;
    };

    explicit Scope(Scheduler& scheduler);
    ~Scope() { join(); }
    Q_DISABLE_COPY_MOVE(Scope)

    template <typename T>
    void spawn(Task<T> task)
    {
        keep(std::move(task));
    }

    void stop() { m_stop.request_stop(); }
    [[nodiscard]] std::stop_token stopToken() const { return m_stop.get_token(); }
    [[nodiscard]] bool isStopping() const { return m_stop.stop_requested(); }

    /// Ends when every coroutine of the scope has.
    [[nodiscard]] Task<> drain();

    /// Stops, and drains in a nested event loop if anything is still running.
    void join();

private:
    template <typename T>
    Task<> keep(Task<T> task)
    {
        const Activity activity(*this);
        // QCoro would keep an exception for an awaiter that never comes, and the work would just stop.
        try {
            co_await task;
        } catch (...) {
            std::terminate();
        }
    }

    Scheduler& m_scheduler;
    std::stop_source m_stop;
    qsizetype m_active = 0;
    qsizetype m_draining = 0;
    AsyncEvent m_drained;
};

} // namespace lockscope

#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/base/async/Scope.h"

#include <QSemaphore>

#include <mutex>

namespace lockscope {

class WorkerThread;

/// The I/O thread of the blocking API. Make one in `main`, and let it outlive every blocking client and lock.
/// Qt delivers no events without an application object, so it makes one if there is none, and keeps the C locale.
class Runtime {
public:
    Runtime();
    ~Runtime();
    Q_DISABLE_COPY_MOVE(Runtime)

    /// Calls `start` on the I/O thread, and blocks until the Task of a Result that it returns has ended.
    /// On the I/O thread itself and in the child of a fork(), where that would never happen, it is an error.
    template <typename Start>
    [[nodiscard]] auto wait(const Start& start) -> typename std::invoke_result_t<Start>::value_type
    {
        if (isInherited())
            return fail(ErrorCode::InvalidInput, Tr::tr("A lock runtime cannot be used after fork()."));
        if (isIoThread())
            return fail(ErrorCode::InvalidInput, Tr::tr("A blocking lock call was made on the I/O thread."));
        Delivery<typename std::invoke_result_t<Start>::value_type> delivery;
        post([this, &start, &delivery] { std::ignore = deliver(start(), &delivery); });
        delivery.done.acquire();
        return std::move(delivery.result).value();
    }

    /// Has the I/O thread do the work soon. What is posted together runs in one tick, and so can share a script call.
    void post(std::function<void()> work);
    [[nodiscard]] bool isIoThread() const;
    /// Whether this is the child of a fork(), which has no I/O thread.
    [[nodiscard]] bool isInherited() const;

private:
    template <typename T>
    struct Delivery {
        std::optional<T> result;
        QSemaphore done;
    };

    template <typename T>
    Task<> deliver(Task<T> task, Delivery<T>* delivery)
    {
        auto result = co_await task;
        delivery->result.emplace(std::move(result));
        wakeAtEndOfTurn(delivery->done);
    }

    void wakeAtEndOfTurn(QSemaphore& done);
    void runPosted();

    std::unique_ptr<QCoreApplication> m_application;
    std::mutex m_mutex;
    std::vector<std::function<void()>> m_posted;
    const int m_forkCount;
    std::unique_ptr<Scheduler> m_scheduler;
    std::vector<QSemaphore*> m_answered;
    std::unique_ptr<Timer> m_endOfTick;
    std::unique_ptr<WorkerThread> m_thread;
};

} // namespace lockscope

#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Scope.h"

#include <QThreadPool>

namespace lockscope::inspect {

/// For work that would hold up the scheduler's thread, which may be the window's. The future must be awaited.
/// A QFuture would resume the coroutine outside the scheduler.
template <typename Work>
auto inBackground(Scheduler& scheduler, const Work& work)
{
    const Promise<std::invoke_result_t<Work>> promise(scheduler);
    QThreadPool::globalInstance()->start([context = scheduler.context(), promise, work] {
        QMetaObject::invokeMethod(context, [promise, result = work()] { promise.fulfil(result); });
    });
    return promise.future();
}

/// Waits for all, whatever each yields.
template <typename T>
Task<QList<T>> resultsOf(std::vector<Task<T>> tasks)
{
    QList<T> results;
    for (auto& task : tasks) {
        auto result = co_await task;
        results << std::move(result);
    }
    co_return results;
}

} // namespace lockscope::inspect

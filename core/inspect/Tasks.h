#pragma once

#include "lockscope/base/Future.h"
#include "lockscope/base/Scope.h"

#include <QThreadPool>

namespace lockscope::inspect {

/// For work that would hold up the clock's thread, which may be the window's. The future must be awaited.
template <typename Work>
auto inBackground(Clock& clock, const Work& work)
{
    const Promise<std::invoke_result_t<Work>> promise(clock);
    QThreadPool::globalInstance()->start([context = clock.context(), promise, work] {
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

#pragma once

#include "lockscope/base/async/Scope.h"

#include <QFutureWatcher>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace lockscope::ui {

/// Owns the window's unfinished work, so that destroying a widget never waits for it, and never runs the event loop.
class BackgroundWork {
public:
    BackgroundWork()
    {
        m_filePool.setMaxThreadCount(1);
        m_listenerPool.setMaxThreadCount(8);
    }

    /// Calls `work` on another thread, one at a time and in order, as files need. `then` gets the result on this
    /// thread, unless `context` is gone by then.
    template <typename Work, typename Then>
    void run(QObject* context, const Work& work, const Then& then)
    {
        runIn(m_filePool, context, work, then);
    }

    /// The same for a trace, which gets a thread to itself so that a busy window cannot make it fall behind. `work`
    /// takes a stop token. It is stopped through what is returned, or by stopListening().
    template <typename Work, typename Then>
    std::stop_source listen(QObject* context, const Work& work, const Then& then)
    {
        const std::stop_source stop;
        runIn(
            m_listenerPool, context,
            [work, stop, all = m_listeners.get_token()] {
                const std::stop_callback onStop(all, [own = stop]() mutable { own.request_stop(); });
                return work(stop.get_token());
            },
            then);
        return stop;
    }
    void stopListening() { std::exchange(m_listeners, {}).request_stop(); }

    [[nodiscard]] Scheduler& scheduler() { return m_scheduler; }
    void spawn(Task<> task) { m_scope.spawn(std::move(task)); }

    /// Waits for all of it, in a nested event loop.
    void finish()
    {
        stopListening();
        m_scope.join();
        m_listenerPool.waitForDone();
        m_filePool.waitForDone();
    }

private:
    template <typename Work, typename Then>
    static void runIn(QThreadPool& pool, QObject* context, const Work& work, const Then& then)
    {
        // Qt 6.4's QFuture::then() crashes if its context is destroyed first.
        auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(context);
        QObject::connect(watcher, &QFutureWatcherBase::finished, context, [watcher, then] {
            watcher->deleteLater();
            then(watcher->result());
        });
        watcher->setFuture(QtConcurrent::run(&pool, work));
    }

    std::stop_source m_listeners;
    QThreadPool m_filePool;
    QThreadPool m_listenerPool;
    Scheduler m_scheduler;
    Scope m_scope{m_scheduler};
};

/// One object's calls of coroutines. Destroying it cancels them, and their handlers are then never called.
class AsyncCalls {
public:
    explicit AsyncCalls(BackgroundWork& background)
        : m_background(background)
    {
    }

    ~AsyncCalls() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(AsyncCalls)

    [[nodiscard]] Scheduler& scheduler() const { return m_background.scheduler(); }
    /// For the coroutine, which must use nothing of the object.
    [[nodiscard]] std::stop_token stopToken() const { return m_stop.get_token(); }

    template <typename T>
    void start(Task<T> task, std::function<void(std::type_identity_t<T>)> then)
    {
        m_background.spawn(deliver(std::move(task), std::move(then), stopToken()));
    }

    /// Later calls are not affected.
    void cancel() { std::exchange(m_stop, {}).request_stop(); }

private:
    template <typename T>
    static Task<> deliver(Task<T> task, std::function<void(T)> then, std::stop_token stop)
    {
        auto result = co_await task;
        if (!stop.stop_requested())
            then(std::move(result));
    }

    BackgroundWork& m_background;
    std::stop_source m_stop;
};

/// Disconnects an object's signals at once, awaits its `close()` in the background, and only then deletes it.
struct CloseThenDelete {
    template <typename T>
    void operator()(T* object) const
    {
        object->disconnect();
        background->spawn(close(std::unique_ptr<T>(object), &background->scheduler()));
    }

    template <typename T>
    static Task<> close(std::unique_ptr<T> object, Scheduler* scheduler)
    {
        co_await object->close();
        // The object's own scheduler has resumed this, and must not be destroyed meanwhile.
        co_await sleepFor(*scheduler, 0s);
        object.reset();
    }

    BackgroundWork* background = nullptr;
};

template <typename T>
using ClosingPointer = std::unique_ptr<T, CloseThenDelete>;

template <typename T, typename... Arguments>
[[nodiscard]] ClosingPointer<T> makeClosing(BackgroundWork& background, Arguments&&... arguments)
{
    return {new T(std::forward<Arguments>(arguments)...), {&background}};
}

} // namespace lockscope::ui

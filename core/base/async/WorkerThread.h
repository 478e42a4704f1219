#pragma once

#include <QObject>
#include <QThread>

namespace lockscope {

/// A thread with an event loop, for objects that are made, used and destroyed on it.
class WorkerThread {
public:
    explicit WorkerThread(const QString& name)
    {
        m_thread.setObjectName(name);
        m_context.moveToThread(&m_thread);
        m_thread.start();
    }

    /// Runs what has been posted, then ends the thread.
    ~WorkerThread()
    {
        post([this] { m_thread.quit(); });
        m_thread.wait();
    }

    Q_DISABLE_COPY_MOVE(WorkerThread)

    template <typename Work>
    void post(Work work)
    {
        QMetaObject::invokeMethod(&m_context, std::move(work), Qt::QueuedConnection);
    }

    /// Blocks until the thread has done the work.
    template <typename Work>
    void call(Work work)
    {
        QMetaObject::invokeMethod(&m_context, std::move(work), Qt::BlockingQueuedConnection);
    }

    [[nodiscard]] bool isCurrent() const { return QThread::currentThread() == &m_thread; }

private:
    QThread m_thread;
    QObject m_context;
};

} // namespace lockscope

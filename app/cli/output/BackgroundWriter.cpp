#include "cli/output/BackgroundWriter.h"

#include "lockscope/base/platform/Platform.h"

#include <QFile>

#include <condition_variable>
#include <deque>
#include <mutex>

namespace lockscope::cli {

struct BackgroundWriter::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<QByteArray> pieces;
    qsizetype backlog = 0;
    bool hasFailed = false;
    bool isClosed = false;

    /// By its descriptor, since the C library would wait for a locked stream at exit.
    void writeTo(int descriptor)
    {
        QFile file;
        const bool isOpen = file.open(descriptor, QIODevice::WriteOnly | QIODevice::Unbuffered);
        std::unique_lock guard(mutex);
        while (true) {
            changed.wait(guard, [this] { return isClosed || !pieces.empty(); });
            if (pieces.empty())
                return;
            const auto bytes = pieces.front();
            pieces.pop_front();
            guard.unlock();
            const bool isWritten = isOpen && file.write(bytes) == bytes.size();
            guard.lock();
            hasFailed = hasFailed || !isWritten;
            backlog -= bytes.size();
            changed.notify_all();
        }
    }
};

BackgroundWriter::BackgroundWriter(std::FILE* stream)
    : m_queue(std::make_shared<Queue>())
    , m_thread([queue = m_queue, descriptor = fileno(stream)] { queue->writeTo(descriptor); })
{
}

BackgroundWriter::~BackgroundWriter()
{
    std::unique_lock guard(m_queue->mutex);
    m_queue->isClosed = true;
    m_queue->changed.notify_all();
    const bool isWritten = m_queue->changed.wait_for(guard, 200ms, [this] { return m_queue->backlog == 0; });
    guard.unlock();
    // Windows would kill a thread that is just ending as the program does, with whatever locks it holds.
    if (isWritten)
        m_thread.join();
    else
        m_thread.detach();
}

void BackgroundWriter::write(const QByteArray& bytes)
{
    const std::scoped_lock guard(m_queue->mutex);
    m_queue->pieces.push_back(bytes);
    m_queue->backlog += bytes.size();
    m_queue->changed.notify_all();
}

qsizetype BackgroundWriter::backlog() const
{
    const std::scoped_lock guard(m_queue->mutex);
    return m_queue->backlog;
}

bool BackgroundWriter::hasFailed() const
{
    const std::scoped_lock guard(m_queue->mutex);
    return m_queue->hasFailed;
}

} // namespace lockscope::cli

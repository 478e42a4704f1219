#pragma once

#include <QByteArray>

#include <cstdio>
#include <memory>
#include <thread>

namespace lockscope::cli {

/// Writes to a stream from a thread of its own, so that a reader that has stalled holds up nothing else.
class BackgroundWriter {
public:
    explicit BackgroundWriter(std::FILE* stream);
    /// Waits a moment for the reader, and then leaves what is unwritten behind.
    ~BackgroundWriter();
    Q_DISABLE_COPY_MOVE(BackgroundWriter)

    void write(const QByteArray& bytes);
    /// In bytes.
    [[nodiscard]] qsizetype backlog() const;
    [[nodiscard]] bool hasFailed() const;

private:
    struct Queue;

    /// The thread shares it, and may be stuck in a write for longer than this object lives.
    std::shared_ptr<Queue> m_queue;
    std::thread m_thread;
};

} // namespace lockscope::cli

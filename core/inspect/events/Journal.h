#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/events/Digest.h"
#include "lockscope/inspect/events/Hotness.h"

#include <memory>

namespace lockscope::inspect {

/// Keeps what is worth keeping of a stream of events: the latest, the hottest locks, and the history file.
/// It writes on a thread of its own, so a slow disk cannot make a holder look dead.
class Journal {
public:
    /// With no file, nothing is stored.
    explicit Journal(const QString& historyFile);
    /// Waits for the disk.
    ~Journal();
    Q_DISABLE_COPY_MOVE(Journal)

    /// Oldest first. Call it regularly, even with none.
    void add(const QList<Event>& events);
    /// While nobody looks, it goes to the disk less often.
    void setResting(bool isResting) { m_restBetweenWrites = isResting ? 5s : 0s; }
    /// Stores what has been held back, and waits for that.
    void flush();

    /// Newest first.
    [[nodiscard]] const QList<Event>& latest() const { return m_latest; }
    [[nodiscard]] const QList<HotLock>& hottest() const { return m_hottest; }
    /// Of the last write.
    [[nodiscard]] std::optional<Error> error() const;

private:
    struct Writer;

    void keep(QList<Event> events);
    void write();

    Digest m_digest;
    Hotness m_hotness;
    QList<Event> m_latest;
    QList<HotLock> m_hottest;
    QList<Event> m_unwritten;
    qint64 m_lastId = 0;
    TimePoint m_choresDue;
    TimePoint m_writtenAt;
    Duration m_restBetweenWrites{};
    std::unique_ptr<Writer> m_writer;
};

} // namespace lockscope::inspect

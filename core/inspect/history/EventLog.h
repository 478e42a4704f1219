#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/history/EventThinner.h"
#include "lockscope/inspect/history/HotLockCounter.h"

#include <memory>

namespace lockscope::inspect {

/// Keeps what is worth keeping of a stream of events: the latest, the hottest locks, and the history file.
/// It writes on a thread of its own, so a slow disk cannot make a holder look dead.
class EventLog {
public:
    /// With no file, nothing is stored.
    explicit EventLog(const QString& historyFile);
    /// Waits for the disk.
    ~EventLog();
    Q_DISABLE_COPY_MOVE(EventLog)

    /// Oldest first. Call it regularly, even with none.
    void add(const QList<ObservedEvent>& events);
    /// While nobody looks, it goes to the disk less often.
    void setResting(bool isResting) { m_restBetweenWrites = isResting ? 5s : 0s; }
    /// Stores what has been held back, and waits for that.
    void flush();

    /// Newest first.
    [[nodiscard]] const QList<ObservedEvent>& latest() const { return m_latest; }
    [[nodiscard]] const QList<HotLock>& hottest() const { return m_hottest; }
    /// Of the last write.
    [[nodiscard]] std::optional<Error> error() const;

private:
    struct Writer;

    void keep(QList<ObservedEvent> events);
    void write();

    EventThinner m_thinner;
    HotLockCounter m_hotLockCounter;
    QList<ObservedEvent> m_latest;
    QList<HotLock> m_hottest;
    QList<ObservedEvent> m_unwritten;
    qint64 m_lastId = 0;
    TimePoint m_choresDue;
    TimePoint m_writtenAt;
    Duration m_restBetweenWrites{};
    std::unique_ptr<Writer> m_writer;
};

} // namespace lockscope::inspect

#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/history/HotLockCounter.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <QHash>
#include <QMap>

#include <memory>

namespace lockscope::inspect {

/// Thins a stream of events to what is worth keeping, so that one hot lock does not push out all others.
/// Renewals are dropped. Past a few routine events of one lock in a few seconds, its releases are counted into one.
class EventThinner {
public:
    /// Both are oldest first. What is held back comes out of a later call, at the latest of one with `never`.
    [[nodiscard]] QList<ObservedEvent> pass(const QList<ObservedEvent>& events, TimePoint moment);

private:
    struct Burst {
        int passed = 0;
        std::optional<ObservedEvent> releases;
        /// Those that have not ended. The last holder of a hot lock may be the one that hangs.
        QMap<QByteArray, ObservedEvent> beginnings;
    };

    static void holdBack(Burst& burst, const ObservedEvent& event);
    static void flush(Burst& burst, QList<ObservedEvent>& kept);

    QHash<QByteArray, Burst> m_bursts;
    TimePoint m_flushedAt;
};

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
    /// While idle, it writes less often.
    void setIdle(bool isIdle) { m_writeInterval = isIdle ? 5s : 0s; }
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
    TimePoint m_maintenanceDue;
    TimePoint m_writtenAt;
    Duration m_writeInterval{};
    std::unique_ptr<Writer> m_writer;
};

} // namespace lockscope::inspect

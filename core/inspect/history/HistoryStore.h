#pragma once

#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <map>

namespace lockscope::inspect {

/// What other copies of lockscope have lately put in the history while one watches, so that what both see is stored
/// once.
///
/// No copy is elected to write for all: it might be stopped, cut off, or watching other names.
class Deduplicator {
public:
    /// How far apart two copies may date one event. Counted releases differ the most.
    static constexpr qint64 toleranceMs = 5000;

    /// What happened before the watch began is another event, however alike.
    explicit Deduplicator(qint64 watchingSinceMs);

    /// Rows up to this one have been noted, or are our own.
    [[nodiscard]] qint64 lastId() const { return m_lastId; }
    void skipTo(qint64 id) { m_lastId = id; }

    void note(const ObservedEvent& stored);
    void forgetBefore(qint64 timeMs);
    /// Whether another copy has stored this. Each stored event matches at most one of ours.
    [[nodiscard]] bool claim(const ObservedEvent& ours);

private:
    qint64 m_watchingSinceMs;
    qint64 m_lastId = 0;
    std::multimap<QByteArray, ObservedEvent> m_unclaimed;
};

/// The SQLite file of events, which several programs may use at once. Each call opens it, and waits for the disk: keep
/// them off the GUI thread. A file of a newer version, or of another program, is refused and left as it is.
class HistoryStore {
public:
    static constexpr qint64 usualSize = qint64{64} << 20;

    /// `lockscope/history.sqlite` in the user's data folder.
    [[nodiscard]] static QString defaultPath();

    explicit HistoryStore(QString path = defaultPath(), qint64 mostBytes = usualSize);

    /// Takes them oldest first, and stores all or none. Old events make room, routine ones first. With a deduplicator,
    /// those that another program has stored already are left out.
    [[nodiscard]] Result<> append(const QList<ObservedEvent>& events, Deduplicator* deduplicator = nullptr) const;
    /// Stores forced releases. One that a watcher has already stored as an ordinary ending takes that row's place.
    [[nodiscard]] Result<> addForced(const QList<ObservedEvent>& releases) const;
    /// A file that does not exist is an empty history, and is not created. The events of one exact name come with the
    /// interruptions.
    [[nodiscard]] Result<QList<ObservedEvent>> find(const StoreQuery& query) const;

private:
    QString m_path;
    qint64 m_mostBytes;
};

} // namespace lockscope::inspect

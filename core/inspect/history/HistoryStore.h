#pragma once

#include "lockscope/inspect/history/StoreQuery.h"
#include "lockscope/inspect/model/ObservedEvent.h"

namespace lockscope::inspect {

class Deduplicator;

/// The SQLite file of events, which several programs may use at once. Each call opens it, and waits for the disk: keep
/// them off the GUI thread. A file of a newer version, or of another program, is refused and left as it is.
class HistoryStore {
public:
    static constexpr qint64 usualSize = qint64{64} << 20;

    /// `lockscope/history.sqlite` in the user's data folder.
    [[nodiscard]] static QString defaultPath();

    explicit HistoryStore(QString path = defaultPath(), qint64 mostBytes = usualSize);

    /// Takes them oldest first, and stores all or none. Old events make room, routine ones first. With an
    /// overlap, those that another copy has stored already are left out.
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

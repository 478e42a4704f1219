#pragma once

#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/inspect/history/HistoryStore.h"

namespace lockscope::inspect {

/// What is on record of one lock on one server.
struct LockRecord {
    /// Server::label()
    QString server;
    /// Both newest first.
    QList<ObservedEvent> events;
    QList<AuditEntry> releases;
    ClientNames clientNames;
    /// A sentence for each file that could not be read.
    QStringList problems;
};

/// Reads the user's history, audit log and nicknames, so keep it off the GUI thread.
[[nodiscard]] LockRecord recordOf(const QString& server, const QByteArray& name,
                                  const HistoryStore& history = HistoryStore());

/// Markdown for a ticket or a chat: the verdict, the holders and waiters, and what happened in order. Names and reasons
/// stay text, whatever they contain.
[[nodiscard]] QString incidentNote(const TrackedLock& lock, const LockRecord& record);

} // namespace lockscope::inspect

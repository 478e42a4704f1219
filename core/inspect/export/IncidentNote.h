#pragma once

#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/inspect/history/HistoryStore.h"
#include "lockscope/inspect/recording/Recording.h"

namespace lockscope::inspect {

/// What is on record of one lock on one server.
struct LockRecord {
    /// Server::label()
    QString server;
    /// The one that is going on, or was over within the hour.
    std::optional<Incident> incident;
    /// The lock at the last moment of that, if it is over.
    LockPointer whenLastStuck;
    /// Both newest first.
    QList<ObservedEvent> events;
    QList<AuditEntry> releases;
    ClientNames clientNames;
    /// A sentence for each file that could not be read.
    QStringList problems;
};

/// Reads the recording and the user's history, audit log and nicknames, so keep it off the GUI thread.
[[nodiscard]] LockRecord recordOf(const QString& server, const TrackedLock& lock, const Recording& recording,
                                  const HistoryStore& history = HistoryStore());

/// Markdown for a ticket or a chat: the verdict, the holders and waiters, and what happened in order. Names and reasons
/// stay text, whatever they contain.
[[nodiscard]] QString incidentNote(const TrackedLock& present, const LockRecord& record);

} // namespace lockscope::inspect

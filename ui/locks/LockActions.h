#pragma once

#include "lockscope/inspect/history/Nicknames.h"
#include "lockscope/inspect/model/Snapshot.h"

#include <QObject>

class QAction;

namespace lockscope::ui {

class MessageBar;
class Session;

/// What the actions apply to. Any part of it may be missing.
struct Subject {
    inspect::LockPointer lock;
    bool isStale = false;
    /// Those that were picked among several: a holder's field, and a waiter.
    QByteArray holder;
    QByteArray waiter;
    /// Of a group, where there is no lock.
    QByteArray client;
    /// What a new rule would be for.
    QString glob;
};

/// Whether clients wait for a lock that nobody holds and no queue blocks.
[[nodiscard]] bool isStranded(const inspect::TrackedLock& lock);

/// What can be done about the chosen lock or client, for buttons and menus alike.
struct LockActions {
    explicit LockActions(QObject* parent);

    QAction* release;
    QAction* removeWaiter;
    QAction* wakeWaiters;
    QAction* returnPermit;
    QAction* releaseClient;
    QAction* nameClient;
    QAction* treatAsLocks;
    QAction* copyName;
    QAction* copyOwner;
    QAction* copyNote;
    /// All of them, with separators.
    QList<QAction*> menu;
};

} // namespace lockscope::ui

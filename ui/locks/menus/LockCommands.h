#pragma once

#include "lockscope/inspect/formats/RuleFile.h"
#include "lockscope/inspect/snapshot/Snapshot.h"

#include <QWidget>

class QAction;

namespace lockscope::ui {

class MessageBar;
class ReleaseDialog;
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
    QAction* findHost;
    QAction* showStack;
    QAction* nameClient;
    QAction* treatAsLocks;
    QAction* markHeldLong;
    QAction* copyName;
    QAction* copyOwner;
    QAction* copyNote;
    /// All of them, with separators.
    QList<QAction*> menu;
};

/// Enables the actions that suit the subject, and carries them out. Their outcomes go to `messages`.
class LockCommands : public QObject {
    Q_OBJECT

public:
    LockCommands(Session& session, MessageBar& messages, QWidget* page);

    [[nodiscard]] const LockActions& actions() const { return m_actions; }
    void setSubject(Subject subject);
    /// Why nothing on the server can be changed, or nothing if it can.
    [[nodiscard]] QString obstacle() const;

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);
    void hostWanted(const lockscope::inspect::LockPointer& lock, const lockscope::inspect::Holder& holder);
    /// The audit log has grown.
    void attempted();

private:
    [[nodiscard]] const inspect::Holder* holder() const;
    [[nodiscard]] QByteArray client() const;
    void ask(ReleaseDialog* dialog);
    void askToReleaseClient();
    void askForNickname();
    void askForRule(bool isHeldLong);
    void offerToUndoRule(const inspect::NewRule& rule);
    void copyNote();

    Session& m_session;
    MessageBar& m_messages;
    QWidget* m_page;
    LockActions m_actions{this};
    Subject m_subject;
};

} // namespace lockscope::ui

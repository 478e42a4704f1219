#pragma once

#include "lockscope/inspect/snapshot/Grouping.h"
#include "ui/locks/menus/LockCommands.h"

#include <QFrame>
#include <QWidget>

class QLabel;
class QStackedWidget;

namespace lockscope::ui {

class EmptyState;
class LockView;

class Badge;

/// What the locks of one pattern or one client come to.
class GroupView : public QWidget {
    Q_OBJECT

public:
    GroupView();

    void showGroup(const inspect::LockGroup& group, bool isStale);

private:
    Badge* m_verdict;
    QLabel* m_kind;
    QLabel* m_summary;
    QLabel* m_waiting;
    QLabel* m_blockedFor;
    QLabel* m_worstName;
    QLabel* m_evidence;
    QLabel* m_cause;
};

/// The pane beside the list: the chosen lock or group, and what can be done about it.
class LockDetails : public QFrame {
    Q_OBJECT

public:
    explicit LockDetails(const LockActions& actions);

    void showNothing();
    /// A lock that a moment of the past does not have.
    void showAbsent(const QByteArray& name, bool isKnown);
    /// A name that has not been read yet, or that cannot be.
    void showLookUp(const QByteArray& name, const std::optional<Error>& problem);
    void showLock(const inspect::TrackedLock& lock, bool isStale, const inspect::Snapshot& snapshot,
                  const inspect::ClientNames& clientNames);
    void showGroup(const inspect::LockGroup& group, const QString& title, bool isStale, bool isPast);
    /// Why nothing can be changed, if the user can do something about it.
    void setHint(const QString& hint);

    [[nodiscard]] LockView& lockView() const { return *m_lock; }

private:
    void showOnly(const QWidgetList& parts);

    QAction* m_treatAsLocks;
    QStackedWidget* m_screens;
    EmptyState* m_empty;
    QLabel* m_name;
    LockView* m_lock;
    GroupView* m_group;
    QLabel* m_hint;
    QWidget* m_lockArea;
    QWidget* m_groupArea;
    QWidget* m_copyNote;
    QWidget* m_copyName;
    QWidget* m_nameClient;
    QWidget* m_release;
    QWidget* m_wake;
    QWidget* m_returnPermit;
    QWidget* m_releaseClient;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/inspect/Snapshot.h"

#include <QFrame>

class QAction;
class QFormLayout;
class QLabel;
class QPlainTextEdit;
class QStackedWidget;

namespace lockscope::ui {

class Badge;
class ChartView;
class EmptyState;
class HolderRow;

/// All that is known of one lock, and the way to release it.
class LockDetails : public QFrame {
    Q_OBJECT

public:
    explicit LockDetails(QAction* release);

    void showNothing();
    /// A name that has not been read yet, or that cannot be.
    void showLookUp(const QByteArray& name, const std::optional<Error>& problem);
    void showLock(const inspect::TrackedLock& lock, bool isStale);
    /// Why the release is not on offer, if the user can do something about it.
    void setReleaseHint(const QString& hint);

private:
    QWidget* makeBody();
    void showHolders(const inspect::LockState& lock);
    void showFacts(const inspect::TrackedLock& lock, bool isStale);

    QByteArray m_shownName;
    QStackedWidget* m_screens;
    EmptyState* m_empty;
    QLabel* m_name;
    Badge* m_verdict;
    QLabel* m_kind;
    QLabel* m_evidence;
    QList<HolderRow*> m_holders;
    QLabel* m_moreHolders;
    QFormLayout* m_facts;
    QLabel* m_heldFor;
    QLabel* m_waiting;
    QLabel* m_nextInQueue;
    QLabel* m_token;
    ChartView* m_ttl;
    QPlainTextEdit* m_hash;
    QLabel* m_releaseHint;
};

} // namespace lockscope::ui

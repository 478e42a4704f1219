#pragma once

#include "ui/locks/list/LockQuery.h"

#include <QFrame>

class QLabel;

namespace lockscope::ui {

class EmptyState;
class LockModel;
class LockTableView;
class NoMatchView;
class Session;

/// The table of locks, or else why there is none.
class LockList : public QFrame {
    Q_OBJECT

public:
    LockList(Session& session, LockModel& model);

    [[nodiscard]] LockTableView& table() const { return *m_table; }
    [[nodiscard]] NoMatchView& noMatch() const { return *m_noMatch; }

Q_SIGNALS:
    void connectionRequested();
    void allLocksRequested();
    void strandedRequested();

private:
    void refresh();
    [[nodiscard]] bool explainMissingServer();
    void explainEmptyList();

    Session& m_session;
    LockModel& m_model;
    NoMatchView* m_noMatch;
    QLabel* m_caption;
    LockTableView* m_table;
    EmptyState* m_empty;
    QLabel* m_footnote;
};

} // namespace lockscope::ui

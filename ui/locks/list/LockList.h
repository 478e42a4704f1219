#pragma once

#include "lockscope/inspect/text/Text.h"
#include "ui/locks/list/LockQuery.h"

#include <QFrame>
#include <QWidget>

class QLabel;
class QPushButton;

namespace lockscope::ui {

class EmptyState;
class LockModel;
class LockTableView;
class Session;

/// Says that a search found no lock, why that usually is, and what the history has for it.
class NoMatchView : public QWidget {
    Q_OBJECT

public:
    NoMatchView();

    void explain(const inspect::NoMatch& noMatch, const inspect::Search& search);
    /// The latest event that matches the search, if any does.
    void setLastEvent(const std::optional<inspect::ObservedEvent>& event);

Q_SIGNALS:
    void historyRequested();
    void ruleRequested();
    void clearingRequested();

private:
    QLabel* m_headline;
    QLabel* m_lastEvent;
    QLabel* m_causes;
    QPushButton* m_history;
    QPushButton* m_addRule;
};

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

private:
    void refresh();
    [[nodiscard]] bool explainMissingServer();
    [[nodiscard]] bool explainMissingPast();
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

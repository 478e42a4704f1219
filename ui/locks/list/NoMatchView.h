#pragma once

#include "lockscope/inspect/text/NoMatch.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace lockscope::ui {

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

} // namespace lockscope::ui

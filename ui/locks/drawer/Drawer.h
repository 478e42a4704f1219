#pragma once

#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"

#include <QFrame>

class QActionGroup;
class QHBoxLayout;
class QLabel;
class QStackedWidget;

namespace lockscope::ui {

class HistoryPane;
class MessageBar;
class Pane;
class Session;
class Tracing;

/// Events, the name patterns, the hottest locks, the blocking tree, the history and the audit log, under a row of tabs.
/// With no tab chosen, it is only that row.
class Drawer : public QFrame {
    Q_OBJECT

public:
    /// The outcome of an export goes to `messages`.
    Drawer(Session& session, MessageBar& messages, Tracing& tracing);

    /// Each opens its tab, or closes the drawer if that is open.
    [[nodiscard]] QList<QAction*> tabActions() const;
    [[nodiscard]] QAction* exportAction() const { return m_export; }

    void setSearch(const inspect::Search& search);
    void showHistory();
    void refresh();

Q_SIGNALS:
    void lockRequested(const QByteArray& name);
    void patternRequested(const QByteArray& pattern);
    void traceResultRequested();
    void historySearched(const std::optional<lockscope::inspect::ObservedEvent>& latest);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QAction* addTab(Pane* pane, QAction* action, const QString& exportText);
    [[nodiscard]] Pane* currentPane() const;
    void showChosenTab();
    void showSource();

    Session& m_session;
    QActionGroup* m_tabs;
    QAction* m_export;
    QAction* m_history = nullptr;
    QHBoxLayout* m_tabRow;
    QLabel* m_source;
    QStackedWidget* m_panes;
    HistoryPane* m_historyPane;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/load/result/RunResult.h"
#include "ui/locks/list/LockQuery.h"
#include "ui/locks/menus/LockCommands.h"

#include <QTimer>
#include <QWidget>

class QMenu;

namespace lockscope::ui {

class CountBar;
class Drawer;
class LockCommands;
class LockDetails;
class LockList;
class LockModel;
class SearchBar;
class Tracing;
struct Exportable;

/// Counts by verdict over the server's locks, with the chosen one on the right. It does nothing while it is hidden.
class LocksPage : public QWidget {
    Q_OBJECT

public:
    explicit LocksPage(Session& session);

    void showOnly(const QByteArray& prefix);
    void focusSearch();

    /// For the menus. Each of these emits wanted().
    [[nodiscard]] QList<QAction*> exportActions() const;
    [[nodiscard]] QList<QAction*> drawerActions() const;
    [[nodiscard]] QList<QAction*> traceActions() const;
    void fillMenu(QMenu* menu) const;

Q_SIGNALS:
    /// What an action does happens on this page, so this is where the user should be.
    void wanted();
    void aboutToRelease(const QByteArray& name);
    void connectionRequested();
    void traced(const lockscope::load::RunResult& result);
    /// The user wants to see the latest of those.
    void traceResultRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void layOut();
    void connectParts();
    void connectTracing();
    void connectActions();
    void resetPage();
    void applyFilter();
    void refresh();
    void showList();
    void showWarnings();
    void showChosen();
    [[nodiscard]] Subject showChosenLock(const QByteArray& name);
    [[nodiscard]] Subject showChosenGroup(const inspect::LockGroup& group);
    void choose(const RowId& id);
    void reveal(const QByteArray& name);
    void lookUp();
    [[nodiscard]] Exportable exportable() const;

    Session& m_session;
    /// It stays when its lock is free or filtered out.
    RowId m_chosen;
    QByteArrayList m_namesInView;
    qsizetype m_warningsShown = 0;
    /// Unlike isVisible(), it is false while the window is minimised.
    bool m_isShown = false;
    /// Empties the hidden list, which would keep an old copy of every lock alive.
    QTimer m_clearWhenHidden;

    QAction* m_export;
    QAction* m_expand;
    QAction* m_collapse;
    MessageBar* m_warnings;
    MessageBar* m_message;
    LockCommands* m_commands;
    Tracing* m_tracing;
    LockModel* m_model;
    CountBar* m_counts;
    SearchBar* m_search;
    LockList* m_list;
    Drawer* m_drawer;
    LockDetails* m_details;
};

} // namespace lockscope::ui

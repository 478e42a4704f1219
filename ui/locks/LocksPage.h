#pragma once

#include "lockscope/load/result/RunResult.h"
#include "ui/locks/list/LockQuery.h"
#include "ui/locks/menus/LockCommands.h"

#include <QTimer>
#include <QWidget>

class QMenu;

namespace lockscope::ui {

class Drawer;
class LockCommands;
class LockDetails;
class LockList;
class LockModel;
class Notice;
class SearchBar;
class SummaryBar;
class TimelinePanel;
class Tracing;
struct Exportable;

/// The answer over the server's locks, now or in a recording, with the chosen one on the right. It does nothing while
/// it is hidden.
class LocksPage : public QWidget {
    Q_OBJECT

public:
    explicit LocksPage(Session& session);

    void showOnly(const QByteArray& prefix);
    void focusSearch();
    /// Goes back to the present, lists all locks, and selects this one, or else the worst.
    void showLive(const std::optional<QByteArray>& name);

    /// For the menus. Each of these emits wanted().
    [[nodiscard]] QList<QAction*> exportActions() const;
    [[nodiscard]] QList<QAction*> drawerActions() const;
    [[nodiscard]] QAction* timelineAction() const;
    [[nodiscard]] QAction* openRecordingAction() const;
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
    void showSummary();
    [[nodiscard]] QStringList warnings() const;
    void chooseWorst();
    void setFocusedLock(const std::optional<QByteArray>& name);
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
    /// Until the user picks a row, the worst lock is chosen.
    bool m_isUsersChoice = false;
    qint64 m_stuckCount = 0;
    std::optional<QByteArray> m_focusedLock;
    /// Another recording, or none, is another server.
    QString m_recordingPath;
    QByteArrayList m_namesInView;
    qsizetype m_warningsShown = 0;
    /// Unlike isVisible(), it is false while the window is minimised.
    bool m_isShown = false;
    /// Empties the hidden list, which would keep an old copy of every lock alive.
    QTimer m_clearWhenHidden;

    QAction* m_export;
    QAction* m_expand;
    QAction* m_collapse;
    Notice* m_message;
    LockCommands* m_commands;
    Tracing* m_tracing;
    LockModel* m_model;
    SummaryBar* m_summary;
    TimelinePanel* m_timeline;
    SearchBar* m_search;
    LockList* m_list;
    Drawer* m_drawer;
    LockDetails* m_details;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/load/Run.h"

#include <QWidget>

class QAction;
class QLabel;
class QPushButton;

namespace lockscope::ui {

class MessageBar;
class ResultView;
class ScenarioPanel;
class Session;

/// The scenario on the left, and its run on the right. A run ends with the page, and when the session goes read-only.
class LoadPage : public QWidget {
    Q_OBJECT

public:
    explicit LoadPage(Session& session);

    /// A file or a built-in name. An error is shown on the page.
    void openScenario(const QString& pathOrName);
    void noteForcedRelease(const QByteArray& name);

    [[nodiscard]] QList<QAction*> fileActions() const;
    [[nodiscard]] QList<QAction*> runActions() const { return {m_start, m_stop}; }

Q_SIGNALS:
    void runningChanged(bool isRunning);
    /// The user wants to see the locks whose names start with this.
    void locksRequested(const QByteArray& prefix);

private:
    QWidget* makeLeftSide();
    void requestStart();
    void confirmStart();
    void start();
    void stop();
    void finish(const load::RunResult& result);
    void showControls();
    [[nodiscard]] bool needsItsOwnSandbox() const;
    [[nodiscard]] QString describeTarget() const;

    Session& m_session;
    /// It keeps a tunnel open until the run has cleaned up.
    connections::Connection m_runConnection;
    std::unique_ptr<load::Run> m_run;
    bool m_runIsInView = false;
    bool m_isStopping = false;

    ScenarioPanel* m_scenario;
    MessageBar* m_message;
    ResultView* m_results;
    QLabel* m_target;
    QPushButton* m_runButton;
    QPushButton* m_showLocks;
    QAction* m_start;
    QAction* m_stop;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/connections/Connection.h"
#include "lockscope/report/text/Advice.h"
#include "ui/load/LoadTest.h"
#include "ui/load/form/SweepForm.h"

#include <QWidget>

class QAction;
class QLabel;
class QPushButton;

namespace lockscope::ui {

class FaultPanel;
class MessageBar;
class ResultFiles;
class ResultView;
class ScenarioPanel;
class Session;
class TargetBox;

/// The scenario on the left, and its runs on the right. A run ends with the page, and when the padlock is shut.
class LoadPage : public QWidget {
    Q_OBJECT

public:
    explicit LoadPage(Session& session);

    /// A scenario's file or built-in name, or a saved result. An error is shown on the page.
    void open(const QString& pathOrName);
    void addTrace(const load::RunResult& result);
    void showLatestTrace();
    void noteForcedRelease(const QByteArray& name);
    /// The titles of the scenarios and results that would be lost with the page.
    [[nodiscard]] QStringList unsavedWork() const;

    [[nodiscard]] QList<QAction*> fileActions() const;
    [[nodiscard]] QList<QAction*> runActions() const;
    [[nodiscard]] QList<QAction*> resultActions() const;

Q_SIGNALS:
    void runningChanged(bool isRunning);
    /// A scenario or a result has been opened or saved.
    void fileUsed(const QString& path);
    /// The user wants to see the locks whose names start with this.
    void locksRequested(const QByteArray& prefix);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeLeftSide();
    void connectParts();
    void pressRunButton();
    void requestRun();
    void requestSweep(SweepForm::Mode mode);
    void follow(const report::Advice& advice);
    void request(const Plan& plan);
    void confirm(const std::shared_ptr<LoadTest>& test);
    void start(const std::shared_ptr<LoadTest>& test);
    void stop();
    void finish(const report::RunOrSweep& outcome);
    void complain(const Error& error);
    void showControls();
    void showPreview();
    [[nodiscard]] QString runButtonText() const;
    [[nodiscard]] bool mayOpenThePadlock() const;

    Session& m_session;
    /// It keeps a tunnel open until the run has cleaned up.
    connections::Connection m_runConnection;
    std::shared_ptr<LoadTest> m_test;

    ScenarioPanel* m_scenario;
    QLabel* m_ceilings;
    FaultPanel* m_faults;
    TargetBox* m_target;
    QLabel* m_obstacle;
    QPushButton* m_runButton;
    QPushButton* m_showLocks;
    MessageBar* m_message;
    ResultView* m_results;
    ResultFiles* m_files;
    QAction* m_start;
    QAction* m_findLimit;
    QAction* m_startSweep;
    QAction* m_stop;
};

} // namespace lockscope::ui

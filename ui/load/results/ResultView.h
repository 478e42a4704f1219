#pragma once

#include "lockscope/report/text/Advice.h"
#include "ui/load/results/ResultRecord.h"

#include <QWidget>

class QLabel;
class QMenu;
class QProgressBar;
class QStackedWidget;
class QToolButton;

namespace lockscope::ui {

class EmptyState;
class MessageBar;
class ResultTabs;
class RunStrip;
class FigureTile;

/// The runs and sweeps, under way or done. Of the chosen one it shows a sentence, the main figures and the tabs.
/// While it is hidden it only keeps the latest results.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView();

    /// What the next run would do, shown until there has been one.
    void setPlan(const QString& description);

    /// One at a time is live. The user may look at others meanwhile.
    void addLive(const report::RunOrSweep& blank);
    void updateLive(const report::RunOrSweep& outcome);
    /// It also asks for its scenario to be shown.
    void addSaved(const QString& title, const report::RunOrSweep& outcome);
    void addTrace(const load::RunResult& result);
    void showLatestTrace();
    void markSaved(const QString& title);
    /// The titles of those that are in no file.
    [[nodiscard]] QStringList unsaved() const;

    /// Null before the first.
    [[nodiscard]] const ResultRecord* current() const;
    /// What it is compared with, or null.
    [[nodiscard]] const ResultRecord* baseline() const;
    /// The caption for a picture of plots(), which may be null.
    [[nodiscard]] QString caption() const;
    [[nodiscard]] QWidget* plots() const;

    [[nodiscard]] QList<QAction*> menuActions() const;
    void setExportMenu(QMenu* menu);

Q_SIGNALS:
    /// current() or plots() may be another, or have finished.
    void shown();
    void adviceTaken(const lockscope::report::Advice& advice);
    void scenarioWanted(const lockscope::load::Scenario& scenario, const QString& origin);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeadline();
    void showCurrent();
    void showTiles(const load::RunResult& result);
    void showAdvice();
    void takeAdvice();
    void editScenario();

    ResultRecord* m_live = nullptr;
    int m_started = 0;
    int m_traces = 0;
    /// The run whose advice is being followed, or the trace that is being imitated, to lay behind the next.
    const ResultRecord* m_advised = nullptr;
    std::optional<report::Advice> m_advice;

    QStackedWidget* m_screens;
    EmptyState* m_empty;
    IconView* m_outcome;
    QLabel* m_origin;
    QLabel* m_summary;
    QLabel* m_conditions;
    QToolButton* m_export;
    QProgressBar* m_progress;
    MessageBar* m_adviceBar;
    FigureTile* m_throughput;
    FigureTile* m_latency;
    FigureTile* m_unfinished;
    FigureTile* m_renewals;
    FigureTile* m_leasesLost;
    FigureTile* m_violations;
    ResultTabs* m_tabs;
    RunStrip* m_strip;
    QAction* m_takeAdvice;
    QAction* m_editScenario;
};

} // namespace lockscope::ui

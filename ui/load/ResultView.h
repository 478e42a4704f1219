#pragma once

#include "lockscope/load/RunResult.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QStackedWidget;

namespace lockscope::ui {

class ChartView;
class EmptyState;
class FigureGrid;
class IconView;
class Tile;

/// A run, under way or done: a sentence, the main figures, the plots and the checker's verdict.
/// While it is hidden it only keeps the latest result.
class ResultView : public QWidget {
    Q_OBJECT

public:
    ResultView();

    /// What the next run would do, shown until there has been one.
    void setPlan(const QString& description);
    void setResult(const load::RunResult& result);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makePlots();
    void showResult();
    void showTiles();
    void showVerdict();

    std::optional<load::RunResult> m_result;
    QStackedWidget* m_screens;
    EmptyState* m_empty;
    QLabel* m_summary;
    QProgressBar* m_progress;
    Tile* m_throughput;
    Tile* m_latency;
    Tile* m_unfinished;
    Tile* m_renewals;
    Tile* m_leasesLost;
    Tile* m_violations;
    QList<ChartView*> m_charts;
    FigureGrid* m_figures;
    IconView* m_outcome;
    QLabel* m_verdict;
};

} // namespace lockscope::ui

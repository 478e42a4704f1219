#pragma once

#include "lockscope/report/Chart.h"

#include <QWidget>

class QCPItemStraightLine;
class QCustomPlot;

namespace lockscope::ui {

class Legend;

/// Draws a chart's description, in the palette's colours. While it is hidden it only keeps the latest.
class ChartView : public QWidget {
    Q_OBJECT

public:
    enum class TimeAxis {
        FromStart,  ///< From 0 to the chart's span.
        Unlabelled, ///< The same, for a plot that stands on one that has the labels.
        UpToNow,    ///< The chart's times are negative, and its span is how far back the plot goes.
    };

    /// A labelled stretch of time, for the strip under a plot that goes up to now.
    struct Band {
        QString label;
        double from;
        double to;
        /// For theme::seriesColor().
        int color;
    };

    explicit ChartView(TimeAxis timeAxis);

    void setChart(report::Chart chart, QList<Band> bands = {});
    [[nodiscard]] const report::Chart& chart() const { return m_chart; }

    /// Marks a time, and reads out the values there.
    void pointAt(std::optional<double> time);

Q_SIGNALS:
    void hovered(std::optional<double> time);

protected:
    bool event(QEvent* event) override;

private:
    void redraw();
    void placeAxes();
    void addSeries();
    void addRules();
    void addBands();
    void placeCursor();

    TimeAxis m_timeAxis;
    report::Chart m_chart;
    QList<Band> m_bands;
    std::optional<double> m_pointedAt;
    bool m_missedARedraw = true;
    Legend* m_legend;
    QCustomPlot* m_plot;
    QCPItemStraightLine* m_cursor = nullptr;
};

} // namespace lockscope::ui

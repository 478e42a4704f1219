#pragma once

#include "ui/plots/Plot.h"

namespace lockscope::ui {

/// Draws a chart's lines, thresholds and markers.
class ChartView : public Plot {
    Q_OBJECT

public:
    enum class TimeAxis {
        FromStart, ///< From 0 to the chart's span, or whatever else the chart has at the bottom.
        UpToNow,   ///< The chart's times are negative, and its span is how far back the plot goes. It has no zoom.
    };

    /// A labelled interval, for the strip under a plot that goes up to now.
    struct Band {
        QString label;
        double from;
        double to;
        /// For theme::seriesColor().
        int color;
    };

    /// Among stacked plots with the same bottom axis, the first labels the markers and the last shows the axis.
    struct StackPosition {
        bool isFirst = true;
        bool isLast = true;
    };

    explicit ChartView(TimeAxis timeAxis = TimeAxis::FromStart);

    void setChart(report::Chart chart, QList<Band> bands = {});
    [[nodiscard]] const report::Chart& chart() const { return m_chart; }
    /// For a plot that goes up to a moment other than now.
    void setEndLabel(const QString& label) { m_endLabel = label; }
    void setStackPosition(StackPosition position);

protected:
    [[nodiscard]] report::AxisRange extent() const override;
    void setUpPlot(QCustomPlot& plot) override;
    void drawOverlay(report::Canvas& canvas) const override;
    [[nodiscard]] Readout readout() const override;

private:
    void setUpBottomAxis(QCustomPlot& plot) const;
    void drawBands(report::Canvas& canvas) const;
    [[nodiscard]] QString valueOf(const report::Series& series) const;
    [[nodiscard]] QString pointerText(double position) const;

    TimeAxis m_timeAxis;
    StackPosition m_stackPosition;
    report::Chart m_chart;
    report::AxisRange m_extent;
    QList<Band> m_bands;
    QString m_endLabel;
    QCPAxis* m_leftAxis = nullptr;
};

/// Charts one above the other. Neighbours with the same bottom axis are labelled, zoomed and read out as one.
class ChartStack : public QWidget {
    Q_OBJECT

public:
    /// `time` is for the charts over time, and may be shared with other stacks.
    explicit ChartStack(std::shared_ptr<Viewport> time);

    /// Each view is named after its chart's id.
    void setCharts(const QList<report::Chart>& charts);

private:
    std::shared_ptr<Viewport> m_time;
    std::shared_ptr<Viewport> m_other;
    QList<ChartView*> m_views;
};

} // namespace lockscope::ui

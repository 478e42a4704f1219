#pragma once

#include "ui/plots/Plot.h"

namespace lockscope::ui {

/// Draws a chart's lines, thresholds and moments.
class ChartView : public Plot {
    Q_OBJECT

public:
    enum class TimeAxis {
        FromStart, ///< From 0 to the chart's span, or whatever else the chart has at the bottom.
        UpToNow,   ///< The chart's times are negative, and its span is how far back the plot goes. It has no zoom.
    };

    /// A labelled stretch of time, for the strip under a plot that goes up to now.
    struct Band {
        QString label;
        double from;
        double to;
        /// For theme::seriesColor().
        int color;
    };

    /// Where it stands among plots with the same bottom axis. The first names the moments, and the last has the axis.
    struct Standing {
        bool isFirst = true;
        bool isLast = true;
    };

    explicit ChartView(TimeAxis timeAxis = TimeAxis::FromStart);

    void setChart(report::Chart chart, QList<Band> bands = {});
    [[nodiscard]] const report::Chart& chart() const { return m_chart; }
    void setStanding(Standing standing);

protected:
    [[nodiscard]] Range extent() const override;
    void arrange(QCustomPlot& canvas) override;
    void paintMarks(QPainter& painter) const override;
    [[nodiscard]] Readout readout() const override;

private:
    void placeBottomAxis(QCustomPlot& canvas) const;
    void paintThresholds(QPainter& painter) const;
    void paintBands(QPainter& painter) const;
    [[nodiscard]] QString valueOf(const report::Series& series) const;
    [[nodiscard]] QString pointerText(double place) const;

    TimeAxis m_timeAxis;
    Standing m_standing;
    report::Chart m_chart;
    Range m_extent;
    QList<Band> m_bands;
    QCPAxis* m_leftAxis = nullptr;
};

} // namespace lockscope::ui

#pragma once

#include "ui/plots/Plot.h"

namespace lockscope::ui {

/// Draws who held what and when, a lane for each lock or contender. Up and Down choose the lane that is read out.
class LaneView : public Plot {
    Q_OBJECT

public:
    void setChart(report::LaneChart chart);
    [[nodiscard]] const report::LaneChart& chart() const { return m_chart; }

protected:
    [[nodiscard]] report::AxisRange extent() const override { return m_extent; }
    [[nodiscard]] report::AxisRange defaultRange() const override;
    void setUpPlot(QCustomPlot& plot) override;
    void drawOverlay(report::Canvas& canvas) const override;
    [[nodiscard]] Readout readout() const override;
    void hoverAt(std::optional<double> y) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] double laneHeight() const;
    [[nodiscard]] QString describe(const report::ChartLane& lane, double position) const;

    report::LaneChart m_chart;
    report::AxisRange m_extent;
    QList<report::LegendEntry> m_legendEntries;
    std::optional<qsizetype> m_pointedLane;
};

} // namespace lockscope::ui

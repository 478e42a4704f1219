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
    [[nodiscard]] Range extent() const override { return m_extent; }
    [[nodiscard]] Range home() const override;
    void arrange(QCustomPlot& canvas) override;
    void paintMarks(QPainter& painter) const override;
    [[nodiscard]] Readout readout() const override;
    void hoverAt(std::optional<double> y) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void paintLane(QPainter& painter, const report::ChartLane& lane, const QRectF& row) const;
    [[nodiscard]] double laneHeight() const;
    [[nodiscard]] QString describe(const report::ChartLane& lane, double place) const;

    report::LaneChart m_chart;
    Range m_extent;
    QList<report::ChartSpan::Kind> m_kinds;
    std::optional<qsizetype> m_pointedLane;
};

} // namespace lockscope::ui

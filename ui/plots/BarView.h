#pragma once

#include "lockscope/report/charts/Chart.h"

#include <QWidget>

namespace lockscope::ui {

/// Draws horizontal bars, each with its name and its figures. It is as high as they need.
class BarView : public QWidget {
    Q_OBJECT

public:
    void setChart(report::BarChart chart);
    [[nodiscard]] const report::BarChart& chart() const { return m_chart; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int rowHeight() const;
    [[nodiscard]] QString describe(const report::Bar& bar) const;

    report::BarChart m_chart;
};

} // namespace lockscope::ui

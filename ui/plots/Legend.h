#pragma once

#include "lockscope/report/Chart.h"

#include <QPen>
#include <QWidget>

namespace lockscope::ui {

/// How a chart's series is drawn. It is cosmetic: any wider pen makes Qt's stroker a hundred times slower.
/// Its dashes are in device pixels, times `dashScale`.
[[nodiscard]] QPen seriesPen(const report::Chart& chart, int index, double dashScale);

/// The line above a plot: its title, then each series with its value under the pointer, or else its latest.
class Legend : public QWidget {
    Q_OBJECT

public:
    /// The chart must outlive it.
    explicit Legend(const report::Chart& chart);

    /// The time to read out. Call it also when the chart has changed.
    void readOut(std::optional<double> time);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QString valueOf(const report::Series& series) const;

    const report::Chart& m_chart;
    std::optional<double> m_time;
};

} // namespace lockscope::ui

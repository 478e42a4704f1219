#pragma once

#include "lockscope/report/Chart.h"

namespace lockscope::report {

/// The extent of an axis, and where its ticks go.
struct Scale {
    double from = 0;
    double to = 1;
    QList<double> ticks;
};

/// From zero in exactly `steps` round steps, so that the two sides of a plot share their grid lines.
[[nodiscard]] Scale linearScale(double highest, int steps);
/// Whole powers of ten around the values, which must be positive, with at most `steps` steps.
[[nodiscard]] Scale logarithmicScale(double lowest, double highest, int steps);
/// Exactly this extent, with about `steps` round steps inside it.
[[nodiscard]] Scale timeScale(double from, double to, int steps);

/// What holds the values of a chart's left or right axis.
[[nodiscard]] Scale valueScaleOf(const Chart& chart, bool right, int steps);
/// What holds the whole of a chart from left to right.
[[nodiscard]] Scale bottomScaleOf(const Chart& chart, int steps);

/// A tick of a time axis, exact however far it is zoomed in: `2 s`, `2.005 s`.
[[nodiscard]] QString formatTimeTick(double seconds);

} // namespace lockscope::report

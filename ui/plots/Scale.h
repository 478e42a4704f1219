#pragma once

#include <QList>

namespace lockscope::ui {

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

} // namespace lockscope::ui

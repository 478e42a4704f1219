#pragma once

#include "lockscope/report/charts/Chart.h"

namespace lockscope::report {

/// An interval of an axis.
struct AxisRange {
    double from = 0;
    double to = 1;

    [[nodiscard]] double size() const { return to - from; }
    [[nodiscard]] bool contains(double position) const { return position >= from && position <= to; }
    [[nodiscard]] AxisRange movedBy(double distance) const { return {from + distance, to + distance}; }
    /// `factor` times as long, with `anchor` at the same relative position.
    [[nodiscard]] AxisRange scaledAbout(double anchor, double factor) const;
    /// Moved, and shortened only if it must be, to lie inside `bounds`.
    [[nodiscard]] AxisRange within(AxisRange bounds) const;

    bool operator==(const AxisRange&) const = default;
};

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

/// A scale that covers the values of a chart's left or right axis.
[[nodiscard]] Scale valueScaleOf(const Chart& chart, bool right, int steps);
/// A scale that covers the whole bottom axis.
[[nodiscard]] Scale bottomScaleOf(const Chart& chart, int steps);

/// A tick of a time axis, exact however far it is zoomed in: `2 s`, `2.005 s`.
[[nodiscard]] QString formatTimeTick(double seconds);

/// Keeps the points in `shown` and their two neighbours. In each of `columns` equal parts it keeps only the lowest,
/// the highest and one gap, so no peak is lost and the cost of drawing follows the plot's width.
[[nodiscard]] Chart downsampled(Chart chart, AxisRange shown, int columns);

} // namespace lockscope::report

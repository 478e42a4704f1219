#pragma once

#include "lockscope/report/Scale.h"
#include "lockscope/report/formats/Markup.h"

#include <QRectF>

#include <functional>

/// What all kinds of plot share. Lengths are in the SVG's own units, which are about pixels.
namespace lockscope::report::svg {

inline constexpr double canvasWidth = 960;
inline constexpr double rowHeight = 16;
/// On both sides of a plot, so that the time axes of all line up.
inline constexpr double side = 84;

/// With no font to ask, a generous guess.
[[nodiscard]] double widthOf(const QString& text);
/// Shortened in the middle until it fits.
[[nodiscard]] QString fitted(const QString& text, double width);

[[nodiscard]] QString colorClass(int color);
[[nodiscard]] Markup label(QPointF at, const QString& classes, const Markup& content);
[[nodiscard]] Markup line(QPointF from, QPointF to, const QString& classes);
[[nodiscard]] Markup box(const QRectF& area, const QString& classes, const QString& tooltip = {});
/// A legend's entry, whose `sample` is drawn in 22 by 10 units.
[[nodiscard]] Markup legendEntry(const Markup& sample, const QString& name);

/// A plot's area and what lies along its bottom.
struct Frame {
    QRectF area;
    Scale bottom;

    /// Kept within the area.
    [[nodiscard]] double x(double position) const;
    [[nodiscard]] Markup ticks(const std::function<QString(double)>& format) const;
    /// Their labels go in two rows above the area, as far as there is room.
    [[nodiscard]] Markup moments(QList<ThresholdLine> rules) const;
    /// What moments() needs above the area.
    [[nodiscard]] static double headroomFor(const QList<ThresholdLine>& rules);
};

[[nodiscard]] Markup figure(const QString& title, const Markup& legend, double height, const Markup& drawing);

} // namespace lockscope::report::svg

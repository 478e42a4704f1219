#pragma once

#include "lockscope/report/charts/Chart.h"

#include <QLineF>
#include <QRectF>

namespace lockscope::report {

/// A colour by its meaning, which the window's theme or the report's style sheet resolves.
struct ChartColor {
    enum Name { None, Surface, Text, Muted, GridLine, OnSeries, Warning, Danger, OfSeries };

    Name name = None;
    double opacity = 1;
    /// For `OfSeries`: the index in the palette.
    int series = 0;
};

struct Stroke {
    ChartColor color;
    /// 0 is the thinnest line, which is also by far the fastest to draw.
    double width = 0;
    LineStyle style = LineStyle::Solid;

    /// The lengths of a dash and a gap, in line widths. Empty for a solid line.
    [[nodiscard]] QList<double> dashes() const
    {
        if (style == LineStyle::Solid)
            return {};
        return style == LineStyle::Dashed ? QList{3.0, 2.0} : QList{1.0, 1.5};
    }
};

enum class ChartFont { Normal, Bold, Monospace };

struct LineShape {
    QLineF line;
    Stroke stroke;
    QString tooltip;
};

struct BoxShape {
    QRectF rect;
    ChartColor fill;
    /// Of a thin outline.
    ChartColor outline;
    double radius = 0;
    /// If positive, the fill is diagonal stripes this far apart.
    double hatchSpacing = 0;
    QString tooltip;
};

/// One line of plain text, centred vertically in `rect`.
struct TextShape {
    QRectF rect;
    QString text;
    ChartColor color{ChartColor::Text};
    Qt::AlignmentFlag alignment = Qt::AlignHCenter;
    ChartFont font = ChartFont::Normal;
    /// Shortened in the middle if it is wider than `rect`.
    bool isElided = false;
};

/// What a chart's layout draws on: a QPainter in the window, SVG in a report. Lengths are in pixels.
/// Only SVG uses the tooltips; the window's views look up what is under the mouse.
class Canvas {
public:
    Canvas() = default;
    virtual ~Canvas() = default;
    Q_DISABLE_COPY_MOVE(Canvas)

    virtual void drawLine(const LineShape& shape) = 0;
    virtual void drawBox(const BoxShape& shape) = 0;
    virtual void drawText(const TextShape& shape) = 0;

    [[nodiscard]] virtual double textWidth(const QString& text, ChartFont font) const = 0;
    /// Of the normal font.
    [[nodiscard]] virtual double lineHeight() const = 0;
};

} // namespace lockscope::report

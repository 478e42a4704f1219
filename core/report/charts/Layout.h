#pragma once

#include "lockscope/report/charts/Canvas.h"
#include "lockscope/report/charts/Scale.h"

#include <functional>

/// Lays out the parts of charts as shapes and text, for the window, the lessons and the HTML report alike.
namespace lockscope::report {

/// The rectangle inside a plot's axes, and the range of the bottom axis that it shows.
struct PlotArea {
    QRectF rect;
    AxisRange range;

    [[nodiscard]] double x(double position) const;
};

/// The size of a tag: a short text on a coloured background.
[[nodiscard]] QSizeF tagSize(const Canvas& canvas, const QString& text);
/// Centred in `rect`, and only if all of it fits.
void drawTextIfItFits(Canvas& canvas, const QRectF& rect, const QString& text);

/// A vertical line for each marker, and shading for each that lasted. Labels need a free line above the area.
void drawMarkers(Canvas& canvas, const PlotArea& area, const QList<ChartMarker>& markers, bool hasLabels = true);
/// A labelled horizontal line for each threshold. `y` maps a value of the left axis.
void drawThresholds(Canvas& canvas, const QRectF& area, const QList<ChartMarker>& thresholds,
                    const std::function<double(double)>& y);
[[nodiscard]] Stroke strokeOf(const Chart& chart, int series, double width);

struct LaneStyle {
    /// The share of the lane's height that a hold takes.
    double barHeight = 0.68;
    double minBarWidth = 1;
    /// With square corners, bars snap to whole pixels.
    double radius = 0;
    /// Of waits and of a lane's markers.
    double lineWidth = 2;
    LineStyle waitLine = LineStyle::Solid;
    double hatchSpacing = 7;
};

/// The spans of one lane. Bars and labels are drawn separately, so that something else can go between them.
class LaneLayout {
public:
    /// The lane must outlive it.
    LaneLayout(const ChartLane& lane, const PlotArea& row, const LaneStyle& style);

    void drawBars(Canvas& canvas) const;
    /// Returns the spans whose labels had room.
    QList<const ChartSpan*> drawLabels(Canvas& canvas) const;

private:
    struct SpanBox {
        const ChartSpan* span;
        QRectF rect;
    };

    LaneStyle m_style;
    QList<SpanBox> m_boxes;
};

/// The lanes, their names to the left of the area, and all markers.
void drawLanes(Canvas& canvas, const PlotArea& area, const LaneChart& chart, double laneHeight, const LaneStyle& style);

/// A row for each bar: its name, the bar, its value and its detail. The first row is `row`.
void drawBarChart(Canvas& canvas, QRectF row, const BarChart& chart);

struct LegendEntry {
    QString name;
    /// Draws the line or swatch that the entry explains.
    std::function<void(Canvas&, const QRectF&)> drawSample;
    /// In the window: the value at the pointer, and that of the run which this one is compared with.
    QString value;
    QString baselineValue;
};

/// An entry for each series, in their order.
[[nodiscard]] QList<LegendEntry> legendOf(const Chart& chart, double lineWidth);
/// An entry for each kind of span that occurs, and one for the lanes' markers.
[[nodiscard]] QList<LegendEntry> legendOf(const LaneChart& chart, const LaneStyle& style);

} // namespace lockscope::report

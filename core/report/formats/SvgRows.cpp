#include "lockscope/base/Result.h"
#include "lockscope/base/text/Names.h"
#include "lockscope/report/formats/Canvas.h"
#include "lockscope/report/formats/Svg.h"

#include <set>

namespace lockscope::report {

namespace {

constexpr double laneHeight = 26;
constexpr Names<ChartSpan::Kind, 5> spanClasses{{{ChartSpan::Kind::Holding, "holding"},
                                                 {ChartSpan::Kind::Sharing, "sharing"},
                                                 {ChartSpan::Kind::Waiting, "waiting"},
                                                 {ChartSpan::Kind::Stopped, "stopped"},
                                                 {ChartSpan::Kind::Trouble, "trouble"}}};

/// The width of a column with these rows' names.
template <typename Row>
double nameColumnFor(const QList<Row>& rows)
{
    double widest = 0;
    for (const auto& row : rows)
        widest = std::max(widest, svg::widthOf(row.name));
    return std::clamp(widest + 12, svg::side, 240.0);
}

Markup rowName(const QString& name, const QRectF& row)
{
    return svg::label({row.left() - 8, row.center().y()}, "name end",
                      svg::fitted(name, row.left() - 8) + element("title", name));
}

Markup spanShape(const ChartSpan& span, QRectF area)
{
    if (span.kind == ChartSpan::Kind::Waiting)
        area = {area.left(), area.center().y() - 1.25, area.width(), 2.5};
    area.setWidth(std::max(area.width(), span.kind == ChartSpan::Kind::Trouble ? 3.0 : 1.0));
    auto shape = svg::box(area, nameOf(span.kind, spanClasses) + ' ' + svg::colorClass(span.color), span.detail);
    if (span.density < 1)
        shape = element("g", {{"opacity", std::max(span.density, 0.2)}}, shape);

    return shape;
}

Markup laneShapes(const ChartLane& lane, const svg::Frame& frame, const QRectF& row)
{
    auto drawing = rowName(lane.name, row);
    Markup labels;
    double labelledUpTo = 0;
    for (const auto& span : lane.spans) {
        if (span.to < frame.bottom.from || span.from > frame.bottom.to)
            continue;
        const QRectF area(QPointF(frame.x(span.from), row.top() + 4), QPointF(frame.x(span.to), row.bottom() - 4));
        drawing += spanShape(span, area);
        // Readers lie on top of each other, and their names must not.
        const auto reach = svg::widthOf(span.label) / 2;
        if (span.kind != ChartSpan::Kind::Waiting && reach > 0
            && area.center().x() - reach >= std::max(area.left(), labelledUpTo)) {
            labels += svg::label(area.center(), "inside middle", span.label);
            labelledUpTo = area.center().x() + reach;
        }
    }
    drawing += labels;
    for (const auto& moment : lane.moments)
        drawing += svg::box({frame.x(moment.at) - 1.5, row.top() + 1, 3, row.height() - 2}, "instant", moment.label);
    return drawing;
}

Markup laneLegend(const LaneChart& chart)
{
    std::set<ChartSpan::Kind> kinds;
    QStringList instants;
    for (const auto& lane : chart.lanes) {
        for (const auto& span : lane.spans)
            kinds.insert(span.kind);
        for (const auto& moment : lane.moments)
            instants << moment.label;
    }
    Markup legend;
    for (const auto kind : kinds)
        legend += svg::legendEntry(spanShape({.kind = kind}, {0, 0, 22, 10}), legendOf(kind));
    instants.removeDuplicates();
    if (!instants.isEmpty())
        legend += svg::legendEntry(svg::box({10, 0, 3, 10}, "instant"), instants.join(", "));
    return legend;
}

} // namespace

Markup figureOf(const LaneChart& chart)
{
    const auto left = nameColumnFor(chart.lanes);
    const svg::Frame frame{{left, svg::Frame::headroomFor(chart.moments), svg::canvasWidth - left - svg::side,
                            laneHeight * static_cast<double>(chart.lanes.size())},
                           timeScale(chart.from, chart.to, 8)};
    auto drawing = frame.ticks(formatTimeTick) + frame.moments(chart.moments);
    QRectF row(frame.area.topLeft(), QSizeF(frame.area.width(), laneHeight));
    for (const auto& lane : chart.lanes) {
        drawing += laneShapes(lane, frame, row);
        row.translate(0, laneHeight);
    }
    return svg::figure(chart.title, laneLegend(chart), frame.area.bottom() + svg::rowHeight * 1.75, drawing);
}

Markup figureOf(const BarChart& chart)
{
    constexpr double roomForFigures = 380;
    const auto left = nameColumnFor(chart.bars);
    const auto longest = chart.bars.value(0).value;
    Markup drawing;
    QRectF row(left, 4, svg::canvasWidth - left - roomForFigures, laneHeight);
    for (const auto& [name, value, detail] : chart.bars) {
        const auto length = std::max(longest > 0 ? row.width() * value / longest : 0, 1.0);
        drawing += rowName(name, row) + svg::box({row.left(), row.top() + 5, length, laneHeight - 10}, "bar c0");
        drawing +=
            svg::label({row.left() + length + 8, row.center().y()}, "start",
                       styled("tspan", "name", chart.axis.format(value)) + element("tspan", {{"dx", 10.0}}, detail));
        row.translate(0, laneHeight);
    }
    return svg::figure(chart.title, element("li", chart.axis.label), row.top() + 4, drawing);
}

Markup svgDefinitions()
{
    const auto hatching = element("pattern",
                                  {{"id", "hatching"},
                                   {"width", 5.0},
                                   {"height", 5.0},
                                   {"patternUnits", "userSpaceOnUse"},
                                   {"patternTransform", "rotate(45)"}},
                                  svg::box({0, 0, 2, 5}, "instant"));
    return element("svg", {{"class", "definitions"}, {"aria-hidden", "true"}}, hatching);
}

} // namespace lockscope::report

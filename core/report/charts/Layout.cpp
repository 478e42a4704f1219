#include "lockscope/report/charts/Layout.h"

#include "lockscope/base/Result.h"

#include <array>
#include <cmath>
#include <map>
#include <set>

namespace lockscope::report {

namespace {

constexpr double gutter = 8;
constexpr ChartColor laneBackground{ChartColor::Text, 0.04};

/// Hides what is under it, even if `background` is translucent.
void drawOnBackground(Canvas& canvas, const TextShape& text, ChartColor background, double radius = 0)
{
    canvas.drawBox({.rect = text.rect, .fill = {ChartColor::Surface}, .radius = radius});
    canvas.drawBox({.rect = text.rect, .fill = background, .radius = radius});
    canvas.drawText(text);
}

void drawTag(Canvas& canvas, const QRectF& rect, const QString& text, ChartColor::Name color)
{
    drawOnBackground(canvas, {rect, text, {color}}, {color, 0.12});
}

bool hasRoomForText(const Canvas& canvas, double height)
{
    return height >= 0.75 * canvas.lineHeight();
}

bool isInView(const ChartMarker& marker, const PlotArea& area)
{
    return area.x(marker.until.value_or(marker.at)) >= area.rect.left() - 1 && area.x(marker.at) <= area.rect.right();
}

/// Markers often come in pairs, so there are two rows from `top` down. A label that fits in neither is left out.
void drawMarkerLabels(Canvas& canvas, const PlotArea& area, const QList<ChartMarker>& markers, double top)
{
    std::array<QList<QRectF>, 2> rows;
    for (const auto& marker : markers) {
        if (marker.label.isEmpty() || !isInView(marker, area))
            continue;
        const double x = area.x(marker.at);
        QRectF tag({std::max(x, area.rect.left()), top}, tagSize(canvas, marker.label));
        if (tag.right() > area.rect.right())
            tag.moveRight(x);
        for (auto& row : rows) {
            if (std::ranges::none_of(row, [&tag](const QRectF& other) { return other.intersects(tag); })) {
                row << tag;
                drawTag(canvas, tag, marker.label, ChartColor::Warning);
                break;
            }
            tag.translate(0, tag.height());
        }
    }
}

void drawLaneMarker(Canvas& canvas, double x, const QRectF& row, const LaneStyle& style, const QString& tooltip)
{
    canvas.drawBox({.rect = {x - style.lineWidth / 2, row.top(), style.lineWidth, row.height()},
                    .fill = {ChartColor::Warning},
                    .tooltip = tooltip});
}

QLineF middleLineOf(const QRectF& rect)
{
    return {rect.left(), rect.center().y(), rect.right(), rect.center().y()};
}

ChartColor colorOf(const ChartSpan& span)
{
    using enum ChartSpan::Kind;
    if (span.kind == Stopped)
        return {ChartColor::Muted, 0.38};
    if (span.kind == Crashed || span.kind == Conflict)
        return {ChartColor::Danger, 0.12};
    const double strength = std::lerp(0.3, 1.0, std::clamp(span.density, 0.0, 1.0));
    return {ChartColor::OfSeries, (span.kind == Sharing ? 0.35 : 1) * strength, span.color};
}

ChartColor labelColorOf(const ChartSpan& span)
{
    using enum ChartSpan::Kind;
    if (span.kind == Waiting)
        return colorOf(span);
    if (span.kind == Crashed)
        return {ChartColor::Danger};
    return {span.kind == Holding && span.density > 0.75 ? ChartColor::OnSeries : ChartColor::Text};
}

QRectF rectOf(const ChartSpan& span, const PlotArea& row, const LaneStyle& style)
{
    using enum ChartSpan::Kind;
    const auto snap = [&style](double pixel) { return style.radius > 0 ? pixel : std::round(pixel); };
    // These two cover a hold, and are taller so that both can be seen.
    const bool isOverlay = span.kind == Conflict || span.kind == Stopped;
    const double height = row.rect.height() * (isOverlay ? std::lerp(style.barHeight, 1.0, 0.8) : style.barHeight);
    const double minWidth = std::max(style.minBarWidth, span.kind == Conflict ? 1.5 * style.lineWidth : 0);
    const double left = snap(row.x(std::max(span.from, row.range.from)));
    const double right = snap(row.x(std::min(span.to, row.range.to)));
    return {left, snap(row.rect.center().y() - height / 2), std::max(right - left, minWidth), snap(height)};
}

void drawSpan(Canvas& canvas, const ChartSpan& span, const QRectF& rect, const LaneStyle& style)
{
    BoxShape box{.rect = rect, .fill = colorOf(span), .radius = style.radius, .tooltip = span.detail};
    if (span.kind == ChartSpan::Kind::Waiting) {
        canvas.drawLine({middleLineOf(rect), {box.fill, style.lineWidth, style.waitLine}, span.detail});
        return;
    }
    if (span.kind == ChartSpan::Kind::Conflict) {
        box.fill = box.outline = {ChartColor::Danger};
        box.hatchSpacing = style.hatchSpacing;
    } else if (style.radius == 0 && rect.width() > 3) {
        // Separates consecutive holds of one colour.
        box.rect.adjust(0, 0, -1, 0);
    }
    canvas.drawBox(box);
}

QString legendNameOf(ChartSpan::Kind kind)
{
    switch (kind) {
    case ChartSpan::Kind::Holding:
        return Tr::tr("Holding");
    case ChartSpan::Kind::Sharing:
        return Tr::tr("Reading, or part of a MultiLock");
    case ChartSpan::Kind::Waiting:
        return Tr::tr("Waiting");
    case ChartSpan::Kind::Stopped:
    case ChartSpan::Kind::Crashed:
        return Tr::tr("Stopped, or not recorded");
    case ChartSpan::Kind::Conflict:
        break;
    }
    return Tr::tr("Overlap or wait cycle");
}

} // namespace

double PlotArea::x(double position) const
{
    const double share = range.size() > 0 ? (position - range.from) / range.size() : 0;
    // Without a limit, a deep zoom overflows QPainter's coordinates.
    return std::clamp(rect.left() + rect.width() * share, -1e4, 2e4);
}

QSizeF tagSize(const Canvas& canvas, const QString& text)
{
    return {canvas.textWidth(text, ChartFont::Normal) + gutter, canvas.lineHeight()};
}

void drawTextIfItFits(Canvas& canvas, const QRectF& rect, const QString& text)
{
    if (rect.width() >= gutter && hasRoomForText(canvas, rect.height())
        && rect.width() >= canvas.textWidth(text, ChartFont::Normal) + 2)
        canvas.drawText({rect, text});
}

void drawMarkers(Canvas& canvas, const PlotArea& area, const QList<ChartMarker>& markers, bool hasLabels)
{
    const auto& rect = area.rect;
    for (const auto& marker : markers) {
        if (!isInView(marker, area))
            continue;
        const double x = area.x(marker.at);
        if (marker.until)
            canvas.drawBox(
                {QRectF(x, rect.top(), area.x(*marker.until) - x, rect.height()) & rect, {ChartColor::Warning, 0.08}});
        if (x >= rect.left() - 1)
            canvas.drawLine(
                {{x, rect.top(), x, rect.bottom()}, {{ChartColor::Warning}, 0, LineStyle::Dashed}, marker.label});
    }
    if (hasLabels)
        drawMarkerLabels(canvas, area, markers, rect.top() - canvas.lineHeight());
}

void drawThresholds(Canvas& canvas, const QRectF& area, const QList<ChartMarker>& thresholds,
                    const std::function<double(double)>& y)
{
    double right = area.right();
    for (const auto& threshold : thresholds) {
        const double level = std::clamp(y(threshold.at), area.top(), area.bottom());
        canvas.drawLine({{area.left(), level, area.right(), level}, {{ChartColor::Danger}, 0, LineStyle::Dashed}});
        QRectF tag({}, tagSize(canvas, threshold.label));
        tag.moveBottomRight({right, std::max(level, tag.height())});
        drawTag(canvas, tag, threshold.label, ChartColor::Danger);
        right = tag.left() - gutter;
    }
}

Stroke strokeOf(const Chart& chart, int series, double width)
{
    const auto& line = chart.series[series];
    return {{ChartColor::OfSeries, line.isBaseline ? 0.42 : 1, chart.colorOf(series)}, width, line.style};
}

LaneLayout::LaneLayout(const ChartLane& lane, const PlotArea& row, const LaneStyle& style)
    : m_style(style)
{
    for (const auto& span : lane.spans) {
        if (span.to < row.range.from || span.from > row.range.to)
            continue;
        const auto rect = rectOf(span, row, style);
        // Of the many spans that fall on one pixel, one is enough.
        if (m_boxes.isEmpty() || m_boxes.last().rect != rect || m_boxes.last().span->kind != span.kind)
            m_boxes << SpanBox{&span, rect};
    }
}

void LaneLayout::drawBars(Canvas& canvas) const
{
    for (const auto& [span, rect] : m_boxes)
        drawSpan(canvas, *span, rect, m_style);
}

QList<const ChartSpan*> LaneLayout::drawLabels(Canvas& canvas) const
{
    QList<const ChartSpan*> labelled;
    QList<QRectF> taken;
    for (const auto& [span, rect] : m_boxes) {
        if (span->label.isEmpty() || rect.width() <= 2 * gutter || !hasRoomForText(canvas, rect.height()))
            continue;
        TextShape label{{{}, tagSize(canvas, span->label)}, span->label, labelColorOf(*span)};
        label.rect.setHeight(std::min(label.rect.height(), rect.height()));
        label.rect.moveCenter(rect.center());
        const auto isUnderLabel = [&label](const QRectF& other) { return other.intersects(label.rect); };
        // Readers' bars overlap, but their labels must not.
        if (label.rect.width() > rect.width() || std::ranges::any_of(taken, isUnderLabel))
            continue;
        const bool isHatched = std::ranges::any_of(m_boxes, [&](const SpanBox& other) {
            return other.span->kind == ChartSpan::Kind::Conflict && isUnderLabel(other.rect);
        });
        if (span->kind == ChartSpan::Kind::Waiting)
            drawOnBackground(canvas, label, laneBackground, m_style.radius);
        else if (isHatched)
            drawOnBackground(canvas, label, colorOf(*span), m_style.radius);
        else
            canvas.drawText(label);
        labelled << span;
        taken << label.rect;
    }
    return labelled;
}

void drawLanes(Canvas& canvas, const PlotArea& area, const LaneChart& chart, double laneHeight, const LaneStyle& style)
{
    auto row = area;
    row.rect.setHeight(laneHeight);
    // Lanes that are lower than a line of text cannot all be named.
    const int namedEvery = static_cast<int>(std::ceil(0.75 * canvas.lineHeight() / std::max(laneHeight, 1.0)));
    for (int index = 0; index < chart.lanes.size(); ++index, row.rect.translate(0, laneHeight)) {
        const auto& lane = chart.lanes[index];
        if (index % namedEvery == 0)
            canvas.drawText({.rect = {0, row.rect.top(), row.rect.left() - gutter, laneHeight},
                             .text = lane.name,
                             .color = {ChartColor::Muted},
                             .alignment = Qt::AlignRight,
                             .isElided = true});
        if (index % 2 == 0)
            canvas.drawBox({row.rect, laneBackground});
        const LaneLayout layout(lane, row, style);
        layout.drawBars(canvas);
        for (const auto& marker : lane.markers) {
            if (isInView(marker, row))
                drawLaneMarker(canvas, row.x(marker.at), row.rect, style, marker.label);
        }
        layout.drawLabels(canvas);
        if (laneHeight >= 2 * canvas.lineHeight())
            drawMarkerLabels(canvas, row, lane.markers, row.rect.top());
    }
    drawMarkers(canvas, area, chart.markers);
}

void drawBarChart(Canvas& canvas, QRectF row, const BarChart& chart)
{
    constexpr double space = 1.5 * gutter;
    const auto valueOf = [&chart](const Bar& bar) { return chart.axis.format(bar.value); };
    const auto widest = [&](ChartFont font, const auto& textOf) {
        double width = 0;
        for (const auto& bar : chart.bars)
            width = std::max(width, canvas.textWidth(std::invoke(textOf, bar), font) + 1);
        return width;
    };
    const double names = std::min(widest(ChartFont::Monospace, &Bar::name), row.width() / 4);
    const double values = widest(ChartFont::Bold, valueOf);
    const double details = std::min(widest(ChartFont::Normal, &Bar::detail), row.width() / 2);
    const double longest = row.width() - names - values - details - 3 * space;

    for (const auto& bar : chart.bars) {
        double left = row.left();
        const auto nextCell = [&](double width) {
            return QRectF(std::exchange(left, left + width + space), row.top(), width, row.height());
        };
        const double share = bar.value > 0 ? std::min(bar.value / chart.bars.first().value, 1.0) : 0;
        canvas.drawText({nextCell(names), bar.name, {ChartColor::Text}, Qt::AlignRight, ChartFont::Monospace, true});
        auto rect = nextCell(longest).adjusted(0, 6, 0, -6);
        rect.setWidth(std::max(share * longest, 1.0));
        canvas.drawBox({.rect = rect, .fill = {ChartColor::OfSeries, 0.85}, .radius = 3});
        canvas.drawText({nextCell(values), valueOf(bar), {ChartColor::Text}, Qt::AlignRight, ChartFont::Bold});
        canvas.drawText({nextCell(details), bar.detail, {ChartColor::Muted}, Qt::AlignLeft, ChartFont::Normal, true});
        row.translate(0, row.height());
    }
}

QList<LegendEntry> legendOf(const Chart& chart, double lineWidth)
{
    QList<LegendEntry> entries;
    for (int index = 0; const auto& series : chart.series) {
        entries << LegendEntry{series.onRightAxis ? Tr::tr("%1 (right)").arg(series.name) : series.name,
                               [stroke = strokeOf(chart, index++, lineWidth)](Canvas& canvas, const QRectF& rect) {
                                   canvas.drawLine({middleLineOf(rect), stroke});
                               }};
    }
    return entries;
}

QList<LegendEntry> legendOf(const LaneChart& chart, const LaneStyle& style)
{
    std::set<ChartSpan::Kind> kinds;
    std::map<int, std::map<int, QString>> owners;
    QStringList markerLabels;
    for (const auto& lane : chart.lanes) {
        for (const auto& span : lane.spans) {
            if (!span.owner.isEmpty())
                owners[span.color % paletteSize].emplace(span.color, span.owner);
            if (span.owner.isEmpty() || span.kind != ChartSpan::Kind::Holding)
                kinds.insert(span.kind);
        }
        for (const auto& marker : lane.markers)
            markerLabels << marker.label;
    }
    markerLabels.removeDuplicates();

    QList<LegendEntry> entries;
    for (const auto& [color, names] : owners) {
        const auto& first = names.begin()->second;
        entries << LegendEntry{names.size() > 1 ? Tr::tr("%1 and %2 more").arg(first, QString::number(names.size() - 1))
                                                : first,
                               [style, owned = color](Canvas& canvas, const QRectF& rect) {
                                   drawSpan(canvas, {.color = owned}, rect, style);
                               }};
    }
    for (const auto kind : kinds)
        entries << LegendEntry{legendNameOf(kind), [=](Canvas& canvas, const QRectF& rect) {
                                   drawSpan(canvas, {.kind = kind}, rect, style);
                               }};
    if (!markerLabels.isEmpty())
        entries << LegendEntry{markerLabels.join(", "), [=](Canvas& canvas, const QRectF& rect) {
                                   drawLaneMarker(canvas, rect.center().x(), rect, style, {});
                               }};
    return entries;
}

} // namespace lockscope::report

#include "lockscope/report/formats/Svg.h"

#include "lockscope/base/Result.h"
#include "lockscope/report/charts/Layout.h"

#include <QStringList>

#include <array>
#include <cmath>
#include <numeric>

namespace lockscope::report {

namespace {

constexpr double figureWidth = 960;
constexpr double textHeight = 16;
constexpr double rowHeight = 28;
/// On both sides of every plot, so that their time axes line up.
constexpr double sideMargin = 84;

/// `property` is `fill` or `stroke`. The variables are those of report.css.
QString cssOf(const char* property, ChartColor color)
{
    constexpr std::array variables{"", "card", "text", "muted", "line", "card", "warning", "bad"};
    if (color.name == ChartColor::None)
        return {};
    const auto variable = color.name == ChartColor::OfSeries ? QStringLiteral("c%1").arg(color.series % paletteSize)
                                                             : QString(variables.at(color.name));
    const auto css = QStringLiteral("%1:var(--%2);").arg(property, variable);
    return color.opacity < 1 ? css + QString::asprintf("%s-opacity:%.2f;", property, color.opacity) : css;
}

QString cssOf(const Stroke& stroke)
{
    const double width = std::max(stroke.width, 1.0);
    auto css = cssOf("stroke", stroke.color) + QStringLiteral("stroke-width:%1;").arg(width);
    if (const auto dashes = stroke.dashes(); !dashes.isEmpty())
        css += QStringLiteral("stroke-dasharray:%1 %2;").arg(dashes[0] * width).arg(dashes[1] * width);
    return css;
}

Markup svgTooltip(const QString& text)
{
    return text.isEmpty() ? Markup() : element("title", text);
}

Markup svgRect(const BoxShape& shape)
{
    const auto& rect = shape.rect;
    const auto fill = shape.hatchSpacing > 0 ? QStringLiteral("fill:url(#hatching);") : cssOf("fill", shape.fill);
    return element("rect",
                   {{"x", rect.x()},
                    {"y", rect.y()},
                    {"width", rect.width()},
                    {"height", rect.height()},
                    {"rx", shape.radius},
                    {"style", fill + cssOf("stroke", shape.outline)}},
                   svgTooltip(shape.tooltip));
}

class SvgCanvas : public Canvas {
public:
    Markup markup;

    void drawLine(const LineShape& shape) override
    {
        const auto& line = shape.line;
        markup += element("line",
                          {{"x1", line.x1()},
                           {"y1", line.y1()},
                           {"x2", line.x2()},
                           {"y2", line.y2()},
                           {"style", cssOf(shape.stroke)}},
                          svgTooltip(shape.tooltip));
    }

    void drawBox(const BoxShape& shape) override { markup += svgRect(shape); }

    void drawText(const TextShape& shape) override
    {
        auto [x, classes] = std::pair(shape.rect.center().x(), QStringLiteral("middle"));
        if (shape.alignment == Qt::AlignLeft)
            std::tie(x, classes) = std::pair(shape.rect.left(), "start");
        else if (shape.alignment == Qt::AlignRight)
            std::tie(x, classes) = std::pair(shape.rect.right(), "end");
        if (shape.font != ChartFont::Normal)
            classes += shape.font == ChartFont::Bold ? " bold" : " monospace";
        const auto text = shape.isElided ? elided(shape) : shape.text;
        // SVG positions text by its baseline.
        markup += element(
            "text",
            {{"x", x}, {"y", shape.rect.center().y() + 4}, {"class", classes}, {"style", cssOf("fill", shape.color)}},
            text + svgTooltip(text == shape.text ? QString() : shape.text));
    }

    /// A generous estimate, since the browser chooses the font. Chinese characters are square.
    [[nodiscard]] double textWidth(const QString& text, ChartFont font) const override
    {
        const auto wide = std::ranges::count_if(text, [](QChar character) { return character.unicode() >= 0x2e80; });
        return static_cast<double>(text.size() - wide) * (font == ChartFont::Normal ? 6.6 : 7.4)
             + static_cast<double>(wide) * 12;
    }

    [[nodiscard]] double lineHeight() const override { return textHeight; }

private:
    [[nodiscard]] QString elided(const TextShape& shape) const
    {
        const double share = shape.rect.width() / textWidth(shape.text, shape.font);
        if (shape.text.isEmpty() || share >= 1)
            return shape.text;
        const auto characters = shape.text.toStdU32String();
        const auto kept = static_cast<size_t>(std::max(share * static_cast<double>(characters.size()) - 1, 0.0)) / 2;
        return QString::fromStdU32String(characters.substr(0, kept) + U'…'
                                         + characters.substr(characters.size() - kept));
    }
};

/// The browser places the legend's entries, and wraps them.
Markup svgFigure(const QString& title, const QList<LegendEntry>& legend, double height, const Markup& drawing)
{
    Markup items;
    for (const auto& entry : legend) {
        SvgCanvas sample;
        if (entry.drawSample) {
            entry.drawSample(sample, {0, 0, 22, 10});
            sample.markup = element("svg", {{"viewBox", "0 0 22 10"}, {"aria-hidden", "true"}}, sample.markup);
        }
        items += element("li", sample.markup + entry.name);
    }
    const auto extent = QStringLiteral("0 0 %1 %2").arg(figureWidth).arg(height);
    const auto image = element("svg", {{"viewBox", extent}, {"role", "img"}, {"aria-label", title}}, drawing);
    return element("figure", element("figcaption", element("h3", title) + styled("ul", "legend", items))
                                 + styled("div", "plot", image));
}

/// Leaves room above for the labels of markers.
PlotArea plotAreaFor(const Scale& bottom, double left, double height)
{
    return {{left, textHeight + 4, figureWidth - left - sideMargin, height}, {bottom.from, bottom.to}};
}

void drawAxisText(Canvas& canvas, QPointF at, const QString& text, Qt::AlignmentFlag alignment = Qt::AlignHCenter)
{
    canvas.drawText({{at, at}, text, {ChartColor::Muted}, alignment});
}

void drawBottomAxis(Canvas& canvas, const PlotArea& area, const Scale& scale, const std::optional<Axis>& axis)
{
    for (const auto tick : scale.ticks) {
        const double x = area.x(tick);
        canvas.drawLine({{x, area.rect.top(), x, area.rect.bottom()}, {{ChartColor::GridLine}}});
        drawAxisText(canvas, {x, area.rect.bottom() + textHeight},
                     axis ? axis->formatTick(tick) : formatTimeTick(tick));
    }
    if (axis)
        drawAxisText(canvas, {area.rect.center().x(), area.rect.bottom() + 2.5 * textHeight}, axis->label);
}

/// The axes and series of a line chart, which QCustomPlot draws in the window.
class SvgLineChart {
public:
    explicit SvgLineChart(const Chart& chart)
        : m_chart(chart)
        , m_bottom(bottomScaleOf(chart, 10))
        , m_left(valueScaleOf(chart, false, steps))
        , m_right(valueScaleOf(chart, true, steps))
        , m_area(plotAreaFor(m_bottom, sideMargin, chart.bottom ? 200 : 140))
    {
    }

    [[nodiscard]] Markup figure() const
    {
        SvgCanvas canvas;
        drawBottomAxis(canvas, m_area, m_bottom, m_chart.bottom);
        drawValueAxis(canvas, false);
        if (m_chart.right)
            drawValueAxis(canvas, true);
        // The first series is on top.
        for (auto index = static_cast<int>(m_chart.series.size()) - 1; index >= 0; --index)
            canvas.markup += curve(index);
        drawThresholds(canvas, m_area.rect, m_chart.thresholds, [this](double value) { return y(value, false); });
        drawMarkers(canvas, m_area, m_chart.markers);
        return svgFigure(m_chart.title, legendOf(m_chart, lineWidth),
                         m_area.rect.bottom() + textHeight * (m_chart.bottom ? 3 : 1.75), canvas.markup + readouts());
    }

private:
    static constexpr int steps = 4;
    static constexpr double lineWidth = 1.8;

    [[nodiscard]] double y(double value, bool onRight) const
    {
        const auto& scale = onRight ? m_right : m_left;
        const auto share = (onRight ? *m_chart.right : m_chart.left).logarithmic
                             ? std::log(std::max(value, scale.from) / scale.from) / std::log(scale.to / scale.from)
                             : value / scale.to;
        return m_area.rect.bottom() - m_area.rect.height() * std::clamp(share, 0.0, 1.0);
    }

    void drawValueAxis(SvgCanvas& canvas, bool onRight) const
    {
        const auto& area = m_area.rect;
        const auto& axis = onRight ? *m_chart.right : m_chart.left;
        for (const auto tick : (onRight ? m_right : m_left).ticks) {
            const auto level = y(tick, onRight);
            if (!onRight)
                canvas.drawLine({{area.left(), level, area.right(), level}, {{ChartColor::GridLine}}});
            drawAxisText(canvas, {onRight ? area.right() + 8 : area.left() - 8, level}, axis.formatTick(tick),
                         onRight ? Qt::AlignLeft : Qt::AlignRight);
        }
        SvgCanvas label;
        drawAxisText(label, {}, axis.label);
        const auto rotation =
            QStringLiteral("translate(%1 %2) rotate(-90)").arg(onRight ? figureWidth - 8 : 8).arg(area.center().y());
        canvas.markup += element("g", {{"transform", rotation}}, label.markup);
    }

    [[nodiscard]] Markup curve(int index) const
    {
        const auto& series = m_chart.series[index];
        const auto& positions = m_chart.positionsOf(series);
        const auto isGap = [&](qsizetype point) { return !std::isfinite(series.values.value(point, qQNaN())); };
        QString path;
        Markup dots;
        for (qsizetype point = 0; point < positions.size(); ++point) {
            if (isGap(point))
                continue;
            const QPointF at(m_area.x(positions[point]), y(series.values[point], series.onRightAxis));
            path += QString::asprintf("%c%.1f %.1f", isGap(point - 1) ? 'M' : 'L', at.x(), at.y());
            if (series.showsPoints || (isGap(point - 1) && isGap(point + 1)))
                dots += element("circle", {{"cx", at.x()}, {"cy", at.y()}, {"r", series.showsPoints ? 3.5 : 2.0}});
        }
        const auto stroke = strokeOf(m_chart, index, lineWidth);
        return element("path", {{"d", path}, {"style", cssOf(stroke)}})
             + element("g", {{"style", cssOf("fill", stroke.color)}}, dots);
    }

    /// Invisible columns whose tooltips give the values, so that no script is needed.
    [[nodiscard]] Markup readouts() const
    {
        constexpr double narrowest = 8;
        QList<double> all;
        for (const auto& series : m_chart.series)
            all += m_chart.positionsOf(series);
        std::ranges::sort(all);
        QList<double> columns;
        for (const auto position : std::as_const(all)) {
            if (columns.isEmpty() || m_area.x(position) - m_area.x(columns.last()) >= narrowest)
                columns << position;
        }

        Markup drawing;
        auto column = m_area.rect;
        for (qsizetype index = 0; index < columns.size(); ++index) {
            column.setRight(m_area.x(std::midpoint(columns[index], columns.value(index + 1, columns[index]))) + 1);
            drawing +=
                styled("g", "readout",
                       svgRect({.rect = column, .fill = {ChartColor::Text}, .tooltip = valuesAt(columns[index])}));
            column.setLeft(column.right());
        }
        return drawing;
    }

    [[nodiscard]] QString valuesAt(double position) const
    {
        QStringList lines{m_chart.bottom ? m_chart.bottom->format(position) : formatTimeTick(position)};
        for (const auto& series : m_chart.series) {
            const auto& positions = m_chart.positionsOf(series);
            const auto value =
                series.values.value(std::ranges::lower_bound(positions, position) - positions.begin(), qQNaN());
            lines << Tr::tr("%1: %2").arg(series.name, m_chart.axisOf(series).format(value));
        }
        return lines.join(u'\n');
    }

    const Chart& m_chart;
    Scale m_bottom;
    Scale m_left;
    Scale m_right;
    PlotArea m_area;
};

} // namespace

Markup figureOf(const Chart& chart)
{
    return SvgLineChart(chart).figure();
}

Markup figureOf(const LaneChart& chart)
{
    SvgCanvas canvas;
    double left = sideMargin;
    for (const auto& lane : chart.lanes)
        left = std::clamp(tagSize(canvas, lane.name).width() + 4, left, figureWidth / 4);
    const auto scale = timeScale(chart.from, chart.to, 8);
    const auto area = plotAreaFor(scale, left, rowHeight * static_cast<double>(chart.lanes.size()));
    drawBottomAxis(canvas, area, scale, std::nullopt);
    drawLanes(canvas, area, chart, rowHeight, {});
    return svgFigure(chart.title, legendOf(chart, {}), area.rect.bottom() + textHeight * 1.75, canvas.markup);
}

Markup figureOf(const BarChart& chart)
{
    SvgCanvas canvas;
    drawBarChart(canvas, {0, 4, figureWidth, rowHeight}, chart);
    return svgFigure(chart.title, {{.name = chart.axis.label}}, rowHeight * static_cast<double>(chart.bars.size()) + 8,
                     canvas.markup);
}

Markup figureOf(const CycleDrawing& cycle)
{
    SvgCanvas canvas;
    cycle.draw(canvas, figureWidth);
    return svgFigure(Tr::tr("Who waits for whom"), {}, cycle.heightFor(canvas.lineHeight()), canvas.markup);
}

Markup svgDefinitions()
{
    // The lighter edges set the red stripe off from a bar of any colour.
    const double size = LaneStyle().hatchSpacing;
    const auto stripes = svgRect({{0, 0, 0.5 * size, size}, {ChartColor::Surface}})
                       + svgRect({{0.1 * size, 0, 0.3 * size, size}, {ChartColor::Danger}});
    const auto hatching = element("pattern",
                                  {{"id", "hatching"},
                                   {"width", size},
                                   {"height", size},
                                   {"patternUnits", "userSpaceOnUse"},
                                   {"patternTransform", "rotate(45)"}},
                                  stripes);
    return element("svg", {{"class", "definitions"}, {"aria-hidden", "true"}}, hatching);
}

} // namespace lockscope::report

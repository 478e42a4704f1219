#include "lockscope/base/Result.h"
#include "lockscope/report/formats/Canvas.h"
#include "lockscope/report/formats/Svg.h"

#include <QStringList>

#include <cmath>
#include <numeric>

namespace lockscope::report {

namespace {

class LinePlot {
public:
    explicit LinePlot(const Chart& chart)
        : m_chart(chart)
        , m_frame{{svg::side, svg::Frame::headroomFor(chart.moments), svg::canvasWidth - 2 * svg::side,
                   chart.bottom ? 200. : 140.},
                  bottomScaleOf(chart, 10)}
        , m_left(valueScaleOf(chart, false, steps))
        , m_right(valueScaleOf(chart, true, steps))
    {
    }

    [[nodiscard]] Markup figure() const
    {
        const auto& area = m_frame.area;
        auto drawing = m_frame.ticks(
            [&](double tick) { return m_chart.bottom ? m_chart.bottom->formatTick(tick) : formatTimeTick(tick); });
        drawing += valueAxis(false) + (m_chart.right ? valueAxis(true) : Markup());
        drawing += m_frame.moments(m_chart.moments);

        Markup legend;
        Markup lines;
        for (int index = 0; index < m_chart.series.size(); ++index) {
            const auto& series = m_chart.series[index];
            legend += svg::legendEntry(svg::line({0, 5}, {22, 5}, classesOf(index)),
                                       series.onRightAxis ? Tr::tr("%1 (right)").arg(series.name) : series.name);
            // The first lies on top.
            lines = curve(index) + lines;
        }
        drawing += lines + thresholds() + readouts();

        const auto height = area.bottom() + svg::rowHeight * (m_chart.bottom ? 3 : 1.75);
        if (m_chart.bottom)
            drawing += svg::label({area.center().x(), height - svg::rowHeight / 2}, "middle", m_chart.bottom->label);
        return svg::figure(m_chart.title, legend, height, drawing);
    }

private:
    static constexpr int steps = 4;

    [[nodiscard]] double y(double value, bool onRight) const
    {
        const auto& scale = onRight ? m_right : m_left;
        const auto share = (onRight ? *m_chart.right : m_chart.left).logarithmic
                             ? std::log(std::max(value, scale.from) / scale.from) / std::log(scale.to / scale.from)
                             : value / scale.to;
        return m_frame.area.bottom() - m_frame.area.height() * std::clamp(share, 0.0, 1.0);
    }

    [[nodiscard]] Markup valueAxis(bool onRight) const
    {
        const auto& area = m_frame.area;
        const auto& axis = onRight ? *m_chart.right : m_chart.left;
        Markup drawing;
        for (const auto tick : (onRight ? m_right : m_left).ticks) {
            const auto level = y(tick, onRight);
            if (!onRight)
                drawing += svg::line({area.left(), level}, {area.right(), level}, "grid");
            drawing += svg::label({onRight ? area.right() + 8 : area.left() - 8, level}, onRight ? "start" : "end",
                                  axis.formatTick(tick));
        }
        const auto turn = QStringLiteral("translate(%1 %2) rotate(-90)")
                              .arg(onRight ? svg::canvasWidth - 8 : 8)
                              .arg(area.center().y());
        return drawing + element("g", {{"transform", turn}}, svg::label({}, "middle", axis.label));
    }

    [[nodiscard]] QString classesOf(int index) const
    {
        const auto& series = m_chart.series[index];
        QStringList classes{"series", svg::colorClass(m_chart.colorOf(index))};
        if (series.style != Series::Style::Solid)
            classes << (series.style == Series::Style::Dashed ? "dashed" : "dotted");
        if (series.isBaseline)
            classes << "baseline";
        return classes.join(u' ');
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
            const QPointF at(m_frame.x(positions[point]), y(series.values[point], series.onRightAxis));
            path += QString::asprintf("%c%.1f %.1f", isGap(point - 1) ? 'M' : 'L', at.x(), at.y());
            if (series.showsPoints || (isGap(point - 1) && isGap(point + 1)))
                dots += element("circle", {{"cx", at.x()}, {"cy", at.y()}, {"r", series.showsPoints ? 3.5 : 2.0}});
        }
        return styled("g", classesOf(index), element("path", {{"d", path}}) + dots);
    }

    [[nodiscard]] Markup thresholds() const
    {
        const auto& area = m_frame.area;
        Markup drawing;
        auto rules = m_chart.thresholds;
        std::ranges::sort(rules, std::greater(), &ThresholdLine::at);
        // The names stand beside the plot, each below the one before.
        double nameLevel = 0;
        for (const auto& rule : std::as_const(rules)) {
            const auto level = y(rule.at, false);
            nameLevel = std::max(level, nameLevel + 12);
            drawing += svg::line({area.left(), level}, {area.right(), level}, "threshold");
            drawing += svg::label({area.right() + 6, nameLevel}, "threshold-name", rule.label);
        }
        return drawing;
    }

    /// Unseen columns whose tooltips give the values there, which takes no script.
    [[nodiscard]] Markup readouts() const
    {
        constexpr double narrowest = 8;
        QList<double> all;
        for (const auto& series : m_chart.series)
            all += m_chart.positionsOf(series);
        std::ranges::sort(all);
        QList<double> places;
        for (const auto place : std::as_const(all)) {
            if (places.isEmpty() || m_frame.x(place) - m_frame.x(places.last()) >= narrowest)
                places << place;
        }

        Markup drawing;
        auto column = m_frame.area;
        for (qsizetype index = 0; index < places.size(); ++index) {
            column.setRight(m_frame.x(std::midpoint(places[index], places.value(index + 1, places[index]))) + 1);
            drawing += svg::box(column, "readout", valuesAt(places[index]));
            column.setLeft(column.right());
        }
        return drawing;
    }

    [[nodiscard]] QString valuesAt(double place) const
    {
        QStringList lines{m_chart.bottom ? m_chart.bottom->format(place) : formatTimeTick(place)};
        for (const auto& series : m_chart.series) {
            const auto& positions = m_chart.positionsOf(series);
            const auto value =
                series.values.value(std::ranges::lower_bound(positions, place) - positions.begin(), qQNaN());
            lines << Tr::tr("%1: %2").arg(series.name, m_chart.axisOf(series).format(value));
        }
        return lines.join(u'\n');
    }

    const Chart& m_chart;
    svg::Frame m_frame;
    Scale m_left;
    Scale m_right;
};

} // namespace

Markup figureOf(const Chart& chart)
{
    return LinePlot(chart).figure();
}

} // namespace lockscope::report

#include "ui/plots/LaneView.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/Controls.h"

#include <qcustomplot.h>

#include <cmath>

namespace lockscope::ui {

namespace {

report::LaneStyle scaledLaneStyle()
{
    report::LaneStyle style;
    style.lineWidth = std::round(style.lineWidth * theme::scale());
    style.hatchSpacing *= theme::scale();
    return style;
}

} // namespace

void LaneView::setChart(report::LaneChart chart)
{
    m_chart = std::move(chart);
    m_extent = defaultRange();
    for (const auto& lane : std::as_const(m_chart.lanes)) {
        for (const auto& span : lane.spans)
            m_extent = {std::min(m_extent.from, span.from), std::max(m_extent.to, span.to)};
    }
    m_legendEntries = report::legendOf(m_chart, {});
    redrawSoon();
}

report::AxisRange LaneView::defaultRange() const
{
    return {m_chart.from, m_chart.to > m_chart.from ? m_chart.to : m_chart.from + 1};
}

void LaneView::setUpPlot(QCustomPlot& plot)
{
    const QFontMetrics metrics(theme::font(TextStyle::Caption));
    int names = metrics.horizontalAdvance(QStringLiteral("000,000/s"));
    for (const auto& lane : std::as_const(m_chart.lanes))
        names = std::max(names, metrics.horizontalAdvance(lane.name) + 1);
    const int row = metrics.height();
    plot.axisRect()->setMargins({std::min(names, width() * 2 / 5) + theme::gap, row, 2 * row, row + theme::gap / 2});
    plot.yAxis->setVisible(false);
    setUpAxis(*plot.xAxis, report::timeScale(shown().from, shown().to, std::clamp(width() / (6 * row), 2, 10)),
              report::formatTimeTick);
}

double LaneView::laneHeight() const
{
    const auto lanes = static_cast<double>(std::max<qsizetype>(m_chart.lanes.size(), 1));
    return std::min(area().rect.height() / lanes, 3.0 * fontMetrics().height());
}

void LaneView::drawOverlay(report::Canvas& canvas) const
{
    report::drawLanes(canvas, area(), m_chart, laneHeight(), scaledLaneStyle());
}

QString LaneView::describe(const report::ChartLane& lane, double position) const
{
    const double reach = 2 * shown().size() / std::max(area().rect.width(), 1.0);
    QStringList parts{timeText(position, shown()), lane.name};
    parts += labelsAt(m_chart.markers + lane.markers, position, 2 * reach);
    // What was drawn last is on top.
    const auto span = std::ranges::find_if(lane.spans.rbegin(), lane.spans.rend(), [&](const report::ChartSpan& it) {
        return position >= it.from && position <= std::max(it.to, it.from + reach);
    });
    if (span != lane.spans.rend())
        parts << (span->detail.isEmpty() ? span->label : span->detail);
    return parts.join(QStringLiteral(" · "));
}

Readout LaneView::readout() const
{
    if (pointer() && m_pointedLane && *m_pointedLane < m_chart.lanes.size())
        return {.title = m_chart.title, .note = describe(m_chart.lanes[*m_pointedLane], *pointer())};
    return {.title = m_chart.title, .entries = m_legendEntries};
}

void LaneView::hoverAt(std::optional<double> y)
{
    m_pointedLane.reset();
    if (y && *y >= area().rect.top() && laneHeight() > 0)
        m_pointedLane = static_cast<qsizetype>((*y - area().rect.top()) / laneHeight());
}

bool LaneView::event(QEvent* event)
{
    // The legend may not have room for all of it.
    if (event->type() == QEvent::ToolTip)
        setToolTip(plainToolTip(readout().note));
    return Plot::event(event);
}

void LaneView::keyPressEvent(QKeyEvent* event)
{
    const int step = static_cast<int>(event->key() == Qt::Key_Down) - static_cast<int>(event->key() == Qt::Key_Up);
    const auto lastLane = std::max<qsizetype>(m_chart.lanes.size() - 1, 0);
    m_pointedLane = m_pointedLane ? std::clamp<qsizetype>(*m_pointedLane + step, 0, lastLane) : 0;
    if (step == 0)
        Plot::keyPressEvent(event);
    else
        viewport().pointAt(pointer().value_or(shown().from + shown().size() / 2));
}

} // namespace lockscope::ui

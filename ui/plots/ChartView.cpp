#include "ui/plots/ChartView.h"

#include "ui/plots/PainterCanvas.h"
#include "ui/widgets/Controls.h"

#include <qcustomplot.h>

namespace lockscope::ui {

namespace {

constexpr int stripOffset = 3;
constexpr int pixelsPerColumn = 3;

/// Thickens its line by drawing it several times, a little apart, which costs far less than a wide pen.
class BoldGraph : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

protected:
    /// A line along the edge, such as one at zero, must not be clipped.
    [[nodiscard]] QRect clipRect() const override { return QCPGraph::clipRect().adjusted(0, -4, 0, 4); }

    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const override
    {
        // Around a circle, close enough to leave no gap between them.
        const int strokes = theme::isPresenting() ? 8 : 3;
        const double spread = theme::isPresenting() ? 0.7 * theme::scale() : 0.38;
        for (int stroke = 0; stroke < strokes; ++stroke) {
            const auto offset = QLineF::fromPolar(spread, 30 + 360.0 * stroke / strokes).p2();
            painter->translate(offset);
            QCPGraph::drawLinePlot(painter, lines);
            painter->translate(-offset);
        }
    }
};

/// Its dashes are in device pixels, times `dashScale`.
QPen seriesPen(const report::Chart& chart, int index, double dashScale)
{
    auto stroke = report::strokeOf(chart, index, 1);
    // BoldGraph draws the line several times, and the opacities add up.
    stroke.color.opacity = chart.series[index].isBaseline ? 0.25 : 1;
    auto pen = penOf(stroke);
    pen.setCosmetic(true);
    if (const auto dashes = stroke.dashes(); !dashes.isEmpty())
        pen.setDashPattern({2 * dashes[0] * dashScale, 2 * dashes[1] * dashScale});
    return pen;
}

/// A value with a gap on each side has no line, so it needs a dot.
bool isIsolated(const QList<double>& values, qsizetype index)
{
    return std::isnan(values.value(index - 1, qQNaN())) && std::isnan(values.value(index + 1, qQNaN()));
}

void addGraphs(QCustomPlot& plot, const report::Chart& chart, int index)
{
    const auto& series = chart.series[index];
    auto* axis = series.onRightAxis ? plot.yAxis2 : plot.yAxis;
    const auto pen = seriesPen(chart, index, plot.bufferDevicePixelRatio() * (theme::isPresenting() ? 2 : 1));

    auto* line = new BoldGraph(plot.xAxis, axis);
    line->setPen(pen);
    line->setData(series.positions, series.values, true);
    if (index == 0 && !chart.left.logarithmic && !series.showsPoints) {
        line->setBrush(faded(pen.color(), 0.1F));
        line->setAntialiasedFill(false);
    }

    auto* dots = new BoldGraph(plot.xAxis, axis);
    dots->setLineStyle(QCPGraph::lsNone);
    dots->setScatterStyle({QCPScatterStyle::ssDisc, pen.color(), (series.showsPoints ? 6 : 4) * theme::scale()});
    for (qsizetype point = 0; point < series.values.size(); ++point) {
        if (!std::isnan(series.values[point]) && (series.showsPoints || isIsolated(series.values, point)))
            dots->addData(series.positions[point], series.values[point]);
    }
}

/// The index of the position that is nearest, or -1 if there is none.
qsizetype nearestTo(double position, const QList<double>& positions)
{
    const auto after = std::ranges::lower_bound(positions, position) - positions.begin();
    const bool earlierIsNearer =
        after == positions.size() || (after > 0 && position - positions[after - 1] < positions[after] - position);
    return earlierIsNearer ? after - 1 : after;
}

} // namespace

ChartView::ChartView(TimeAxis timeAxis)
    : Plot(timeAxis == TimeAxis::UpToNow ? Interaction::PointerOnly : Interaction::Zoomable)
    , m_timeAxis(timeAxis)
{
}

void ChartView::setChart(report::Chart chart, QList<Band> bands)
{
    m_chart = std::move(chart);
    m_bands = std::move(bands);
    const auto scale = report::bottomScaleOf(m_chart, 1);
    m_extent = m_timeAxis == TimeAxis::UpToNow ? report::AxisRange{-m_chart.timeSpan, 0}
                                               : report::AxisRange{scale.from, scale.to};
    if (m_extent.size() <= 0)
        m_extent = {};
    redrawSoon();
}

void ChartView::setStackPosition(StackPosition position)
{
    m_stackPosition = position;
    redrawSoon();
}

report::AxisRange ChartView::extent() const
{
    return m_extent;
}

void ChartView::setUpPlot(QCustomPlot& plot)
{
    setUpBottomAxis(plot);
    const auto chart = report::downsampled(m_chart, shown(), std::max(1, width() / pixelsPerColumn));

    const int steps = std::clamp(plot.height() / (fontMetrics().height() * 2), 2, 5);
    const auto setUpValues = [&](QCPAxis& axis, const report::Axis& description) {
        axis.setScaleType(description.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        setUpAxis(axis, report::valueScaleOf(chart, &axis == plot.yAxis2, steps),
                  [&description](double value) { return description.formatTick(value); });
    };
    m_leftAxis = plot.yAxis;
    setUpValues(*plot.yAxis, chart.left);
    plot.yAxis2->setVisible(chart.right.has_value());
    if (chart.right)
        setUpValues(*plot.yAxis2, *chart.right);

    for (const bool baselines : {true, false}) {
        for (int index = 0; index < chart.series.size(); ++index) {
            if (chart.series[index].isBaseline == baselines)
                addGraphs(plot, chart, index);
        }
    }
}

void ChartView::setUpBottomAxis(QCustomPlot& plot) const
{
    // The margins are fixed, so that stacked plots line up and nothing shifts when a label grows.
    const int row = fontMetrics().height();
    const bool upToNow = m_timeAxis == TimeAxis::UpToNow;
    const int side =
        fontMetrics().horizontalAdvance(upToNow ? QStringLiteral("00 min 00 s") : QStringLiteral("000,000/s"));
    const int strip = upToNow ? row + stripOffset : 0;
    const auto& bottom = m_chart.bottom;
    const auto label = bottom && m_stackPosition.isLast ? bottom->label : QString();
    const int under = m_stackPosition.isLast ? strip + (label.isEmpty() ? 1 : 2) * row + stripOffset : row / 2;
    const int above = m_stackPosition.isFirst && !upToNow ? row : row / 2 + 1;
    const int right = upToNow ? 2 * row : side / (bottom ? 2 : 1);
    plot.axisRect()->setMargins({side + theme::gap / 2, above, right, under});

    const auto range = shown();
    const int steps = upToNow ? 4 : std::clamp(width() / (side * 5 / 4), 2, 10);
    auto scale = report::timeScale(range.from, range.to, steps);
    if (bottom && range == m_extent)
        scale = report::bottomScaleOf(m_chart, steps);
    setUpAxis(*plot.xAxis, scale, [&](double tick) {
        if (bottom)
            return bottom->formatTick(tick);
        if (upToNow && tick == 0)
            return m_endLabel.isEmpty() ? tr("now") : m_endLabel;
        return report::formatTimeTick(tick);
    });
    plot.xAxis->grid()->setVisible(!upToNow);
    plot.xAxis->setTickLabels(m_stackPosition.isLast);
    plot.xAxis->setTickLabelPadding(strip + stripOffset);
    plot.xAxis->setLabel(label);
    plot.xAxis->setLabelPadding(0);
}

void ChartView::drawOverlay(report::Canvas& canvas) const
{
    if (!m_leftAxis)
        return;
    report::drawThresholds(canvas, area().rect, m_chart.thresholds,
                           [this](double value) { return m_leftAxis->coordToPixel(value); });
    report::drawMarkers(canvas, area(), m_chart.markers, m_stackPosition.isFirst);
    drawBands(canvas);
}

void ChartView::drawBands(report::Canvas& canvas) const
{
    const auto plot = area();
    const QRectF strip(plot.rect.left(), plot.rect.bottom() + stripOffset, plot.rect.width(), fontMetrics().height());
    for (const auto& band : m_bands) {
        const auto from = plot.x(band.from);
        const auto box = QRectF(from, strip.top(), std::max(plot.x(band.to) - from - 1, 1.0), strip.height()) & strip;
        canvas.drawBox({box, {report::ChartColor::OfSeries, 0.3, band.color}});
        report::drawTextIfItFits(canvas, box, band.label);
    }
}

/// The value under the pointer, or else the last of a plot over time. A space reserves its room in the legend.
QString ChartView::valueOf(const report::Series& series) const
{
    const auto& positions = m_chart.positionsOf(series);
    const auto& axis = m_chart.axisOf(series);
    if (!pointer() && (m_chart.bottom || m_chart.times.isEmpty()))
        return QStringLiteral(" ");
    const double position = pointer() ? *pointer() : m_chart.times.last();

    const double reach = shown().size() / 50;
    if (positions.isEmpty() || (!series.showsPoints && position > positions.last() + reach))
        return axis.format(qQNaN());
    // A dot between two gaps is too small to hit.
    const auto nearest = nearestTo(position, positions);
    for (const auto index : {nearest, nearest - 1, nearest + 1}) {
        const auto value = series.values.value(index, qQNaN());
        if (!std::isnan(value)
            && (index == nearest
                || (isIsolated(series.values, index) && std::abs(positions[index] - position) <= reach)))
            return axis.format(value);
    }
    return axis.format(qQNaN());
}

QString ChartView::pointerText(double position) const
{
    const auto labels = labelsAt(m_chart.markers, position, shown().size() / 150);
    if (!m_chart.bottom)
        return (QStringList{timeText(position, shown())} + labels).join(QStringLiteral(" · "));
    const auto positions = m_chart.series.isEmpty() ? QList<double>() : m_chart.positionsOf(m_chart.series.first());
    return m_chart.bottom->format(positions.value(nearestTo(position, positions), position));
}

Readout ChartView::readout() const
{
    Readout readout{.title = m_chart.title};
    if (pointer())
        readout.note = pointerText(*pointer());
    else if (m_timeAxis == TimeAxis::FromStart && !m_chart.bottom && !m_chart.times.isEmpty())
        readout.note = timeText(m_chart.times.last(), m_extent);
    const auto entries = report::legendOf(m_chart, theme::scaled(2));
    for (int index = 0; index < m_chart.series.size(); ++index) {
        const auto& series = m_chart.series[index];
        if (series.isBaseline)
            continue;
        const auto baseline = std::ranges::find_if(m_chart.series, [&series](const report::Series& other) {
            return other.isBaseline && other.name.startsWith(series.name);
        });
        const bool isCompared = baseline != m_chart.series.end() && (pointer() || !m_chart.bottom);
        auto& entry = readout.entries.emplace_back(entries[index]);
        entry.value = valueOf(series);
        entry.baselineValue = isCompared ? tr("vs %1").arg(valueOf(*baseline)) : QString();
    }
    return readout;
}

ChartStack::ChartStack(std::shared_ptr<Viewport> time)
    : m_time(std::move(time))
    , m_other(std::make_shared<Viewport>())
{
    std::ignore = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
}

void ChartStack::setCharts(const QList<report::Chart>& charts)
{
    auto* column = static_cast<QVBoxLayout*>(layout());
    while (m_views.size() > charts.size())
        delete m_views.takeLast();
    while (m_views.size() < charts.size()) {
        auto* view = new ChartView;
        view->setRedrawDelay(static_cast<int>(m_views.size()) * 15ms);
        column->addWidget(view);
        m_views << view;
    }

    const auto sharesItsAxis = [&charts](qsizetype index, qsizetype other) {
        return other >= 0 && other < charts.size()
            && charts[index].bottom.has_value() == charts[other].bottom.has_value();
    };
    for (int index = 0; index < charts.size(); ++index) {
        const auto& chart = charts[index];
        const bool isLast = !sharesItsAxis(index, index + 1);
        auto* view = m_views[index];
        view->setObjectName(chart.id);
        view->follow(chart.bottom ? m_other : m_time);
        view->setStackPosition({.isFirst = !sharesItsAxis(index, index - 1), .isLast = isLast});
        view->setChart(chart);
        // The axis takes a little of its height.
        column->setStretch(index, isLast ? 11 : 10);
    }
}

} // namespace lockscope::ui

#include "ui/plots/ChartView.h"

#include "ui/plots/Marks.h"
#include "ui/plots/Thinning.h"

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
    /// A line along the edge, as at zero, is seen whole.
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
    const auto& series = chart.series[index];
    QPen pen(faded(theme::seriesColor(chart.colorOf(index)), series.isBaseline ? 0.25F : 1), 1, Qt::SolidLine,
             Qt::FlatCap);
    pen.setCosmetic(true);
    if (series.style == report::Series::Style::Dashed)
        pen.setDashPattern({6 * dashScale, 4 * dashScale});
    else if (series.style == report::Series::Style::Dotted)
        pen.setDashPattern({2 * dashScale, 3 * dashScale});
    return pen;
}

/// A value with a gap on each side has no line to be seen by.
bool standsAlone(const QList<double>& values, qsizetype index)
{
    return std::isnan(values.value(index - 1, qQNaN())) && std::isnan(values.value(index + 1, qQNaN()));
}

void addGraphs(QCustomPlot& canvas, const report::Chart& chart, int index)
{
    const auto& series = chart.series[index];
    auto* axis = series.onRightAxis ? canvas.yAxis2 : canvas.yAxis;
    const auto pen = seriesPen(chart, index, canvas.bufferDevicePixelRatio() * (theme::isPresenting() ? 2 : 1));

    auto* line = new BoldGraph(canvas.xAxis, axis);
    line->setPen(pen);
    line->setData(series.positions, series.values, true);
    if (index == 0 && !chart.left.logarithmic && !series.showsPoints) {
        line->setBrush(faded(pen.color(), 0.1F));
        line->setAntialiasedFill(false);
    }

    auto* dots = new BoldGraph(canvas.xAxis, axis);
    dots->setLineStyle(QCPGraph::lsNone);
    dots->setScatterStyle({QCPScatterStyle::ssDisc, pen.color(), (series.showsPoints ? 6 : 4) * theme::scale()});
    for (qsizetype point = 0; point < series.values.size(); ++point) {
        if (!std::isnan(series.values[point]) && (series.showsPoints || standsAlone(series.values, point)))
            dots->addData(series.positions[point], series.values[point]);
    }
}

/// The index of the place that is nearest, or -1 if there is none.
qsizetype nearestTo(double place, const QList<double>& places)
{
    const auto after = std::ranges::lower_bound(places, place) - places.begin();
    const bool earlierIsNearer =
        after == places.size() || (after > 0 && place - places[after - 1] < places[after] - place);
    return earlierIsNearer ? after - 1 : after;
}

} // namespace

ChartView::ChartView(TimeAxis timeAxis)
    : Plot(timeAxis == TimeAxis::UpToNow ? Handling::PointerOnly : Handling::Zoomable)
    , m_timeAxis(timeAxis)
{
}

void ChartView::setChart(report::Chart chart, QList<Band> bands)
{
    m_chart = std::move(chart);
    m_bands = std::move(bands);
    const auto scale = report::bottomScaleOf(m_chart, 1);
    m_extent = m_timeAxis == TimeAxis::UpToNow ? Range{-m_chart.timeSpan, 0} : Range{scale.from, scale.to};
    if (m_extent.size() <= 0)
        m_extent = {};
    redrawSoon();
}

void ChartView::setStanding(Standing standing)
{
    m_standing = standing;
    redrawSoon();
}

Range ChartView::extent() const
{
    return m_extent;
}

void ChartView::arrange(QCustomPlot& canvas)
{
    placeBottomAxis(canvas);
    const auto chart = thinned(m_chart, shown(), std::max(1, width() / pixelsPerColumn));

    const int steps = std::clamp(canvas.height() / (fontMetrics().height() * 2), 2, 5);
    const auto setUpValues = [&](QCPAxis& axis, const report::Axis& description) {
        axis.setScaleType(description.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        setUpAxis(axis, report::valueScaleOf(chart, &axis == canvas.yAxis2, steps),
                  [&description](double value) { return description.formatTick(value); });
    };
    m_leftAxis = canvas.yAxis;
    setUpValues(*canvas.yAxis, chart.left);
    canvas.yAxis2->setVisible(chart.right.has_value());
    if (chart.right)
        setUpValues(*canvas.yAxis2, *chart.right);

    for (const bool baselines : {true, false}) {
        for (int index = 0; index < chart.series.size(); ++index) {
            if (chart.series[index].isBaseline == baselines)
                addGraphs(canvas, chart, index);
        }
    }
}

void ChartView::placeBottomAxis(QCustomPlot& canvas) const
{
    // The margins are fixed, so that stacked plots line up and nothing shifts when a label grows.
    const int row = fontMetrics().height();
    const bool upToNow = m_timeAxis == TimeAxis::UpToNow;
    const int side =
        fontMetrics().horizontalAdvance(upToNow ? QStringLiteral("00 min 00 s") : QStringLiteral("000,000/s"));
    const int strip = upToNow ? row + stripOffset : 0;
    const auto& bottom = m_chart.bottom;
    const auto label = bottom && m_standing.isLast ? bottom->label : QString();
    const int under = m_standing.isLast ? strip + (label.isEmpty() ? 1 : 2) * row + stripOffset : row / 2;
    const int above = m_standing.isFirst && !upToNow ? row : row / 2 + 1;
    const int right = upToNow ? row : side / (bottom ? 2 : 1);
    canvas.axisRect()->setMargins({side + theme::gap / 2, above, right, under});

    const auto range = shown();
    const int steps = upToNow ? 4 : std::clamp(width() / (side * 5 / 4), 2, 10);
    auto scale = report::timeScale(range.from, range.to, steps);
    if (bottom && range == m_extent)
        scale = report::bottomScaleOf(m_chart, steps);
    setUpAxis(*canvas.xAxis, scale, [&](double tick) {
        if (bottom)
            return bottom->formatTick(tick);
        return upToNow && tick == 0 ? tr("now") : report::formatTimeTick(tick);
    });
    canvas.xAxis->grid()->setVisible(!upToNow);
    canvas.xAxis->setTickLabels(m_standing.isLast);
    canvas.xAxis->setTickLabelPadding(strip + stripOffset);
    canvas.xAxis->setLabel(label);
    canvas.xAxis->setLabelPadding(0);
}

void ChartView::paintMarks(QPainter& painter) const
{
    if (!m_leftAxis)
        return;
    paintThresholds(painter);
    paintMoments(
        painter, area(), m_chart.moments, [this](double place) { return pixelOf(place); },
        m_standing.isFirst ? Naming::Above : Naming::None);
    paintBands(painter);
}

void ChartView::paintThresholds(QPainter& painter) const
{
    const auto inside = area();
    double right = inside.right();
    for (const auto& threshold : m_chart.thresholds) {
        const double y = std::clamp(m_leftAxis->coordToPixel(threshold.at), inside.top(), inside.bottom());
        painter.setPen(hairline(theme::color(Tone::Danger), Qt::DashLine));
        painter.drawLine(QLineF(inside.left(), y, inside.right(), y));
        QRectF tag({}, tagSize(painter, threshold.label));
        tag.moveBottomRight({right, std::max(y, tag.height())});
        paintTag(painter, tag, threshold.label, Tone::Danger);
        right = tag.left() - theme::gap;
    }
}

void ChartView::paintBands(QPainter& painter) const
{
    const QRectF strip(area().left(), area().bottom() + stripOffset, area().width(), fontMetrics().height());
    for (const auto& band : m_bands) {
        const auto from = pixelOf(band.from);
        const auto box = QRectF(from, strip.top(), std::max(pixelOf(band.to) - from - 1, 1.0), strip.height()) & strip;
        painter.fillRect(box, faded(theme::seriesColor(band.color), 0.3F));
        paintIfItFits(painter, box, band.label, theme::color(Tone::Text));
    }
}

/// Under the pointer, or else at the end of a plot over time. A blank keeps the value's room in the legend.
QString ChartView::valueOf(const report::Series& series) const
{
    const auto& places = m_chart.positionsOf(series);
    const auto& axis = m_chart.axisOf(series);
    if (!pointer() && (m_chart.bottom || m_chart.times.isEmpty()))
        return QStringLiteral(" ");
    const double place = pointer() ? *pointer() : m_chart.times.last();

    const double reach = shown().size() / 50;
    if (places.isEmpty() || (!series.showsPoints && place > places.last() + reach))
        return axis.format(qQNaN());
    // A dot between two gaps is too small to hit.
    const auto nearest = nearestTo(place, places);
    for (const auto index : {nearest, nearest - 1, nearest + 1}) {
        const auto value = series.values.value(index, qQNaN());
        if (!std::isnan(value)
            && (index == nearest || (standsAlone(series.values, index) && std::abs(places[index] - place) <= reach)))
            return axis.format(value);
    }
    return axis.format(qQNaN());
}

QString ChartView::pointerText(double place) const
{
    const auto labels = momentsAt(m_chart.moments, place, shown().size() / 150);
    if (!m_chart.bottom)
        return (QStringList{timeText(place, shown())} + labels).join(QStringLiteral(" · "));
    const auto places = m_chart.series.isEmpty() ? QList<double>() : m_chart.positionsOf(m_chart.series.first());
    return m_chart.bottom->format(places.value(nearestTo(place, places), place));
}

Readout ChartView::readout() const
{
    Readout readout{.title = m_chart.title};
    if (pointer())
        readout.note = pointerText(*pointer());
    else if (m_timeAxis == TimeAxis::FromStart && !m_chart.bottom && !m_chart.times.isEmpty())
        readout.note = timeText(m_chart.times.last(), m_extent);
    for (int index = 0; index < m_chart.series.size(); ++index) {
        const auto& series = m_chart.series[index];
        if (series.isBaseline)
            continue;
        auto pen = seriesPen(m_chart, index, 0.5);
        pen.setCosmetic(false);
        pen.setWidth(theme::scaled(2));
        const auto behind = std::ranges::find_if(m_chart.series, [&series](const report::Series& other) {
            return other.isBaseline && other.name.startsWith(series.name);
        });
        const bool isCompared = behind != m_chart.series.end() && (pointer() || !m_chart.bottom);
        readout.entries << Readout::Entry{.name = series.onRightAxis ? tr("%1 (right)").arg(series.name) : series.name,
                                          .value = valueOf(series),
                                          .baseline = isCompared ? tr("vs %1").arg(valueOf(*behind)) : QString(),
                                          .line = pen};
    }
    return readout;
}

} // namespace lockscope::ui

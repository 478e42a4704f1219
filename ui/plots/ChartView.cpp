#include "ui/plots/ChartView.h"

#include "ui/plots/Legend.h"
#include "ui/plots/Scale.h"
#include "ui/widgets/Controls.h"

#include <QRegularExpression>
#include <qcustomplot.h>

#include <numeric>

namespace lockscope::ui {

namespace {

constexpr int stripOffset = 3;

/// Thickens its line by drawing it several times, a little apart, which costs far less than a wide pen.
class BoldGraph : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

protected:
    /// A line along the edge, as at zero, is seen whole.
    [[nodiscard]] QRect clipRect() const override { return QCPGraph::clipRect().adjusted(0, -2, 0, 2); }

    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const override
    {
        constexpr double spread = 0.3;
        for (const auto offset : {QPointF(-spread, -spread), QPointF(spread, -spread), QPointF(0, spread)}) {
            painter->translate(offset);
            QCPGraph::drawLinePlot(painter, lines);
            painter->translate(-offset);
        }
    }
};

/// `1.00 ms` is `1 ms` on an axis, where the value is exact.
QString withoutIdleZeros(QString figure)
{
    static const QRegularExpression zeros(QRegularExpression::escape(QLocale().decimalPoint()) + R"(0+(?!\d))");
    return figure.remove(zeros);
}

QPen hairline(const QColor& color, Qt::PenStyle style = Qt::SolidLine)
{
    return {color, 0, style};
}

/// A value with a gap on each side has no line to be seen by.
bool standsAlone(const QList<double>& values, qsizetype index)
{
    return std::isnan(values.value(index - 1, qQNaN())) && std::isnan(values.value(index + 1, qQNaN()));
}

Scale scaleOf(const report::Chart& chart, bool right, int steps)
{
    QList<double> values;
    for (const auto& series : chart.series) {
        if (series.onRightAxis == right)
            values += series.values;
    }
    for (const auto& threshold : right ? QList<report::Rule>() : chart.thresholds)
        values << threshold.at;
    values.removeIf([](double value) { return !std::isfinite(value) || value <= 0; });
    if (values.isEmpty())
        values << steps;

    const auto [lowest, highest] = std::ranges::minmax(values);
    return (right ? *chart.right : chart.left).logarithmic ? logarithmicScale(lowest, highest, steps + 1)
                                                           : linearScale(highest, steps);
}

void setUpAxis(QCPAxis& axis, const Scale& scale, const std::function<QString(double)>& format)
{
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const auto tick : scale.ticks)
        ticker->addTick(tick, format(tick));
    axis.setTicker(ticker);
    axis.setRange(scale.from, scale.to);
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
    axis.setTickLabelFont(theme::font(TextStyle::Caption));
    axis.setTickLabelColor(theme::color(Tone::Muted));
    axis.grid()->setPen(hairline(theme::line()));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

/// Lets an item be placed by its value on one axis, and by its share of the plot on the other.
void placeAcross(QCPItemPosition* position, Qt::Orientation direction, double place, double share)
{
    if (direction == Qt::Horizontal) {
        position->setTypeX(QCPItemPosition::ptAxisRectRatio);
        position->setCoords(share, place);
    } else {
        position->setTypeY(QCPItemPosition::ptAxisRectRatio);
        position->setCoords(place, share);
    }
}

void addRule(QCustomPlot* plot, Qt::Orientation direction, const report::Rule& rule, Tone tone, int labelRow)
{
    auto* line = new QCPItemStraightLine(plot);
    placeAcross(line->point1, direction, rule.at, 0);
    placeAcross(line->point2, direction, rule.at, 1);
    line->setPen(hairline(theme::color(tone), Qt::DashLine));
    if (rule.label.isEmpty())
        return;

    const auto font = theme::font(TextStyle::Caption);
    const bool nearTheEnd = direction == Qt::Vertical && rule.at > plot->xAxis->range().upper * 0.85;
    const auto rowShare = QFontMetricsF(font).height() / std::max(plot->height(), 1) * 1.2;
    auto* label = new QCPItemText(plot);
    placeAcross(label->position, direction, rule.at, labelRow * rowShare);
    label->setPositionAlignment(Qt::AlignTop | (nearTheEnd ? Qt::AlignRight : Qt::AlignLeft));
    label->setLayer(QStringLiteral("legend"));
    label->setText(rule.label);
    label->setFont(font);
    label->setColor(theme::color(tone));
    label->setBrush(theme::wash(tone));
    label->setPadding({4, 0, 4, 0});
}

} // namespace

ChartView::ChartView(TimeAxis timeAxis)
    : m_timeAxis(timeAxis)
    , m_legend(new Legend(m_chart))
    , m_plot(new QCustomPlot)
{
    m_plot->setMinimumHeight((timeAxis == TimeAxis::UpToNow ? 6 : 4) * fontMetrics().height());
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setAutoMargins(QCP::msNone);
    m_plot->xAxis->grid()->setVisible(timeAxis != TimeAxis::UpToNow);
    m_plot->xAxis->setTickLabels(timeAxis != TimeAxis::Unlabelled);

    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->addWidget(m_legend);
    column->addWidget(m_plot, 1);

    connect(this, &ChartView::hovered, this, &ChartView::pointAt);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        const auto time = m_plot->xAxis->pixelToCoord(event->position().x());
        Q_EMIT hovered(m_plot->xAxis->range().contains(time) ? std::optional(time) : std::nullopt);
    });
}

void ChartView::setChart(report::Chart chart, QList<Band> bands)
{
    m_chart = std::move(chart);
    m_bands = std::move(bands);
    setAccessibleName(m_chart.title);
    redraw();
}

void ChartView::pointAt(std::optional<double> time)
{
    m_pointedAt = time;
    if (!m_cursor)
        return;
    placeCursor();
    m_cursor->layer()->replot();
}

bool ChartView::event(QEvent* event)
{
    const auto type = event->type();
    if (type == QEvent::Leave)
        Q_EMIT hovered(std::nullopt);
    if (type == QEvent::StyleChange || type == QEvent::Resize || (type == QEvent::Show && m_missedARedraw))
        redraw();
    return QWidget::event(event);
}

void ChartView::redraw()
{
    m_missedARedraw = !isVisible();
    if (m_missedARedraw)
        return;
    m_plot->setBufferDevicePixelRatio(devicePixelRatioF());
    m_plot->setBackground(theme::surface());
    m_plot->clearGraphs();
    m_plot->clearItems();
    placeAxes();
    addSeries();
    addRules();
    addBands();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void ChartView::placeAxes()
{
    // The margins are fixed, so that stacked plots line up and nothing shifts when a label grows.
    const int row = fontMetrics().height();
    const int side = fontMetrics().horizontalAdvance(QStringLiteral("000,000/s")) + theme::gap / 2;
    const bool alone = m_timeAxis == TimeAxis::UpToNow;
    const int strip = alone ? row + stripOffset : 0;
    m_plot->xAxis->setTickLabelPadding(strip + stripOffset);
    const int aloneSide = fontMetrics().horizontalAdvance(QStringLiteral("00 min 00 s")) + theme::gap / 2;
    m_plot->axisRect()->setMargins({alone ? aloneSide : side, row * 2 / 3, alone ? row : side,
                                    m_timeAxis == TimeAxis::Unlabelled ? row / 2 : strip + row + stripOffset});

    const auto span = std::max(m_chart.timeSpan, m_chart.times.value(m_chart.times.size() - 1));
    setUpAxis(*m_plot->xAxis, alone ? timeScale(-span, 0, 4) : timeScale(0, span, 10), [this, alone](double time) {
        return alone && time == 0 ? tr("now") : tr("%1 s").arg(locale().toString(time));
    });

    const int steps = std::clamp(height() / (row * 5 / 2), 2, 4);
    const auto setUpValues = [this, steps](QCPAxis& axis, const report::Axis& description) {
        axis.setScaleType(description.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        setUpAxis(axis, scaleOf(m_chart, &axis == m_plot->yAxis2, steps),
                  [&description](double value) { return withoutIdleZeros(description.format(value)); });
    };
    setUpValues(*m_plot->yAxis, m_chart.left);
    m_plot->yAxis2->setVisible(m_chart.right.has_value());
    if (m_chart.right)
        setUpValues(*m_plot->yAxis2, *m_chart.right);
}

void ChartView::addSeries()
{
    for (int index = 0; index < m_chart.series.size(); ++index) {
        const auto& series = m_chart.series[index];
        auto* axis = series.onRightAxis ? m_plot->yAxis2 : m_plot->yAxis;
        const auto pen = seriesPen(m_chart, index, devicePixelRatioF());

        auto* line = new BoldGraph(m_plot->xAxis, axis);
        line->setPen(pen);
        line->setData(m_chart.times, series.values, true);
        if (index == 0 && !m_chart.left.logarithmic) {
            auto fill = pen.color();
            fill.setAlphaF(0.1F);
            line->setBrush(fill);
            line->setAntialiasedFill(false);
        }

        auto* dots = m_plot->addGraph(m_plot->xAxis, axis);
        dots->setLineStyle(QCPGraph::lsNone);
        dots->setScatterStyle({QCPScatterStyle::ssDisc, pen.color(), 3});
        for (qsizetype point = 0; point < series.values.size(); ++point) {
            if (!std::isnan(series.values[point]) && standsAlone(series.values, point))
                dots->addData(m_chart.times[point], series.values[point]);
        }
    }
}

void ChartView::addRules()
{
    for (const auto& threshold : std::as_const(m_chart.thresholds))
        addRule(m_plot, Qt::Horizontal, threshold, Tone::Danger, 0);

    // Moments often come in pairs, such as a release and the lease that it cost. Of a crowd, the first are named.
    constexpr int labelRows = 2;
    const auto labelSpan = m_plot->xAxis->range().size() / 7;
    double crowdStart = -labelSpan;
    int row = 0;
    for (const auto& moment : std::as_const(m_chart.moments)) {
        if (moment.at - crowdStart >= labelSpan) {
            crowdStart = moment.at;
            row = 0;
        }
        addRule(m_plot, Qt::Vertical, {row < labelRows ? moment.label : QString(), moment.at}, Tone::Warning, row);
        ++row;
    }

    m_cursor = new QCPItemStraightLine(m_plot);
    m_cursor->setLayer(QStringLiteral("overlay"));
    m_cursor->setPen(hairline(theme::color(Tone::Muted)));
    placeCursor();
}

void ChartView::addBands()
{
    const auto font = theme::font(TextStyle::Caption);
    const auto range = m_plot->xAxis->range();
    const auto margins = m_plot->axisRect()->margins();
    const double top = m_plot->height() - margins.bottom() + stripOffset;
    const auto pixelsPerSecond = (m_plot->width() - margins.left() - margins.right()) / range.size();
    const auto place = [](QCPItemPosition* position, double time, double y) {
        position->setTypeY(QCPItemPosition::ptAbsolute);
        position->setCoords(time, y);
    };

    for (const auto& band : std::as_const(m_bands)) {
        const auto from = std::max(band.from, range.lower);
        if (band.to < from)
            continue;
        auto color = theme::seriesColor(band.color);
        color.setAlphaF(0.3F);
        auto* box = new QCPItemRect(m_plot);
        place(box->topLeft, from, top);
        place(box->bottomRight, band.to, top + fontMetrics().height());
        box->setClipToAxisRect(false);
        box->setBrush(color);
        box->setPen(hairline(theme::surface()));
        if ((band.to - from) * pixelsPerSecond < QFontMetrics(font).horizontalAdvance(band.label) + theme::gap)
            continue;

        auto* label = new QCPItemText(m_plot);
        place(label->position, std::midpoint(from, band.to), top + fontMetrics().height() / 2.0);
        label->setClipToAxisRect(false);
        label->setText(band.label);
        label->setFont(font);
        label->setColor(theme::color(Tone::Text));
    }
}

void ChartView::placeCursor()
{
    m_cursor->setVisible(m_pointedAt.has_value());
    placeAcross(m_cursor->point1, Qt::Vertical, m_pointedAt.value_or(0), 0);
    placeAcross(m_cursor->point2, Qt::Vertical, m_pointedAt.value_or(0), 1);
    m_legend->readOut(m_pointedAt);
}

} // namespace lockscope::ui

#include "ui/plots/LaneView.h"

#include "ui/plots/Marks.h"
#include "ui/widgets/Controls.h"

#include <qcustomplot.h>

#include <cmath>

namespace lockscope::ui {

namespace {

using SpanKind = report::ChartSpan::Kind;

QBrush kindBrush(SpanKind kind, int color, double density = 1)
{
    if (kind == SpanKind::Trouble)
        return {theme::color(Tone::Danger), Qt::BDiagPattern};
    if (kind == SpanKind::Stopped)
        return faded(theme::color(Tone::Muted), 0.45F);
    const auto strength = static_cast<float>(std::lerp(0.3, 1.0, std::clamp(density, 0.0, 1.0)));
    return faded(theme::seriesColor(color), (kind == SpanKind::Sharing ? 0.35F : 0.9F) * strength);
}

/// The part of a lane's height that a span takes.
QRectF boxOf(SpanKind kind, const QRectF& row, double from, double to)
{
    double height = row.height() * 0.68;
    if (kind == SpanKind::Waiting)
        height = theme::scaled(2);
    if (kind == SpanKind::Trouble || kind == SpanKind::Stopped)
        height = row.height() - 2;
    // However short, trouble must be seen.
    const double least = kind == SpanKind::Trouble ? theme::scaled(3) : 1;
    return {from, std::round(row.center().y() - height / 2), std::max(to - from, least), std::round(height)};
}

/// Over a line or hatching, it needs a ground of its own.
void paintSpanLabel(QPainter& painter, const report::ChartSpan& span, const QRectF& room, const QList<QRectF>& hatched)
{
    QRectF tag({}, tagSize(painter, span.label));
    if (tag.width() > room.width() || painter.fontMetrics().ascent() > room.height())
        return;
    tag.setHeight(std::min(tag.height(), room.height() - 4));
    tag.moveCenter(room.center());
    const bool isSolid = span.kind == SpanKind::Holding && span.density > 0.75;
    if (span.kind == SpanKind::Waiting || std::ranges::any_of(hatched, [&](auto& box) { return box.intersects(tag); }))
        paintTag(painter, tag, span.label, span.kind == SpanKind::Waiting ? Tone::Muted : Tone::Danger);
    else
        paintIfItFits(painter, room, span.label, theme::color(isSolid ? Tone::OnAccent : Tone::Text));
}

} // namespace

void LaneView::setChart(report::LaneChart chart)
{
    m_chart = std::move(chart);
    m_extent = home();
    m_kinds.clear();
    for (const auto& lane : std::as_const(m_chart.lanes)) {
        for (const auto& span : lane.spans) {
            m_extent = {std::min(m_extent.from, span.from), std::max(m_extent.to, span.to)};
            if (!m_kinds.contains(span.kind))
                m_kinds << span.kind;
        }
    }
    std::ranges::sort(m_kinds);
    redrawSoon();
}

Range LaneView::home() const
{
    return {m_chart.from, m_chart.to > m_chart.from ? m_chart.to : m_chart.from + 1};
}

void LaneView::arrange(QCustomPlot& canvas)
{
    const QFontMetrics metrics(theme::font(TextStyle::Caption));
    int names = metrics.horizontalAdvance(QStringLiteral("000,000/s"));
    for (const auto& lane : std::as_const(m_chart.lanes))
        names = std::max(names, metrics.horizontalAdvance(lane.name) + 1);
    const int row = metrics.height();
    canvas.axisRect()->setMargins({std::min(names, width() / 4) + theme::gap, row, 2 * row, row + theme::gap / 2});
    canvas.yAxis->setVisible(false);
    setUpAxis(*canvas.xAxis, report::timeScale(shown().from, shown().to, std::clamp(width() / (6 * row), 2, 10)),
              report::formatTimeTick);
}

double LaneView::laneHeight() const
{
    const auto lanes = static_cast<double>(std::max<qsizetype>(m_chart.lanes.size(), 1));
    return std::min(area().height() / lanes, 3.0 * fontMetrics().height());
}

void LaneView::paintMarks(QPainter& painter) const
{
    const auto metrics = painter.fontMetrics();
    QRectF row = area();
    row.setHeight(laneHeight());
    // Lanes that are lower than a line of text cannot all be named. The readout names any of them.
    const int namedEvery = static_cast<int>(std::ceil(metrics.ascent() / std::max(row.height(), 1.0)));
    for (int index = 0; const auto& lane : m_chart.lanes) {
        if (index % namedEvery == 0) {
            const QRectF label(0, row.top(), row.left() - theme::gap, row.height());
            painter.setPen(theme::color(Tone::Muted));
            painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                             metrics.elidedText(lane.name, Qt::ElideMiddle, qRound(label.width())));
        }
        if (index % 2 == 0)
            painter.fillRect(row, faded(theme::color(Tone::Text), 0.03F));
        paintLane(painter, lane, row);
        row.translate(0, row.height());
        ++index;
    }
    paintMoments(painter, area(), m_chart.moments, [this](double place) { return pixelOf(place); }, Naming::Above);
}

void LaneView::paintLane(QPainter& painter, const report::ChartLane& lane, const QRectF& row) const
{
    const auto range = shown();
    QRectF last;
    QList<QRectF> hatched;
    QList<std::pair<const report::ChartSpan*, QRectF>> labelled;
    for (const auto& span : lane.spans) {
        if (span.to < range.from || span.from > range.to)
            continue;
        const auto box = boxOf(span.kind, row, std::round(pixelOf(span.from)), std::round(pixelOf(span.to))) & row;
        // Of the many spans that fall on one pixel, one is enough.
        if (std::exchange(last, box) == box)
            continue;
        if (span.kind == SpanKind::Trouble) {
            painter.fillRect(box, faded(theme::color(Tone::Danger), 0.15F));
            painter.setPen(hairline(theme::color(Tone::Danger)));
            painter.drawRect(box);
        }
        painter.fillRect(box.width() > 3 ? box.adjusted(0, 0, -1, 0) : box,
                         kindBrush(span.kind, span.color, span.density));
        if (span.kind == SpanKind::Trouble)
            hatched << box;
        if (!span.label.isEmpty() && box.width() > 2 * theme::gap)
            labelled.emplace_back(&span, box);
    }
    for (const auto& [span, box] : std::as_const(labelled))
        paintSpanLabel(painter, *span, {box.left(), row.top(), box.width(), row.height()}, hatched);
    const bool hasRoom = row.height() >= 2 * painter.fontMetrics().height();
    paintMoments(
        painter, row, lane.moments, [this](double place) { return pixelOf(place); },
        hasRoom ? Naming::Inside : Naming::None);
}

QString LaneView::describe(const report::ChartLane& lane, double place) const
{
    const double reach = 2 * shown().size() / std::max(area().width(), 1.0);
    QStringList parts{timeText(place, shown()), lane.name};
    parts += momentsAt(m_chart.moments + lane.moments, place, 2 * reach);
    // What was drawn last is on top.
    const auto span = std::ranges::find_if(lane.spans.rbegin(), lane.spans.rend(), [&](const report::ChartSpan& it) {
        return place >= it.from && place <= std::max(it.to, it.from + reach);
    });
    if (span != lane.spans.rend())
        parts << (span->detail.isEmpty() ? span->label : span->detail);
    return parts.join(QStringLiteral(" · "));
}

Readout LaneView::readout() const
{
    Readout readout{.title = m_chart.title};
    if (pointer() && m_pointedLane && *m_pointedLane < m_chart.lanes.size()) {
        readout.note = describe(m_chart.lanes[*m_pointedLane], *pointer());
        return readout;
    }
    for (const auto kind : m_kinds) {
        if (kind == SpanKind::Waiting)
            readout.entries << Readout::Entry{.name = report::legendOf(kind), .line = QPen(kindBrush(kind, 0), 2)};
        else
            readout.entries << Readout::Entry{.name = report::legendOf(kind), .swatch = kindBrush(kind, 0)};
    }
    return readout;
}

void LaneView::hoverAt(std::optional<double> y)
{
    m_pointedLane.reset();
    if (y && *y >= area().top() && laneHeight() > 0)
        m_pointedLane = static_cast<qsizetype>((*y - area().top()) / laneHeight());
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

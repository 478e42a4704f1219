#include "ui/lessons/views/LanePainter.h"

#include "lockscope/base/text/Units.h"
#include "ui/lessons/views/Slide.h"
#include "ui/plots/Marks.h"
#include "ui/widgets/Badge.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

using SpanKind = lessons::RecordedClient::Span::Kind;

struct SpanLook {
    QColor fill;
    QColor ink;
};

QColor trackColor()
{
    return theme::tint(theme::color(Tone::Text), 0.045F);
}

SpanLook lookOfSpan(SpanKind kind, int client)
{
    const auto own = theme::seriesColor(client);
    switch (kind) {
    case SpanKind::Waiting:
        return {trackColor(), own};
    case SpanKind::Gathering:
    case SpanKind::Releasing:
        return {theme::tint(own, 0.35F), theme::color(Tone::Text)};
    case SpanKind::Working:
        return {own, theme::color(Tone::OnAccent)};
    case SpanKind::Paused:
        return {theme::tint(theme::color(Tone::Muted), 0.35F), theme::color(Tone::Text)};
    case SpanKind::Crashed:
        return {theme::wash(Tone::Danger), theme::color(Tone::Danger)};
    }
    Q_UNREACHABLE();
}

std::optional<Mark> markOfEnding(lessons::RecordedKey::Tenure::End end)
{
    using enum lessons::RecordedKey::Tenure::End;
    switch (end) {
    case Expired:
        return Mark{Tr::tr("expired"), "hourglass", Tone::Warning};
    case DeletedByAnother:
        return Mark{Tr::tr("deleted"), "close", Tone::Danger};
    case LostWithNode:
        return Mark{Tr::tr("lost"), "bolt", Tone::Danger};
    case Released:
    case StillThere:
        return std::nullopt;
    }
    Q_UNREACHABLE();
}

/// The run's last stretch, in which the rest of the stock is sold, would take half the room. So the lanes are drawn to
/// the scale of what comes before it, and shrink once the playhead gets there.
Duration lengthInView(const lessons::Recording& recording, Duration time)
{
    const auto& moments = recording.moments;
    const auto story = moments.size() > 1 ? moments[moments.size() - 2].at : recording.length;
    return std::max({time, std::min<Duration>(std::max<Duration>(story, 5s), recording.length), Duration(1ms)});
}

/// Whole milliseconds, so that the expiry of a lease and what follows it can be told apart.
QString spellRealTime(Duration time)
{
    return time < 10ms ? formatDuration(time) : Tr::tr("%1 ms").arg(formatCount(qRound(toMilliseconds(time))));
}

bool isDownAt(const lessons::RecordedKey& key, Duration time)
{
    return key.downFrom && *key.downFrom <= time;
}

} // namespace

const lessons::RecordedClient::Span* spanAt(const lessons::RecordedClient& client, Duration time)
{
    const auto next = std::ranges::upper_bound(client.spans, time, {}, &lessons::RecordedClient::Span::from);
    return next != client.spans.begin() && time <= std::prev(next)->to ? &*std::prev(next) : nullptr;
}

QString readoutOf(const lessons::Recording& recording, const lessons::RecordedKey& key, Duration time)
{
    if (isDownAt(key, time))
        return Tr::tr("down");
    if (!key.stateAt(time).owner)
        return Tr::tr("free");
    const auto ttl = recording.ttlAt(key, time);
    return ttl ? Tr::tr("TTL %1 ms").arg(formatCount(qRound(toMilliseconds(*ttl)))) : Tr::tr("no expiry");
}

LanePainter::LanePainter(QPainter& painter, const lessons::Recording& recording, Duration time, const QRectF& plot)
    : m_painter(painter)
    , m_recording(recording)
    , m_time(time)
    , m_lengthInView(lengthInView(recording, time))
    , m_plot(plot)
    , m_font(painter.font())
    , m_em(slide::em(m_font))
{
}

void LanePainter::paintClient(int client, const QRectF& lane)
{
    const auto& [name, spans, positions] = m_recording.clients[client];
    const auto own = theme::seriesColor(client);
    const double size = std::min(lane.height(), 1.6 * m_em);
    slide::paintClient(m_painter, {lane.left(), lane.center().y() - size / 2, size, size}, client, name);
    m_painter.setFont(fontFor(lane, 1.15));
    slide::write(m_painter,
                 {QPointF(lane.left() + size + m_em / 3, lane.top()), QPointF(m_plot.left() - m_em / 4, lane.bottom())},
                 name, own);
    paintTrack(lane);

    for (const auto& span : spans) {
        if (span.from > m_time)
            break;
        const auto bar = barOf(lane, span.from, span.to);
        if (span.kind == SpanKind::Waiting) {
            m_painter.setPen(QPen(own, m_em / 4, Qt::DotLine, Qt::FlatCap));
            m_painter.drawLine(QLineF(bar.left(), bar.center().y(), bar.right(), bar.center().y()));
        } else {
            slide::fillRounded(m_painter, bar, radius(), lookOfSpan(span.kind, client).fill);
        }
    }
}

void LanePainter::paintOverlap(const lessons::HoldOverlap& overlap, const QRectF& firstLane, const QRectF& secondLane)
{
    if (overlap.from > m_time)
        return;
    const auto danger = theme::color(Tone::Danger);
    const auto first = barOf(firstLane, overlap.from, overlap.to);
    const auto second = barOf(secondLane, overlap.from, overlap.to);
    const auto both = first | second;

    m_painter.save();
    m_painter.setClipRegion(QRegion(first.toRect()) | second.toRect());
    // The lighter stripe sets the red one off from a bar of any colour.
    for (const auto& pen : {QPen(theme::surface(), m_em / 3), QPen(danger, m_em / 5)}) {
        m_painter.setPen(pen);
        const double stride = m_em * 0.9;
        for (int stripe = 0; stripe * stride < both.width() + both.height(); ++stripe) {
            const double x = both.left() + stripe * stride;
            m_painter.drawLine(QLineF(x, both.top(), x - both.height(), both.bottom()));
        }
    }
    m_painter.restore();
    m_painter.setPen(QPen(danger, m_em / 6));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(both, radius(), radius());
}

void LanePainter::labelClient(int client, const QRectF& lane)
{
    m_painter.setFont(fontFor(lane, 0.9));
    const auto* present = spanAt(m_recording.clients[client], m_time);
    for (const auto& span : m_recording.clients[client].spans) {
        if (span.from > m_time)
            break;
        const auto look = lookOfSpan(span.kind, client);
        if (!labelBar(barOf(lane, span.from, span.to), span.label, look.ink, look.fill) && &span == present)
            writeReadout(lane, span.label, span.kind == SpanKind::Crashed ? look.ink : theme::seriesColor(client));
    }
}

void LanePainter::paintKey(const lessons::RecordedKey& key, const QRectF& lane)
{
    m_painter.setFont(fontFor(lane, 0.95));
    slide::write(m_painter, {lane.topLeft(), QPointF(m_plot.left() - m_em / 3, lane.bottom())}, key.label,
                 theme::color(Tone::Text));
    paintTrack(lane);
    if (isDownAt(key, m_time))
        slide::fillRounded(m_painter, barOf(lane, *key.downFrom, m_time), radius(), theme::wash(Tone::Danger));

    for (const auto& tenure : key.tenures) {
        if (tenure.from <= m_time)
            paintTenure(key, tenure, lane);
    }
    for (const auto& tenure : key.tenures) {
        if (tenure.to <= m_time)
            paintEnding(tenure, lane);
    }

    const auto ink = isDownAt(key, m_time) ? Tone::Danger : Tone::Muted;
    m_painter.setFont(fontFor(lane, 0.9));
    writeReadout(lane, readoutOf(m_recording, key, m_time), theme::color(key.stateAt(m_time).owner ? Tone::Text : ink));
}

void LanePainter::paintTenure(const lessons::RecordedKey& key, const lessons::RecordedKey::Tenure& tenure,
                              const QRectF& lane)
{
    const auto own = theme::seriesColor(tenure.owner);
    const auto bar = barOf(lane, tenure.from, tenure.to);
    m_painter.fillRect(bar, theme::tint(own, 0.14F));

    // The height is the TTL. A key with no expiry stays at the top.
    const auto last = std::max(tenure.from, std::min(tenure.to - Duration(1), m_time));
    const int steps = std::max(1, qRound(bar.width() / 2));
    QPolygonF curve;
    for (int step = 0; step <= steps; ++step) {
        const auto ttl = m_recording.ttlAt(key, tenure.from + (last - tenure.from) * step / steps);
        const double share = ttl ? std::clamp(toSeconds(*ttl) / toSeconds(key.longestTtl), 0.0, 1.0) : 1;
        curve << QPointF(bar.left() + bar.width() * step / steps, bar.bottom() - bar.height() * share);
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(theme::tint(own, 0.45F));
    m_painter.drawPolygon(QPolygonF(curve) << bar.bottomRight() << bar.bottomLeft());
    m_painter.setPen(QPen(own, m_em / 7, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    m_painter.drawPolyline(curve);

    m_painter.setFont(fontFor(lane, 0.85));
    const auto& name = m_recording.clients[tenure.owner].name;
    const int holds = key.stateAt(last).holdCount;
    auto text = holds > 1 ? Tr::tr("%1 ×%2").arg(name).arg(holds) : name;
    auto place = bar.adjusted(m_em / 4, std::max(0.0, bar.height() - 1.3 * m_em), 0, 0);
    // In a thin lane, the name and the flag of the ending share one line.
    if (const auto ending = markOfEnding(tenure.end); ending && tenure.to <= m_time && bar.height() < 2.2 * m_em)
        place.adjust(0, 0, -tagSize(m_painter, ending->word).width(), 0);
    if (m_painter.fontMetrics().horizontalAdvance(text) > place.width())
        text = name.left(1);
    if (m_painter.fontMetrics().horizontalAdvance(text) <= place.width())
        slide::write(m_painter, place, text, theme::color(Tone::Text));
}

void LanePainter::paintEnding(const lessons::RecordedKey::Tenure& tenure, const QRectF& lane)
{
    const auto mark = markOfEnding(tenure.end);
    if (!mark)
        return;
    const double x = xOf(tenure.to);
    const auto color = theme::color(mark->tone);
    m_painter.setPen(QPen(color, m_em / 6, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawLine(QLineF(x, lane.top(), x, lane.bottom()));

    // A flag on that pole. It points back, to where a TTL that has run down leaves room.
    m_painter.setFont(fontFor(lane, 0.8));
    const auto size = tagSize(m_painter, mark->word);
    const QRectF flag(x - size.width(), lane.top(), size.width(), std::min(size.height(), lane.height()));
    m_painter.fillRect(flag, color);
    slide::write(m_painter, flag, mark->word, theme::color(Tone::OnAccent), Qt::AlignCenter);
}

void LanePainter::paintAxis(const QRectF& axis, int reached)
{
    const auto muted = theme::color(Tone::Muted);
    const double dot = m_em / 4;
    const double y = axis.top() + dot;
    auto words = axis.adjusted(0, 2 * dot, 0, m_em / 5);
    m_painter.setFont(slide::scaled(m_font, 0.8));
    slide::write(m_painter, {words.topLeft(), QPointF(m_plot.left() - m_em, words.bottom())}, Tr::tr("real time"),
                 muted);

    m_painter.setPen(QPen(theme::color(Tone::Text), m_em / 9, Qt::SolidLine, Qt::RoundCap));
    m_painter.drawLine(QLineF(xOf(m_time), m_plot.top(), xOf(m_time), y));
    for (int moment = 0; moment < m_recording.moments.size(); ++moment) {
        if (m_recording.moments[moment].at > m_lengthInView)
            break;
        m_painter.setPen(QPen(muted, m_em / 10));
        m_painter.setBrush(moment < reached ? muted : theme::surface());
        m_painter.drawEllipse(QPointF(xOf(m_recording.moments[moment].at), y), dot, dot);
    }

    // From the playhead backwards, so that the present has the room where times would collide.
    QList<Duration> times = {m_time};
    for (int moment = reached - 1; moment >= 0; --moment)
        times << m_recording.moments[moment].at;
    double taken = axis.right();
    for (const auto time : std::as_const(times)) {
        const auto text = spellRealTime(m_recording.pace.realTimeAt(time));
        words.setWidth(tagSize(m_painter, text).width());
        words.moveLeft(xOf(time) - words.width() / 2);
        if (words.right() > taken)
            continue;
        slide::write(m_painter, words, text, time == m_time ? theme::color(Tone::Text) : muted, Qt::AlignCenter);
        taken = words.left();
    }
}

double LanePainter::xOf(Duration time) const
{
    return m_plot.left() + m_plot.width() * toSeconds(time) / toSeconds(m_lengthInView);
}

QRectF LanePainter::barOf(const QRectF& lane, Duration from, Duration to) const
{
    // What has only just begun must show, since the replay stops right there.
    const double left = xOf(from);
    return {left, lane.top(), std::max(xOf(std::min(to, m_time)) - left, m_em / 3), lane.height()};
}

QFont LanePainter::fontFor(const QRectF& lane, double scale, QFont::Weight weight) const
{
    return slide::scaled(m_font, std::min(scale, 0.85 * lane.height() / m_em), weight);
}

void LanePainter::paintTrack(const QRectF& lane)
{
    slide::fillRounded(m_painter, {m_plot.left(), lane.top(), m_plot.width(), lane.height()}, radius(), trackColor());
}

bool LanePainter::labelBar(const QRectF& bar, const QString& text, const QColor& ink, const QColor& backing)
{
    QRectF place({}, tagSize(m_painter, text).boundedTo({m_plot.width(), bar.height()}));
    if (text.isEmpty() || place.width() > bar.width())
        return false;
    place.moveCenter(bar.center());
    slide::fillRounded(m_painter, place, radius(), backing);
    slide::write(m_painter, place, text, ink, Qt::AlignCenter);
    return true;
}

void LanePainter::writeReadout(const QRectF& lane, const QString& text, const QColor& ink)
{
    slide::write(m_painter, {QPointF(xOf(m_time) + m_em / 2, lane.top()), lane.bottomRight() + QPointF(m_em / 2, 0)},
                 text, ink);
}

} // namespace lockscope::ui

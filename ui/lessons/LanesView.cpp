#include "ui/lessons/LanesView.h"

#include "lockscope/base/text/Units.h"
#include "ui/lessons/Slide.h"
#include "ui/plots/PainterCanvas.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

// In ems.
constexpr double laneNameWidth = 5.6;
/// Each lane's current state is written to the right of the playhead.
constexpr double laneReadoutWidth = 5.2;
constexpr double laneAxisHeight = 1.5;
constexpr double maxLaneHeight = 3.6;

std::optional<Mark> markOfEnding(lessons::KeyOwnership::EndReason end)
{
    using enum lessons::KeyOwnership::EndReason;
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

/// The end of a run, in which the rest of the stock is sold, would take half the width. So the axis covers only what
/// comes before it, and grows once the playhead gets there.
Duration lengthInView(const lessons::Recording& recording, Duration time)
{
    const auto& moments = recording.moments;
    const auto lastCaption = moments.size() > 1 ? moments[moments.size() - 2].at : recording.length;
    return std::max({time, std::min<Duration>(std::max<Duration>(lastCaption, 5s), recording.length), Duration(1ms)});
}

/// Whole milliseconds, so that the expiry of a lease and what follows it can be told apart.
QString formatRealTime(Duration time)
{
    return time < 10ms ? formatDuration(time) : Tr::tr("%1 ms").arg(formatCount(qRound(toMilliseconds(time))));
}

bool isDownAt(const lessons::RecordedKey& key, Duration time)
{
    return key.downFrom && *key.downFrom <= time;
}

/// Null while the client is idle.
const lessons::ActivitySpan* spanAt(const lessons::RecordedClient& client, Duration time)
{
    const auto next = std::ranges::upper_bound(client.spans, time, {}, &lessons::ActivitySpan::from);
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

report::ChartSpan::Kind chartKindOf(lessons::ActivitySpan::Kind kind)
{
    using enum lessons::ActivitySpan::Kind;
    switch (kind) {
    case Waiting:
        return report::ChartSpan::Kind::Waiting;
    case Gathering:
    case Releasing:
        return report::ChartSpan::Kind::Sharing;
    case Working:
        return report::ChartSpan::Kind::Holding;
    case Paused:
        return report::ChartSpan::Kind::Stopped;
    case Crashed:
        return report::ChartSpan::Kind::Crashed;
    }
    Q_UNREACHABLE();
}

/// A client's lane as far as it has been played: its spans in order, and then its overlaps.
report::ChartLane chartLaneOf(const lessons::Recording& recording, int client, Duration time)
{
    report::ChartLane lane;
    const auto add = [&](report::ChartSpan::Kind kind, Duration from, Duration to, const QString& label) {
        if (from <= time)
            lane.spans << report::ChartSpan{.kind = kind,
                                            .from = toSeconds(from),
                                            .to = toSeconds(std::min(to, time)),
                                            .label = label,
                                            .color = client};
    };
    for (const auto& span : recording.clients[client].spans)
        add(chartKindOf(span.kind), span.from, span.to, span.label);
    for (const auto& overlap : recording.overlaps) {
        if (overlap.first == client || overlap.second == client)
            add(report::ChartSpan::Kind::Conflict, overlap.from, overlap.to, {});
    }
    return lane;
}

/// Draws one frame, in proportion to the painter's font. A lane's rectangle includes its name and its readout.
class LessonLanePainter {
public:
    /// `plot` is where the bars go.
    LessonLanePainter(QPainter& painter, const lessons::Recording& recording, Duration time, const QRectF& plot)
        : m_painter(painter)
        , m_recording(recording)
        , m_time(time)
        , m_lengthInView(lengthInView(recording, time))
        , m_area{plot, {0, toSeconds(m_lengthInView)}}
        , m_font(painter.font())
        , m_em(slide::em(m_font))
        // A span that has only just begun must be visible, since the replay stops right there.
        , m_style{.barHeight = 1,
                  .minBarWidth = m_em / 3,
                  .radius = m_em / 4,
                  .lineWidth = m_em / 4,
                  .waitLine = report::LineStyle::Dotted,
                  .hatchSpacing = 0.64 * m_em}
    {
    }

    void paintClients(const QList<QRectF>& lanes)
    {
        QList<report::ChartLane> charts;
        for (int client = 0; client < lanes.size(); ++client)
            charts << chartLaneOf(m_recording, client, m_time);
        const auto layoutOf = [&](int client) {
            const auto row =
                QRectF(m_area.rect.left(), lanes[client].top(), m_area.rect.width(), lanes[client].height());
            return report::LaneLayout(charts[client], {row, m_area.range}, m_style);
        };

        m_painter.setFont(fontFor(lanes.value(0), 0.9));
        PainterCanvas canvas(m_painter);
        for (int client = 0; client < lanes.size(); ++client) {
            paintClientName(client, lanes[client]);
            paintTrack(lanes[client]);
            layoutOf(client).drawBars(canvas);
        }
        paintOverlapOutlines(lanes);
        for (int client = 0; client < lanes.size(); ++client) {
            const auto labelled = layoutOf(client).drawLabels(canvas);
            // The current span's label goes beside the playhead until its bar has room for it.
            const auto& spans = m_recording.clients[client].spans;
            const auto* current = spanAt(m_recording.clients[client], m_time);
            if (current == nullptr || labelled.contains(&charts[client].spans[current - spans.data()]))
                continue;
            const bool hasCrashed = current->kind == lessons::ActivitySpan::Kind::Crashed;
            m_painter.setFont(fontFor(lanes[client], 0.9));
            writeReadout(lanes[client], current->label,
                         hasCrashed ? theme::color(Tone::Danger) : theme::seriesColor(client));
        }
    }

    void paintKey(const lessons::RecordedKey& key, const QRectF& lane)
    {
        m_painter.setFont(fontFor(lane, 0.95));
        slide::write(m_painter, {lane.topLeft(), QPointF(m_area.rect.left() - m_em / 3, lane.bottom())}, key.label,
                     theme::color(Tone::Text));
        paintTrack(lane);
        if (isDownAt(key, m_time))
            slide::fillRounded(m_painter, barOf(lane, *key.downFrom, m_time), m_style.radius,
                               theme::wash(Tone::Danger));

        for (const auto& ownership : key.ownerships) {
            if (ownership.from <= m_time)
                paintOwnership(key, ownership, lane);
        }
        for (const auto& ownership : key.ownerships) {
            if (ownership.to <= m_time)
                paintEnding(ownership, lane);
        }

        const auto ink = isDownAt(key, m_time) ? Tone::Danger : Tone::Muted;
        m_painter.setFont(fontFor(lane, 0.9));
        writeReadout(lane, readoutOf(m_recording, key, m_time),
                     theme::color(key.stateAt(m_time).owner ? Tone::Text : ink));
    }

    /// The moments with their times in the run, and the playhead.
    void paintAxis(const QRectF& axis, int reached)
    {
        const auto muted = theme::color(Tone::Muted);
        const double dot = m_em / 4;
        const double y = axis.top() + dot;
        auto textRect = axis.adjusted(0, 2 * dot, 0, m_em / 5);
        m_painter.setFont(slide::scaled(m_font, 0.8));
        slide::write(m_painter, {textRect.topLeft(), QPointF(m_area.rect.left() - m_em, textRect.bottom())},
                     Tr::tr("not to scale"), muted);

        m_painter.setPen(QPen(theme::color(Tone::Text), m_em / 9, Qt::SolidLine, Qt::RoundCap));
        m_painter.drawLine(QLineF(xOf(m_time), m_area.rect.top(), xOf(m_time), y));
        for (int moment = 0; moment < m_recording.moments.size(); ++moment) {
            if (m_recording.moments[moment].at > m_lengthInView)
                break;
            m_painter.setPen(QPen(muted, m_em / 10));
            m_painter.setBrush(moment < reached ? muted : theme::surface());
            m_painter.drawEllipse(QPointF(xOf(m_recording.moments[moment].at), y), dot, dot);
        }

        // From the playhead backwards, so that the later time is shown where labels would collide.
        QList<Duration> times = {m_time};
        for (int moment = reached - 1; moment >= 0; --moment)
            times << m_recording.moments[moment].at;
        double taken = axis.right();
        for (const auto time : std::as_const(times)) {
            const auto text = formatRealTime(m_recording.timeMap.realTimeAt(time));
            textRect.setWidth(report::tagSize(PainterCanvas(m_painter), text).width());
            textRect.moveLeft(xOf(time) - textRect.width() / 2);
            if (textRect.right() > taken)
                continue;
            slide::write(m_painter, textRect, text, time == m_time ? theme::color(Tone::Text) : muted, Qt::AlignCenter);
            taken = textRect.left();
        }
    }

private:
    [[nodiscard]] double xOf(Duration time) const { return m_area.x(toSeconds(time)); }

    /// The part of a lane between two times, as far as it has been played.
    [[nodiscard]] QRectF barOf(const QRectF& lane, Duration from, Duration to) const
    {
        const double left = xOf(from);
        return {left, lane.top(), std::max(xOf(std::min(to, m_time)) - left, m_style.minBarWidth), lane.height()};
    }

    [[nodiscard]] QFont fontFor(const QRectF& lane, double scale) const
    {
        return slide::scaled(m_font, std::min(scale, 0.85 * lane.height() / m_em), QFont::Bold);
    }

    void paintTrack(const QRectF& lane)
    {
        slide::fillRounded(m_painter, {m_area.rect.left(), lane.top(), m_area.rect.width(), lane.height()},
                           m_style.radius, theme::tint(theme::color(Tone::Text), 0.04F));
    }

    void writeReadout(const QRectF& lane, const QString& text, const QColor& ink)
    {
        slide::write(m_painter,
                     {QPointF(xOf(m_time) + m_em / 2, lane.top()), lane.bottomRight() + QPointF(m_em / 2, 0)}, text,
                     ink);
    }

    void paintOwnership(const lessons::RecordedKey& key, const lessons::KeyOwnership& ownership, const QRectF& lane)
    {
        const auto own = theme::seriesColor(ownership.owner);
        const auto bar = barOf(lane, ownership.from, ownership.to);
        m_painter.fillRect(bar, theme::tint(own, 0.14F));

        // The height is the TTL. A key with no expiry stays at the top.
        const auto last = std::max(ownership.from, std::min(ownership.to - Duration(1), m_time));
        const int steps = std::max(1, qRound(bar.width() / 2));
        QPolygonF curve;
        for (int step = 0; step <= steps; ++step) {
            const auto ttl = m_recording.ttlAt(key, ownership.from + (last - ownership.from) * step / steps);
            const double share = ttl ? std::clamp(toSeconds(*ttl) / toSeconds(key.longestTtl), 0.0, 1.0) : 1;
            curve << QPointF(bar.left() + bar.width() * step / steps, bar.bottom() - bar.height() * share);
        }
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(theme::tint(own, 0.45F));
        m_painter.drawPolygon(QPolygonF(curve) << bar.bottomRight() << bar.bottomLeft());
        m_painter.setPen(QPen(own, m_em / 7, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        m_painter.drawPolyline(curve);

        m_painter.setFont(fontFor(lane, 0.85));
        const auto& name = m_recording.clients[ownership.owner].name;
        const int holds = key.stateAt(last).holdCount;
        auto text = holds > 1 ? Tr::tr("%1 ×%2").arg(name).arg(holds) : name;
        auto place = bar.adjusted(m_em / 4, std::max(0.0, bar.height() - 1.3 * m_em), 0, 0);
        // In a thin lane, the name and the ending's label share one line.
        if (const auto ending = markOfEnding(ownership.end);
            ending && ownership.to <= m_time && bar.height() < 2.2 * m_em)
            place.adjust(0, 0, -report::tagSize(PainterCanvas(m_painter), ending->word).width(), 0);
        if (m_painter.fontMetrics().horizontalAdvance(text) > place.width())
            text = name.left(1);
        if (m_painter.fontMetrics().horizontalAdvance(text) <= place.width())
            slide::write(m_painter, place, text, theme::color(Tone::Text));
    }

    void paintEnding(const lessons::KeyOwnership& ownership, const QRectF& lane)
    {
        const auto mark = markOfEnding(ownership.end);
        if (!mark)
            return;
        const double x = xOf(ownership.to);
        const auto color = theme::color(mark->tone);
        m_painter.setPen(QPen(color, m_em / 6, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(QLineF(x, lane.top(), x, lane.bottom()));

        // The label goes to the left, where a TTL that has run down leaves room.
        m_painter.setFont(fontFor(lane, 0.8));
        const auto size = report::tagSize(PainterCanvas(m_painter), mark->word);
        const QRectF tag(x - size.width(), lane.top(), size.width(), std::min(size.height(), lane.height()));
        m_painter.fillRect(tag, color);
        slide::write(m_painter, tag, mark->word, theme::color(Tone::OnAccent), Qt::AlignCenter);
    }

    void paintClientName(int client, const QRectF& lane)
    {
        const auto& name = m_recording.clients[client].name;
        const double size = std::min(lane.height(), 1.6 * m_em);
        slide::paintClient(m_painter, {lane.left(), lane.center().y() - size / 2, size, size}, client, name);
        m_painter.setFont(fontFor(lane, 1.15));
        slide::write(
            m_painter,
            {QPointF(lane.left() + size + m_em / 3, lane.top()), QPointF(m_area.rect.left() - m_em / 4, lane.bottom())},
            name, theme::seriesColor(client));
    }

    /// One outline joins the two lanes of each overlap.
    void paintOverlapOutlines(const QList<QRectF>& lanes)
    {
        m_painter.setPen(QPen(theme::color(Tone::Danger), m_em / 6));
        m_painter.setBrush(Qt::NoBrush);
        for (const auto& [from, to, first, second] : m_recording.overlaps) {
            if (from <= m_time)
                m_painter.drawRoundedRect(barOf(lanes[first] | lanes[second], from, to), m_style.radius,
                                          m_style.radius);
        }
    }

    QPainter& m_painter;
    const lessons::Recording& m_recording;
    Duration m_time;
    Duration m_lengthInView;
    report::PlotArea m_area;
    QFont m_font;
    double m_em;
    report::LaneStyle m_style;
};

} // namespace

LanesView::LanesView(const Replay& replay)
    : ReplayView(replay, tr("Lanes of the clients and the keys"), Motion::Continuous)
{
}

QString LanesView::describe(const lessons::Recording& recording, Duration time) const
{
    QStringList lines;
    for (const auto& client : recording.clients) {
        if (const auto* span = spanAt(client, time))
            lines << tr("%1: %2").arg(client.name, span->label);
    }
    for (const auto& key : recording.keys) {
        const auto readout = readoutOf(recording, key, time);
        const auto owner = key.stateAt(time).owner;
        lines << (owner ? tr("%1: held by %2, %3").arg(key.label, recording.clients[*owner].name, readout)
                        : tr("%1: %2").arg(key.label, readout));
    }
    return lines.join(u'\n');
}

void LanesView::paint(QPainter& painter, const QRectF& area) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;
    const double em = slide::em(font());
    const auto clients = static_cast<int>(recording->clients.size());
    const auto keys = static_cast<int>(recording->keys.size());

    // One or two keys get more room than a client, for their TTL. Five get less.
    const double keyWeight = keys > 2 ? 0.8 : 1.25;
    const double weights = clients + keys * keyWeight;
    const double laneHeight = std::min(maxLaneHeight * em, (area.height() - laneAxisHeight * em) / weights);
    const double height = laneHeight * weights;
    const QRectF plot(area.left() + laneNameWidth * em, area.top() + (area.height() - laneAxisHeight * em - height) / 2,
                      area.width() - (laneNameWidth + laneReadoutWidth) * em, height);

    QList<QRectF> lanes;
    double top = plot.top();
    for (int lane = 0; lane < clients + keys; ++lane) {
        const double room = lane < clients ? laneHeight : laneHeight * keyWeight;
        lanes << QRectF(area.left(), top + laneHeight * 0.08, area.width(), room - laneHeight * 0.16);
        top += room;
    }

    LessonLanePainter lanePainter(painter, *recording, replay().time(), plot);
    lanePainter.paintClients(lanes.first(clients));
    for (int key = 0; key < keys; ++key)
        lanePainter.paintKey(recording->keys[key], lanes[clients + key]);
    lanePainter.paintAxis({area.left(), plot.bottom(), area.width(), laneAxisHeight * em}, replay().reached());
}

} // namespace lockscope::ui

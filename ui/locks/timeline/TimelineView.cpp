#include "ui/locks/timeline/TimelineView.h"

#include "lockscope/base/text/Units.h"
#include "ui/session/Playback.h"
#include "ui/widgets/Controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace lockscope::ui {

namespace {

using inspect::RecordedSpan;
using inspect::Visibility;

constexpr qint64 narrowestRangeMs = 10'000;
constexpr double timelineZoomStep = 1.6;

Milliseconds tickStepFor(Milliseconds least)
{
    for (const Milliseconds step :
         std::initializer_list<Milliseconds>{1s, 5s, 10s, 30s, 1min, 5min, 10min, 30min, 1h, 3h, 6h, 12h}) {
        if (step >= least)
            return step;
    }
    return std::chrono::ceil<std::chrono::days>(least);
}

} // namespace

TimelineView::TimelineView(Playback& playback)
    : m_playback(playback)
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
    setCursor(Qt::PointingHandCursor);
    theme::keepScaled(this, [this] { setFixedHeight(theme::lineHeight() * 9 / 2); });
    connect(&playback, &Playback::indexChanged, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::moved, this, qOverload<>(&QWidget::update));
}

const inspect::RecordingIndex* TimelineView::index() const
{
    const auto& read = m_playback.index();
    return read && *read ? &**read : nullptr;
}

QRectF TimelineView::plotArea() const
{
    return QRectF(rect()).adjusted(theme::widthOfDigits(14), theme::scaled(10), -theme::gap, -theme::lineHeight());
}

double TimelineView::xOf(qint64 timeMs) const
{
    const auto range = m_playback.range();
    return plotArea().left()
         + plotArea().width() * static_cast<double>(timeMs - range.fromMs)
               / static_cast<double>(std::max<qint64>(range.length(), 1));
}

qint64 TimelineView::timeAt(double x) const
{
    const auto range = m_playback.range();
    return range.fromMs
         + std::llround(std::clamp((x - plotArea().left()) / plotArea().width(), 0.0, 1.0)
                        * static_cast<double>(range.length()));
}

/// In whole pixels and at least one, so that neighbours join and nothing is too short to show.
QRectF TimelineView::boxOf(qint64 fromMs, qint64 toMs, const QRectF& lane) const
{
    const auto left = std::floor(std::max(xOf(fromMs), lane.left() - 1));
    const auto right = std::max(std::floor(std::min(xOf(toMs), lane.right())), left + 1);
    return QRectF(left, lane.top(), right - left, lane.height()) & lane;
}

void TimelineView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::font(TextStyle::Caption));
    if (!index())
        return;
    auto lane = plotArea();
    lane.setHeight(lane.height() / 2);
    paintLane(painter, lane, tr("Stuck"), &RecordedSpan::stuck, theme::color(Tone::Danger));
    paintLane(painter, lane.translated(0, lane.height()), tr("Waiting"), &RecordedSpan::waiting, theme::seriesColor(1));
    paintGaps(painter);
    paintIncidents(painter);
    paintAxis(painter);

    const auto x = xOf(m_playback.timeMs().value_or(index()->range.toMs));
    if (x >= plotArea().left() && x <= plotArea().right()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme::color(Tone::Accent), 2));
        painter.setBrush(hasFocus() ? theme::color(Tone::Accent) : theme::surface());
        painter.drawLine(QLineF(x, 0, x, plotArea().bottom()));
        painter.drawEllipse(QPointF(x, plotArea().center().y()), theme::scaled(5), theme::scaled(5));
    }
}

void TimelineView::paintLane(QPainter& painter, const QRectF& lane, const QString& name, qint64 RecordedSpan::* figure,
                             const QColor& color) const
{
    const auto range = m_playback.range();
    const auto isInView = [range](const RecordedSpan& span) {
        return span.toMs >= range.fromMs && span.fromMs <= range.toMs;
    };
    qint64 highest = 0;
    for (const auto& span : index()->spans)
        highest = std::max(highest, isInView(span) ? span.*figure : 0);
    painter.fillRect(QRectF(lane.left(), lane.bottom() - 1, lane.width(), 1), theme::line());
    for (const auto& span : index()->spans) {
        if (span.*figure <= 0 || !isInView(span))
            continue;
        auto bar = boxOf(span.fromMs, span.toMs, lane);
        bar.setTop(
            bar.bottom()
            - std::max((lane.height() - 3) * static_cast<double>(span.*figure) / static_cast<double>(highest), 2.0));
        painter.fillRect(bar, theme::tint(color, figure == &RecordedSpan::stuck ? 0.75F : 0.5F));
    }
    painter.setPen(theme::color(Tone::Muted));
    painter.drawText(QRectF(0, lane.top(), lane.left() - theme::gap, lane.height()), Qt::AlignRight | Qt::AlignVCenter,
                     tr("%1, 0–%2").arg(name, formatCount(highest)));
}

void TimelineView::paintGaps(QPainter& painter) const
{
    const auto range = m_playback.range();
    const auto paintGap = [&](qint64 fromMs, qint64 toMs, Tone tone, const QString& label) {
        if (toMs <= std::max(fromMs, range.fromMs) || fromMs > range.toMs)
            return;
        const auto box = boxOf(fromMs, toMs, plotArea());
        if (!label.isEmpty())
            painter.fillRect(box, theme::wash(tone));
        painter.fillRect(box, QBrush(theme::tint(theme::color(tone), 0.45F), Qt::BDiagPattern));
        const auto text = painter.boundingRect(box, Qt::AlignCenter, label).adjusted(-4, 0, 4, 0);
        if (!label.isEmpty() && text.width() < box.width()) {
            painter.fillRect(text, theme::wash(tone));
            painter.setPen(theme::color(tone));
            painter.drawText(box, Qt::AlignCenter, label);
        }
    };
    auto coveredMs = range.fromMs;
    for (const auto& span : index()->spans) {
        paintGap(coveredMs, span.fromMs, Tone::Muted, tr("Nobody was watching"));
        if (span.visibility == Visibility::Nothing)
            paintGap(span.fromMs, span.toMs, Tone::Danger, tr("The server could not be seen"));
        else if (span.visibility == Visibility::Part)
            paintGap(span.fromMs, span.toMs, Tone::Muted, {});
        coveredMs = span.toMs;
    }
    paintGap(coveredMs, range.toMs, Tone::Muted, tr("Nobody was watching"));
}

void TimelineView::paintIncidents(QPainter& painter) const
{
    const double size = theme::scaled(4);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::color(Tone::Danger));
    for (const auto& incident : index()->incidents) {
        if (const auto x = xOf(incident.fromMs); x >= plotArea().left() && x <= plotArea().right())
            painter.drawPolygon(QPolygonF{{x - size, 1}, {x + size, 1}, {x, 2 * size}});
    }
    painter.restore();
}

void TimelineView::paintAxis(QPainter& painter) const
{
    const auto range = m_playback.range();
    const double room = theme::widthOfDigits(14);
    const auto step =
        tickStepFor(Milliseconds(std::llround(static_cast<double>(range.length()) * room / plotArea().width())));
    // Ticks fall on round local times.
    const auto offsetMs = qint64{QDateTime::fromMSecsSinceEpoch(range.fromMs).offsetFromUtc()} * 1000;
    painter.setPen(theme::color(Tone::Muted));
    for (auto tickMs = ((range.fromMs + offsetMs) / step.count() + 1) * step.count() - offsetMs; tickMs <= range.toMs;
         tickMs += step.count()) {
        const auto time = QDateTime::fromMSecsSinceEpoch(tickMs);
        const auto* clock = step < 1min ? "HH:mm:ss" : "HH:mm";
        const auto label = time.toString(step >= 24h || time.time() == QTime(0, 0) ? "MM-dd" : clock);
        const auto x = xOf(tickMs);
        painter.drawLine(QLineF(x, plotArea().bottom(), x, plotArea().bottom() + 2));
        if (x + painter.fontMetrics().horizontalAdvance(label) / 2.0 < width())
            painter.drawText(QRectF(x - room / 2, plotArea().bottom(), room, theme::lineHeight()),
                             Qt::AlignHCenter | Qt::AlignBottom, label);
    }
}

QString TimelineView::describe(qint64 timeMs) const
{
    const auto& spans = index()->spans;
    const auto span = std::ranges::lower_bound(spans, timeMs, {}, &RecordedSpan::toMs);
    QStringList lines{QDateTime::fromMSecsSinceEpoch(timeMs).toString("yyyy-MM-dd HH:mm:ss")};
    if (span == spans.end() || span->fromMs > timeMs)
        return (lines << tr("Nobody was watching")).join(u'\n');
    if (span->visibility != Visibility::Nothing)
        lines
            << tr("Stuck locks: %1 · Waiting processes: %2").arg(formatCount(span->stuck), formatCount(span->waiting));
    return (lines << span->cause).join(u'\n').trimmed();
}

bool TimelineView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !index())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(describe(timeAt(help->x()))), this);
    return true;
}

void TimelineView::seek(qint64 timeMs)
{
    if (!index())
        return;
    timeMs = std::clamp(timeMs, index()->range.fromMs, index()->range.toMs);
    if (const auto range = m_playback.range(); timeMs < range.fromMs || timeMs > range.toMs)
        showRange(timeMs - range.length() / 2, range.length());
    m_playback.seek(timeMs);
    update();
}

void TimelineView::showRange(qint64 fromMs, qint64 lengthMs)
{
    const auto all = index()->range;
    lengthMs = std::min(std::max(lengthMs, narrowestRangeMs), all.length());
    fromMs = std::clamp(fromMs, all.fromMs, all.toMs - lengthMs);
    const bool isUsual = lengthMs == all.length() && (m_playback.isFile() || lengthMs <= 24h / 1ms);
    m_playback.zoomTo(isUsual ? std::nullopt : std::optional(inspect::TimeRange{fromMs, fromMs + lengthMs}));
}

void TimelineView::zoomBy(double factor, qint64 aboutMs)
{
    const auto range = m_playback.range();
    if (factor > 1 || range.length() > narrowestRangeMs)
        showRange(aboutMs - std::llround(static_cast<double>(aboutMs - range.fromMs) * factor),
                  std::llround(static_cast<double>(range.length()) * factor));
}

void TimelineView::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton))
        seek(timeAt(event->position().x()));
}

void TimelineView::wheelEvent(QWheelEvent* event)
{
    if (!index())
        return;
    const auto notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const auto range = m_playback.range();
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        showRange(range.fromMs - std::llround((notches.x() + notches.y()) * static_cast<double>(range.length()) / 10),
                  range.length());
    else
        zoomBy(std::pow(timelineZoomStep, -notches.y()), timeAt(event->position().x()));
}

void TimelineView::keyPressEvent(QKeyEvent* event)
{
    if (!index())
        return QWidget::keyPressEvent(event);
    const auto atMs = m_playback.timeMs().value_or(index()->range.toMs);
    const auto stepMs = event->modifiers().testFlag(Qt::ShiftModifier) ? m_playback.range().length() / 20 : 1000;
    switch (event->key()) {
    case Qt::Key_Left:
        return seek(atMs - stepMs);
    case Qt::Key_Right:
        return seek(atMs + stepMs);
    case Qt::Key_Home:
        return seek(index()->range.fromMs);
    case Qt::Key_End:
        return seek(index()->range.toMs);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomBy(1 / timelineZoomStep, atMs);
    case Qt::Key_Minus:
        return zoomBy(timelineZoomStep, atMs);
    case Qt::Key_0:
        return m_playback.zoomTo({});
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace lockscope::ui

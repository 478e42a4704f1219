#include "ui/lessons/OutcomeViews.h"

#include "ui/lessons/Slide.h"
#include "ui/widgets/Badge.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

QString stockNote(const lessons::Recording& recording, const lessons::CounterValue& value)
{
    if (value.wasRefused && value.client)
        return CounterView::tr("refused %1's write").arg(recording.clients[*value.client].name);
    return value.left ? CounterView::tr("database says %1 left").arg(*value.left) : QString();
}

/// Sold items are filled, and those that never existed stand apart and are crossed out. Returns where the row ends.
double paintItems(QPainter& painter, const QRectF& row, int stock, int sold)
{
    const int count = std::max(stock, sold);
    const double stride = std::min(row.height() * 1.22, row.width() / (count + 0.5));
    const double size = stride / 1.22;
    QRectF box(row.left(), row.center().y() - size / 2, size, size);
    for (int item = 0; item < count; ++item, box.translate(stride, 0)) {
        if (item == stock)
            box.translate(stride / 3, 0);
        const auto color = theme::color(item < stock ? Tone::Muted : Tone::Danger);
        painter.setPen(QPen(color, size / 9));
        painter.setBrush(item < sold ? QBrush(color) : QBrush());
        painter.drawRoundedRect(box, size / 5, size / 5);
        if (item < stock)
            continue;
        const auto cross = box.adjusted(size / 4, size / 4, -size / 4, -size / 4);
        painter.setPen(QPen(theme::surface(), size / 7, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(cross.topLeft(), cross.bottomRight());
        painter.drawLine(cross.topRight(), cross.bottomLeft());
    }
    return box.left();
}

Mark checkerMarkAt(const lessons::Recording& recording, Duration time, bool isOver)
{
    if (isOver)
        return slide::markOf(recording.verdict);
    const auto next = std::ranges::upper_bound(recording.findings, time, {}, &lessons::RecordedFinding::at);
    if (next == recording.findings.begin())
        return {CheckerView::tr("Nothing found yet"), "eye", Tone::Muted};
    return {std::prev(next)->title, "warning", Tone::Danger};
}

} // namespace

CounterView::CounterView(const Replay& replay)
    : ReplayView(replay, tr("Counter"), Motion::Stepwise)
{
}

QString CounterView::describe(const lessons::Recording& recording, Duration time) const
{
    const auto& value = recording.counterAt(time);
    return (value.text + u'\n' + stockNote(recording, value)).trimmed();
}

void CounterView::paint(QPainter& painter, const QRectF& area) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;
    const double em = slide::em(font());
    const auto& value = recording->counterAt(replay().time());
    const double rowHeight = recording->stock ? 1.1 * em : 0;

    painter.setFont(slide::scaled(font(), 2.1, QFont::Bold));
    slide::write(painter, area.adjusted(0, 0, 0, -rowHeight), value.text,
                 theme::color(value.isTooMany ? Tone::Danger : Tone::Text));
    if (!recording->stock)
        return;

    QRectF row(area.left() + em / 8, area.bottom() - 0.95 * em, area.width() * 0.55, 0.8 * em);
    row.setLeft(paintItems(painter, row, *recording->stock, value.done) + em / 4);
    row.setRight(area.right());
    painter.setFont(slide::scaled(font(), 0.9, value.wasRefused ? QFont::Bold : QFont::Normal));
    slide::write(painter, row, stockNote(*recording, value), theme::color(value.wasRefused ? Tone::Good : Tone::Muted));
}

CheckerView::CheckerView(const Replay& replay)
    : ReplayView(replay, tr("Checker"), Motion::Stepwise)
{
}

QString CheckerView::describe(const lessons::Recording& recording, Duration time) const
{
    return checkerMarkAt(recording, time, replay().isAtEnd()).word;
}

void CheckerView::paint(QPainter& painter, const QRectF& area) const
{
    const auto* recording = replay().recording();
    if (!recording)
        return;
    const double em = slide::em(font());
    const auto mark = checkerMarkAt(*recording, replay().time(), replay().isAtEnd());
    const bool isQuiet = mark.tone == Tone::Muted;
    const auto ink = isQuiet ? Tone::Muted : Tone::OnAccent;
    if (!isQuiet)
        slide::fillRounded(painter, rect(), theme::gap, theme::color(mark.tone));

    const QRectF icon(area.left(), area.center().y() - em, 2 * em, 2 * em);
    theme::icon(mark.icon, ink).paint(&painter, icon.toRect());
    auto text = area.adjusted(2.6 * em, 0, 0, 0);
    painter.setFont(slide::scaled(font(), 0.8));
    slide::write(painter, {text.topLeft(), QSizeF(text.width(), em)}, accessibleName(), theme::color(ink));
    text.adjust(0, 0.9 * em, 0, 0.1 * em);
    painter.setFont(isQuiet ? font() : slide::scaled(font(), 1.3, QFont::Bold));
    slide::write(painter, text, mark.word, theme::color(ink), Qt::AlignVCenter | Qt::TextWordWrap);
}

} // namespace lockscope::ui

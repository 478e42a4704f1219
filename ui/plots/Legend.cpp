#include "ui/plots/Legend.h"

#include "ui/plots/PainterCanvas.h"

#include <QPainter>
#include <QResizeEvent>

namespace lockscope::ui {

namespace {

constexpr int sampleLength = 16;
constexpr int wordGap = theme::gap * 5 / 8;

/// A minimum width for each value keeps the entries from jumping as the values change.
int slotWidth(const QFontMetrics& metrics, const QString& value)
{
    const int least = metrics.horizontalAdvance(QStringLiteral("00.0 ms"));
    return value.isEmpty() ? 0 : std::max(least, metrics.horizontalAdvance(value)) + wordGap;
}

int entryWidth(const QFontMetrics& metrics, const report::LegendEntry& entry)
{
    return theme::gap + sampleLength + 2 * wordGap + metrics.horizontalAdvance(entry.name)
         + slotWidth(metrics, entry.value) + slotWidth(metrics, entry.baselineValue);
}

int entriesWidth(const QList<report::LegendEntry>& entries)
{
    const QFontMetrics metrics(theme::font(TextStyle::Caption));
    int width = 0;
    for (const auto& entry : entries)
        width += entryWidth(metrics, entry);
    return width;
}

/// The entries, broken into lines of at most this width.
QList<QList<report::LegendEntry>> linesOf(const QList<report::LegendEntry>& entries, int width)
{
    QList<QList<report::LegendEntry>> lines(1);
    for (const auto& entry : entries) {
        if (!lines.last().isEmpty() && entriesWidth(lines.last() + QList{entry}) > width)
            lines.emplace_back();
        lines.last() << entry;
    }
    return lines;
}

void paintEntry(QPainter& painter, QRect area, const report::LegendEntry& entry)
{
    const auto metrics = painter.fontMetrics();
    const int left = area.left() + theme::gap;
    const int middle = area.center().y() + 1;
    PainterCanvas canvas(painter);
    entry.drawSample(canvas, QRect(left, middle - 5, sampleLength, 10));
    area.setLeft(left + sampleLength + wordGap);

    const auto write = [&](const QString& text, int room, Tone tone) {
        painter.setPen(theme::color(tone));
        painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip, text);
        area.setLeft(area.left() + room);
    };
    write(entry.name, metrics.horizontalAdvance(entry.name) + wordGap, Tone::Muted);
    write(entry.value, metrics.horizontalAdvance(entry.value) + wordGap, Tone::Text);
    write(entry.baselineValue, 0, Tone::Muted);
}

} // namespace

QString Readout::text() const
{
    QStringList parts{note};
    for (const auto& entry : entries)
        parts << QStringList{entry.name, entry.value, entry.baselineValue}.join(u' ').trimmed();
    parts.removeAll(QString());
    return parts.join(u'\n');
}

Legend::Legend()
{
    theme::keepScaled(this, [this] { fitHeight(); });
}

void Legend::setReadout(Readout readout)
{
    const bool isAnother = readout.title != m_readout.title;
    m_readout = std::move(readout);
    // Shrinking as the pointer moves would shift the plot under it.
    setFixedHeight(isAnother ? neededHeight() : std::max(height(), neededHeight()));
    update();
}

void Legend::resizeEvent(QResizeEvent* event)
{
    if (event->size().width() != event->oldSize().width())
        fitHeight();
}

int Legend::lineHeight() const
{
    return theme::lineHeight() + 2;
}

void Legend::fitHeight()
{
    setFixedHeight(neededHeight());
}

int Legend::neededHeight() const
{
    const int title = QFontMetrics(theme::font(TextStyle::Strong)).horizontalAdvance(m_readout.title);
    const bool wraps = isVisible() && title + entriesWidth(m_readout.entries) > width();
    return lineHeight() * (wraps ? 1 + static_cast<int>(linesOf(m_readout.entries, width()).size()) : 1);
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::font(TextStyle::Caption));
    const auto lines = linesOf(m_readout.entries, width());
    for (int top = height() - lineHeight() * static_cast<int>(lines.size()); const auto& line : lines) {
        for (int left = std::max(0, width() - entriesWidth(line)); const auto& entry : line) {
            const int room = entryWidth(painter.fontMetrics(), entry);
            paintEntry(painter, {left, top, room, lineHeight()}, entry);
            left += room;
        }
        top += lineHeight();
    }

    QRect free(0, 0, width() - (height() > lineHeight() ? 0 : entriesWidth(m_readout.entries)), lineHeight());
    const auto write = [&](const QString& text, TextStyle style, Tone tone) {
        painter.setFont(theme::font(style));
        painter.setPen(theme::color(tone));
        const auto metrics = painter.fontMetrics();
        painter.drawText(free, Qt::AlignVCenter, metrics.elidedText(text, Qt::ElideRight, free.width()));
        free.setLeft(free.left() + metrics.horizontalAdvance(text) + theme::gap);
    };
    write(m_readout.title, TextStyle::Strong, parentWidget()->hasFocus() ? Tone::Accent : Tone::Text);
    if (m_readout.entries.isEmpty() && height() > lineHeight())
        free.setRect(0, lineHeight(), width(), lineHeight());
    write(m_readout.note, TextStyle::Caption, m_readout.entries.isEmpty() ? Tone::Text : Tone::Muted);
}

} // namespace lockscope::ui

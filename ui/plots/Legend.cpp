#include "ui/plots/Legend.h"

#include "ui/theme/Theme.h"

#include <QPainter>
#include <QResizeEvent>

namespace lockscope::ui {

namespace {

constexpr int sampleLength = 16;
constexpr int wordGap = theme::gap * 5 / 8;

/// A slot of one width for each value keeps the entries from jumping as the values change.
int slotWidth(const QFontMetrics& metrics, const QString& value)
{
    const int least = metrics.horizontalAdvance(QStringLiteral("00.0 ms"));
    return value.isEmpty() ? 0 : std::max(least, metrics.horizontalAdvance(value)) + wordGap;
}

int entryWidth(const QFontMetrics& metrics, const Readout::Entry& entry)
{
    return theme::gap + sampleLength + 2 * wordGap + metrics.horizontalAdvance(entry.name)
         + slotWidth(metrics, entry.value) + slotWidth(metrics, entry.baseline);
}

int entriesWidth(const QList<Readout::Entry>& entries)
{
    const QFontMetrics metrics(theme::font(TextStyle::Caption));
    int width = 0;
    for (const auto& entry : entries)
        width += entryWidth(metrics, entry);
    return width;
}

void paintEntry(QPainter& painter, QRect area, const Readout::Entry& entry)
{
    const auto metrics = painter.fontMetrics();
    const int left = area.left() + theme::gap;
    const int middle = area.center().y() + 1;
    painter.fillRect(QRect(left, middle - 4, sampleLength, 9), entry.swatch);
    painter.setPen(entry.line);
    painter.drawLine(left, middle, left + sampleLength, middle);
    area.setLeft(left + sampleLength + wordGap);

    const auto write = [&](const QString& text, int room, Tone tone) {
        painter.setPen(theme::color(tone));
        painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip, text);
        area.setLeft(area.left() + room);
    };
    write(entry.name, metrics.horizontalAdvance(entry.name) + wordGap, Tone::Muted);
    write(entry.value, metrics.horizontalAdvance(entry.value) + wordGap, Tone::Text);
    write(entry.baseline, 0, Tone::Muted);
}

} // namespace

QString Readout::text() const
{
    QStringList parts{note};
    for (const auto& entry : entries)
        parts << QStringList{entry.name, entry.value, entry.baseline}.join(u' ').trimmed();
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
    // It does not shrink as the pointer moves, or the plot would move under it.
    if (isAnother || height() == lineHeight())
        fitHeight();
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
    const int title = QFontMetrics(theme::font(TextStyle::Strong)).horizontalAdvance(m_readout.title);
    const bool wraps = isVisible() && title + entriesWidth(m_readout.entries) > width();
    setFixedHeight(lineHeight() * (wraps ? 2 : 1));
}

void Legend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::font(TextStyle::Caption));
    const int entriesLeft = std::max(0, width() - entriesWidth(m_readout.entries));
    for (int left = entriesLeft; const auto& entry : std::as_const(m_readout.entries)) {
        const int room = entryWidth(painter.fontMetrics(), entry);
        paintEntry(painter, {left, height() - lineHeight(), room, lineHeight()}, entry);
        left += room;
    }

    QRect free(0, 0, height() > lineHeight() ? width() : entriesLeft, lineHeight());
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

#include "ui/widgets/CountTile.h"

#include "lockscope/base/text/Units.h"

#include <QPainter>

namespace lockscope::ui {

CountTile::CountTile(const Mark& mark)
    : m_mark(mark)
{
    setText(mark.word);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void CountTile::setCount(std::optional<qint64> count)
{
    if (std::exchange(m_count, count) == count)
        return;
    setAccessibleDescription(figure());
    update();
}

QString CountTile::figure() const
{
    return m_count ? formatCount(*m_count) : unknownValue;
}

/// It does not depend on the count, so that a row of tiles stands still.
QSize CountTile::sizeHint() const
{
    const QFontMetrics strong(theme::font(TextStyle::Strong));
    const QFontMetrics caption(theme::font(TextStyle::Caption));
    return {std::max(strong.horizontalAdvance(formatCount(999'999)) + 3 * theme::gap, caption.horizontalAdvance(text()))
                + 2 * theme::gap + 2,
            strong.height() + caption.height() + theme::gap};
}

QSize CountTile::minimumSizeHint() const
{
    return {7 * theme::gap, sizeHint().height()};
}

void CountTile::paintEvent(QPaintEvent* /*event*/)
{
    const bool hasAny = m_count > 0;
    const auto tone = hasAny ? m_mark.tone : Tone::Muted;
    const bool isAlarm = tone == Tone::Warning || tone == Tone::Danger;
    auto outline = underMouse() ? theme::color(Tone::Muted) : theme::line();
    auto ground = isAlarm ? theme::wash(tone) : theme::surface();
    if (isChecked()) {
        outline = theme::color(isAlarm ? tone : Tone::Accent);
        ground = theme::wash(isAlarm ? tone : Tone::Accent);
    }

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double pen = isChecked() ? 2 : 1;
    painter.setPen(hasFocus() ? QPen(theme::color(Tone::Text), pen, Qt::DotLine) : QPen(outline, pen));
    painter.setBrush(ground);
    painter.drawRoundedRect(QRectF(rect()).adjusted(pen / 2, pen / 2, -pen / 2, -pen / 2), theme::gap, theme::gap);

    auto line = rect().adjusted(theme::gap + 1, theme::gap / 2, -theme::gap / 2, -theme::gap / 2);
    painter.setFont(theme::font(TextStyle::Caption));
    painter.setPen(theme::color(hasAny ? Tone::Text : Tone::Muted));
    painter.drawText(line, Qt::AlignBottom, painter.fontMetrics().elidedText(text(), Qt::ElideRight, line.width()));

    painter.setFont(theme::font(hasAny ? TextStyle::Strong : TextStyle::Body));
    line.setHeight(painter.fontMetrics().height());
    const int icon = theme::scaled(theme::iconSize - 1);
    const int iconRoom = icon + theme::gap * 3 / 4;
    if (iconRoom + painter.fontMetrics().horizontalAdvance(figure()) <= line.width()) {
        theme::icon(m_mark.icon, tone).paint(&painter, line.left(), line.center().y() - icon / 2, icon, icon);
        line.setLeft(line.left() + iconRoom);
    }
    painter.setPen(theme::color(isAlarm || !hasAny ? tone : Tone::Text));
    painter.drawText(line, Qt::AlignVCenter, painter.fontMetrics().elidedText(figure(), Qt::ElideRight, line.width()));
}

} // namespace lockscope::ui

#include "ui/widgets/Badge.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

constexpr int badgePadding = 7;

int badgeIcon()
{
    return theme::scaled(12);
}

int badgeTextStart()
{
    return badgePadding + badgeIcon() + 5;
}

} // namespace

QSize badgeSize(const Mark& mark)
{
    const QFontMetrics metrics(theme::font(TextStyle::Caption));
    return {badgeTextStart() + metrics.horizontalAdvance(mark.word) + badgePadding + 2, metrics.height() + 4};
}

void paintBadge(QPainter& painter, const QRect& area, const Mark& mark)
{
    QRect pill({}, badgeSize(mark).boundedTo(area.size()));
    pill.moveTo(area.left(), area.top() + (area.height() - pill.height()) / 2);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::wash(mark.tone));
    painter.drawRoundedRect(pill, pill.height() / 2.0, pill.height() / 2.0);
    theme::icon(mark.icon, mark.tone)
        .paint(&painter, pill.left() + badgePadding, pill.top() + (pill.height() - badgeIcon()) / 2, badgeIcon(),
               badgeIcon());

    const auto text = pill.adjusted(badgeTextStart(), 0, -badgePadding, 0);
    painter.setFont(theme::font(TextStyle::Caption));
    painter.setPen(theme::color(mark.tone));
    painter.drawText(text, Qt::AlignVCenter, painter.fontMetrics().elidedText(mark.word, Qt::ElideRight, text.width()));
    painter.restore();
}

Badge::Badge()
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    theme::keepScaled(this, [this] { updateGeometry(); });
}

void Badge::setMark(const Mark& mark)
{
    if (mark == m_mark)
        return;
    m_mark = mark;
    setAccessibleName(mark.word);
    updateGeometry();
    update();
}

void Badge::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintBadge(painter, rect(), m_mark);
}

IconView::IconView(int size, const QIcon& icon)
{
    theme::keepScaled(this, [this, size] { setFixedSize(theme::scaled(size), theme::scaled(size)); });
    setIcon(icon);
}

void IconView::setIcon(const QIcon& icon)
{
    m_icon = icon;
    update();
}

void IconView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace lockscope::ui

#include "ui/widgets/ElidedLabel.h"

#include "ui/widgets/Controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace lockscope::ui {

QString abridged(const QString& text)
{
    constexpr qsizetype eachEnd = 200;
    return text.size() <= 2 * eachEnd ? text : text.left(eachEnd) + u'…' + text.right(eachEnd);
}

ElidedLabel::ElidedLabel(TextStyle style, Tone tone)
{
    setTextFormat(Qt::PlainText);
    setTextStyle(this, style);
    setTone(this, tone);
}

QSize ElidedLabel::sizeHint() const
{
    constexpr int widestInCharacters = 60;
    const auto metrics = fontMetrics();
    return {metrics.horizontalAdvance(text().left(widestInCharacters)) + 2, metrics.height()};
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !toolTip().isEmpty())
        return QLabel::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(rect(), static_cast<int>(alignment()),
                            fontMetrics().elidedText(abridged(text()), Qt::ElideMiddle, width()));
}

} // namespace lockscope::ui

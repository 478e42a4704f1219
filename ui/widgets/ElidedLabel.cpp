#include "ui/widgets/ElidedLabel.h"

#include "ui/widgets/Controls.h"

#include <QEvent>
#include <QPainter>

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
    if (event->type() == QEvent::ToolTip)
        setToolTip(plainToolTip(text()));
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(rect(), static_cast<int>(alignment()),
                            fontMetrics().elidedText(abridged(text()), Qt::ElideMiddle, width()));
}

} // namespace lockscope::ui

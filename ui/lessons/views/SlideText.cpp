#include "ui/lessons/views/SlideText.h"

#include "ui/lessons/views/Slide.h"

#include <QPainter>

namespace lockscope::ui {

namespace {

void makeSelfFitting(QLabel* label)
{
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

const char* iconOfCaption(Tone tone)
{
    if (tone == Tone::Good)
        return "check";
    return tone == Tone::Danger ? "warning" : "info";
}

} // namespace

Headline::Headline()
{
    makeSelfFitting(this);
}

void Headline::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setFont(slide::scaled(font(), 1.75, QFont::Bold));
    slide::write(painter, rect(), text(), theme::color(Tone::Text));
}

CaptionView::CaptionView()
{
    makeSelfFitting(this);
}

void CaptionView::say(const Caption& caption)
{
    m_caption = caption;
    setText(caption.text);
    update();
}

void CaptionView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const double em = slide::em(font());
    const auto tone = m_caption.isPast ? Tone::Muted : m_caption.tone;
    slide::paintCard(painter, rect());
    if (!m_caption.isPast)
        slide::fillRounded(painter, rect(), theme::gap, theme::wash(tone));

    const QRectF icon(0.8 * em, height() / 2.0 - 0.85 * em, 1.7 * em, 1.7 * em);
    theme::icon(iconOfCaption(m_caption.tone), tone).paint(&painter, icon.toRect());
    slide::write(painter, {width() - 3.6 * em, 0, 2.8 * em, 1.0 * height()}, m_caption.progress,
                 theme::color(Tone::Muted), Qt::AlignRight | Qt::AlignVCenter);
    painter.setFont(slide::scaled(font(), 1.25));
    slide::write(painter, QRectF(rect()).adjusted(3.2 * em, 0, -3.6 * em, 0), text(),
                 theme::color(m_caption.isPast ? Tone::Muted : Tone::Text), Qt::AlignVCenter | Qt::TextWordWrap);
}

} // namespace lockscope::ui

#include "ui/lessons/Slide.h"

#include <QAbstractButton>
#include <QFontInfo>
#include <QPainter>

namespace lockscope::ui::slide {

namespace {

/// The page in ems. In a window of 1280x720 that makes an em 18 pixels.
constexpr QSizeF pageInEms{64, 34.5};
constexpr int minPixelSize = 8;

QFont withPixelSize(QFont font, double size)
{
    font.setPixelSize(std::max(minPixelSize, qRound(size)));
    return font;
}

} // namespace

QFont fontFor(QSize page)
{
    return withPixelSize(theme::font(TextStyle::Body),
                         std::floor(std::min(page.width() / pageInEms.width(), page.height() / pageInEms.height())));
}

double em(const QFont& font)
{
    return QFontInfo(font).pixelSize();
}

void setFontRecursively(QWidget* root, const QFont& font)
{
    for (auto* widget : QList{root} + root->findChildren<QWidget*>()) {
        if (!widget->isWindow())
            widget->setFont(font);
    }
    for (auto* button : root->findChildren<QAbstractButton*>())
        button->setIconSize(QSizeF(1.25 * em(font), em(font)).toSize());
}

QFont scaled(const QFont& font, double scale, QFont::Weight weight)
{
    auto derived = withPixelSize(font, em(font) * scale);
    derived.setWeight(weight);
    return derived;
}

QFont monospaced(const QFont& font, double scale)
{
    return withPixelSize(theme::font(TextStyle::Code), em(font) * scale);
}

QFont fitted(QFont font, const QString& text, QSizeF room, int flags)
{
    const auto fits = [&] {
        const auto needed = QFontMetricsF(font).boundingRect(QRectF({}, room), flags, text).size();
        return needed.width() <= room.width() && (!(flags & Qt::TextWordWrap) || needed.height() <= room.height());
    };
    for (double size = em(font); size > minPixelSize && !fits(); --size)
        font = withPixelSize(font, size - 1);
    return font;
}

Mark markOf(const lessons::LessonVerdict& verdict)
{
    return verdict.isGood() ? Mark{verdict.title, "check", Tone::Good} : Mark{verdict.title, "error", Tone::Danger};
}

void write(QPainter& painter, const QRectF& place, const QString& text, const QColor& color, int flags)
{
    painter.save();
    painter.setFont(fitted(painter.font(), text, place.size(), flags));
    painter.setPen(color);
    painter.drawText(place, flags | Qt::TextDontClip, text);
    painter.restore();
}

void fillRounded(QPainter& painter, const QRectF& place, double radius, const QBrush& brush)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(place, radius, radius);
}

void paintCard(QPainter& painter, const QRectF& place)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::line());
    painter.setBrush(theme::surface());
    painter.drawRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), theme::gap, theme::gap);
}

void paintClient(QPainter& painter, const QRectF& disc, int client, const QString& name)
{
    painter.save();
    painter.setPen(QPen(theme::surface(), disc.height() / 14));
    painter.setBrush(theme::seriesColor(client));
    painter.drawEllipse(disc);
    auto font = withPixelSize(theme::font(TextStyle::Strong), disc.height() * 0.62);
    painter.setFont(font);
    painter.setPen(theme::color(Tone::OnAccent));
    painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, name.left(1));
    painter.restore();
}

} // namespace lockscope::ui::slide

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

void CaptionView::setCaption(const Caption& caption)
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

#include "ui/lessons/views/Slide.h"

#include <QAbstractButton>
#include <QFontInfo>
#include <QPainter>

namespace lockscope::ui::slide {

namespace {

/// The page in ems. In a window of 1280x720 that makes an em 18 pixels.
constexpr QSizeF pageInEms{64, 34.5};
constexpr int smallestType = 8;

QFont withPixelSize(QFont font, double size)
{
    font.setPixelSize(std::max(smallestType, qRound(size)));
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

void setType(QWidget* root, const QFont& font)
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
    for (double size = em(font); size > smallestType && !fits(); --size)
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

#include "ui/plots/Picture.h"

#include "ui/plots/Plot.h"
#include "ui/theme/Theme.h"

#include <QPainter>

namespace lockscope::ui {

QImage pictureOf(QWidget& plots, const QString& heading, const QString& caption)
{
    constexpr int scale = 2;
    constexpr int margin = 2 * theme::gap;
    const auto placeOf = [&plots](const QString& text, TextStyle style, int top) {
        const QRect room(margin, top, plots.width(), 0);
        return QFontMetrics(theme::font(style)).boundingRect(room, Qt::TextWordWrap, text) | room;
    };
    const auto headingPlace = placeOf(heading, TextStyle::Strong, margin);
    const auto captionPlace = placeOf(caption, TextStyle::Caption, headingPlace.bottom() + theme::gap / 2);
    const QPoint origin(margin, captionPlace.bottom() + margin);

    QImage image(QSize(plots.width() + 2 * margin, origin.y() + plots.height() + margin) * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme::surface());
    QPainter painter(&image);
    painter.setFont(theme::font(TextStyle::Strong));
    painter.setPen(theme::color(Tone::Text));
    painter.drawText(headingPlace, Qt::TextWordWrap | Qt::TextDontClip, heading);
    painter.setFont(theme::font(TextStyle::Caption));
    painter.setPen(theme::color(Tone::Muted));
    painter.drawText(captionPlace, Qt::TextWordWrap | Qt::TextDontClip, caption);

    const auto views = plots.findChildren<Plot*>();
    for (auto* view : views)
        view->redraw(scale);
    plots.render(&painter, origin, {}, QWidget::DrawChildren);
    for (auto* view : views)
        view->redraw(view->devicePixelRatioF());
    painter.end();
    return image;
}

} // namespace lockscope::ui

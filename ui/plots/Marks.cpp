#include "ui/plots/Marks.h"

#include <QPainter>

#include <array>

namespace lockscope::ui {

QPen hairline(const QColor& color, Qt::PenStyle style)
{
    return {color, 0, style, Qt::FlatCap};
}

QColor faded(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

QSizeF tagSize(const QPainter& painter, const QString& text)
{
    return painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(theme::gap, 0);
}

void paintTag(QPainter& painter, const QRectF& place, const QString& text, Tone tone)
{
    painter.fillRect(place, theme::wash(tone));
    painter.setPen(theme::color(tone));
    painter.drawText(place, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
}

void paintIfItFits(QPainter& painter, const QRectF& place, const QString& text, const QColor& color)
{
    if (place.width() < theme::gap || place.height() < painter.fontMetrics().ascent()
        || place.width() < painter.fontMetrics().horizontalAdvance(text) + 2)
        return;
    painter.setPen(color);
    painter.drawText(place, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
}

void paintMoments(QPainter& painter, const QRectF& area, const QList<report::ThresholdLine>& moments,
                  const std::function<double(double)>& pixelOf, Naming naming)
{
    const auto color = theme::color(Tone::Warning);
    // Moments often come in pairs, such as a release and the lease that it cost, so there are two rows of names.
    std::array<QList<QRectF>, 2> rows;
    QList<std::pair<QRectF, QString>> tags;
    for (const auto& moment : moments) {
        const double from = pixelOf(moment.at);
        const double to = pixelOf(moment.until.value_or(moment.at));
        if (to < area.left() - 1 || from > area.right())
            continue;
        if (moment.until)
            painter.fillRect(QRectF(from, area.top(), to - from, area.height()) & area, faded(color, 0.08F));
        if (from >= area.left() - 1) {
            painter.setPen(hairline(color, Qt::DashLine));
            painter.drawLine(QLineF(from, area.top(), from, area.bottom()));
        }
        if (naming == Naming::None || moment.label.isEmpty())
            continue;

        QRectF tag({std::max(from, area.left()), area.top()}, tagSize(painter, moment.label));
        if (naming == Naming::Above)
            tag.moveBottom(area.top());
        if (tag.right() > area.right())
            tag.moveRight(from);
        for (auto& row : rows) {
            if (std::ranges::none_of(row, [&tag](const QRectF& other) { return other.intersects(tag); })) {
                row << tag;
                tags.emplace_back(tag, moment.label);
                break;
            }
            tag.translate(0, tag.height());
        }
    }
    for (const auto& [place, text] : std::as_const(tags))
        paintTag(painter, place, text, Tone::Warning);
}

QStringList momentsAt(const QList<report::ThresholdLine>& moments, double place, double reach)
{
    QStringList labels;
    for (const auto& moment : moments) {
        if (place >= moment.at - reach && place <= moment.until.value_or(moment.at) + reach)
            labels << moment.label;
    }
    labels.removeDuplicates();
    return labels;
}

} // namespace lockscope::ui

#include "ui/plots/PainterCanvas.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace lockscope::ui {

namespace {

using report::ChartColor;

QColor opaqueColorOf(ChartColor color)
{
    switch (color.name) {
    case ChartColor::None:
        return Qt::transparent;
    case ChartColor::Surface:
        return theme::surface();
    case ChartColor::Text:
        return theme::color(Tone::Text);
    case ChartColor::Muted:
        return theme::color(Tone::Muted);
    case ChartColor::GridLine:
        return theme::line();
    case ChartColor::OnSeries:
        return theme::color(Tone::OnAccent);
    case ChartColor::Warning:
        return theme::color(Tone::Warning);
    case ChartColor::Danger:
        return theme::color(Tone::Danger);
    case ChartColor::OfSeries:
        return theme::seriesColor(color.series);
    }
    Q_UNREACHABLE();
}

QColor themeColorOf(ChartColor color)
{
    const auto opaque = opaqueColorOf(color);
    return color.opacity < 1 ? faded(opaque, static_cast<float>(color.opacity)) : opaque;
}

/// Diagonal stripes, with edges in the surface's colour that set them off from a bar of any colour.
QBrush hatchBrush(const QColor& color, double spacing)
{
    const double step = spacing / std::numbers::sqrt2;
    const auto edge = theme::surface();
    const auto clear = faded(edge, 0);
    QLinearGradient stripes(0, 0, step, step);
    stripes.setSpread(QGradient::RepeatSpread);
    stripes.setStops({{0, clear},
                      {0.06, edge},
                      {0.1, edge},
                      {0.17, color},
                      {0.39, color},
                      {0.46, edge},
                      {0.5, edge},
                      {0.56, clear}});
    return stripes;
}

} // namespace

QColor faded(QColor color, float opacity)
{
    color.setAlphaF(opacity);
    return color;
}

QPen penOf(const report::Stroke& stroke)
{
    QPen pen(themeColorOf(stroke.color), stroke.width, Qt::SolidLine, Qt::FlatCap);
    if (stroke.style != report::LineStyle::Solid)
        pen.setDashPattern(stroke.dashes());
    return pen;
}

PainterCanvas::PainterCanvas(QPainter& painter)
    : m_painter(painter)
    , m_font(painter.font())
{
}

void PainterCanvas::drawLine(const report::LineShape& shape)
{
    const auto& [line, stroke, tooltip] = shape;
    // Qt strokes a wide line about a hundred times slower than it fills a rectangle.
    if (stroke.width > 0 && stroke.style == report::LineStyle::Solid && line.y1() == line.y2()) {
        drawBox({{line.x1(), std::round(line.y1() - stroke.width / 2), line.dx(), stroke.width}, stroke.color});
        return;
    }
    m_painter.setPen(penOf(stroke));
    m_painter.drawLine(line);
}

void PainterCanvas::drawBox(const report::BoxShape& shape)
{
    const auto fill = themeColorOf(shape.fill);
    const bool hasOutline = shape.outline.name != ChartColor::None;
    if (!hasOutline && shape.radius == 0 && shape.hatchSpacing == 0) {
        m_painter.fillRect(shape.rect, fill);
        return;
    }
    m_painter.setPen(hasOutline ? penOf({shape.outline}) : QPen(Qt::NoPen));
    m_painter.setBrush(shape.hatchSpacing > 0 ? hatchBrush(fill, shape.hatchSpacing) : QBrush(fill));
    m_painter.drawRoundedRect(shape.rect, shape.radius, shape.radius);
}

void PainterCanvas::drawText(const report::TextShape& shape)
{
    const auto font = fontOf(shape.font);
    m_painter.setFont(font);
    m_painter.setPen(themeColorOf(shape.color));
    m_painter.drawText(
        shape.rect, static_cast<int>(shape.alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
        shape.isElided ? QFontMetricsF(font).elidedText(shape.text, Qt::ElideMiddle, shape.rect.width()) : shape.text);
}

double PainterCanvas::textWidth(const QString& text, report::ChartFont font) const
{
    return std::ceil(QFontMetricsF(fontOf(font)).horizontalAdvance(text));
}

double PainterCanvas::lineHeight() const
{
    return std::round(QFontMetricsF(m_font).height());
}

QFont PainterCanvas::fontOf(report::ChartFont font) const
{
    if (font == report::ChartFont::Normal)
        return m_font;
    return theme::font(font == report::ChartFont::Bold ? TextStyle::Strong : TextStyle::Code);
}

} // namespace lockscope::ui

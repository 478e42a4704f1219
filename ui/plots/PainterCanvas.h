#pragma once

#include "lockscope/report/charts/Layout.h"
#include "ui/theme/Theme.h"

#include <QPen>

class QPainter;

namespace lockscope::ui {

[[nodiscard]] QColor faded(QColor color, float opacity);
/// In the theme's colours.
[[nodiscard]] QPen penOf(const report::Stroke& stroke);

/// Draws chart shapes with a QPainter, in the theme's colours.
class PainterCanvas : public report::Canvas {
public:
    /// The painter's current font becomes the normal font.
    explicit PainterCanvas(QPainter& painter);

    void drawLine(const report::LineShape& shape) override;
    void drawBox(const report::BoxShape& shape) override;
    void drawText(const report::TextShape& shape) override;
    [[nodiscard]] double textWidth(const QString& text, report::ChartFont font) const override;
    [[nodiscard]] double lineHeight() const override;

private:
    [[nodiscard]] QFont fontOf(report::ChartFont font) const;

    QPainter& m_painter;
    QFont m_font;
};

} // namespace lockscope::ui

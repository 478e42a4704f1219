#pragma once

#include "lockscope/report/Chart.h"
#include "ui/theme/Theme.h"

#include <QPen>

#include <functional>

class QPainter;

/// What every kind of plot draws in the same way.
namespace lockscope::ui {

/// Cosmetic: any wider pen makes Qt's stroker a hundred times slower.
[[nodiscard]] QPen hairline(const QColor& color, Qt::PenStyle style = Qt::SolidLine);
[[nodiscard]] QColor faded(QColor color, float opacity);

/// The size of a few words on a wash.
[[nodiscard]] QSizeF tagSize(const QPainter& painter, const QString& text);
void paintTag(QPainter& painter, const QRectF& place, const QString& text, Tone tone);

/// Writes `text` in the middle of `place` if all of it fits.
void paintIfItFits(QPainter& painter, const QRectF& place, const QString& text, const QColor& color);

/// Where the names of moments go. Above the area they hide nothing, and need a line's room.
enum class Naming { Above, Inside, None };

/// A line down `area` for each moment, and a shade over each that lasted. Of a crowd, only the first are named.
void paintMoments(QPainter& painter, const QRectF& area, const QList<report::ThresholdLine>& moments,
                  const std::function<double(double)>& pixelOf, Naming naming);

/// The labels of the moments that are within `reach` of a place, or last over it.
[[nodiscard]] QStringList momentsAt(const QList<report::ThresholdLine>& moments, double place, double reach);

} // namespace lockscope::ui

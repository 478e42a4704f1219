#pragma once

#include "lockscope/lessons/LessonVerdict.h"
#include "ui/widgets/Badge.h"

#include <QRectF>

class QPainter;

/// The Lessons page is a slide: its type grows with its size, and every length on it is a multiple of that type.
namespace lockscope::ui::slide {

/// The running text of a page of this size.
[[nodiscard]] QFont fontFor(QSize page);
/// The unit of every length: the size of `font` in pixels.
[[nodiscard]] double em(const QFont& font);
/// Gives a font to a widget and to all in it, and icons to match. Under a style sheet, Qt does not pass fonts on.
void setType(QWidget* root, const QFont& font);

[[nodiscard]] QFont scaled(const QFont& font, double scale, QFont::Weight weight = QFont::Normal);
[[nodiscard]] QFont monospaced(const QFont& font, double scale = 1);
/// `font`, made smaller until `text` fits `room`. A translation may be longer than what the layout was made for.
[[nodiscard]] QFont fitted(QFont font, const QString& text, QSizeF room, int flags = Qt::TextSingleLine);

[[nodiscard]] Mark markOf(const lessons::LessonVerdict& verdict);

/// Draws all of `text` inside `place`, in the painter's font or a smaller one.
void write(QPainter& painter, const QRectF& place, const QString& text, const QColor& color,
           int flags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine);
void fillRounded(QPainter& painter, const QRectF& place, double radius, const QBrush& brush);
/// The surface of a view, with its outline.
void paintCard(QPainter& painter, const QRectF& place);
/// A client's initial on a disc of its colour, by which the eye follows it from view to view.
void paintClient(QPainter& painter, const QRectF& disc, int client, const QString& name);

} // namespace lockscope::ui::slide

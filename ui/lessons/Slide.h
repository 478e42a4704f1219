#pragma once

#include "lockscope/lessons/Recording.h"
#include "ui/widgets/Badge.h"

#include <QLabel>
#include <QRectF>

class QPainter;

/// The Lessons page scales like a slide: its font grows with its size, and every length is a multiple of the font size.
namespace lockscope::ui::slide {

/// The body font for a page of this size.
[[nodiscard]] QFont fontFor(QSize page);
/// The unit of every length: the size of `font` in pixels.
[[nodiscard]] double em(const QFont& font);
/// Gives a font to a widget and to all in it, and scales their icons. Under a style sheet, Qt does not pass fonts on.
void setFontRecursively(QWidget* root, const QFont& font);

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
/// A client's initial on a disc of its colour, which identifies it in every view.
void paintClient(QPainter& painter, const QRectF& disc, int client, const QString& name);

} // namespace lockscope::ui::slide

namespace lockscope::ui {

/// A line of large text. The font shrinks to fit, so the rest of the page never moves.
class Headline : public QLabel {
    Q_OBJECT

public:
    Headline();

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The current caption, in at most two lines. Its font shrinks to fit too.
class CaptionView : public QLabel {
    Q_OBJECT

public:
    struct Caption {
        QString text;
        Tone tone = Tone::Accent;
        /// `2/5`, or nothing.
        QString progress;
        /// The replay is between this caption and the next.
        bool isPast = false;
    };

    CaptionView();

    void setCaption(const Caption& caption);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Caption m_caption;
};

} // namespace lockscope::ui

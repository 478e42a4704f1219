#pragma once

#include "ui/theme/Icons.h"

#include <QWidget>

namespace lockscope::ui {

/// A state, told three ways so that colour is never alone.
struct Mark {
    QString word;
    QString icon;
    Tone tone = Tone::Muted;

    bool operator==(const Mark&) const = default;
};

[[nodiscard]] QSize badgeSize(const Mark& mark);
/// Draws a pill at the left of `area`.
void paintBadge(QPainter& painter, const QRect& area, const Mark& mark);

class Badge : public QWidget {
    Q_OBJECT

public:
    Badge();

    void setMark(const Mark& mark);
    [[nodiscard]] QSize sizeHint() const override { return badgeSize(m_mark); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Mark m_mark;
};

/// An icon on its own. Unlike a QLabel's pixmap, it follows the palette and the screen's scale.
class IconView : public QWidget {
    Q_OBJECT

public:
    explicit IconView(int size = theme::iconSize, const QIcon& icon = {});

    void setIcon(const QIcon& icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

} // namespace lockscope::ui

#pragma once

#include "ui/theme/Theme.h"

#include <QLabel>

namespace lockscope::ui {

/// One line of plain text that gives way in the middle. Unless it is given a tooltip, that has all of it.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(TextStyle style, Tone tone = Tone::Text);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// `text` without its middle if it is far longer than any screen. Laying out a name of megabytes would take seconds.
[[nodiscard]] QString abridged(const QString& text);

} // namespace lockscope::ui

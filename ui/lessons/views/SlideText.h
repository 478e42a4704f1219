#pragma once

#include "ui/theme/Theme.h"

#include <QLabel>

namespace lockscope::ui {

/// A line of large type. It is made smaller where it would not fit, and so never moves the rest of the page.
class Headline : public QLabel {
    Q_OBJECT

public:
    Headline();

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The one thing to read now, in two lines at most, under the same rule.
class CaptionView : public QLabel {
    Q_OBJECT

public:
    struct Caption {
        QString text;
        Tone tone = Tone::Accent;
        /// `2/5`, or nothing.
        QString progress;
        /// The replay has moved on, and the next is still to come.
        bool isPast = false;
    };

    CaptionView();

    void say(const Caption& caption);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Caption m_caption;
};

} // namespace lockscope::ui

#pragma once

#include <QComboBox>
#include <QWheelEvent>

namespace lockscope::ui {

/// Leaves the wheel to the form, so that scrolling past it changes no value.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox() { setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace lockscope::ui

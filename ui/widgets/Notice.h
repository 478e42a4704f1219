#pragma once

#include "ui/widgets/MessageBar.h"

#include <QTimer>

namespace lockscope::ui {

/// A message that floats over the foot of a widget, so that nothing moves, and goes once there has been time to read
/// it. One that is neutral and has a button tells of work under way, and stays.
class Notice : public MessageBar {
    Q_OBJECT

public:
    Notice();

    void floatOver(QWidget* area);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QTimer m_timeout;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/report/trace/TraceText.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class CycleView;

/// One cycle: its drawing, its story, and what each release would do.
class DeadlockView : public QWidget {
    Q_OBJECT

public:
    DeadlockView();

    void setDeadlock(const report::DeadlockText& deadlock);

private:
    CycleView* m_cycle;
    QLabel* m_sentence;
    QLabel* m_releases;
};

} // namespace lockscope::ui

#pragma once

#include "lockscope/load/run/Sweep.h"

#include <QWidget>

namespace lockscope::ui {

class ChartView;
class TextTable;

/// A sweep's plots against its setting, over a table from which to choose the step that the other tabs show.
class SweepView : public QWidget {
    Q_OBJECT

public:
    SweepView();

    void setSweep(const load::SweepResult& sweep, size_t step);

Q_SIGNALS:
    void stepChosen(size_t step);

private:
    QList<ChartView*> m_charts;
    TextTable* m_steps;
};

} // namespace lockscope::ui

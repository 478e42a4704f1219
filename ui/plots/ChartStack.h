#pragma once

#include "lockscope/report/Chart.h"

#include <QWidget>

#include <memory>

namespace lockscope::ui {

class ChartView;
class Viewport;

/// Charts one above the other. Neighbours with the same bottom axis are labelled, zoomed and read out as one.
class ChartStack : public QWidget {
    Q_OBJECT

public:
    /// `time` is for the charts over time, and may be shared with other stacks.
    explicit ChartStack(std::shared_ptr<Viewport> time);

    /// Each view is named after its chart's id.
    void setCharts(const QList<report::Chart>& charts);

private:
    std::shared_ptr<Viewport> m_time;
    std::shared_ptr<Viewport> m_other;
    QList<ChartView*> m_views;
};

} // namespace lockscope::ui

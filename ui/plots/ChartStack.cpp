#include "ui/plots/ChartStack.h"

#include "ui/plots/ChartView.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

ChartStack::ChartStack(std::shared_ptr<Viewport> time)
    : m_time(std::move(time))
    , m_other(std::make_shared<Viewport>())
{
    std::ignore = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
}

void ChartStack::setCharts(const QList<report::Chart>& charts)
{
    auto* column = static_cast<QVBoxLayout*>(layout());
    while (m_views.size() > charts.size())
        delete m_views.takeLast();
    while (m_views.size() < charts.size()) {
        auto* view = new ChartView;
        view->setLag(static_cast<int>(m_views.size()) * 15ms);
        column->addWidget(view);
        m_views << view;
    }

    const auto sharesItsAxis = [&charts](qsizetype index, qsizetype other) {
        return other >= 0 && other < charts.size()
            && charts[index].bottom.has_value() == charts[other].bottom.has_value();
    };
    for (int index = 0; index < charts.size(); ++index) {
        const auto& chart = charts[index];
        const bool isLast = !sharesItsAxis(index, index + 1);
        auto* view = m_views[index];
        view->setObjectName(chart.id);
        view->follow(chart.bottom ? m_other : m_time);
        view->setStanding({.isFirst = !sharesItsAxis(index, index - 1), .isLast = isLast});
        view->setChart(chart);
        // The axis takes a little of its height.
        column->setStretch(index, isLast ? 11 : 10);
    }
}

} // namespace lockscope::ui

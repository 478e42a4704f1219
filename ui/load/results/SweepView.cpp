#include "ui/load/results/SweepView.h"

#include "lockscope/report/compare/SweepReport.h"
#include "ui/load/results/TextTable.h"
#include "ui/plots/ChartView.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

SweepView::SweepView()
    : m_steps(named("sweepSteps", new TextTable(tr("Steps of the sweep"))))
{
    const auto setting = std::make_shared<Viewport>();
    auto* row = makeLayout<QHBoxLayout>();
    for (const auto& chart : report::chartsOfSweep({})) {
        m_charts << new ChartView;
        m_charts.last()->setObjectName(chart.id);
        m_charts.last()->follow(setting);
        row->addWidget(m_charts.last(), 1);
    }

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap / 2);
    column->addLayout(row, 1);
    column->addWidget(m_steps);
    connect(m_steps, &TextTable::rowSelected, this, [this](int step) { Q_EMIT stepChosen(static_cast<size_t>(step)); });
}

void SweepView::setSweep(const load::SweepResult& sweep, size_t step)
{
    for (int index = 0; const auto& chart : report::chartsOfSweep(sweep))
        m_charts.at(index++)->setChart(chart);

    constexpr size_t mostRows = 5;
    const QSignalBlocker blocker(this);
    m_steps->setFixedHeight(m_steps->heightFor(static_cast<int>(std::min(sweep.plan.steps.size(), mostRows))));
    m_steps->setTable(report::tableOf(sweep));
    if (std::cmp_not_equal(m_steps->selectedRow(), step))
        m_steps->selectRow(static_cast<int>(step));
}

} // namespace lockscope::ui

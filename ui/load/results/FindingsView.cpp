#include "ui/load/results/FindingsView.h"

#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/Findings.h"
#include "ui/load/results/TextTable.h"
#include "ui/plots/LaneView.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

namespace {

/// Its timeline may have grown since.
bool isSameFinding(const analysis::Finding& one, const analysis::Finding& other)
{
    return one.kind == other.kind && one.at == other.at && one.contenders == other.contenders
        && one.locks == other.locks;
}

} // namespace

FindingsView::FindingsView()
    : m_list(named("findingList", new TextTable(tr("Findings"))))
    , m_sentence(named("findingSentence", makeParagraph()))
    , m_timeline(named("finding", new LaneView))
{
    theme::keepScaled(this, [this] { m_list->setFixedWidth(theme::widthOfDigits(31)); });
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* detail = makeLayout<QVBoxLayout>();
    detail->addWidget(m_sentence);
    detail->addWidget(m_timeline, 1);
    auto* row = makeLayout<QHBoxLayout>(this, 0, 2 * theme::gap);
    row->addWidget(m_list);
    row->addLayout(detail, 1);
    connect(m_list, &TextTable::rowSelected, this, &FindingsView::showSelected);
}

void FindingsView::setResult(const load::RunResult& result)
{
    m_result = result;
    const auto& findings = m_result.findings;
    report::ReportTable table{.columns = {{tr("At"), true}, {tr("Finding")}}};
    for (size_t index = 0; const auto& text : report::findingsOf(m_result))
        table.rows << QStringList{tr("%1 s").arg(toSeconds(findings[index++].at), 0, 'f', 2), text.title};
    m_list->setTable(table);

    auto chosen =
        std::ranges::find_if(findings, [this](const auto& it) { return m_selected && isSameFinding(it, *m_selected); });
    if (chosen == findings.end())
        chosen = std::ranges::find_if(findings, &analysis::Finding::isViolation);
    const auto row = chosen == findings.end() ? 0 : static_cast<int>(chosen - findings.begin());
    if (row == m_list->selectedRow())
        showSelected();
    else
        m_list->selectRow(row);
}

void FindingsView::showSelected()
{
    const auto row = m_list->selectedRow();
    const auto& finding = m_result.findings.at(static_cast<size_t>(row));
    if (!m_selected || !isSameFinding(finding, *m_selected))
        m_timeline->viewport().zoomTo(std::nullopt);
    m_selected = finding;
    m_sentence->setText(report::findingsOf(m_result).at(row).sentence);
    m_timeline->setChart(report::timelineOf(m_result, static_cast<size_t>(row)));
}

} // namespace lockscope::ui

#include "ui/load/results/ComparisonView.h"

#include "ui/load/results/TextTable.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

ComparisonView::ComparisonView()
    : m_sentence(named("comparisonSentence", makeParagraph()))
    , m_figures(named("comparedFigures", new TextTable(tr("The figures of both runs"))))
    , m_settings(named("comparedSettings", new TextTable(tr("What was set differently"))))
{
    auto* tables = makeLayout<QHBoxLayout>(nullptr, 0, 2 * theme::gap);
    tables->addWidget(m_figures, 5);
    tables->addWidget(m_settings, 3);
    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_sentence);
    column->addLayout(tables, 1);
}

void ComparisonView::setComparison(const report::Comparison& comparison, const QString& key)
{
    m_sentence->setText(key + u' ' + comparison.summary);
    m_figures->setTable(comparison.figures);
    m_settings->setTable(comparison.settings);
    m_settings->setVisible(!comparison.settings.rows.isEmpty());
}

} // namespace lockscope::ui

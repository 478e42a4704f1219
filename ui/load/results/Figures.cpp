#include "ui/load/results/Figures.h"

#include "ui/load/results/TextTable.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QFormLayout>

namespace lockscope::ui {

FigureTile::FigureTile()
    : m_name(new ElidedLabel(TextStyle::Caption, Tone::Muted))
    , m_value(new ElidedLabel(TextStyle::Figure))
{
    setProperty("look", "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->setContentsMargins(theme::gap * 3 / 2, theme::gap * 5 / 8, theme::gap / 2, theme::gap * 3 / 8);
    column->addWidget(m_name);
    column->addWidget(m_value);
}

void FigureTile::setFigure(const QString& name, const QString& value, Tone tone)
{
    m_name->setText(name);
    m_value->setText(value);
    setTone(m_value, tone);
}

FigureGrid::FigureGrid()
    : m_groups(new TextTable(tr("Figures by group")))
{
    auto* row = makeLayout<QHBoxLayout>(nullptr, theme::gap, 5 * theme::gap);
    for (auto*& column : m_columns) {
        column = makeLayout<QFormLayout>(nullptr, 0, theme::gap / 2);
        column->setHorizontalSpacing(2 * theme::gap);
        row->addLayout(column, 1);
    }
    auto* page = makeLayout<QVBoxLayout>(this);
    page->addWidget(m_groups);
    page->addLayout(row);
    page->addStretch();
}

void FigureGrid::setResult(const load::RunResult& result)
{
    const auto groups = report::groupsOf(result);
    m_groups->setTable(groups);
    m_groups->setFixedHeight(m_groups->heightFor(static_cast<int>(groups.rows.size())) + theme::gap * 3 / 2);
    m_groups->setVisible(!groups.rows.isEmpty());
    showFigures(report::figuresOf(result));
}

void FigureGrid::showFigures(const QList<report::Figure>& figures)
{
    if (m_rows.size() != figures.size()) {
        m_rows.clear();
        for (auto* column : m_columns) {
            while (column->rowCount() > 0)
                column->removeRow(0);
        }
    }
    while (m_rows.size() < figures.size()) {
        auto* column = 2 * m_rows.size() < figures.size() ? m_columns.front() : m_columns.back();
        const auto& [name, value] = m_rows.emplace_back(makeLabel({}, TextStyle::Body, Tone::Muted), makeParagraph());
        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        column->addRow(name, value);
    }
    for (qsizetype row = 0; row < figures.size(); ++row) {
        m_rows[row].first->setText(figures[row].label);
        m_rows[row].second->setText(figures[row].value);
    }
}

ComparisonView::ComparisonView()
    : m_sentence(named("comparisonSentence", makeParagraph()))
    , m_figures(named("comparedFigures", new TextTable(tr("The figures of both runs"))))
    , m_settings(named("comparedSettings", new TextTable(tr("Settings that differ"))))
{
    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_sentence);
    column->addWidget(m_settings);
    column->addWidget(m_figures, 1);
}

void ComparisonView::setComparison(const report::Comparison& comparison, const QString& key)
{
    m_sentence->setText(key + u' ' + comparison.summary);
    m_figures->setTable(comparison.figures);
    m_settings->setTable(comparison.settings);
    constexpr qsizetype mostRows = 3;
    m_settings->setFixedHeight(
        m_settings->heightFor(static_cast<int>(std::min(comparison.settings.rows.size(), mostRows))));
    m_settings->setVisible(!comparison.settings.rows.isEmpty());
}

} // namespace lockscope::ui

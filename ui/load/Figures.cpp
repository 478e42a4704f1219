#include "ui/load/Figures.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QFormLayout>

namespace lockscope::ui {

Tile::Tile()
    : m_name(new ElidedLabel(TextStyle::Caption, Tone::Muted))
    , m_value(new ElidedLabel(TextStyle::Figure))
{
    setProperty("look", "card");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->setContentsMargins(theme::gap * 3 / 2, theme::gap, theme::gap / 2, theme::gap * 3 / 4);
    column->addWidget(m_name);
    column->addWidget(m_value);
}

void Tile::setFigure(const QString& name, const QString& value, Tone tone)
{
    m_name->setText(name);
    m_value->setText(value);
    setTone(m_value, tone);
}

FigureGrid::FigureGrid()
    : m_form(makeLayout<QFormLayout>(this, theme::gap / 2, theme::gap / 2))
{
    setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 52);
    m_form->setHorizontalSpacing(4 * theme::gap);
}

void FigureGrid::setFigures(const QList<report::Figure>& figures)
{
    while (m_rows.size() > figures.size())
        m_form->removeRow(m_rows.takeLast().first);
    while (m_rows.size() < figures.size()) {
        m_rows.emplace_back(makeLabel({}, TextStyle::Body, Tone::Muted), makeParagraph());
        m_rows.last().second->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        m_form->addRow(m_rows.last().first, m_rows.last().second);
    }
    for (qsizetype row = 0; row < figures.size(); ++row) {
        m_rows[row].first->setText(figures[row].label);
        m_rows[row].second->setText(figures[row].value);
    }
}

} // namespace lockscope::ui

#include "ui/load/results/TextTable.h"

#include "ui/widgets/Controls.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace lockscope::ui {

TextTable::TextTable(const QString& name)
    : m_model(new QStandardItemModel(this))
{
    setAccessibleName(name);
    setModel(m_model);
    horizontalHeader()->setSectionsClickable(false);
    makeCompact();
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (selectedRow() >= 0)
            Q_EMIT rowSelected(selectedRow());
    });
}

void TextTable::setTable(const report::ReportTable& table)
{
    if (selectedRow() >= table.rows.size())
        selectionModel()->clear();
    m_model->setColumnCount(static_cast<int>(table.columns.size()));
    m_model->setRowCount(static_cast<int>(table.rows.size()));
    for (int column = 0; column < table.columns.size(); ++column) {
        const auto& [heading, holdsFigures] = table.columns[column];
        const int alignment = holdsFigures ? Qt::AlignRight : Qt::AlignLeft;
        m_model->setHeaderData(column, Qt::Horizontal, heading);
        m_model->setHeaderData(column, Qt::Horizontal, alignment, Qt::TextAlignmentRole);

        int widest = fontMetrics().size(0, heading).width();
        for (int row = 0; row < table.rows.size(); ++row) {
            const auto text = table.rows[row].value(column);
            widest = std::max(widest, fontMetrics().horizontalAdvance(text));
            m_model->setItemData(m_model->index(row, column), {{Qt::DisplayRole, text},
                                                               {Qt::AccessibleTextRole, text},
                                                               {Qt::ToolTipRole, plainToolTip(text)},
                                                               {Qt::TextAlignmentRole, alignment}});
            m_model->item(row, column)->setEditable(false);
        }
        setColumnWidth(column, std::min(widest, widthOfLetters(fontMetrics(), 28)) + theme::gap * 5 / 2);
    }
    // Spare room goes to words, and never between a figure and its neighbour.
    const bool endsInFigures = !table.columns.isEmpty() && table.columns.last().holdsFigures;
    horizontalHeader()->setStretchLastSection(!endsInFigures);
    m_leastNameWidth = endsInFigures ? std::optional(columnWidth(0)) : std::nullopt;
    stretchNames();
}

// QHeaderView::Stretch would also squeeze them to nothing.
void TextTable::stretchNames()
{
    if (const int others = horizontalHeader()->length() - columnWidth(0); m_leastNameWidth)
        setColumnWidth(0, std::max(*m_leastNameWidth, viewport()->width() - others));
}

void TextTable::resizeEvent(QResizeEvent* event)
{
    TableView::resizeEvent(event);
    stretchNames();
}

int TextTable::selectedRow() const
{
    return selectionModel()->selectedRows().value(0).row();
}

} // namespace lockscope::ui

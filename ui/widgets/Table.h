#pragma once

#include "ui/widgets/CellModel.h"

#include <QStyledItemDelegate>
#include <QTableView>

namespace lockscope::ui {

/// Paints a cell with no help from the style, which costs several times as much and would ignore the padding.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    virtual void paintContent(QPainter& painter, const QRect& area, const QModelIndex& index) const;
};

/// A read-only table of whole rows, all of one height. Ctrl+C copies the selected row.
class Table : public QTableView {
    Q_OBJECT

public:
    Table();
    /// With the columns that the model's headings ask for.
    explicit Table(CellModel& model);

    /// In average characters. A width of 0 takes what the others leave.
    void setColumnWidths(const QList<int>& widths);
    /// Once the user has scrolled down, the rows in view stay there as others are put before them.
    void holdRowsInView();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QList<Heading> m_headings;
    QPersistentModelIndex m_topRow;
};

} // namespace lockscope::ui

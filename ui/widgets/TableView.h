#pragma once

#include "ui/widgets/CellModel.h"

#include <QStyledItemDelegate>
#include <QTableView>

namespace lockscope::ui {

class Columns;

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
class TableView : public QTableView {
    Q_OBJECT

public:
    TableView();
    /// With the columns that the model's headings ask for.
    explicit TableView(CellModel& model);

    /// Null unless it has headings.
    [[nodiscard]] Columns* columns() const { return m_columns; }
    /// For a table that shares its room: the rows stand closer together.
    void makeCompact();
    /// The height that shows this many rows.
    [[nodiscard]] int heightFor(int rows) const;
    /// Once the user has scrolled down, the rows in view stay there as others are put before them.
    void holdRowsInView();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setRowPadding(int padding);

    Columns* m_columns = nullptr;
    QPersistentModelIndex m_topRow;
};

} // namespace lockscope::ui

#pragma once

#include <QStyledItemDelegate>
#include <QTableView>

namespace lockscope::ui {

/// What a model may tell a Table, beyond Qt's own roles.
enum TableRole {
    MarkRole = Qt::UserRole, ///< A Mark, drawn as a badge in place of the text.
    FirstOwnRole,
};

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

    /// In average characters. A width of 0 takes what the others leave.
    void setColumnWidths(const QList<int>& widths);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace lockscope::ui

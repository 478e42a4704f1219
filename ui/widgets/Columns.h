#pragma once

#include "ui/widgets/CellModel.h"

class QAction;
class QTableView;

namespace lockscope::ui {

/// Sizes a table's columns, and leaves out those that it has no room for, unless the user has decided otherwise.
class Columns : public QObject {
    Q_OBJECT

public:
    /// It belongs to the table, whose header gets its actions as a menu.
    Columns(QTableView& table, const QList<Heading>& headings);

    /// Call it when the table's width has changed.
    void fit();
    /// One for each column that can be hidden, and one that resets them all.
    [[nodiscard]] QList<QAction*> actions() const;

    /// What the user has changed, such as `3:hidden` and `0:21.5`. Widths are in digits, so they suit any font.
    [[nodiscard]] QStringList choices() const;
    /// Ignores what it does not understand.
    void setChoices(const QStringList& choices);

private:
    struct Column {
        Heading heading;
        /// Null for a column that takes what the others leave, which is always shown.
        QAction* toggle = nullptr;
        std::optional<bool> isWanted;
        std::optional<double> width;
    };

    QTableView& m_table;
    QList<Column> m_columns;
    bool m_isFitting = false;
};

} // namespace lockscope::ui

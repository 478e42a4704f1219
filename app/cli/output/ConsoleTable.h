#pragma once

#include <QStringList>

namespace lockscope::cli {

/// Columns of text that line up. Nothing is cut off, so that names can be copied.
class ConsoleTable {
public:
    struct ColumnTitle {
        QString heading;
        Qt::AlignmentFlag alignment = Qt::AlignLeft;
    };

    /// If every heading is empty there is no heading line.
    explicit ConsoleTable(QList<ColumnTitle> columns);

    /// One cell for each column.
    void addRow(QStringList cells);

    /// Without a line break at the end.
    [[nodiscard]] QString toText() const;

private:
    QList<ColumnTitle> m_columns;
    QList<QStringList> m_rows;
};

} // namespace lockscope::cli

#include "cli/output/ConsoleTable.h"

#include "lockscope/base/platform/Platform.h"

namespace lockscope::cli {

ConsoleTable::ConsoleTable(QList<ColumnTitle> columns)
    : m_columns(std::move(columns))
{
    QStringList headings;
    for (const auto& column : std::as_const(m_columns))
        headings << column.heading;
    if (!headings.join(QString()).isEmpty())
        addRow(headings);
}

void ConsoleTable::addRow(QStringList cells)
{
    Q_ASSERT(cells.size() == m_columns.size());
    m_rows << std::move(cells);
}

QString ConsoleTable::toText() const
{
    // One very long cell juts out, rather than stretching every row.
    constexpr qsizetype widestColumn = 80;
    QList<qsizetype> widths(m_columns.size(), 0);
    for (const auto& row : m_rows) {
        for (qsizetype column = 0; column < row.size(); ++column) {
            if (const auto width = platform::terminalWidth(row[column]); width <= widestColumn)
                widths[column] = std::max(widths[column], width);
        }
    }

    QStringList lines;
    for (const auto& row : m_rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column) {
            const QString padding(std::max<qsizetype>(widths[column] - platform::terminalWidth(row[column]), 0), u' ');
            line += m_columns[column].alignment == Qt::AlignRight ? padding + row[column] : row[column] + padding;
            line += u"  ";
        }
        while (line.endsWith(u' '))
            line.chop(1);
        lines << line;
    }
    return lines.join(u'\n');
}

} // namespace lockscope::cli

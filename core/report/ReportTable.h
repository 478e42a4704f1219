#pragma once

#include <QStringList>

namespace lockscope::report {

/// Formatted figures, as plain text.
struct ReportTable {
    struct Column {
        QString heading;
        /// Figures are aligned to the right.
        bool holdsFigures = false;
    };

    QList<Column> columns;
    QList<QStringList> rows;
};

} // namespace lockscope::report

#pragma once

#include <QStringList>

namespace lockscope::report {

struct ReportColumn {
    QString heading;
    /// Figures are aligned to the right.
    bool holdsFigures = false;
};

/// Formatted figures, as plain text.
struct ReportTable {
    QList<ReportColumn> columns;
    QList<QStringList> rows;
};

} // namespace lockscope::report

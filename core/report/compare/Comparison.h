#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/charts/Chart.h"
#include "lockscope/report/text/Figures.h"

namespace lockscope::report {

/// Two runs side by side: A is the baseline, and each change is from A to B.
struct Comparison {
    QString title;
    /// One sentence of plain text.
    QString summary;
    /// What the figures of each hold for.
    QStringList conditions;
    /// Settings that differ: the setting, A, B.
    ReportTable settings;
    /// The figure, A, B, the change.
    ReportTable figures;
    /// Those of chartsOf(), then distributionOf(), with A behind B.
    QList<Chart> charts;
};

[[nodiscard]] Comparison compare(const load::RunResult& a, const load::RunResult& b);

} // namespace lockscope::report

#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/text/Figures.h"

/// A run in words and figures, as plain text.
namespace lockscope::report {

/// The scenario's name, if it has one.
[[nodiscard]] QString titleOf(const load::RunResult& result);

/// `Passed`, `Failed`, `Stopped`, `Broke off` or `Running`
[[nodiscard]] QString verdictOf(const load::RunResult& result);

/// One sentence: the outcome and what limited the run, or how it is going.
[[nodiscard]] QString summaryOf(const load::RunResult& result);

/// What the checker found, as one sentence.
[[nodiscard]] QString checkerVerdictOf(const load::RunResult& result);

/// What the figures hold for, on one line: the round trip, the topology and the profiles. A sweep may have raised the
/// round trip to `longestRtt`.
[[nodiscard]] QString conditionsOf(const load::RunResult& result, Duration longestRtt = {});

struct Figure {
    QString label;
    QString value;
    /// The same as a number, if it is one that runs can be compared by.
    std::optional<double> amount;
};

/// Every figure of a result, formatted for a table.
[[nodiscard]] QList<Figure> figuresOf(const load::RunResult& result);

/// A row for each group, or none if there is only one.
[[nodiscard]] ReportTable groupsOf(const load::RunResult& result);

} // namespace lockscope::report

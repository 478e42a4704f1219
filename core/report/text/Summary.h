#pragma once

#include "lockscope/load/result/RunResult.h"
#include "lockscope/report/text/Figures.h"

/// A run in words and figures, as plain text.
namespace lockscope::report {

/// The scenario's name, if it has one.
[[nodiscard]] QString titleOf(const load::RunResult& result);

/// A run with no criteria that nothing fails has only finished.
enum class RunOutcome { Running, Passed, Finished, Failed, Stopped, BrokeOff };

inline constexpr Names<RunOutcome, 6> outcomeNames{{{RunOutcome::Running, "running"},
                                                    {RunOutcome::Passed, "passed"},
                                                    {RunOutcome::Finished, "finished"},
                                                    {RunOutcome::Failed, "failed"},
                                                    {RunOutcome::Stopped, "stopped"},
                                                    {RunOutcome::BrokeOff, "broke-off"}}};

[[nodiscard]] RunOutcome outcomeOf(const load::RunResult& result);
/// The same as a word or two.
[[nodiscard]] QString verdictOf(const load::RunResult& result);

/// One sentence: the outcome and what limited the run, or how it is going.
[[nodiscard]] QString summaryOf(const load::RunResult& result);

/// Whether another run may deadlock although this one did not, since it takes locks in no fixed order.
[[nodiscard]] bool mayStillCollapse(const load::RunResult& result);
/// Its date, machine, server and version, on one line. Empty if they are not known.
[[nodiscard]] QString provenanceOf(const load::RunResult& result);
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

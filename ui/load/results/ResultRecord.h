#pragma once

#include "lockscope/report/Export.h"
#include "ui/widgets/Badge.h"

namespace lockscope::ui {

/// A run or a sweep that the window has made or opened.
struct ResultRecord {
    /// `Run 3`, or a file's name.
    QString title;
    report::RunOrSweep outcome;
    /// Of a sweep, if the user has chosen one.
    std::optional<size_t> chosenStep;
    /// It came from a file, or has been exported.
    bool isSaved = false;

    /// Null for a run.
    [[nodiscard]] const load::SweepResult* sweep() const { return std::get_if<load::SweepResult>(&outcome); }
    /// Of a sweep: the chosen step, or else the one under way, the first unsafe one or the highest that passes.
    [[nodiscard]] size_t step() const;
    /// The run itself, or that step's.
    [[nodiscard]] const load::RunResult& run() const;

    [[nodiscard]] bool isFinished() const;
    /// From 0 to 1.
    [[nodiscard]] double progress() const;
    [[nodiscard]] Mark mark() const;
    /// Its title, its scenario's name, and when and where it ran.
    [[nodiscard]] QString origin() const;
    [[nodiscard]] QString summary() const;
    /// What the figures of run() hold for.
    [[nodiscard]] QString conditions() const;
};

} // namespace lockscope::ui

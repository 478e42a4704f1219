#pragma once

#include "lockscope/load/run/Sweep.h"

#include <QJsonObject>

#include <variant>

namespace lockscope::report {

/// What can be saved and reported. A sweep must have at least one run.
using RunOrSweep = std::variant<load::RunResult, load::SweepResult>;

/// Only `Json` can be opened again.
enum class ResultFormat { Json, Html, Csv, JUnit };

/// What `--json` prints.
[[nodiscard]] QJsonObject outcomeJson(const RunOrSweep& outcome);

/// Replaces the file whole, or not at all.
[[nodiscard]] Result<> saveOutcome(const RunOrSweep& outcome, ResultFormat format, const QString& path);

/// Reads what was saved as `Json`.
[[nodiscard]] Result<RunOrSweep> openOutcome(const QString& path);

} // namespace lockscope::report

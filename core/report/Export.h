#pragma once

#include "lockscope/load/run/Sweep.h"

#include <QJsonObject>

#include <variant>

namespace lockscope::report {

/// What can be saved and reported. A sweep must have at least one run.
using Outcome = std::variant<load::RunResult, load::SweepResult>;

/// Only `Json` can be opened again.
enum class Format { Json, Html, Csv, JUnit };

/// What `--json` prints.
[[nodiscard]] QJsonObject outcomeJson(const Outcome& outcome);

/// Replaces the file whole, or not at all.
[[nodiscard]] Result<> saveOutcome(const Outcome& outcome, Format format, const QString& path);

/// Reads what was saved as `Json`.
[[nodiscard]] Result<Outcome> openOutcome(const QString& path);

} // namespace lockscope::report

#pragma once

#include "lockscope/load/run/Sweep.h"
#include "lockscope/report/compare/Comparison.h"

/// The contents of the files that an outcome is exported as, in UTF-8.
namespace lockscope::report {

[[nodiscard]] QByteArray htmlOf(const load::RunResult& result);
[[nodiscard]] QByteArray htmlOf(const load::SweepResult& sweep);
[[nodiscard]] QByteArray htmlOf(const Comparison& comparison);

/// A row for each interval.
[[nodiscard]] QByteArray csvOf(const load::RunResult& result);
/// A row for each step.
[[nodiscard]] QByteArray csvOf(const load::SweepResult& sweep);

/// A test case fails if the outcome does, or if the run was stopped.
[[nodiscard]] QByteArray junitOf(const load::RunResult& result);
[[nodiscard]] QByteArray junitOf(const load::SweepResult& sweep);

} // namespace lockscope::report

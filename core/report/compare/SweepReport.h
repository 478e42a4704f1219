#pragma once

#include "lockscope/load/run/Sweep.h"
#include "lockscope/report/charts/Chart.h"
#include "lockscope/report/text/Figures.h"

namespace lockscope::report {

/// One sentence of plain text: the highest value that passes and what fails above it, or how the sweep is going.
[[nodiscard]] QString summaryOf(const load::SweepResult& sweep);

/// Whether a repeat of a sweep may well name another value, since one next to its answer passed or failed narrowly.
[[nodiscard]] bool isWithinNoise(const load::SweepResult& sweep);
/// As for a run.
[[nodiscard]] QString conditionsOf(const load::SweepResult& sweep);

/// `rate = 2000`
[[nodiscard]] QString settingOf(const load::SweepResult& sweep, size_t step);

/// `sweep-throughput` and `sweep-p99`, against the setting, with the highest value that passes marked.
[[nodiscard]] QList<Chart> chartsOfSweep(const load::SweepResult& sweep);

/// A row for each step that has run.
[[nodiscard]] ReportTable tableOf(const load::SweepResult& sweep);

} // namespace lockscope::report

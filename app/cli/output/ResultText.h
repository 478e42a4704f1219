#pragma once

#include "lockscope/load/run/Sweep.h"
#include "lockscope/report/Comparison.h"

namespace lockscope::cli {

/// For a terminal. Each opens with its one sentence.
[[nodiscard]] QString resultText(const load::RunResult& result);
[[nodiscard]] QString resultText(const load::SweepResult& sweep);
[[nodiscard]] QString resultText(const report::Comparison& comparison);

} // namespace lockscope::cli

#pragma once

#include "lockscope/load/analysis/RunResult.h"

namespace lockscope::load::engine {

/// Fills in what follows from a finished run's figures: its thresholds, what limited it, and whether it passed.
void assess(RunResult& result);

} // namespace lockscope::load::engine

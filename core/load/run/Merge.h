#pragma once

#include "lockscope/load/analysis/RunResult.h"

namespace lockscope::load {

/// Joins the results of all shards of one run, in any order, and judges the whole anew. Counts, histograms and the
/// timeline are exact. A shard that is missing, repeated or from another run is an error that names it.
[[nodiscard]] Result<RunResult> merge(std::vector<RunResult> shards);

} // namespace lockscope::load

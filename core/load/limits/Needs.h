#pragma once

#include "lockscope/load/scenario/Scenario.h"
#include "lockscope/load/scenario/Target.h"

namespace lockscope::load {

struct SweepPlan;

[[nodiscard]] Needs needsOf(const Scenario& scenario, const Target& target);
/// The most that any step takes, which need not be the last.
[[nodiscard]] Needs needsOf(const SweepPlan& plan, const Target& target);

/// What one of so many shards takes.
[[nodiscard]] Needs shareOf(const Needs& needs, int shards);

} // namespace lockscope::load

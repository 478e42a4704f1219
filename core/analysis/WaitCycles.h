#pragma once

#include "lockscope/analysis/ContenderState.h"

#include <span>

namespace lockscope::analysis {

/// Contenders of whom each has a lock that the one before waits for, and the first one that the last waits for.
using WaitCycle = std::vector<const ContenderState*>;

/// Cycles among contenders that each have some locks and want another. No two share a contender, and
/// none is left among the rest. It takes time in proportion to the members that they have.
[[nodiscard]] std::vector<WaitCycle> waitCyclesAmong(std::span<const ContenderState* const> gatherers);

} // namespace lockscope::analysis

#pragma once

#include "simulation/checker/Violation.h"

namespace lockscope::simulation {

struct RunResult {
    /// The first of each kind.
    std::vector<Violation> violations;
    /// Zero unless the run was traced.
    size_t traceHash = 0;
    int grants = 0;
};

/// Runs one seed in virtual time. No Clock may exist on this thread.
[[nodiscard]] RunResult runSeed(uint64_t seed, Trace::Mode mode = Trace::Mode::Off);

} // namespace lockscope::simulation

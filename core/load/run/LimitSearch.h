#pragma once

#include "lockscope/load/run/Sweep.h"

namespace lockscope::load {

/// The nearest values that passed, and that failed, in every run. Beyond each, all runs agree with it.
struct Limit {
    /// The latest step with that value.
    std::optional<size_t> passes;
    std::optional<size_t> fails;
    /// Both have been repeated with other seeds.
    bool isConfirmed = false;
};

/// From the runs of a search that have ended.
[[nodiscard]] Limit limitOf(const SweepResult& search);
/// It halves the range down to about a quarter of the value, and then repeats each edge with other seeds. Nothing
/// when it is done.
[[nodiscard]] std::optional<SweepStep> nextStepOf(const SweepResult& search);

} // namespace lockscope::load

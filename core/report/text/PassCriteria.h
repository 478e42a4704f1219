#pragma once

#include "lockscope/load/result/RunResult.h"

namespace lockscope::report {

/// One of the conditions that a run must meet to pass.
struct PassCriterion {
    /// Never translated: `completed`, `exclusion`, `arrivals`, a threshold's name…
    QString name;
    bool passed = false;
    /// What was seen, as a clause: `acquire_p99 was 80.0 ms against a threshold of 50.0 ms`.
    QString text;
};

/// All that apply to a finished run, the gravest first. It passed if they all did.
[[nodiscard]] QList<PassCriterion> checksOf(const load::RunResult& result);

/// The text of the first that failed.
[[nodiscard]] QString failureOf(const load::RunResult& result);

} // namespace lockscope::report

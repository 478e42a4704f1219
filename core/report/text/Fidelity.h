#pragma once

#include "lockscope/load/result/RunResult.h"

namespace lockscope::report {

/// What a run predicts of Redisson that scripts/bench-fidelity has not compared with the real one: `spin locks`.
[[nodiscard]] QStringList notComparedIn(const load::RunResult& result);

/// A sentence if the system's timers were so late that holds became a fifth longer than the scenario says.
[[nodiscard]] QString timerWarningOf(const load::RunResult& result);

} // namespace lockscope::report

#pragma once

#include "lockscope/load/result/RunResult.h"

namespace lockscope::report {

/// What a run predicts of Redisson that scripts/bench-fidelity has not compared with the real one: `spin locks`.
[[nodiscard]] QStringList notComparedIn(const load::RunResult& result);

} // namespace lockscope::report

#pragma once

#include "lockscope/load/result/RunResult.h"

namespace lockscope::report {

/// A load test that imitates the clients of a trace, with a group or two for each pattern and kind of lock. It is an
/// error if the trace has no whole hold that a load test can imitate. docs/tracing.md has the method.
[[nodiscard]] Result<load::Scenario> scenarioFromTrace(const load::RunResult& result);

} // namespace lockscope::report

#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

inline constexpr int mostSweepValues = 50;

struct SweepStep {
    /// As it is written after `--set KEY=`.
    QString value;
    /// The same as a number; a duration is in milliseconds.
    double position = 0;
    Scenario scenario;
};

/// One scenario at several values of one setting.
struct SweepPlan {
    /// As in `--set`: `rate`, `rtt`, `group.0.threads`.
    QString key;
    bool isOfDurations = false;
    /// From the lowest value up. All have the same seed.
    std::vector<SweepStep> steps;
};

/// `values` are numbers or durations: a list, `500,1000,2000`, or a range with its step, `500..3000:500`.
/// Every step is validated, so that a sweep does not fail halfway.
[[nodiscard]] Result<SweepPlan> planSweep(const Scenario& scenario, const QString& key, const QString& values);

} // namespace lockscope::load

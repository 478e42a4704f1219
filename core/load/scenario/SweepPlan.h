#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

inline constexpr int mostSweepValues = 50;
inline constexpr int mostSearchRuns = 30;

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
    /// A sweep's go from the lowest value up, with one seed. A search begins with its two ends, and adds each next step
    /// when it knows the outcome of the last.
    std::vector<SweepStep> steps;
    /// Of a search: the values that it may try, from the lowest up.
    std::vector<SweepStep> candidates;

    [[nodiscard]] bool isSearch() const { return !candidates.empty(); }
};

/// `values` are numbers or durations: a list, `500,1000,2000`, or a range with its step, `500..3000:500`.
/// Every step is validated, so that a sweep does not fail halfway.
[[nodiscard]] Result<SweepPlan> planSweep(const Scenario& scenario, const QString& key, const QString& values);
/// A search for the limit of a setting, within a `range` such as `10..500`.
[[nodiscard]] Result<SweepPlan> planSearch(const Scenario& scenario, const QString& key, const QString& range);

} // namespace lockscope::load

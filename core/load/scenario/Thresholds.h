#pragma once

#include "lockscope/base/Time.h"

#include <optional>

namespace lockscope::load {

/// How often something may happen.
struct Allowance {
    /// A count, or else a percentage of the attempts.
    double amount = 0;
    bool isPercent = false;

    bool operator==(const Allowance&) const = default;
};

/// What a run, or one of its groups, must meet.
struct Thresholds {
    std::optional<Duration> acquireP50;
    std::optional<Duration> acquireP90;
    std::optional<Duration> acquireP99;
    std::optional<Duration> acquireMax;
    std::optional<double> minThroughput;
    std::optional<Allowance> maxTimeouts;
    /// Without one of these four, there may be none of its kind that no fault explains.
    std::optional<Allowance> maxErrors;
    std::optional<Allowance> maxLostLeases;
    std::optional<Allowance> maxStarved;
    std::optional<Duration> maxStall;

    bool operator==(const Thresholds&) const = default;
};

} // namespace lockscope::load

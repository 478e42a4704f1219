#pragma once

#include "lockscope/load/Scenario.h"

namespace lockscope::load {

/// The most acquisitions a second that a scenario could reach on a server that takes no time. Each is of all groups
/// together, and is left out where nothing bounds it.
struct Ceilings {
    /// Threads ÷ the time that one turn takes them: the hold, the thinking and the round trips.
    std::optional<double> threads;
    /// At which the hottest key is never free: 1 ÷ hold, divided by the share of the acquisitions that take it.
    std::optional<double> hottestKey;
    /// That share, from 0 to 1.
    double hottestShare = 0;
    /// The arrivals a second, if every group has a rate.
    std::optional<double> offered;

    [[nodiscard]] std::optional<double> lowest() const;
};

[[nodiscard]] Ceilings ceilingsOf(const Scenario& scenario);

} // namespace lockscope::load

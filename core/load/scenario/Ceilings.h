#pragma once

#include "lockscope/load/scenario/Scenario.h"

namespace lockscope::load {

/// The most acquisitions a second that one group could reach, if the server took no time and no other group got in its
/// way. A ceiling that nothing sets is left out.
struct Ceilings {
    /// The least that one acquisition takes a contender on average: the hold, the thinking and the round trips.
    Duration iteration{};
    /// The contenders ÷ `iteration`.
    std::optional<double> threads;

    /// The least that one acquisition keeps others from a name: the hold and one round trip.
    Duration occupancy{};
    /// The share of the acquisitions that take the hottest name, from 0 to 1.
    double hottestShare = 0;
    /// At which that name is never free. Readers have none, nor have contenders with names of their own.
    std::optional<double> hottestKey;

    /// The highest rate that the group asks for, if it has one.
    std::optional<double> offered;

    [[nodiscard]] std::optional<double> lowest() const;
};

[[nodiscard]] Ceilings ceilingsOf(const Scenario& scenario, const Group& group);

} // namespace lockscope::load

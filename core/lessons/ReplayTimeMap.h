#pragma once

#include "lockscope/base/Time.h"

#include <vector>

namespace lockscope::lessons {

/// Maps the time of a run to that of its replay and back. Events that were microseconds apart get a beat each, and
/// long waits are shortened. Both clocks start at 0, and neither ever runs backwards.
class ReplayTimeMap {
public:
    /// The replay is as fast as the run.
    ReplayTimeMap() = default;
    /// `events` are the times to tell apart. It slows down ahead of each of the `moments`, and hurries elsewhere.
    ReplayTimeMap(std::vector<Duration> events, const std::vector<Duration>& moments);

    [[nodiscard]] Duration replayTimeAt(Duration realTime) const;
    [[nodiscard]] Duration realTimeAt(Duration replayTime) const;

    bool operator==(const ReplayTimeMap&) const = default;

private:
    /// Between two of these, and after the last, both clocks run evenly.
    std::vector<Duration> m_real{Duration()};
    std::vector<Duration> m_replay{Duration()};
};

} // namespace lockscope::lessons

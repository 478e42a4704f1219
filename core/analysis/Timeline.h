#pragma once

#include "lockscope/analysis/Measurements.h"

namespace lockscope::analysis {

/// A run's intervals and marks, in a bounded space. Their length follows from that of the run, so shards agree on it.
class Timeline {
public:
    /// Without a length, the intervals double in length whenever they become too many.
    explicit Timeline(std::optional<Duration> runLength);

    /// The last interval also takes what comes with the end of the run, or after it.
    [[nodiscard]] Interval& at(Duration moment);
    void add(TimelineMark mark);
    /// The latest mark of that kind that affected the contender lasts no longer than this.
    void cutShort(TimelineMark::Kind kind, const ContenderId& who, Duration until);

    /// The intervals that are over, or that are long enough to say something.
    [[nodiscard]] std::vector<Interval> soFar(Duration settled);
    [[nodiscard]] std::vector<Interval> upTo(Duration end);
    [[nodiscard]] const std::vector<TimelineMark>& marks() const { return m_marks; }

private:
    void coarsen();

    Duration m_runLength;
    Duration m_intervalLength;
    std::vector<Interval> m_intervals;
    /// How many of them will not change again, and have their percentiles.
    size_t m_closed = 0;
    std::vector<TimelineMark> m_marks;
    int m_leaseMarks = 0;
};

} // namespace lockscope::analysis

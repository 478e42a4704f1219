#pragma once

#include "lockscope/load/context/Random.h"

namespace lockscope::load::engine {

/// An iteration that falls due whether or not earlier ones are done.
struct Arrival {
    /// From the start of the run.
    Duration due;
    /// For its names, hold and think, which thus do not depend on the thread that takes it.
    Random random;
};

/// One client's share of a group's rate, or its firings of a scheduled job. They are drawn as they are taken, so a
/// backlog costs nothing.
class ArrivalSchedule {
public:
    /// `client` is its place in the group.
    ArrivalSchedule(const Group& group, int client, Random random);

    [[nodiscard]] Duration next() const { return m_next; }
    Arrival take();

    /// About how many are due before `end`.
    [[nodiscard]] qint64 expectedBefore(Duration end) const;
    /// Passes over that many at their mean pace.
    void skip(qint64 count);

private:
    [[nodiscard]] double meanStride() const;
    [[nodiscard]] double drawStride();
    void moveTo(double position);

    const Group& m_group;
    Random m_random;
    /// Of the next one: how many arrivals the whole group is expected to have had by then, or the number of its tick.
    double m_position = 0;
    Duration m_next{};
};

} // namespace lockscope::load::engine

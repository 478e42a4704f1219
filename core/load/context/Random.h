#pragma once

#include "lockscope/load/scenario/KeySpace.h"

namespace lockscope::load::engine {

/// What is drawn can be longer than a Duration can count.
[[nodiscard]] Duration cappedAtAYear(double seconds);

/// SplitMix64. The standard library's good engines take 2.5 KB each, and every contender has a stream of its own.
class Random {
public:
    using result_type = quint64;

    explicit Random(quint64 seed)
        : m_state(seed)
    {
    }

    [[nodiscard]] static constexpr quint64 min() { return 0; }
    [[nodiscard]] static constexpr quint64 max() { return ~quint64(0); }
    quint64 operator()();

    /// A stream that depends only on this one's state and on `number`.
    [[nodiscard]] Random branch(quint64 number) const;

    /// From 0 up to, but not including, 1 or `bound`.
    double fraction();
    int below(int bound) { return static_cast<int>(fraction() * bound); }
    /// With a mean of 1.
    double exponential();
    /// With a mean of 0 and a standard deviation of 1.
    double normal();
    Duration draw(const Distribution& distribution);

private:
    quint64 m_state;
};

/// Chooses the names of a group's acquisitions. Safe from any thread.
class Picker {
public:
    Picker(const LockUse& use, analysis::LockId first);

    /// Fills `picked` with different locks, in the order in which to take them.
    void pick(Random& random, int contender, std::vector<analysis::LockId>& picked) const;

private:
    int drawRank(Random& random) const;

    const LockUse& m_use;
    analysis::LockId m_first;
    std::vector<double> m_zipfSums;
};

} // namespace lockscope::load::engine

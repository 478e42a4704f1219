#pragma once

#include "lockscope/analysis/TraceFacts.h"

#include <map>
#include <set>

namespace lockscope::trace {

/// Durations whose percentiles are exact while they are few, and those of a LatencyHistogram after that.
class Samples {
public:
    explicit Samples(size_t mostExact)
        : m_mostExact(mostExact)
    {
    }

    void add(Duration sample);
    [[nodiscard]] std::optional<analysis::Percentiles> percentiles() const;
    [[nodiscard]] Duration mean() const { return m_count > 0 ? fromSeconds(m_seconds / m_count) : 0s; }

private:
    size_t m_mostExact;
    std::vector<Duration> m_exact;
    analysis::LatencyHistogram m_histogram;
    double m_count = 0;
    double m_seconds = 0;
};

/// Counts distinct values by their smallest hashes: exactly up to 4,096, and within about 3 % beyond.
class DistinctCount {
public:
    void add(std::string_view value);
    [[nodiscard]] qint64 count() const;

private:
    std::set<size_t> m_smallest;
};

struct UsageMeter {
    explicit UsageMeter(size_t mostExact)
        : holds(mostExact)
        , waits(mostExact)
    {
    }

    /// All but the percentiles.
    analysis::LockUsage counts;
    Samples holds;
    Samples waits;

    [[nodiscard]] analysis::LockUsage usage() const;
};

struct BehaviourMeter {
    static constexpr size_t mostExact = 256;

    /// What needs no working out.
    analysis::Behaviour counts;
    DistinctCount clients;
    DistinctCount threads;
    Samples holds{mostExact};
    Samples waits{mostExact};
    Samples thinks{mostExact};
    Samples timeouts{mostExact};
    /// By the number of locks taken together.
    std::map<int, qint64> sizes;
    qint64 stepsUp = 0;
    qint64 stepsDown = 0;

    [[nodiscard]] analysis::Behaviour behaviour() const;
};

} // namespace lockscope::trace

#pragma once

#include "lockscope/base/Time.h"

#include <optional>

namespace lockscope::load::engine {

/// Turns readings of a CPU clock into shares of a processor.
class CpuMeter {
public:
    void read(TimePoint at, Duration cpuTime);

    /// Between the first reading and the latest.
    [[nodiscard]] std::optional<double> share() const;
    /// In the busiest second.
    [[nodiscard]] std::optional<double> peak() const { return m_peak; }

private:
    struct Reading {
        TimePoint at;
        Duration cpuTime;
    };

    [[nodiscard]] double shareSince(const Reading& earlier) const;

    std::optional<Reading> m_first;
    Reading m_startOfSecond{};
    Reading m_latest{};
    std::optional<double> m_peak;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/RunResult.h"

#include <memory>

namespace lockscope::load::engine {

/// Counts durations in a fixed space. From 100 ns to two days its percentiles are within 0.75 %; its maximum is exact.
class LatencyHistogram {
public:
    LatencyHistogram();
    ~LatencyHistogram();
    Q_DISABLE_COPY_MOVE(LatencyHistogram)

    void add(Duration latency, qint64 count = 1);

    /// Nothing if it is empty.
    [[nodiscard]] std::optional<Percentiles> percentiles() const;

private:
    struct Bins;

    [[nodiscard]] Duration percentile(int percent) const;

    std::unique_ptr<Bins> m_bins;
    qint64 m_count = 0;
    Duration m_max{};
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/base/Time.h"

#include <QList>

#include <optional>

namespace lockscope::analysis {

struct Percentiles {
    Duration p50;
    Duration p90;
    Duration p99;
    Duration max;

    bool operator==(const Percentiles&) const = default;
};

/// Counts durations in bins that each are 1.43 % wider than the one before. From 100 ns to two days its quantiles are
/// within 0.75 %; its maximum is exact. Only bins in use take space, and copies share it.
class LatencyHistogram {
public:
    static constexpr int binCount = 2000;
    static constexpr double shortestSeconds = 1e-7;
    static constexpr double longestSeconds = 2e5;

    struct Bin {
        int index;
        qint64 count;

        /// The duration that stands for all in it.
        [[nodiscard]] Duration middle() const;
        bool operator==(const Bin&) const = default;
    };

    /// Nothing unless the bins exist, ascend and have counts above zero.
    [[nodiscard]] static std::optional<LatencyHistogram> of(QList<Bin> bins, Duration max);

    void add(Duration latency, qint64 count = 1);
    /// Gives the same as if all had been added to one.
    LatencyHistogram& operator+=(const LatencyHistogram& other);

    [[nodiscard]] bool isEmpty() const { return m_count == 0; }
    [[nodiscard]] qint64 count() const { return m_count; }
    [[nodiscard]] Duration max() const { return m_max; }
    [[nodiscard]] const QList<Bin>& bins() const { return m_bins; }

    /// The least duration that this share of all, from 0 to 1, does not exceed. Zero if it is empty.
    [[nodiscard]] Duration quantile(double share) const;
    /// As exact as the bins.
    [[nodiscard]] double sumInSeconds() const;
    [[nodiscard]] Duration mean() const;
    /// Without those of a part of it. The maximum stays.
    [[nodiscard]] LatencyHistogram without(const LatencyHistogram& part) const;
    /// Nothing if it is empty.
    [[nodiscard]] std::optional<Percentiles> percentiles() const;

    bool operator==(const LatencyHistogram&) const = default;

private:
    void addToBin(int index, qint64 count);

    QList<Bin> m_bins;
    qint64 m_count = 0;
    Duration m_max{};
};

} // namespace lockscope::analysis

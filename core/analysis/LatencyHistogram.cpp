#include "lockscope/analysis/LatencyHistogram.h"

#include <boost/histogram/axis/regular.hpp>

namespace lockscope::analysis {

namespace {

namespace axis = boost::histogram::axis;

const auto& latencyAxis()
{
    static const axis::regular<double, axis::transform::log, axis::null_type> scale(
        LatencyHistogram::binCount, LatencyHistogram::shortestSeconds, LatencyHistogram::longestSeconds);
    return scale;
}

} // namespace

Duration LatencyHistogram::Bin::middle() const
{
    return fromSeconds(latencyAxis().bin(index).center());
}

std::optional<LatencyHistogram> LatencyHistogram::of(QList<Bin> bins, Duration max)
{
    // More than any run counts, and few enough that the sum of all shards cannot overflow.
    constexpr qint64 mostInAll = 10'000'000'000'000;
    LatencyHistogram histogram;
    for (int previous = -1; const auto& [index, count] : std::as_const(bins)) {
        if (index <= std::exchange(previous, index) || index >= binCount)
            return std::nullopt;
        if (count <= 0 || count > mostInAll - histogram.m_count)
            return std::nullopt;
        histogram.m_count += count;
    }
    histogram.m_bins = std::move(bins);
    histogram.m_max = max;
    return histogram;
}

void LatencyHistogram::add(Duration latency, qint64 count)
{
    const double seconds = toSeconds(latency);
    addToBin(seconds <= shortestSeconds ? 0 : std::min(latencyAxis().index(seconds), binCount - 1), count);
    m_max = std::max(m_max, latency);
}

LatencyHistogram& LatencyHistogram::operator+=(const LatencyHistogram& other)
{
    if (isEmpty())
        return *this = other;
    for (const auto& [index, count] : other.m_bins)
        addToBin(index, count);
    m_max = std::max(m_max, other.m_max);
    return *this;
}

void LatencyHistogram::addToBin(int index, qint64 count)
{
    // Each bin is at least one above the one before, which settles a wait of zero at once.
    const auto last =
        m_bins.isEmpty() ? 0 : std::clamp<qsizetype>(index - m_bins.constFirst().index + 1, 0, m_bins.size());
    const auto bin = std::ranges::lower_bound(m_bins.begin(), m_bins.begin() + last, index, {}, &Bin::index);
    if (bin != m_bins.end() && bin->index == index)
        bin->count += count;
    else
        m_bins.insert(bin, {index, count});
    m_count += count;
}

Duration LatencyHistogram::quantile(double share) const
{
    // 0.9 is a little more than nine tenths, which must not move the rank on by one.
    constexpr double justUnderOne = 1 - 1e-14;
    const double rank = share * static_cast<double>(m_count) * justUnderOne;
    qint64 seen = 0;
    for (const auto& bin : m_bins) {
        seen += bin.count;
        if (static_cast<double>(seen) >= rank && share < 1)
            return std::min(bin.middle(), m_max);
    }
    return m_max;
}

double LatencyHistogram::sumInSeconds() const
{
    double sum = 0;
    for (const auto& bin : m_bins)
        sum += toSeconds(bin.middle()) * static_cast<double>(bin.count);
    return sum;
}

Duration LatencyHistogram::mean() const
{
    return isEmpty() ? 0s : fromSeconds(sumInSeconds() / static_cast<double>(m_count));
}

LatencyHistogram LatencyHistogram::without(const LatencyHistogram& part) const
{
    LatencyHistogram rest;
    for (auto [index, count] : m_bins) {
        const auto taken = std::ranges::lower_bound(part.m_bins, index, {}, &Bin::index);
        count -= taken != part.m_bins.end() && taken->index == index ? taken->count : 0;
        if (count > 0)
            rest.addToBin(index, count);
    }
    rest.m_max = m_max;
    return rest;
}

std::optional<Percentiles> LatencyHistogram::percentiles() const
{
    if (isEmpty())
        return std::nullopt;
    return Percentiles{.p50 = quantile(0.5), .p90 = quantile(0.9), .p99 = quantile(0.99), .max = m_max};
}

} // namespace lockscope::analysis

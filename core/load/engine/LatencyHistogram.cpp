#include "lockscope/load/engine/LatencyHistogram.h"

#include <boost/histogram/axis/regular.hpp>
#include <boost/histogram/histogram.hpp>
#include <boost/histogram/storage_adaptor.hpp>

namespace lockscope::load::engine {

namespace {

namespace histogram = boost::histogram;
using LogAxis = histogram::axis::regular<double, histogram::axis::transform::log, histogram::axis::null_type>;

constexpr double shortestSeconds = 1e-7;
constexpr double longestSeconds = 2e5;
/// Each is 1.43 % wider than the one before.
constexpr unsigned binCount = 2000;

} // namespace

struct LatencyHistogram::Bins {
    histogram::histogram<std::tuple<LogAxis>, histogram::dense_storage<qint64>> counts{
        LogAxis(binCount, shortestSeconds, longestSeconds)};
};

LatencyHistogram::LatencyHistogram()
    : m_bins(std::make_unique<Bins>())
{
}

LatencyHistogram::~LatencyHistogram() = default;

void LatencyHistogram::add(Duration latency, qint64 count)
{
    m_bins->counts(std::max(toSeconds(latency), shortestSeconds), histogram::weight(count));
    m_count += count;
    m_max = std::max(m_max, latency);
}

std::optional<Percentiles> LatencyHistogram::percentiles() const
{
    if (m_count == 0)
        return std::nullopt;
    return Percentiles{.p50 = percentile(50), .p90 = percentile(90), .p99 = percentile(99), .max = m_max};
}

Duration LatencyHistogram::percentile(int percent) const
{
    const auto& axis = m_bins->counts.axis();
    qint64 seen = 0;
    for (int bin = 0; bin < axis.size(); ++bin) {
        seen += m_bins->counts.at(bin);
        if (seen * 100 >= m_count * percent)
            return std::min(fromSeconds(axis.bin(bin).center()), m_max);
    }
    return m_max;
}

} // namespace lockscope::load::engine

#include "lockscope/trace/follow/Meters.h"

#include <cmath>

namespace lockscope::trace {

constexpr size_t keptHashes = 4096;

void Samples::add(Duration sample)
{
    ++m_count;
    m_seconds += toSeconds(sample);
    if (m_histogram.isEmpty() && m_exact.size() < m_mostExact)
        return m_exact.push_back(sample);
    for (const auto earlier : std::exchange(m_exact, {}))
        m_histogram.add(earlier);
    m_histogram.add(sample);
}

std::optional<analysis::Percentiles> Samples::percentiles() const
{
    if (m_exact.empty())
        return m_histogram.percentiles();
    auto sorted = m_exact;
    std::ranges::sort(sorted);
    const auto at = [&](size_t percent) { return sorted[(sorted.size() * percent - 1) / 100]; };
    return analysis::Percentiles{.p50 = at(50), .p90 = at(90), .p99 = at(99), .max = sorted.back()};
}

void DistinctCount::add(std::string_view value)
{
    const auto hash = std::hash<std::string_view>()(value);
    if (m_smallest.size() == keptHashes && hash >= *m_smallest.rbegin())
        return;
    m_smallest.insert(hash);
    if (m_smallest.size() > keptHashes)
        m_smallest.erase(std::prev(m_smallest.end()));
}

qint64 DistinctCount::count() const
{
    if (m_smallest.size() < keptHashes)
        return std::ssize(m_smallest);
    const double covered = std::ldexp(static_cast<double>(*m_smallest.rbegin()), -std::numeric_limits<size_t>::digits);
    return std::llround((keptHashes - 1) / covered);
}

analysis::LockUsage UsageMeter::usage() const
{
    auto usage = counts;
    usage.hold = holds.percentiles();
    usage.wait = waits.percentiles();
    return usage;
}

analysis::Behaviour BehaviourMeter::behaviour() const
{
    auto behaviour = counts;
    if (!sizes.empty())
        behaviour.take = std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; })->first;
    behaviour.takesInOrder = std::min(stepsUp, stepsDown) * 100 <= std::max(stepsUp, stepsDown);
    behaviour.clients = static_cast<int>(clients.count());
    behaviour.threads = static_cast<int>(std::min<qint64>(threads.count(), std::numeric_limits<int>::max()));
    behaviour.meanWait = waits.mean();
    behaviour.meanHold = holds.mean();
    behaviour.hold = holds.percentiles();
    behaviour.think = thinks.percentiles();
    // A few waits that were given up early show no timeout, if more of the others went on far longer.
    if (const auto givenUp = timeouts.percentiles();
        givenUp && (counts.timeouts * 10 >= counts.attempts || waits.percentiles()->p90 <= 2 * givenUp->p50 + 10ms))
        behaviour.patience = givenUp->p50;
    return behaviour;
}

} // namespace lockscope::trace

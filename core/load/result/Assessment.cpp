#include "lockscope/load/result/RunResult.h"

namespace lockscope::load {

namespace {

using analysis::GroupResult;

/// The whole run, or one group.
class Subject {
public:
    Subject(const RunResult& result, std::optional<int> group)
        : m_result(result)
        , m_group(group)
        , m_asked(group ? result.scenario.groups[*group].thresholds : result.scenario.thresholds)
    {
        for (size_t index = 0; index < result.groups.size(); ++index) {
            if (group && std::cmp_not_equal(index, *group))
                continue;
            m_figures += result.groups[index];
            m_members.push_back(index);
        }
        if (!group)
            static_cast<analysis::RunCounts&>(m_figures) = static_cast<const analysis::RunCounts&>(result);
    }

    [[nodiscard]] std::vector<ThresholdResult> stated()
    {
        addLatency("acquire_p50", m_asked.acquireP50, 0.5);
        addLatency("acquire_p90", m_asked.acquireP90, 0.9);
        addLatency("acquire_p99", m_asked.acquireP99, 0.99);
        addLatency("acquire_max", m_asked.acquireMax, 1);
        // A shard has only its share of the throughput, which is judged when they are merged.
        if (const auto least = m_asked.minThroughput; least && !m_result.isOneOfShards()) {
            const double actual = m_result.perSecond(m_figures.acquisitions);
            m_checked.push_back({"min_throughput", *least, actual, actual >= *least, m_group});
        }
        const auto attempts = m_figures.acquisitions + m_figures.timeouts + m_figures.errors + m_figures.unfinished;
        addCount("max_timeouts", m_asked.maxTimeouts, m_figures.timeouts, attempts);
        addCount("max_errors", m_asked.maxErrors, m_figures.errors, attempts);
        addCount("max_lost_leases", m_asked.maxLostLeases, m_figures.leasesLost, attempts);
        addCount("max_starved", m_asked.maxStarved, m_figures.starved, attempts);
        if (m_asked.maxStall)
            addStall("max_stall", *m_asked.maxStall, [](size_t, const analysis::Stall&) { return true; });
        return std::exchange(m_checked, {});
    }

    [[nodiscard]] std::vector<ThresholdResult> implied()
    {
        addUnexplained("errors", &Thresholds::maxErrors, &analysis::Unexplained::errors);
        addUnexplained("lost_leases", &Thresholds::maxLostLeases, &analysis::Unexplained::leasesLost);
        if (!m_asked.maxStall) {
            addStall("stall", 0s, [this](size_t group, const analysis::Stall& stall) {
                return !stall.cause && !isStated(&Thresholds::maxStall, group);
            });
        }
        addUnexplained("starvation", &Thresholds::maxStarved, &analysis::Unexplained::starved);
        return std::exchange(m_checked, {});
    }

private:
    [[nodiscard]] bool isStated(auto threshold, size_t group) const
    {
        return m_result.scenario.thresholds.*threshold || m_result.scenario.groups[group].thresholds.*threshold;
    }

    /// A timeout that nothing allows for counts as a wait without end.
    void addLatency(const char* name, std::optional<Duration> limit, double share)
    {
        if (!limit)
            return;
        analysis::LatencyHistogram misses;
        for (const size_t group : m_members) {
            if (!isStated(&Thresholds::maxTimeouts, group))
                misses += m_result.groups[group].timedOut;
        }
        const auto rest = m_figures.waits.without(misses);
        std::optional<double> actual;
        if (const double rank = share * static_cast<double>(m_figures.waits.count());
            !rest.isEmpty() && rank <= static_cast<double>(rest.count()) + 1e-9)
            actual = toMilliseconds(rest.quantile(misses.isEmpty() ? share : rank / static_cast<double>(rest.count())));
        m_checked.push_back({.name = name,
                             .limit = toMilliseconds(*limit),
                             .actual = actual,
                             .passed = actual && *actual <= toMilliseconds(*limit),
                             .group = m_group,
                             .timeouts = misses.count()});
    }

    void addCount(const char* name, std::optional<Allowance> allowance, qint64 count, qint64 attempts)
    {
        if (!allowance)
            return;
        auto actual = static_cast<double>(count);
        if (allowance->isPercent && count > 0)
            actual = 100 * actual / static_cast<double>(std::max(attempts, count));
        m_checked.push_back(
            {name, allowance->amount, actual, actual <= allowance->amount, m_group, allowance->isPercent});
    }

    void addStall(const char* name, Duration limit, const std::function<bool(size_t, const analysis::Stall&)>& counts)
    {
        Duration longest{};
        for (const size_t group : m_members) {
            for (const auto& stall : m_result.stallsOf(group))
                longest = counts(group, stall) ? std::max(longest, stall.length()) : longest;
        }
        m_checked.push_back({name, toMilliseconds(limit), toMilliseconds(longest), longest <= limit, m_group});
    }

    void addUnexplained(const char* name, std::optional<Allowance> Thresholds::* threshold,
                        qint64 analysis::Unexplained::* counter)
    {
        qint64 count = 0;
        for (const size_t group : m_members)
            count += isStated(threshold, group) ? 0 : m_result.groups[group].unexplained.*counter;
        if (!(m_asked.*threshold))
            addCount(name, Allowance(), count, count);
    }

    const RunResult& m_result;
    const std::optional<int> m_group;
    const Thresholds& m_asked;
    std::vector<size_t> m_members;
    GroupResult m_figures;
    std::vector<ThresholdResult> m_checked;
};

} // namespace

void assess(RunResult& result)
{
    Subject whole(result, std::nullopt);
    result.thresholds = whole.stated();
    for (int group = 0; group < std::ssize(result.groups); ++group) {
        // A shard may have no client of the group.
        if (!result.isOneOfShards() || !result.groups[group].waits.isEmpty())
            std::ranges::copy(Subject(result, group).stated(), std::back_inserter(result.thresholds));
    }
    result.impliedThresholds = result.hasStarted() ? whole.implied() : std::vector<ThresholdResult>();
    result.allowedMisses = 0;
    for (size_t group = 0; group < result.groups.size(); ++group)
        result.allowedMisses += result.allowedMissesOf(group);
    result.limitedBy = bottleneckOf(result);
    result.passed = !result.error && result.measured > 0s && !result.isViolated() && !result.stalled && result.keptUp()
                 && !result.acquiredNothing() && std::ranges::all_of(result.thresholds, &ThresholdResult::passed)
                 && std::ranges::all_of(result.impliedThresholds, &ThresholdResult::passed);
}

} // namespace lockscope::load

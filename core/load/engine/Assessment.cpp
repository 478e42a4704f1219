#include "lockscope/load/engine/Assessment.h"

namespace lockscope::load::engine {

namespace {

std::vector<ThresholdResult> thresholdsOf(const RunResult& result)
{
    std::vector<ThresholdResult> checked;
    const auto latency = [&](const char* name, std::optional<Duration> limit, Duration Percentiles::* figure) {
        if (!limit)
            return;
        const auto actual = result.acquire ? std::optional(toMilliseconds(*result.acquire.*figure)) : std::nullopt;
        checked.push_back({name, toMilliseconds(*limit), actual, actual && *actual <= toMilliseconds(*limit)});
    };
    const auto count = [&](const char* name, std::optional<int> limit, qint64 actual) {
        if (limit)
            checked.push_back({name, static_cast<double>(*limit), static_cast<double>(actual), actual <= *limit});
    };

    const auto& asked = result.scenario.thresholds;
    latency("acquire_p50", asked.acquireP50, &Percentiles::p50);
    latency("acquire_p90", asked.acquireP90, &Percentiles::p90);
    latency("acquire_p99", asked.acquireP99, &Percentiles::p99);
    latency("acquire_max", asked.acquireMax, &Percentiles::max);
    if (const auto least = asked.minThroughput)
        checked.push_back({"min_throughput", *least, result.throughput(), result.throughput() >= *least});
    count("max_timeouts", asked.maxTimeouts, result.timeouts);
    count("max_errors", asked.maxErrors, result.errors);
    return checked;
}

std::optional<Bottleneck> bottleneckOf(const RunResult& result)
{
    constexpr double saturated = 0.9;
    constexpr double oftenBlocked = 0.3;
    constexpr double half = 0.5;

    const bool allPaced =
        std::ranges::all_of(result.scenario.groups, [](auto& group) { return group.rate.has_value(); });
    if (result.error || result.errors > result.acquisitions || (allPaced && result.keptUp()))
        return std::nullopt;

    const auto& [generator, server, blocked, working] = result.utilisation;
    if (std::max(generator, server) >= saturated)
        return generator > server ? Bottleneck::Generator : Bottleneck::Server;
    if (blocked >= oftenBlocked || result.timeouts * 100 > result.acquisitions)
        return Bottleneck::Lock;
    // With processors to spare and little blocking, the contenders' time goes on round trips, and more would help.
    if (working >= half || (!allPaced && generator && server && *generator + *server < half))
        return Bottleneck::Threads;
    return std::nullopt;
}

} // namespace

void assess(RunResult& result)
{
    result.thresholds = thresholdsOf(result);
    result.limitedBy = bottleneckOf(result);
    result.passed = !result.error && result.measured > 0s && result.violations == 0 && result.keptUp()
                 && (result.acquisitions > 0 || result.errors == 0)
                 && std::ranges::all_of(result.thresholds, &ThresholdResult::passed);
}

} // namespace lockscope::load::engine

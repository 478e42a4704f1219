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
    // A shard has only its share of the throughput, which is judged when they are merged.
    if (const auto least = asked.minThroughput; least && (!result.shard || result.shard->count == 1))
        checked.push_back({"min_throughput", *least, result.throughput(), result.throughput() >= *least});
    count("max_timeouts", asked.maxTimeouts, result.timeouts);
    count("max_errors", asked.maxErrors, result.errors);
    return checked;
}

std::optional<Bottleneck> saturatedOf(std::optional<double> generator, std::optional<double> server)
{
    constexpr double saturated = 0.9;
    if (std::max(generator, server) < saturated)
        return std::nullopt;
    return generator > server ? Bottleneck::Generator : Bottleneck::Server;
}

std::optional<Bottleneck> bottleneckOf(const RunResult& result)
{
    constexpr double oftenBlocked = 0.3;
    constexpr double half = 0.5;

    if (result.error)
        return result.limitedBy;
    if (result.errors > result.acquisitions)
        return std::nullopt;
    // Even if every arrival was carried, since the queue for a full processor is in every latency.
    const auto& used = result.utilisation;
    if (const auto saturated = saturatedOf(used.generator, used.server))
        return saturated;

    const bool isOpen = std::ranges::all_of(result.scenario.groups, &Group::isOpen);
    if (isOpen && result.keptUp() && std::ranges::all_of(result.thresholds, &ThresholdResult::passed))
        return std::nullopt;
    if (used.blocked >= oftenBlocked || result.timeouts * 100 > result.acquisitions)
        return Bottleneck::Lock;
    if (isOpen) {
        // A ramp may fill a processor only towards its end.
        if (const auto saturated = saturatedOf(used.generatorPeak, used.serverPeak))
            return saturated;
        // Threads that have no arrival to serve thin out both shares alike.
        if (used.working < half && used.blocked > used.working.value_or(0) * oftenBlocked)
            return Bottleneck::Lock;
    }
    // With processors to spare and little blocking, the contenders' time goes on round trips, and more would help.
    if (used.working >= half || (!isOpen && used.generator && used.server && *used.generator + *used.server < half))
        return Bottleneck::Threads;
    return std::nullopt;
}

} // namespace

void assess(RunResult& result)
{
    result.thresholds = thresholdsOf(result);
    result.limitedBy = bottleneckOf(result);
    result.passed = !result.error && result.measured > 0s && !result.isViolated() && result.keptUp()
                 && (result.acquisitions > 0 || result.errors == 0)
                 && std::ranges::all_of(result.thresholds, &ThresholdResult::passed);
}

} // namespace lockscope::load::engine

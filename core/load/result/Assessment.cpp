#include "lockscope/load/result/RunResult.h"

namespace lockscope::load {

namespace {

std::vector<ThresholdResult> thresholdsOf(const RunResult& result)
{
    std::vector<ThresholdResult> checked;
    const auto latency = [&](const char* name, std::optional<Duration> limit,
                             Duration analysis::Percentiles::* figure) {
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
    latency("acquire_p50", asked.acquireP50, &analysis::Percentiles::p50);
    latency("acquire_p90", asked.acquireP90, &analysis::Percentiles::p90);
    latency("acquire_p99", asked.acquireP99, &analysis::Percentiles::p99);
    latency("acquire_max", asked.acquireMax, &analysis::Percentiles::max);
    // A shard has only its share of the throughput, which is judged when they are merged.
    if (const auto least = asked.minThroughput; least && (!result.shard || result.shard->count == 1))
        checked.push_back({"min_throughput", *least, result.throughput(), result.throughput() >= *least});
    count("max_timeouts", asked.maxTimeouts, result.timeouts);
    count("max_errors", asked.maxErrors, result.errors);
    return checked;
}

constexpr double saturatedShare = 0.9;
constexpr double halfOfTheTime = 0.5;

std::optional<Bottleneck> saturatedOf(std::optional<double> generator, std::optional<double> server)
{
    if (std::max(generator, server) < saturatedShare)
        return std::nullopt;
    return generator > server ? Bottleneck::Generator : Bottleneck::Server;
}

bool isOftenBlocked(const RunResult& result)
{
    return result.utilisation.blocked >= analysis::Utilisation::oftenBlocked
        || result.timeouts * 100 > result.acquisitions;
}

std::optional<Bottleneck> limitOfOpenRun(const RunResult& result)
{
    const auto& used = result.utilisation;
    // Where the arrivals were carried, only their rate can have kept the throughput too low.
    const auto blamesNothing = [](const ThresholdResult& one) { return one.passed || one.name == "min_throughput"; };
    if (result.keptUp() && std::ranges::all_of(result.thresholds, blamesNothing))
        return std::nullopt;
    if (isOftenBlocked(result))
        return Bottleneck::Lock;
    // A ramp may fill a processor only towards its end.
    if (const auto saturated = saturatedOf(used.generatorPeak, used.serverPeak))
        return saturated;
    if (used.working >= halfOfTheTime)
        return Bottleneck::Threads;
    // Threads that have no arrival to serve thin out both shares alike.
    if (used.blocked > used.working.value_or(0) * analysis::Utilisation::oftenBlocked)
        return Bottleneck::Lock;
    return std::nullopt;
}

std::optional<Bottleneck> limitOfClosedRun(const RunResult& result)
{
    const auto& used = result.utilisation;
    if (isOftenBlocked(result))
        return Bottleneck::Lock;
    if (used.working >= halfOfTheTime || (used.generator && used.server && *used.generator + *used.server < 0.5))
        return Bottleneck::Threads;
    if (result.waits.isEmpty())
        return std::nullopt;

    // The contenders' time goes on round trips. More of them would help, unless those are spent in a queue.
    const auto usualWait = result.waits.quantile(0.5);
    const bool fillAProcessor = used.generator.value_or(0) + used.server.value_or(0) >= saturatedShare;
    if (fillAProcessor && result.generatorLag.quantile(0.9) >= usualWait / 2)
        return Bottleneck::Generator;
    if (usualWait <= 3 * result.waits.quantile(0))
        return Bottleneck::Threads;
    return std::nullopt;
}

std::optional<Bottleneck> bottleneckOf(const RunResult& result)
{
    constexpr int fewContenders = 8;
    constexpr double sharedProcessorShare = 0.2;
    if (result.error)
        return result.limitedBy;
    if (result.errors > result.acquisitions)
        return std::nullopt;

    const auto& used = result.utilisation;
    const bool isOpen = std::ranges::all_of(result.scenario.groups, &Group::isOpen);
    // Losers that try again at once fill any processor, and a quicker one would only lose more often.
    if (!isOpen && result.timeouts > result.acquisitions)
        return Bottleneck::Lock;
    // A few contenders alternate with a local server, often on one processor. The generator then waits for
    // that processor and looks full, though more of them would get more done.
    const bool shareAProcessor = !isOpen && result.contenders() < fewContenders && used.server >= sharedProcessorShare;
    if (shareAProcessor && used.server < saturatedShare)
        return isOftenBlocked(result) ? Bottleneck::Lock : Bottleneck::Threads;
    // Even if every arrival was carried, since the queue for a full processor is in every latency.
    if (const auto saturated = saturatedOf(used.generator, used.server))
        return saturated;
    return isOpen ? limitOfOpenRun(result) : limitOfClosedRun(result);
}

} // namespace

void assess(RunResult& result)
{
    result.thresholds = thresholdsOf(result);
    result.limitedBy = bottleneckOf(result);
    result.passed = !result.error && result.measured > 0s && !result.isViolated() && !result.stalled && result.keptUp()
                 && (result.acquisitions > 0 || result.errors == 0)
                 && std::ranges::all_of(result.thresholds, &ThresholdResult::passed);
}

} // namespace lockscope::load

#include "lockscope/load/result/RunResult.h"

namespace lockscope::load {

namespace {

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

bool hasCarriedItsLoad(const RunResult& result)
{
    // Where the arrivals were carried, only their rate can have kept the throughput too low.
    const auto blamesNothing = [](const ThresholdResult& one) {
        return one.passed || one.name == "min_throughput" || one.name.endsWith("errors")
            || one.name.endsWith("lost_leases");
    };
    return result.keptUp() && std::ranges::all_of(result.thresholds, blamesNothing)
        && std::ranges::all_of(result.impliedThresholds, blamesNothing);
}

/// The idle threads of one group are no help to another.
bool hasAGroupShortOfThreads(const RunResult& result)
{
    for (size_t index = 0; const auto& figures : result.groups) {
        const auto& group = result.scenario.groups[index++];
        const double working =
            figures.holds.sumInSeconds() + toSeconds(group.think.mean()) * static_cast<double>(figures.acquisitions);
        if (working >= halfOfTheTime * group.contenders() * toSeconds(result.measured))
            return true;
    }
    return false;
}

/// A connection carries one command at a time, and each name takes at least two.
bool hasAFullPool(const RunResult& result)
{
    const double roundTrip = toSeconds(result.scenario.rtt);
    for (size_t index = 0; const auto& figures : result.groups) {
        const auto& group = result.scenario.groups[index++];
        double names = 0;
        for (size_t depth = 0; depth < group.depth(); ++depth)
            names += group.useAt(depth).meanNamesTaken();
        const double connections = 1.0 * group.clients * result.scenario.redisson.connections
                                 * (result.topology == SandboxTopology::Cluster ? primariesOf(result.topology) : 1);
        if (group.profile == Profile::Redisson && group.kind() && group.threads > result.scenario.redisson.connections
            && 2 * names * result.perSecond(figures.acquisitions) * roundTrip >= 0.8 * connections)
            return true;
    }
    return false;
}

std::optional<Bottleneck> limitOfOpenRun(const RunResult& result)
{
    const auto& used = result.utilisation;
    if (hasCarriedItsLoad(result))
        return std::nullopt;
    if (isOftenBlocked(result))
        return Bottleneck::Lock;
    // A ramp may fill a processor only towards its end.
    if (const auto saturated = saturatedOf(used.generatorPeak, used.serverPeak))
        return saturated;
    // The rest of a wait goes on round trips, and on the queue for a thread.
    const double blocked = used.blocked.value_or(0) * result.contenders() * toSeconds(result.measured);
    if (blocked > halfOfTheTime * result.waits.sumInSeconds())
        return Bottleneck::Lock;
    if (used.working >= halfOfTheTime || hasAGroupShortOfThreads(result))
        return Bottleneck::Threads;
    // A client that is down takes its share of the arrivals with it.
    if (result.scenario.has(Fault::Kind::Crash))
        return std::nullopt;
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

} // namespace

bool isServerSlow(const RunResult& result)
{
    constexpr Duration noticeable = 2ms;
    // A machine that is too busy to run the probe on time is late for its timers too.
    const auto latency = result.serverLatency.mean() - result.generatorLag.mean();
    analysis::LatencyHistogram holds;
    for (const auto& group : result.groups)
        holds += group.holds;
    // Passing a lock on takes a release and an acquisition.
    return latency >= noticeable && 2 * latency > holds.mean() + result.scenario.rtt;
}

bool wasMostlyDown(const RunResult& result)
{
    using enum analysis::TimelineMark::Kind;
    const auto stall = result.worstStall();
    return stall && (stall->cause == NodeStop || stall->cause == NodeRestart) && stall->length() > result.measured / 2;
}

std::optional<Bottleneck> bottleneckOf(const RunResult& result)
{
    constexpr int fewContenders = 8;
    constexpr double sharedProcessorShare = 0.2;
    if (result.error)
        return result.limitedBy;
    if (result.errors > result.acquisitions)
        return std::nullopt;

    if (wasMostlyDown(result))
        return Bottleneck::Server;

    const auto stall = result.worstStall().value_or(analysis::Stall());
    const auto& used = result.utilisation;
    const bool isOpen =
        std::ranges::all_of(result.scenario.groups, [](const Group& group) { return group.rate || group.every; });
    const bool hasReachedALimit = !isOpen || !hasCarriedItsLoad(result);
    if (hasReachedALimit && isServerSlow(result) && !stall.isCycle)
        return Bottleneck::Server;
    if (hasReachedALimit && hasAFullPool(result))
        return Bottleneck::Pool;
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

} // namespace lockscope::load

#include "lockscope/report/Summary.h"
#include "lockscope/report/Preview.h"

#include "lockscope/base/Units.h"

namespace lockscope::report {

namespace {

using load::RunResult;

QString latencyText(const RunResult& result, Duration load::Percentiles::* figure)
{
    return result.acquire ? formatDuration(*result.acquire.*figure) : unknownValue;
}

QString shareText(std::optional<double> share)
{
    return share ? Tr::tr("%1 %").arg(qRound(*share * 100)) : unknownValue;
}

QString thresholdText(const load::ThresholdResult& threshold, std::optional<double> value)
{
    if (!value)
        return unknownValue;
    if (threshold.name.startsWith("acquire"))
        return formatDuration(fromSeconds(*value / 1000));
    return threshold.name == "min_throughput" ? formatRate(*value) : formatCount(qRound64(*value));
}

QString limitText(load::Bottleneck bottleneck)
{
    switch (bottleneck) {
    case load::Bottleneck::Threads:
        return Tr::tr("the number of threads");
    case load::Bottleneck::Lock:
        return Tr::tr("waiting for locks");
    case load::Bottleneck::Server:
        return Tr::tr("the server’s processor");
    case load::Bottleneck::Generator:
        break;
    }
    return Tr::tr("the load generator itself");
}

QString performanceText(const RunResult& result)
{
    const auto sentence = result.limitedBy ? Tr::tr("acquired %1 with a p99 wait of %2, limited by %3")
                                           : Tr::tr("acquired %1 with a p99 wait of %2");
    auto text = sentence.arg(formatRate(result.throughput()), latencyText(result, &load::Percentiles::p99));
    return result.limitedBy ? text.arg(limitText(*result.limitedBy)) : text;
}

QString violationText(const RunResult& result)
{
    const auto count = formatCount(result.violations);
    if (result.violationsAfterForcedRelease == result.violations) {
        return result.violations == 1 ? Tr::tr("holders overlapped once, after a force-release")
                                      : Tr::tr("holders overlapped %1 times, all after a force-release").arg(count);
    }
    if (result.violationsAfterForcedRelease > 0) {
        return Tr::tr("holders overlapped %1 times, %2 of them after a force-release")
            .arg(count, formatCount(result.violationsAfterForcedRelease));
    }
    return result.violations == 1 ? Tr::tr("holders overlapped once")
                                  : Tr::tr("holders overlapped %1 times").arg(count);
}

QString failureText(const RunResult& result)
{
    if (result.violations > 0)
        return violationText(result);
    if (!result.keptUp()) {
        return Tr::tr("only %1 of %2 arrivals got their locks")
            .arg(formatCount(result.carried), formatCount(*result.offered));
    }
    const auto missed = std::ranges::find(result.thresholds, false, &load::ThresholdResult::passed);
    if (missed == result.thresholds.end())
        return Tr::tr("every acquisition ended in an error");
    return Tr::tr("%1 was %2 against a threshold of %3")
        .arg(missed->name, thresholdText(*missed, missed->actual), thresholdText(*missed, missed->limit));
}

QString outcomeText(const RunResult& result)
{
    if (result.error && result.elapsed == 0s)
        return Tr::tr("The run could not start: %1").arg(result.error->message);
    if (result.error)
        return Tr::tr("The run broke off after %1: %2").arg(formatDuration(result.elapsed), result.error->message);
    if (result.measured == 0s && result.violations == 0)
        return Tr::tr("Stopped before anything was measured.");
    if (!result.passed)
        return Tr::tr("Failed: %1; %2.").arg(failureText(result), performanceText(result));
    if (result.stoppedEarly)
        return Tr::tr("Stopped after %1: %2.").arg(formatDuration(result.elapsed), performanceText(result));
    if (result.errors > 0)
        return Tr::tr("Passed, but with errors (%1): %2.").arg(formatCount(result.errors), performanceText(result));
    return Tr::tr("Passed: %1.").arg(performanceText(result));
}

} // namespace

QString summaryOf(const RunResult& result)
{
    switch (result.phase) {
    case RunResult::Phase::Starting:
        return Tr::tr("Connecting…");
    case RunResult::Phase::WarmingUp:
        return Tr::tr("Warming up, %1 of %2.")
            .arg(formatDuration(result.elapsed), formatDuration(result.scenario.warmup));
    case RunResult::Phase::Measuring:
        return Tr::tr("Running, %1 of %2: %3.")
            .arg(formatDuration(result.measured), formatDuration(result.scenario.duration), performanceText(result));
    case RunResult::Phase::CleaningUp:
        return Tr::tr("Cleaning up…");
    case RunResult::Phase::Finished:
        break;
    }
    return outcomeText(result);
}

QString checkerVerdictOf(const RunResult& result)
{
    if (result.violations == 0 && result.acquisitions == 0)
        return Tr::tr("No acquisition has been checked.");
    const auto verdict = result.violations > 0 ? Tr::tr("Exclusion was violated: %1").arg(violationText(result))
                                               : Tr::tr("Exclusion held: no holders overlapped");
    if (result.leasesLost == 0)
        return Tr::tr("%1, and no lease was lost.").arg(verdict);
    if (result.leasesLost == 1)
        return Tr::tr("%1; one lease was lost.").arg(verdict);
    return Tr::tr("%1; %2 leases were lost.").arg(verdict, formatCount(result.leasesLost));
}

QString describeLoad(const load::Scenario& scenario)
{
    double rate = 0;
    for (const auto& group : scenario.groups)
        rate += group.rate.value_or(std::numeric_limits<double>::infinity());
    const auto pace = std::isfinite(rate) ? Tr::tr("at %1").arg(formatRate(rate))
                                          : Tr::tr("as fast as the holds and the server allow");
    const auto who = scenario.contenders() == 1 ? Tr::tr("One contender")
                                                : Tr::tr("%1 contenders").arg(formatCount(scenario.contenders()));
    return Tr::tr("%1 will take locks for %2, %3.").arg(who, formatDuration(scenario.length()), pace);
}

QList<Figure> figuresOf(const RunResult& result)
{
    const auto& utilisation = result.utilisation;
    QList<Figure> figures{
        {Tr::tr("Measured for"), formatDuration(result.measured)},
        {Tr::tr("Acquisitions"), formatCount(result.acquisitions)},
        {Tr::tr("Throughput"), formatRate(result.throughput())},
        {Tr::tr("Offered"), result.offered ? formatRate(result.perSecond(*result.offered)) : unknownValue},
        {Tr::tr("Wait p50"), latencyText(result, &load::Percentiles::p50)},
        {Tr::tr("Wait p90"), latencyText(result, &load::Percentiles::p90)},
        {Tr::tr("Wait p99"), latencyText(result, &load::Percentiles::p99)},
        {Tr::tr("Wait max"), latencyText(result, &load::Percentiles::max)},
        {Tr::tr("Unfinished"), formatCount(result.unfinished)},
        {Tr::tr("Timeouts"), formatCount(result.timeouts)},
        {Tr::tr("Errors"), formatCount(result.errors)},
        {Tr::tr("Rollbacks"), formatCount(result.rollbacks)},
        {Tr::tr("Renewals"), formatCount(result.renewals)},
        {Tr::tr("Leases lost"), formatCount(result.leasesLost)},
        {Tr::tr("Violations"), formatCount(result.violations)},
        {Tr::tr("Locks left"), result.locksLeft ? formatCount(*result.locksLeft) : unknownValue},
        {Tr::tr("Time blocked"), shareText(utilisation.blocked)},
        {Tr::tr("Server CPU"), shareText(utilisation.server)},
        {Tr::tr("Generator CPU"), shareText(utilisation.generator)},
        {Tr::tr("Seed"), result.scenario.seed ? QString::number(*result.scenario.seed) : unknownValue}};
    if (result.topology != load::Topology::Single || result.scenario.topology != load::Topology::Single)
        figures << Figure{Tr::tr("Topology"), nameOf(result.topology, load::topologyNames)};
    if (result.failovers > 0)
        figures << Figure{Tr::tr("Failovers"), formatCount(result.failovers)};
    if (!result.firstError.isEmpty())
        figures << Figure{Tr::tr("First error"), result.firstError};
    for (const auto& threshold : result.thresholds) {
        const auto sentence = threshold.passed ? Tr::tr("met: %1 against %2") : Tr::tr("missed: %1 against %2");
        figures << Figure{threshold.name, sentence.arg(thresholdText(threshold, threshold.actual),
                                                       thresholdText(threshold, threshold.limit))};
    }
    return figures;
}

} // namespace lockscope::report

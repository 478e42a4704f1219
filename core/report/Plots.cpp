#include "lockscope/report/Plots.h"

#include "lockscope/base/Units.h"

#include <cmath>

namespace lockscope::report {

namespace {

using load::Interval;
using load::RunResult;
using Style = Series::Style;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

QString labelOf(load::Mark::Kind kind)
{
    switch (kind) {
    case load::Mark::Kind::Pause:
        return Tr::tr("Pause");
    case load::Mark::Kind::Crash:
        return Tr::tr("Crash");
    case load::Mark::Kind::Forget:
        return Tr::tr("Unlock forgotten");
    case load::Mark::Kind::LinkCut:
        return Tr::tr("Link cut");
    case load::Mark::Kind::LinkDelay:
        return Tr::tr("Link delayed");
    case load::Mark::Kind::NodeStop:
        return Tr::tr("Node stopped");
    case load::Mark::Kind::NodeRestart:
        return Tr::tr("Node restarted");
    case load::Mark::Kind::ForcedFailover:
        return Tr::tr("Failover forced");
    case load::Mark::Kind::ForcedRelease:
        return Tr::tr("Force-release");
    case load::Mark::Kind::Failover:
        return Tr::tr("Failover");
    case load::Mark::Kind::LeaseLost:
        break;
    }
    return Tr::tr("Lease lost");
}

Chart frameOf(const RunResult& result, const QString& id, const QString& title, const Axis& left)
{
    Chart chart{.id = id, .title = title, .left = left, .timeSpan = toSeconds(result.scenario.length())};
    for (const auto& interval : result.timeline)
        chart.times << toSeconds(interval.end);
    if (result.scenario.warmup > 0s)
        chart.moments << Rule{Tr::tr("Warm-up ends"), toSeconds(result.scenario.warmup)};
    for (const auto& mark : result.marks)
        chart.moments << Rule{labelOf(mark.kind), toSeconds(mark.at)};
    return chart;
}

QList<double> valuesOf(const RunResult& result, const std::function<double(const Interval&)>& value)
{
    QList<double> values;
    std::ranges::transform(result.timeline, std::back_inserter(values), value);
    return values;
}

QList<double> ratesOf(const RunResult& result, qint64 Interval::* count)
{
    return valuesOf(result, [=](const Interval& i) {
        // What a stop leaves of the last interval can be too short to have a meaningful rate.
        const bool isSliver = i.length < 50ms && i.length < i.end;
        return isSliver ? gap : static_cast<double>(i.*count) / toSeconds(i.length);
    });
}

/// A logarithmic axis has no zero.
double plottedLatency(std::optional<Duration> latency)
{
    return latency ? toMilliseconds(std::max<Duration>(*latency, 1us)) : gap;
}

Chart latencyChart(const RunResult& result)
{
    const auto percentile = [&](Duration load::Percentiles::* figure) {
        return valuesOf(result,
                        [=](const Interval& i) { return i.acquire ? plottedLatency(*i.acquire.*figure) : gap; });
    };
    // Waits that are still going on count, so that the line climbs during a stall.
    const auto longest = valuesOf(result, [](const Interval& i) {
        return plottedLatency(std::max(i.acquire ? std::optional(i.acquire->max) : std::nullopt, i.oldestWait));
    });

    auto chart = frameOf(result, "latency", Tr::tr("Acquisition latency"),
                         {.label = Tr::tr("Wait (ms)"), .unit = Axis::Unit::Milliseconds, .logarithmic = true});
    chart.series = {{.name = Tr::tr("p50"), .values = percentile(&load::Percentiles::p50)},
                    {.name = Tr::tr("p99"), .style = Style::Dashed, .values = percentile(&load::Percentiles::p99)},
                    {.name = Tr::tr("max"), .style = Style::Dotted, .values = longest}};
    const auto& asked = result.scenario.thresholds;
    for (const auto& [label, limit] :
         {std::pair(Tr::tr("p50 limit"), asked.acquireP50), std::pair(Tr::tr("p99 limit"), asked.acquireP99),
          std::pair(Tr::tr("max limit"), asked.acquireMax)}) {
        if (limit)
            chart.thresholds << Rule{label, plottedLatency(limit)};
    }
    return chart;
}

Chart throughputChart(const RunResult& result)
{
    auto chart = frameOf(result, "throughput", Tr::tr("Throughput"), {.label = Tr::tr("Per second")});
    chart.series = {
        {.name = Tr::tr("Acquisitions"), .values = ratesOf(result, &Interval::acquisitions)},
        {.name = Tr::tr("Timeouts"), .style = Style::Dashed, .values = ratesOf(result, &Interval::timeouts)}};
    if (const auto least = result.scenario.thresholds.minThroughput)
        chart.thresholds << Rule{Tr::tr("Least throughput"), *least};
    return chart;
}

Chart renewalChart(const RunResult& result)
{
    const auto ttl = [&](const QString& name, Style style, std::optional<Duration> Interval::* figure) {
        return Series{name, style, true,
                      valuesOf(result, [=](const Interval& i) { return i.*figure ? toSeconds(*(i.*figure)) : gap; })};
    };
    auto chart = frameOf(result, "renewals", Tr::tr("Watchdog renewals"), {.label = Tr::tr("Per second")});
    chart.right = Axis{.label = Tr::tr("TTL (s)"), .unit = Axis::Unit::Seconds};
    chart.series = {{.name = Tr::tr("Renewals"), .values = ratesOf(result, &Interval::renewals)},
                    ttl(Tr::tr("Shortest TTL"), Style::Dashed, &Interval::shortestTtl),
                    ttl(Tr::tr("Longest TTL"), Style::Dotted, &Interval::longestTtl)};
    return chart;
}

} // namespace

QList<Chart> chartsOf(const RunResult& result)
{
    return {latencyChart(result), throughputChart(result), renewalChart(result)};
}

Chart overlaid(Chart chart, const Chart& baseline, const QString& baselineName)
{
    for (int index = 0; index < baseline.series.size(); ++index) {
        auto line = baseline.series[index];
        line.name = Tr::tr("%1, %2").arg(line.name, baselineName);
        line.positions = baseline.positionsOf(line);
        line.isBaseline = true;
        line.color = baseline.colorOf(index);
        chart.series << line;
    }
    chart.timeSpan = std::max(chart.timeSpan, baseline.timeSpan);
    return chart;
}

} // namespace lockscope::report

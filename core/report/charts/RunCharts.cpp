#include "lockscope/report/charts/RunCharts.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Wording.h"

#include <cmath>
#include <span>

namespace lockscope::report {

namespace {

using analysis::Interval;
using load::RunResult;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

Chart emptyTimeChart(const RunResult& result, const QString& id, const QString& title, const Axis& left)
{
    Chart chart{.id = id, .title = title, .left = left, .timeSpan = toSeconds(result.scenario.length())};
    for (const auto& interval : result.timeline)
        chart.times << toSeconds(interval.end);
    chart.markers = markersOf(result);
    return chart;
}

QList<double> valuesOf(const RunResult& result, const std::function<double(const Interval&)>& value)
{
    QList<double> values;
    std::ranges::transform(result.timeline, std::back_inserter(values), value);
    return values;
}

/// `count` is a member of Interval, which may be optional.
QList<double> ratesOf(const RunResult& result, auto count)
{
    return valuesOf(result, [=](const Interval& i) {
        // After a stop, the last interval can be too short for a meaningful rate.
        const bool isTooShort = i.length < 50ms && i.length < i.end;
        const std::optional<qint64> known = i.*count;
        return isTooShort || !known ? gap : static_cast<double>(*known) / toSeconds(i.length);
    });
}

/// A logarithmic axis has no zero.
double plottedLatency(std::optional<Duration> latency)
{
    return latency ? toMilliseconds(std::max<Duration>(*latency, 1us)) : gap;
}

Chart latencyChart(const RunResult& result)
{
    const auto percentile = [&](Duration analysis::Percentiles::* figure) {
        return valuesOf(result,
                        [=](const Interval& i) { return i.acquire ? plottedLatency(*i.acquire.*figure) : gap; });
    };
    // Waits that are still going on count, so that the line climbs during a stall.
    const auto longest = valuesOf(result, [](const Interval& i) {
        return plottedLatency(std::max(i.acquire ? std::optional(i.acquire->max) : std::nullopt, i.oldestWait));
    });

    auto chart = emptyTimeChart(result, "latency", Tr::tr("Acquisition latency"), waitAxis());
    chart.series = {
        {.name = Tr::tr("p50"), .values = percentile(&analysis::Percentiles::p50)},
        {.name = Tr::tr("p99"), .style = LineStyle::Dashed, .values = percentile(&analysis::Percentiles::p99)},
        {.name = Tr::tr("max"), .style = LineStyle::Dotted, .values = longest}};
    chart.thresholds = latencyLimitsOf(result.scenario);
    return chart;
}

/// The arrivals per second that the scenario asks for in an interval.
double plannedRate(const load::Scenario& scenario, const Interval& interval)
{
    double arrivals = 0;
    for (const auto& group : scenario.groups)
        arrivals += group.arrivalsBy(interval.end) - group.arrivalsBy(interval.end - interval.length);
    return arrivals / toSeconds(interval.length);
}

Chart throughputChart(const RunResult& result)
{
    auto chart = emptyTimeChart(result, "throughput", Tr::tr("Throughput"), {.label = Tr::tr("Per second")});
    chart.series = {
        {.name = Tr::tr("Acquisitions"), .values = ratesOf(result, &Interval::acquisitions)},
        {.name = Tr::tr("Timeouts"), .style = LineStyle::Dashed, .values = ratesOf(result, &Interval::timeouts)},
        {.name = Tr::tr("Rollbacks"), .style = LineStyle::Dotted, .values = ratesOf(result, &Interval::rollbacks)}};
    const auto& groups = result.scenario.groups;
    if (!groups.empty() && !result.shard
        && std::ranges::all_of(groups, [](auto& group) { return group.rate.has_value(); })) {
        chart.series << Series{
            .name = Tr::tr("Offered"), .style = LineStyle::Dashed, .values = valuesOf(result, [&](const Interval& i) {
                                                                       return plannedRate(result.scenario, i);
                                                                   })};
    }
    chart.thresholds = throughputLimitsOf(result.scenario);
    return chart;
}

/// In seconds, on the right axis.
Series leaseSeries(const RunResult& result, const QString& name, LineStyle style,
                   std::optional<Duration> Interval::* figure)
{
    return {name, style, true,
            valuesOf(result, [=](const Interval& i) { return i.*figure ? toSeconds(*(i.*figure)) : gap; })};
}

Chart renewalChart(const RunResult& result)
{
    auto chart = emptyTimeChart(result, "renewals", Tr::tr("Watchdog renewals"), {.label = Tr::tr("Per second")});
    chart.right = Axis{.label = Tr::tr("TTL"), .unit = AxisUnit::Seconds};
    chart.series = {{.name = Tr::tr("Renewals"), .values = ratesOf(result, &Interval::renewals)},
                    leaseSeries(result, Tr::tr("Shortest TTL"), LineStyle::Dashed, &Interval::shortestTtl),
                    leaseSeries(result, Tr::tr("Longest TTL"), LineStyle::Dotted, &Interval::longestTtl)};
    return chart;
}

Chart waiterChart(const RunResult& result)
{
    auto chart =
        emptyTimeChart(result, "waiters", Tr::tr("Waiters"), {.label = Tr::tr("Waiting"), .unit = AxisUnit::Number});
    chart.series = {{.name = Tr::tr("For a lock or a thread"), .values = valuesOf(result, [](const Interval& i) {
                                                                   return i.waiting ? static_cast<double>(*i.waiting)
                                                                                    : gap;
                                                               })}};
    return chart;
}

Chart latenessChart(const RunResult& result)
{
    const auto mean = valuesOf(result, [](const Interval& i) {
        return i.worstLateness && i.renewals > 0 ? toMilliseconds(i.totalLateness / i.renewals) : gap;
    });
    const auto worst =
        valuesOf(result, [](const Interval& i) { return i.worstLateness ? toMilliseconds(*i.worstLateness) : gap; });

    auto chart = emptyTimeChart(result, "lateness", Tr::tr("Renewal lateness"),
                                {.label = Tr::tr("Late by"), .unit = AxisUnit::Milliseconds});
    chart.right = Axis{.label = Tr::tr("Lease left"), .unit = AxisUnit::Seconds};
    chart.series = {{.name = Tr::tr("Mean"), .values = mean},
                    {.name = Tr::tr("Worst"), .style = LineStyle::Dashed, .values = worst},
                    leaseSeries(result, Tr::tr("Least lease left"), LineStyle::Dotted, &Interval::leastLeaseLeft)};
    return chart;
}

/// The number of waits limits the tail: a thousand reach the 99.9th percentile.
Series percentileSeries(const QString& name, const analysis::LatencyHistogram& waits, LineStyle style)
{
    constexpr double pointsPerNine = 40;
    Series series{.name = name, .style = style};
    if (waits.isEmpty())
        return series;
    const auto nines = std::log10(static_cast<double>(waits.count()));
    for (int point = 0; point < nines * pointsPerNine; ++point) {
        series.positions << point / pointsPerNine;
        series.values << plottedLatency(waits.quantile(1 - std::pow(10, -series.positions.last())));
    }
    series.positions << nines;
    series.values << plottedLatency(waits.max());
    return series;
}

} // namespace

Axis waitAxis()
{
    return {.label = Tr::tr("Wait"), .unit = AxisUnit::Milliseconds, .logarithmic = true};
}

QList<ChartMarker> latencyLimitsOf(const load::Scenario& scenario)
{
    const auto& asked = scenario.thresholds;
    QList<ChartMarker> limits;
    for (const auto& [label, limit] :
         {std::pair(Tr::tr("p50 limit"), asked.acquireP50), std::pair(Tr::tr("p90 limit"), asked.acquireP90),
          std::pair(Tr::tr("p99 limit"), asked.acquireP99), std::pair(Tr::tr("max limit"), asked.acquireMax)}) {
        if (limit)
            limits << ChartMarker{label, plottedLatency(limit)};
    }
    return limits;
}

QList<ChartMarker> throughputLimitsOf(const load::Scenario& scenario)
{
    if (const auto least = scenario.thresholds.minThroughput)
        return {ChartMarker{Tr::tr("Minimum"), *least}};
    return {};
}

ChartMarker markerOf(const analysis::TimelineMark& mark)
{
    return {labelOf(mark.kind), toSeconds(mark.at), mark.until ? std::optional(toSeconds(*mark.until)) : std::nullopt};
}

QList<ChartMarker> markersOf(const RunResult& result)
{
    QList<ChartMarker> markers;
    std::ranges::transform(result.marks, std::back_inserter(markers), markerOf);
    const auto insert = [&](const QString& label, Duration at) {
        markers.insert(std::ranges::upper_bound(markers, toSeconds(at), {}, &ChartMarker::at),
                       ChartMarker{label, toSeconds(at)});
    };
    if (result.scenario.warmup > 0s)
        insert(Tr::tr("Warm-up ends"), result.scenario.warmup);
    // Of a burst, the first stands for all.
    for (Duration next{}; const auto& finding : result.findings) {
        if (finding.kind == analysis::Finding::Kind::Overlap && finding.at >= next) {
            insert(Tr::tr("Overlap"), finding.at);
            next = finding.at + result.scenario.length() / 20;
        }
    }
    return markers;
}

QList<Chart> chartsOf(const RunResult& result)
{
    return {latencyChart(result), throughputChart(result), renewalChart(result), latenessChart(result),
            waiterChart(result)};
}

Chart distributionOf(const RunResult& result)
{
    constexpr size_t maxGroups = 3;
    Chart chart{.id = "distribution",
                .title = Tr::tr("Latency distribution"),
                .left = waitAxis(),
                .bottom = Axis{.label = Tr::tr("Percentile"), .unit = AxisUnit::Nines},
                .series = {percentileSeries(Tr::tr("All waits"), result.waits, LineStyle::Solid)},
                .thresholds = latencyLimitsOf(result.scenario)};
    for (size_t group = 0; result.groups.size() > 1 && group < std::min(result.groups.size(), maxGroups); ++group)
        chart.series << percentileSeries(groupName(result.scenario, group), result.groups[group].waits,
                                         group % 2 == 0 ? LineStyle::Dashed : LineStyle::Dotted);
    return chart;
}

BarChart hotKeysOf(const RunResult& result)
{
    constexpr size_t maxBars = 12;
    BarChart chart{.id = "hot-keys",
                   .title = Tr::tr("Hottest keys"),
                   .axis = {.label = Tr::tr("Requests"), .unit = AxisUnit::Number}};
    for (const auto& key : std::span(result.hotKeys).first(std::min(result.hotKeys.size(), maxBars))) {
        const auto detail =
            Tr::tr("%1 granted · mean wait %2 · held for %3")
                .arg(formatCount(key.acquisitions), formatDuration(key.waited / std::max<qint64>(key.requests, 1)),
                     formatDuration(key.held));
        chart.bars << Bar{key.lock, static_cast<double>(key.requests), detail};
    }
    return chart;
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
    const auto ownMarkers = chart.markers;
    for (auto marker : baseline.markers) {
        const auto isSame = [&](const ChartMarker& own) {
            constexpr double sameTime = 0.25;
            return own.label == marker.label && std::abs(own.at - marker.at) < sameTime;
        };
        if (std::ranges::any_of(ownMarkers, isSame))
            continue;
        marker.label = Tr::tr("%1, %2").arg(marker.label, baselineName);
        chart.markers << marker;
    }
    std::ranges::sort(chart.markers, {}, &ChartMarker::at);
    chart.timeSpan = std::max(chart.timeSpan, baseline.timeSpan);
    return chart;
}

} // namespace lockscope::report

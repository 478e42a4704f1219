#include "lockscope/report/compare/SweepReport.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/run/LimitSearch.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"

#include <map>

namespace lockscope::report {

namespace {

using load::RunResult;
using load::SweepResult;

bool isNarrow(const RunResult& run)
{
    const auto isNear = [&](const load::ThresholdResult& threshold) {
        // A percentile near the limit varies twofold between seeds, and more if few waits lie above it.
        double factor = run.waits.count() < 1000 ? 3 : 2;
        if (threshold.name == "min_throughput")
            factor = 1.1;
        return threshold.actual > threshold.limit / factor && threshold.actual < threshold.limit * factor;
    };
    const double missed = 1
                        - static_cast<double>(run.carried + run.allowedMisses + run.arrivedTooLate)
                              / static_cast<double>(std::max<qint64>(run.offered.value_or(0), 1));
    if (run.passed)
        return std::ranges::any_of(run.thresholds, isNear) || (run.offered && missed > 0.005) || mayStillCollapse(run);
    const auto isClearMiss = [&](const load::ThresholdResult& one) { return !one.passed && !isNear(one); };
    return std::ranges::none_of(run.thresholds, isClearMiss) && (!run.offered || missed <= 0.03) && !run.isViolated()
        && std::ranges::all_of(run.impliedThresholds, &load::ThresholdResult::passed);
}

QString findingOfSearch(const SweepResult& search)
{
    const auto [passes, fails, isConfirmed] = load::limitOf(search);
    const auto valueAt = [&](size_t step) { return search.plan.steps[step].value; };
    const auto failureAt = [&](size_t step) {
        return withLimit(Tr::tr("at %1, %2").arg(valueAt(step), failureOf(search.runs[step])), search.runs[step]);
    };
    if (!passes) {
        const auto failed = std::ranges::find(search.runs, false, &RunResult::passed) - search.runs.begin();
        return Tr::tr("No value of %1 that was tried always passes: %2").arg(search.plan.key, failureAt(failed));
    }
    if (!isConfirmed) {
        return Tr::tr("The limit is not confirmed: %1 passed, but the search ended before it had repeated the edge")
            .arg(settingOf(search, *passes));
    }
    if (!fails) {
        return Tr::tr("The limit was not reached: %1 passed every time, and %2")
            .arg(settingOf(search, *passes), performanceOf(search.runs[*passes]));
    }
    const auto finding =
        Tr::tr("The limit of %1 is between %2, which passed every time, and %3, which failed every time; %4")
            .arg(search.plan.key, valueAt(*passes), valueAt(*fails), failureAt(*fails));
    const auto ends = std::minmax(search.plan.steps[*passes].position, search.plan.steps[*fails].position);
    const auto between = std::ranges::count_if(search.plan.candidates, [&ends](const load::SweepStep& step) {
        return step.position > ends.first && step.position < ends.second;
    });
    return between > 2 ? Tr::tr("%1. Between the two it went both ways, and longer runs would narrow that").arg(finding)
                       : finding;
}

QString findingOfSweep(const SweepResult& sweep)
{
    if (sweep.plan.isSearch())
        return findingOfSearch(sweep);
    const auto failureAt = [&](size_t step) {
        const auto& run = sweep.runs[step];
        return withLimit(Tr::tr("at %1, %2").arg(sweep.plan.steps[step].value, failureOf(run)), run);
    };
    if (const auto unsafe = sweep.firstUnsafe())
        return Tr::tr("The locking is unsafe: at %1, %2")
            .arg(settingOf(sweep, *unsafe), failureOf(sweep.runs[*unsafe]));
    const auto best = sweep.highestPassing();
    if (!best)
        return Tr::tr("No value of %1 passes: %2").arg(sweep.plan.key, failureAt(0));

    const auto& run = sweep.runs[*best];
    auto text =
        Tr::tr("The highest value that passes is %1, which %2").arg(settingOf(sweep, *best), performanceOf(run));
    if (sweep.isComplete(*best + 1))
        text = Tr::tr("%1; %2").arg(text, failureAt(*best + 1));
    else
        text = sweep.isComplete() ? Tr::tr("%1; nothing higher was tried").arg(withLimit(text, run))
                                  : withLimit(text, run);

    const auto lower = std::ranges::find(sweep.runs, false, &RunResult::passed) - sweep.runs.begin();
    if (std::cmp_less(lower, *best))
        text = Tr::tr("%1; but the lower %2 fails").arg(text, sweep.plan.steps[lower].value);
    return text;
}

Chart frameOfSweep(const SweepResult& sweep, const QString& id, const QString& title, const Axis& left)
{
    const auto unit = sweep.plan.isOfDurations ? AxisUnit::Milliseconds : AxisUnit::Number;
    Chart chart{.id = id, .title = title, .left = left, .bottom = Axis{.label = sweep.plan.key, .unit = unit}};
    const auto mark = [&](const QString& label, std::optional<size_t> step) {
        if (step)
            chart.markers << ChartMarker{label, sweep.plan.steps[*step].position};
    };
    mark(sweep.plan.isSearch() ? Tr::tr("Passes") : Tr::tr("Highest that passes"), sweep.highestPassing());
    mark(Tr::tr("Fails"), sweep.plan.isSearch() ? load::limitOf(sweep).fails : std::nullopt);
    std::ranges::sort(chart.markers, {}, &ChartMarker::at);
    return chart;
}

/// Steps that have not run are gaps, so that the axis stays as it is while the sweep goes on.
Series seriesOfSweep(const SweepResult& sweep, const QString& name, LineStyle style,
                     const std::function<double(const RunResult&)>& value)
{
    Series series{.name = name, .style = style, .showsPoints = true};
    std::multimap<double, size_t> byPosition;
    for (const auto& step : sweep.plan.steps)
        byPosition.emplace(step.position, byPosition.size());
    // The far ends of a search would squeeze its edge into a corner.
    const auto [passes, fails, isConfirmed] = sweep.plan.isSearch() ? load::limitOf(sweep) : load::Limit();
    const double reach =
        passes && fails ? 3 * std::max(sweep.plan.steps[*passes].position, sweep.plan.steps[*fails].position) : qInf();
    for (const auto& [position, step] : byPosition) {
        if (position > reach)
            break;
        series.positions << position;
        series.values << (sweep.isComplete(step) ? value(sweep.runs[step]) : qQNaN());
    }
    return series;
}

} // namespace

QString settingOf(const SweepResult& sweep, size_t step)
{
    return Tr::tr("%1 = %2").arg(sweep.plan.key, sweep.plan.steps[step].value);
}

QString summaryOf(const SweepResult& sweep)
{
    if (sweep.runs.empty())
        return summaryOf(RunResult());
    const auto last = sweep.runs.size() - 1;
    const auto place =
        sweep.plan.isSearch()
            ? Tr::tr("Run %1 of the search (%2)").arg(QString::number(last + 1), settingOf(sweep, last))
            : Tr::tr("Step %1 of %2 (%3)")
                  .arg(QString::number(last + 1), QString::number(sweep.plan.steps.size()), settingOf(sweep, last));
    if (!sweep.finished || !sweep.isComplete(0))
        return Tr::tr("%1: %2").arg(place, summaryOf(sweep.runs[last]));
    if (const auto& error = sweep.runs[last].error)
        return Tr::tr("%1; at %2 the sweep broke off: %3")
            .arg(findingOfSweep(sweep), sweep.plan.steps[last].value, error->message);
    if (isWithinNoise(sweep))
        return Tr::tr("%1. That is within the noise, so a repeat may name another value: find the limit instead.")
            .arg(findingOfSweep(sweep));
    return (sweep.isComplete() ? Tr::tr("%1.") : Tr::tr("%1; then the sweep was stopped.")).arg(findingOfSweep(sweep));
}

bool isWithinNoise(const SweepResult& sweep)
{
    const auto best = sweep.highestPassing();
    if (sweep.plan.isSearch() || !sweep.isComplete() || !best || sweep.firstUnsafe())
        return false;
    // A failure between two passes.
    const auto firstPass = std::ranges::find(sweep.runs, true, &RunResult::passed);
    return !std::all_of(firstPass, sweep.runs.begin() + static_cast<qsizetype>(*best), std::mem_fn(&RunResult::passed))
        || isNarrow(sweep.runs[*best]) || (sweep.isComplete(*best + 1) && isNarrow(sweep.runs[*best + 1]));
}

QString conditionsOf(const SweepResult& sweep)
{
    if (sweep.runs.empty())
        return {};
    return conditionsOf(sweep.runs.front(),
                        std::ranges::max_element(sweep.plan.steps, {}, &load::SweepStep::position)->scenario.rtt);
}

QList<Chart> chartsOfSweep(const SweepResult& sweep)
{
    const auto percentile = [](Duration analysis::Percentiles::* figure) {
        return [=](const RunResult& run) { return run.acquire ? toMilliseconds(*run.acquire.*figure) : qQNaN(); };
    };
    auto throughput = frameOfSweep(sweep, "sweep-throughput", Tr::tr("Throughput"), {.label = Tr::tr("Per second")});
    throughput.series << seriesOfSweep(sweep, Tr::tr("Acquisitions"), LineStyle::Solid, &RunResult::throughput);
    if (!sweep.runs.empty() && sweep.runs.front().offered) {
        throughput.series << seriesOfSweep(sweep, Tr::tr("Offered"), LineStyle::Dashed,
                                           [](const RunResult& run) { return run.perSecond(run.offered.value_or(0)); });
    }

    auto latency = frameOfSweep(sweep, "sweep-p99", Tr::tr("Acquisition latency"), waitAxis());
    latency.series << seriesOfSweep(sweep, Tr::tr("p99"), LineStyle::Solid, percentile(&analysis::Percentiles::p99))
                   << seriesOfSweep(sweep, Tr::tr("p50"), LineStyle::Dashed, percentile(&analysis::Percentiles::p50));
    if (!sweep.plan.steps.empty()) {
        throughput.thresholds = throughputLimitsOf(sweep.plan.steps.front().scenario);
        latency.thresholds = latencyLimitsOf(sweep.plan.steps.front().scenario);
    }
    return {throughput, latency};
}

ReportTable tableOf(const SweepResult& sweep)
{
    ReportTable table{.columns = {{sweep.plan.key, true},
                                  {Tr::tr("Throughput"), true},
                                  {Tr::tr("Wait p50"), true},
                                  {Tr::tr("Wait p99"), true},
                                  {Tr::tr("Timeouts"), true},
                                  {Tr::tr("Unfinished"), true},
                                  {Tr::tr("Outcome")},
                                  {Tr::tr("Limited by")}}};
    for (size_t step = 0; step < sweep.runs.size(); ++step) {
        const auto& run = sweep.runs[step];
        table.rows << QStringList{sweep.plan.steps[step].value,
                                  formatRate(run.throughput()),
                                  latencyOf(run, &analysis::Percentiles::p50),
                                  latencyOf(run, &analysis::Percentiles::p99),
                                  formatCount(run.timeouts),
                                  formatCount(run.unfinished),
                                  verdictOf(run),
                                  describeBottleneck(run)};
    }
    return table;
}

} // namespace lockscope::report

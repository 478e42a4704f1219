#include "lockscope/report/compare/SweepReport.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"

namespace lockscope::report {

namespace {

using load::RunResult;
using load::SweepResult;

QString findingOfSweep(const SweepResult& sweep)
{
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
    if (const auto best = sweep.highestPassing())
        chart.markers << ChartMarker{Tr::tr("Highest that passes"), sweep.plan.steps[*best].position};
    return chart;
}

/// Steps that have not run are gaps, so that the axis stays as it is while the sweep goes on.
Series seriesOfSweep(const SweepResult& sweep, const QString& name, LineStyle style,
                     const std::function<double(const RunResult&)>& value)
{
    Series series{.name = name, .style = style, .showsPoints = true};
    for (size_t step = 0; step < sweep.plan.steps.size(); ++step) {
        series.positions << sweep.plan.steps[step].position;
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
        Tr::tr("Step %1 of %2 (%3)")
            .arg(QString::number(last + 1), QString::number(sweep.plan.steps.size()), settingOf(sweep, last));
    if (!sweep.finished || !sweep.isComplete(0))
        return Tr::tr("%1: %2").arg(place, summaryOf(sweep.runs[last]));
    if (const auto& error = sweep.runs[last].error)
        return Tr::tr("%1; at %2 the sweep broke off: %3")
            .arg(findingOfSweep(sweep), sweep.plan.steps[last].value, error->message);
    return (sweep.isComplete() ? Tr::tr("%1.") : Tr::tr("%1; then the sweep was stopped.")).arg(findingOfSweep(sweep));
}

QString conditionsOf(const SweepResult& sweep)
{
    if (sweep.runs.empty())
        return {};
    return conditionsOf(sweep.runs.front(), sweep.plan.steps.back().scenario.rtt);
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
                                  limitOf(run)};
    }
    return table;
}

} // namespace lockscope::report

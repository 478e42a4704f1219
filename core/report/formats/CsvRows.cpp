#include "lockscope/base/text/Csv.h"
#include "lockscope/report/formats/Formats.h"

namespace lockscope::report {

namespace {

using load::RunResult;

/// The cells of one row, each with its column's heading.
using CsvRow = QList<std::pair<QString, QVariant>>;

QVariant cellOf(std::optional<qint64> count)
{
    return count ? QVariant(*count) : QVariant();
}

QVariant cellOf(std::optional<Duration> time)
{
    return time ? QVariant(toMilliseconds(*time)) : QVariant();
}

CsvRow waitCells(const std::optional<analysis::Percentiles>& waits)
{
    const auto cell = [&](Duration analysis::Percentiles::* figure) {
        return waits ? cellOf(*waits.*figure) : QVariant();
    };
    return {{"acquire_p50_ms", cell(&analysis::Percentiles::p50)},
            {"acquire_p90_ms", cell(&analysis::Percentiles::p90)},
            {"acquire_p99_ms", cell(&analysis::Percentiles::p99)},
            {"acquire_max_ms", cell(&analysis::Percentiles::max)}};
}

CsvRow tailCell(const analysis::LatencyHistogram& waits)
{
    return {{"acquire_p999_ms", waits.isEmpty() ? QVariant() : cellOf(waits.quantile(0.999))}};
}

/// In every row, so that the files of several runs can be joined.
CsvRow conditionCells(const RunResult& result)
{
    if (result.trace)
        return {{"scenario", "trace"}, {"seed", {}}, {"topology", {}}, {"rtt_ms", {}}, {"profile", {}}};
    QStringList profiles;
    for (const auto& group : result.scenario.groups) {
        if (group.usesRedis() && !group.hasRecipe())
            profiles << nameOf(group.profile, profileNames);
    }
    profiles.removeDuplicates();
    return {{"scenario", result.scenario.name},
            {"seed", cellOf(result.scenario.seed)},
            {"topology", nameOf(result.topology, load::topologyNames)},
            {"rtt_ms", toMilliseconds(result.scenario.rtt)},
            {"profile", profiles.join(u' ')}};
}

CsvRow appendedCounters(const RunResult& result, const QString& prefix)
{
    CsvRow cells;
    for (const auto& counter : analysis::counters) {
        if (counter.isAppendedToCsv)
            cells.emplace_back(prefix + counter.key, result.trace ? QVariant() : result.*counter.member);
    }
    return cells;
}

CsvRow intervalRow(const RunResult& result, const analysis::Interval& interval)
{
    QStringList marks;
    for (const auto& mark : result.marks) {
        if (mark.at >= interval.end - interval.length && mark.at < interval.end)
            marks << nameOf(mark.kind, analysis::markNames);
    }
    const auto rate =
        interval.length > 0s ? static_cast<double>(interval.acquisitions) / toSeconds(interval.length) : 0;
    return CsvRow{{"end_s", toSeconds(interval.end)},
                  {"warmup", interval.end <= result.scenario.warmup},
                  {"acquisitions", interval.acquisitions},
                  {"throughput_per_s", rate}}
         + waitCells(interval.acquire)
         + CsvRow{{"oldest_wait_ms", cellOf(interval.oldestWait)},
                  {"waiting", cellOf(interval.waiting)},
                  {"timeouts", interval.timeouts},
                  {"rollbacks", result.trace ? QVariant() : interval.rollbacks},
                  {"renewals", interval.renewals},
                  {"worst_lateness_ms", cellOf(interval.worstLateness)},
                  {"least_lease_left_ms", cellOf(interval.leastLeaseLeft)},
                  {"marks", marks.join(u' ')}}
         + conditionCells(result) + appendedCounters(result, "run_") + tailCell(interval.waits);
}

CsvRow stepRow(const load::SweepResult& sweep, size_t step)
{
    const auto& run = sweep.runs[step];
    return CsvRow{{"setting", sweep.plan.key},
                  {sweep.plan.isOfDurations ? "value_ms" : "value", sweep.plan.steps[step].position},
                  {"passed", sweep.isComplete(step) ? QVariant(run.passed) : QVariant()},
                  {"throughput_per_s", run.throughput()},
                  {"offered_per_s", run.offered ? QVariant(run.perSecond(*run.offered)) : QVariant()}}
         + waitCells(run.acquire)
         + CsvRow{{"timeouts", run.timeouts},
                  {"errors", run.errors},
                  {"rollbacks", run.rollbacks},
                  {"unfinished", run.unfinished},
                  {"violations", run.violations},
                  {"limited_by", run.limitedBy ? nameOf(*run.limitedBy, load::bottleneckNames) : QString()}}
         + conditionCells(run) + appendedCounters(run, {}) + tailCell(run.waits);
}

QByteArray csvWith(const CsvRow& specimen, const QList<CsvRow>& rows)
{
    QList<QVariantList> lines(1);
    for (const auto& [heading, cell] : specimen)
        lines.last() << heading;
    for (const auto& row : rows) {
        lines.emplace_back();
        for (const auto& [heading, cell] : row)
            lines.last() << cell;
    }
    return toCsv(lines);
}

} // namespace

QByteArray csvOf(const RunResult& result)
{
    QList<CsvRow> rows;
    for (const auto& interval : result.timeline)
        rows << intervalRow(result, interval);
    return csvWith(intervalRow(result, {}), rows);
}

QByteArray csvOf(const load::SweepResult& sweep)
{
    QList<CsvRow> rows;
    for (size_t step = 0; step < sweep.runs.size(); ++step)
        rows << stepRow(sweep, step);
    return csvWith(rows.front(), rows);
}

} // namespace lockscope::report

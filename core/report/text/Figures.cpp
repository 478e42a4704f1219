#include "lockscope/base/text/Units.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"

namespace lockscope::report {

namespace {

using load::RunResult;

Figure countFigure(const QString& label, std::optional<qint64> count)
{
    return count ? Figure{label, formatCount(*count), static_cast<double>(*count)} : Figure{label, unknownValue};
}

Figure rateFigure(const QString& label, std::optional<qint64> count, const RunResult& result)
{
    return count ? Figure{label, formatRate(result.perSecond(*count)), result.perSecond(*count)}
                 : Figure{label, unknownValue};
}

Figure timeFigure(const QString& label, Duration time)
{
    return {label, formatDuration(time), toSeconds(time)};
}

Figure quantileFigure(const QString& label, const analysis::LatencyHistogram& times, double share)
{
    return times.isEmpty() ? Figure{label, unknownValue} : timeFigure(label, times.quantile(share));
}

QList<Figure> speedFigures(const RunResult& result)
{
    const auto wait = [&](const QString& label, Duration analysis::Percentiles::* figure) {
        return result.acquire ? timeFigure(label, *result.acquire.*figure) : Figure{label, unknownValue};
    };
    return {timeFigure(Tr::tr("Measured for"), result.measured),
            countFigure(Tr::tr("Acquisitions"), result.acquisitions),
            rateFigure(Tr::tr("Throughput"), result.acquisitions, result),
            rateFigure(Tr::tr("Offered"), result.offered, result),
            wait(Tr::tr("Wait p50"), &analysis::Percentiles::p50),
            wait(Tr::tr("Wait p90"), &analysis::Percentiles::p90),
            wait(Tr::tr("Wait p99"), &analysis::Percentiles::p99),
            quantileFigure(Tr::tr("Wait p99.9"), result.waits, 0.999),
            wait(Tr::tr("Wait max"), &analysis::Percentiles::max)};
}

QList<Figure> counterFigures(const RunResult& result)
{
    using Shown = analysis::Counter::Shown;
    QList<Figure> figures;
    QList<Figure> occasional;
    for (const auto& counter : analysis::counters) {
        const auto count = result.*counter.member;
        if (counter.label == nullptr || (counter.shown == Shown::UnlessZero && count == 0)
            || (result.trace && !counter.isTraced))
            continue;
        const bool isKnown = counter.shown != Shown::OnceStarted || result.hasStarted();
        (counter.shown == Shown::UnlessZero ? occasional : figures)
            << countFigure(Tr::tr(counter.label), isKnown ? std::optional(count) : std::nullopt);
        if (counter.member == &RunResult::renewals && !result.renewalLateness.isEmpty()) {
            figures << quantileFigure(Tr::tr("Renewal lateness p99"), result.renewalLateness, 0.99)
                    << quantileFigure(Tr::tr("Least lease left"), result.leaseLeft, 0);
        }
    }
    if (result.trace)
        return figures;
    return figures << countFigure(Tr::tr("Locks left"), result.locksLeft) << occasional;
}

} // namespace

QList<Figure> figuresOf(const RunResult& result)
{
    auto figures = speedFigures(result) + counterFigures(result);
    if (result.trace) {
        figures.removeIf([](const Figure& figure) { return figure.label == Tr::tr("Offered"); });
        return figures << Figure{Tr::tr("Server"), result.server};
    }
    figures << Figure{Tr::tr("Time blocked"), formatShare(result.utilisation.blocked)}
            << Figure{Tr::tr("Server CPU"), formatShare(result.utilisation.server)}
            << quantileFigure(Tr::tr("Server latency p50"), result.serverLatency, 0.5)
            << quantileFigure(Tr::tr("Server latency p99"), result.serverLatency, 0.99)
            << Figure{Tr::tr("Generator CPU"), formatShare(result.utilisation.generator)}
            << quantileFigure(Tr::tr("Generator lag p99"), result.generatorLag, 0.99)
            << Figure{Tr::tr("Server"), result.server}
            << Figure{Tr::tr("Seed"), result.scenario.seed ? QString::number(*result.scenario.seed) : unknownValue};
    if (const auto stall = result.worstStall())
        figures << timeFigure(Tr::tr("Stall"), stall->length());
    if (!result.firstError.isEmpty())
        figures << Figure{Tr::tr("First error"), result.firstError};
    for (const auto& threshold : result.thresholds) {
        const auto sentence = threshold.passed ? Tr::tr("met: %1 against %2") : Tr::tr("missed: %1 against %2");
        figures << Figure{thresholdName(threshold, result.scenario),
                          sentence.arg(formatFor(threshold, threshold.actual), formatFor(threshold, threshold.limit))};
    }
    return figures;
}

ReportTable groupsOf(const RunResult& result)
{
    ReportTable table{.columns = {{Tr::tr("Group")},
                                  {Tr::tr("Throughput"), true},
                                  {Tr::tr("Wait p50"), true},
                                  {Tr::tr("Wait p99"), true},
                                  {Tr::tr("Wait max"), true},
                                  {Tr::tr("Hold p50"), true},
                                  {Tr::tr("Timeouts"), true},
                                  {Tr::tr("Unfinished"), true}}};
    const auto at = [](const analysis::LatencyHistogram& times, double share) {
        return quantileFigure({}, times, share).value;
    };
    for (size_t index = 0; result.groups.size() > 1 && index < result.groups.size(); ++index) {
        const auto& group = result.groups[index];
        table.rows << QStringList{groupName(result.scenario, index),
                                  formatRate(result.perSecond(group.acquisitions)),
                                  at(group.waits, 0.5),
                                  at(group.waits, 0.99),
                                  at(group.waits, 1),
                                  at(group.holds, 0.5),
                                  formatCount(group.timeouts),
                                  formatCount(group.unfinished)};
    }
    return table;
}

} // namespace lockscope::report

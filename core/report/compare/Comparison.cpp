#include "lockscope/report/compare/Comparison.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"

#include <QRegularExpression>

namespace lockscope::report {

namespace {

using load::RunResult;

QString changeBetween(std::optional<double> a, std::optional<double> b)
{
    if (!a || !b || *a == *b)
        return {};
    if (*a == 0)
        return Tr::tr("from none");
    const auto ratio = *b / *a;
    if (ratio >= 2)
        return Tr::tr("×%1").arg(ratio < 10 ? QString::number(ratio, 'f', 1) : formatCount(qRound64(ratio)));
    const auto percent = QString::number(std::abs(ratio - 1) * 100, 'f', 1);
    return (ratio > 1 ? Tr::tr("+%1 %") : Tr::tr("−%1 %")).arg(percent);
}

/// Each value of the scenario under its name for `--set`.
QList<Figure> settingsOf(const RunResult& result)
{
    static const QRegularExpression quoted(R"re(^"(.*)"$)re");
    auto scenario = result.scenario;
    scenario.topology = result.topology;
    QList<Figure> settings;
    QString table;
    QHash<QString, int> tablesSoFar;
    for (const auto& line : QString::fromUtf8(load::scenarioText(scenario)).split(u'\n', Qt::SkipEmptyParts)) {
        const auto name = QString(line).remove(u'[').remove(u']');
        // A group's own tables follow it.
        const auto path =
            name.startsWith("group.")
                ? QStringLiteral("group.%1.%2").arg(QString::number(tablesSoFar["group"] - 1), name.section(u'.', 1))
                : name;
        if (line.startsWith("[["))
            table = QStringLiteral("%1.%2.").arg(path, QString::number(tablesSoFar[path]++));
        else if (line.startsWith(u'['))
            table = path + u'.';
        else
            settings << Figure{table + line.section(" = ", 0, 0), line.section(" = ", 1).replace(quoted, "\\1")};
    }
    return settings;
}

/// Pairs those of the same label. What only one side has is paired with a dash.
QList<std::pair<Figure, Figure>> paired(const QList<Figure>& left, QList<Figure> right)
{
    QList<std::pair<Figure, Figure>> pairs;
    for (const auto& figure : left) {
        const auto index = std::ranges::find(right, figure.label, &Figure::label) - right.begin();
        pairs.emplace_back(figure, index < right.size() ? right.takeAt(index) : Figure{figure.label, unknownValue});
    }
    for (const auto& figure : std::as_const(right))
        pairs.emplace_back(Figure{figure.label, unknownValue}, figure);
    return pairs;
}

QString summaryOfBoth(const RunResult& a, const RunResult& b)
{
    const auto fromTo = [](const QString& from, const QString& to, const QString& change) {
        return change.isEmpty() ? Tr::tr("from %1 to %2").arg(from, to)
                                : Tr::tr("from %1 to %2 (%3)").arg(from, to, change);
    };
    const auto p99 = [](const RunResult& run) {
        return run.acquire ? std::optional(toSeconds(run.acquire->p99)) : std::nullopt;
    };
    return Tr::tr("From A (%1) to B (%2), throughput went %3 and the p99 wait %4.")
        .arg(verdictOf(a).toLower(), verdictOf(b).toLower(),
             fromTo(formatRate(a.throughput()), formatRate(b.throughput()),
                    changeBetween(a.throughput(), b.throughput())),
             fromTo(latencyOf(a, &analysis::Percentiles::p99), latencyOf(b, &analysis::Percentiles::p99),
                    changeBetween(p99(a), p99(b))));
}

} // namespace

Comparison compare(const RunResult& a, const RunResult& b)
{
    const auto nameOfA = Tr::tr("A");
    const auto nameOfB = Tr::tr("B");
    Comparison comparison{
        .title = titleOf(a) == titleOf(b) ? titleOf(a) : Tr::tr("%1 (A) and %2 (B)").arg(titleOf(a), titleOf(b)),
        .summary = summaryOfBoth(a, b),
        .conditions = {Tr::tr("%1: %2").arg(nameOfA, conditionsOf(a)), Tr::tr("%1: %2").arg(nameOfB, conditionsOf(b))},
        .settings = {.columns = {{Tr::tr("Setting")}, {nameOfA}, {nameOfB}}},
        .figures = {.columns = {{Tr::tr("Figure")}, {nameOfA, true}, {nameOfB, true}, {Tr::tr("Change"), true}}}};

    // A trace has no settings.
    for (const auto& [left, right] : a.trace || b.trace ? paired({}, {}) : paired(settingsOf(a), settingsOf(b))) {
        if (left.value != right.value)
            comparison.settings.rows << QStringList{left.label, left.value, right.value};
    }
    if (a.trace || b.trace) {
        const auto sourceOf = [](const RunResult& run) {
            return run.trace ? Tr::tr("real clients") : Tr::tr("load test");
        };
        comparison.settings.rows << QStringList{Tr::tr("Source"), sourceOf(a), sourceOf(b)};
    }
    for (const auto& [left, right] : paired(figuresOf(a), figuresOf(b)))
        comparison.figures.rows << QStringList{left.label, left.value, right.value,
                                               changeBetween(left.amount, right.amount)};

    const auto behind = chartsOf(a) << distributionOf(a);
    for (const auto& [name, run] : {std::pair(nameOfA, &a), std::pair(nameOfB, &b)}) {
        if (const auto provenance = provenanceOf(*run); !provenance.isEmpty())
            comparison.conditions << Tr::tr("%1: %2").arg(name, provenance);
    }
    comparison.charts = chartsOf(b) << distributionOf(b);
    std::ranges::transform(comparison.charts, behind, comparison.charts.begin(),
                           [&](const Chart& own, const Chart& other) { return overlaid(own, other, nameOfA); });
    return comparison;
}

} // namespace lockscope::report

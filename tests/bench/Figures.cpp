#include "bench/Report.h"
#include "lockscope/base/text/Units.h"

namespace lockscope::bench {

namespace {

QString titleOf(Side side)
{
    static constexpr Names<Side, 4> titles{{{Side::Java, "Redisson"},
                                            {Side::RedissonProfile, "`redisson` profile"},
                                            {Side::Native, "`native`"},
                                            {Side::Blocking, "`native`, blocking"}}};
    return nameOf(side, titles);
}

QString count(double value)
{
    return value < 10 ? QString::number(value, 'f', 1) : formatCount(qRound64(value));
}

QString microseconds(Duration duration)
{
    return count(toMilliseconds(duration) * 1000);
}

QString scriptCell(const ScriptTimes& times)
{
    return QStringList{microseconds(times.mean), microseconds(times.p99), microseconds(times.longest)}.join(" / ");
}

QString throughputTable(const Results& results)
{
    auto text = markdownHead("Pairs a second",
                             {"Workload", titleOf(Side::Java), titleOf(Side::RedissonProfile), titleOf(Side::Native),
                              titleOf(Side::Blocking), "Bound"},
                             1);
    for (const auto& [workload, sides] : results.runs) {
        const double peer = sides.contains(Side::Java) ? sides.at(Side::Java).pairsPerSecond : 0;
        QStringList cells{workload->title};
        for (const auto& [side, name] : sideNames) {
            if (!sides.contains(side)) {
                cells << unknownValue;
                continue;
            }
            const auto& run = sides.at(side);
            cells << count(run.pairsPerSecond) + (run.wasSteady ? "" : "†");
            if (side != Side::Java && peer > 0)
                cells.last() += " (" + formatRatio(run.pairsPerSecond / peer) + ')';
        }
        const auto bound =
            sides.contains(Side::Native) ? boundOf(*workload, sides.at(Side::Native), results) : std::nullopt;
        text += markdownRow(cells << (bound ? count(*bound) : QString()));
    }
    return text;
}

QString detailTable(const Results& results)
{
    auto text = markdownHead("Latency and cost",
                             {"Workload", "Side", "p50", "p99", "Client µs a pair", "Server µs a pair", "RSS MiB",
                              "Fewest / most", "Hold", "Script µs: mean / p99 / longest"},
                             2);
    for (const auto& [workload, sides] : results.runs) {
        QString title = workload->title;
        for (const auto& [side, run] : sides) {
            const auto spread = formatCount(run.fewest) + " / " + formatCount(run.most);
            text +=
                markdownRow({std::exchange(title, {}), titleOf(side), formatDuration(run.p50), formatDuration(run.p99),
                             microseconds(run.clientCpuPerPair), microseconds(run.serverCpuPerPair),
                             count(run.residentMebibytes), workload->contenders() > 1 ? spread : QString(),
                             workload->hold > 0ms ? formatDuration(run.hold) : QString(), scriptCell(run.scripts)});
        }
    }
    return text;
}

QString upkeepTable(const Results& results)
{
    auto text = markdownHead("W6 locks under one watchdog",
                             {"Locks", "Side", "Lost", "Renewals a second", "Client CPU a second",
                              "Server CPU a second", "RSS MiB", "Script µs: mean / p99 / longest"},
                             2);
    for (const auto& [upkeep, sides] : results.upkeep) {
        auto title = QString("%1, lease of %2").arg(formatCount(upkeep->locks), formatDuration(upkeep->watchdog));
        for (const auto& [side, run] : sides) {
            text += markdownRow({std::exchange(title, {}), titleOf(side), formatCount(run.lost),
                                 count(run.renewalsPerSecond), formatDuration(run.clientCpuPerSecond),
                                 formatDuration(run.serverCpuPerSecond), count(run.residentMebibytes),
                                 scriptCell(run.scripts)});
        }
    }
    return text;
}

QString limitTable(const ServerLimit& limit)
{
    return markdownHead("The server's own limit", {"`redis-benchmark` with a minimal lock", "Pairs a second"}, 1)
         + markdownRow({"One call at a time", count(limit.lone)})
         + markdownRow({"4 connections, 64 calls in flight on each", count(limit.pipelined)});
}

} // namespace

QString figuresOf(const Results& results)
{
    QString text;
    if (!results.runs.empty())
        text += throughputTable(results) + detailTable(results);
    if (!results.upkeep.empty())
        text += upkeepTable(results);
    if (results.limit)
        text += limitTable(*results.limit);
    return text;
}

QString markdownRow(const QStringList& cells)
{
    return "| " + cells.join(" | ") + " |\n";
}

QString markdownHead(const QString& title, const QStringList& columns, qsizetype textColumns)
{
    return "\n### " + title + "\n\n" + markdownRow(columns) + '|' + QString("---|").repeated(textColumns)
         + QString("--:|").repeated(columns.size() - textColumns) + '\n';
}

QString formatRatio(double ratio)
{
    return (ratio < 100 ? QString::number(ratio, 'f', ratio < 10 ? 2 : 1) : count(ratio)) + 'x';
}

} // namespace lockscope::bench

#include "bench/features/Sheet.h"

#include "lockscope/base/text/Units.h"

namespace lockscope::bench {

namespace {

constexpr int usualRounds = 3;

} // namespace

void Sheet::time(const QString& row, const QStringList& arguments, const QByteArray& expected)
{
    add(row, QStringList{LOCKSCOPE_CLI} + arguments, expected, usualRounds);
}

void Sheet::timeOnce(const QString& row, const QStringList& arguments, const QByteArray& expected)
{
    add(row, QStringList{LOCKSCOPE_CLI} + arguments, expected, 1);
}

void Sheet::timePeer(const QString& row, const QStringList& command)
{
    add('*' + row + '*', command, {}, usualRounds);
}

void Sheet::add(const QString& row, const QStringList& command, const QByteArray& expected, int rounds)
{
    QList<TimedRun> runs;
    while (runs.size() < rounds) {
        runs << runTimed(command);
        if (!std::exchange(runs.last().output, {}).contains(expected))
            qFatal("%s did not print %s", qPrintable(row), expected.constData());
    }
    std::ranges::sort(runs, {}, &TimedRun::wall);
    auto known = std::ranges::find(m_rows, row, &decltype(m_rows)::value_type::first);
    if (known == m_rows.end())
        known = m_rows.emplace(known, row, QList<TimedRun>());
    known->second << runs.at(rounds / 2);
}

QString Sheet::markdown() const
{
    QString text = "| Command | Time | At 10x | Growth | Peak MiB | At 10x |\n|---|--:|--:|--:|--:|--:|\n";
    for (const auto& [row, runs] : m_rows) {
        const auto& usual = runs.first();
        const auto& large = runs.last();
        text += QString("| %1 | %2 | %3 | %4x | %5 | %6 |\n")
                    .arg(row, formatDuration(usual.wall), formatDuration(large.wall))
                    .arg(toSeconds(large.wall) / toSeconds(usual.wall), 0, 'f', 1)
                    .arg(usual.peakKiB / 1024)
                    .arg(large.peakKiB / 1024);
    }
    return text;
}

} // namespace lockscope::bench

#include "cli/output/ResultText.h"

#include "cli/output/ConsoleTable.h"
#include "lockscope/report/Advice.h"
#include "lockscope/report/Findings.h"
#include "lockscope/report/Summary.h"
#include "lockscope/report/SweepReport.h"

#include <QRegularExpression>

namespace lockscope::cli {

namespace {

/// A saved result may come from anywhere, and must not steer the terminal.
QString joined(const QStringList& lines)
{
    static const QRegularExpression control(R"([^\P{Cc}\n])");
    return lines.join(u'\n').replace(control, QChar(QChar::ReplacementCharacter));
}

QString tableText(const report::ReportTable& figures)
{
    QList<ConsoleTable::Column> columns;
    for (const auto& [heading, holdsFigures] : figures.columns)
        columns << ConsoleTable::Column{heading, holdsFigures ? Qt::AlignRight : Qt::AlignLeft};
    ConsoleTable table(columns);
    for (const auto& row : figures.rows)
        table.addRow(row);
    return table.toText();
}

/// The first of each kind, since the rest say much the same.
QStringList findingLines(const load::RunResult& result)
{
    QStringList titles;
    QStringList lines;
    for (const auto& [title, sentence] : report::findingsOf(result)) {
        if (!titles.contains(title))
            lines << QStringLiteral("  %1: %2").arg(title, sentence);
        titles << title;
    }
    return lines;
}

QStringList adviceLines(const std::optional<report::Advice>& advice)
{
    if (!advice)
        return {};
    return {QString(), Tr::tr("%1 %2 with --set %3.").arg(advice->text, advice->action, advice->setting)};
}

} // namespace

QString resultText(const load::RunResult& result)
{
    QStringList lines{report::summaryOf(result), report::conditionsOf(result), {}, report::checkerVerdictOf(result)};
    lines += findingLines(result);
    lines += adviceLines(report::adviceOf(result));

    ConsoleTable table({{}, {}});
    table.addRow({Tr::tr("Scenario"), report::titleOf(result)});
    for (const auto& figure : report::figuresOf(result))
        table.addRow({figure.label, figure.value});
    lines << QString() << table.toText();
    if (const auto groups = report::groupsOf(result); !groups.rows.isEmpty())
        lines << QString() << tableText(groups);
    return joined(lines);
}

QString resultText(const load::SweepResult& sweep)
{
    const QStringList lines{
        report::summaryOf(sweep), report::conditionsOf(sweep), {}, tableText(report::tableOf(sweep))};
    return joined(lines + adviceLines(report::adviceOf(sweep)));
}

QString resultText(const report::Comparison& comparison)
{
    auto lines = QStringList(comparison.summary) + comparison.conditions;
    if (!comparison.settings.rows.isEmpty())
        lines << QString() << tableText(comparison.settings);
    return joined(lines << QString() << tableText(comparison.figures));
}

} // namespace lockscope::cli

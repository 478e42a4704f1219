#include "cli/output/ResultText.h"

#include "cli/output/ConsoleTable.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/trace/TraceText.h"

#include <QJsonArray>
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
    QList<ConsoleTable::ColumnTitle> columns;
    for (const auto& [heading, holdsFigures] : figures.columns)
        columns << ConsoleTable::ColumnTitle{heading, holdsFigures ? Qt::AlignRight : Qt::AlignLeft};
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

QString nextSteps(const lessons::Lesson& lesson, const lessons::LessonRequest& request, bool isOnDisposable)
{
    const auto command = "lockscope-cli run " + lesson.name + (isOnDisposable ? " --url URL --disposable" : "");
    const auto present = lesson.variantNamed(request.variant)->name;
    ConsoleTable table({{}, {}});
    if (!request.isFaultOn || present != lesson.variants.first().name)
        table.addRow({Tr::tr("The lesson"), command});
    if (request.isFaultOn)
        table.addRow({Tr::tr("Fault off"), command + " --no-fault"});
    for (const auto& variant : lesson.variants.mid(1)) {
        if (variant.name != present) {
            table.addRow({(variant.isFix ? Tr::tr("Fix: %1") : Tr::tr("Variant: %1")).arg(variant.title),
                          command + " --variant " + variant.name});
        }
    }
    return table.toText();
}

/// The first rows, and a word on the rest.
QString briefTableText(report::ReportTable table)
{
    constexpr qsizetype mostRows = 30;
    const auto more = table.rows.size() - mostRows;
    table.rows = table.rows.mid(0, mostRows);
    return tableText(table) + (more > 0 ? '\n' + Tr::tr("and %1 more, which --json lists").arg(more) : QString());
}

QString traceText(const load::RunResult& result)
{
    constexpr qsizetype mostOfAKind = 5;
    const report::TraceText text(result);
    QStringList lines{text.summary(), text.conditions()};
    const auto addSection = [&](const QString& title, const QStringList& items) {
        if (!items.isEmpty())
            lines << QString() << title;
        for (const auto& item : items)
            lines << "  " + item;
    };
    for (const auto& deadlock : text.deadlocks())
        addSection(deadlock.title, QStringList{deadlock.sentence} + deadlock.releases);
    if (const auto tree = text.tree(); !tree.rows.isEmpty())
        lines << QString() << Tr::tr("Waiting at the end") << tableText(tree);
    addSection(Tr::tr("Opposite orders"), text.warnings().mid(0, mostOfAKind));
    QStringList lostLeases;
    for (const auto& finding : report::findingsOf(result).mid(0, mostOfAKind))
        lostLeases << finding.sentence;
    if (const auto more = result.leasesLost - lostLeases.size(); more > 0)
        lostLeases << Tr::tr("and %1 more, which --json lists").arg(more);
    addSection(Tr::tr("Lost leases"), lostLeases);
    if (!result.trace->patterns.empty())
        lines << QString() << briefTableText(text.patterns()) << QString() << briefTableText(text.clients());
    addSection(Tr::tr("Notes"), text.notes());
    return joined(lines);
}

} // namespace

QString resultText(const load::RunResult& result)
{
    if (result.trace)
        return traceText(result);
    QStringList lines{report::summaryOf(result), report::conditionsOf(result), report::provenanceOf(result)};
    lines.removeAll(QString());
    lines << QString() << report::checkerVerdictOf(result);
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
    const QStringList lines{report::summaryOf(sweep),
                            report::conditionsOf(sweep),
                            report::provenanceOf(sweep.runs.front()),
                            {},
                            tableText(report::tableOf(sweep))};
    return joined(lines + adviceLines(report::adviceOf(sweep)));
}

QString resultText(const report::Comparison& comparison)
{
    auto lines = QStringList(comparison.summary) + comparison.conditions;
    if (!comparison.settings.rows.isEmpty())
        lines << QString() << tableText(comparison.settings);
    return joined(lines << QString() << tableText(comparison.figures));
}

QString storyText(const lessons::Recording& recording, const load::RunResult& result, bool isOnDisposable)
{
    const auto& request = recording.request;
    const auto lesson = *lessons::lessonNamed(request.lesson);
    ConsoleTable story({{{}, Qt::AlignRight}, {}});
    for (const auto& moment : recording.moments)
        story.addRow(
            {Tr::tr("%1 s").arg(toSeconds(recording.timeMap.realTimeAt(moment.at)), 7, 'f', 3), moment.caption});

    const auto setting = request.isFaultOn ? Tr::tr("Recipe: %1 · Fault: %2") : Tr::tr("Recipe: %1 · Fault off: %2");
    return QStringList{lesson.question,
                       lesson.intro,
                       setting.arg(recording.recipe.title, lesson.fault),
                       {},
                       story.toText(),
                       {},
                       Tr::tr("%1. %2").arg(recording.verdict.title, report::checkerVerdictOf(result)),
                       {},
                       nextSteps(lesson, request, isOnDisposable)}
        .join(u'\n');
}

QJsonObject storyJson(const lessons::Recording& recording)
{
    QJsonArray moments;
    for (const auto& moment : recording.moments) {
        moments << QJsonObject{{"at_s", toSeconds(recording.timeMap.realTimeAt(moment.at))},
                               {"cue", moment.cue},
                               {"caption", moment.caption}};
    }
    return {{"name", recording.request.lesson},
            {"recipe", recording.recipe.name},
            {"fault", recording.request.isFaultOn},
            {"outcome", nameOf(recording.verdict.kind, lessons::verdictNames)},
            {"moments", moments}};
}

} // namespace lockscope::cli

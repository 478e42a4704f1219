#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/charts/RunCharts.h"
#include "lockscope/report/compare/Comparison.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/formats/Svg.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Preview.h"
#include "lockscope/report/text/Summary.h"
#include "lockscope/report/text/Wording.h"
#include "lockscope/report/trace/TraceText.h"

#include <QFile>

namespace lockscope::report {

namespace {

using load::RunResult;

enum class StatusTone { Neutral, Good, Bad };

struct ReportHeading {
    /// What sort of report it is.
    QString kind;
    QString title;
    /// One word, or nothing.
    QString verdict;
    StatusTone tone = StatusTone::Neutral;
    QString summary;
    /// The conditions under which the figures were measured.
    QStringList conditions;
};

constexpr Names<StatusTone, 3> toneClasses{
    {{StatusTone::Neutral, "neutral"}, {StatusTone::Good, "good"}, {StatusTone::Bad, "bad"}}};

Markup htmlSection(const QString& title, const Markup& content)
{
    return element("section", element("h2", title) + styled("div", "card", content)) + QStringLiteral("\n");
}

Markup htmlTable(const ReportTable& figures)
{
    const auto row = [&](const char* tag, const QStringList& cells) {
        Markup content;
        for (qsizetype column = 0; column < cells.size(); ++column)
            content += styled(tag, figures.columns[column].holdsFigures ? "figures" : "words", cells[column]);
        return element("tr", content);
    };
    Markup body;
    for (const auto& cells : figures.rows)
        body += row("td", cells);
    QStringList headings;
    for (const auto& column : figures.columns)
        headings << column.heading;
    return styled("div", "table", element("table", element("thead", row("th", headings)) + element("tbody", body)));
}

Markup htmlList(const QList<Figure>& figures)
{
    Markup content;
    for (const auto& figure : figures)
        content += element("div", element("dt", figure.label) + element("dd", figure.value));
    return styled("dl", "list", content);
}

Markup htmlTile(const Figure& figure, StatusTone tone = StatusTone::Neutral)
{
    return styled("div", "card " + nameOf(tone, toneClasses),
                  element("dt", figure.label) + element("dd", figure.value));
}

Markup htmlBadge(const QString& word, StatusTone tone)
{
    return styled("span", "badge " + nameOf(tone, toneClasses), word);
}

Markup htmlDetails(const Markup& title, const Markup& content, bool isOpen = false)
{
    const auto inside = element("summary", title) + content;
    return isOpen ? element("details", {{"open", "open"}}, inside) : element("details", inside);
}

Markup htmlHead(const ReportHeading& heading)
{
    QFile style(QStringLiteral(":/report/report.css"));
    style.open(QIODevice::ReadOnly);
    const auto settings = Markup::verbatim(QStringLiteral(
        R"(<meta charset="utf-8"/><meta name="viewport" content="width=device-width, initial-scale=1"/>)"
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>)"));
    return element("head", settings + element("title", Tr::tr("%1 – lockscope").arg(heading.title))
                               + element("style", Markup::verbatim(QString::fromUtf8(style.readAll()))));
}

Markup htmlHeader(const ReportHeading& heading)
{
    const auto verdict = heading.verdict.isEmpty() ? Markup() : htmlBadge(heading.verdict, heading.tone);
    auto content = element("p", styled("span", "kind", heading.kind) + verdict) + element("h1", heading.title)
                 + styled("p", "summary", heading.summary);
    for (const auto& line : heading.conditions)
        content += line.isEmpty() ? Markup() : styled("p", "conditions", line);
    return element("header", content);
}

/// A whole file, which has no script and loads nothing.
QByteArray htmlDocument(const ReportHeading& heading, const Markup& body)
{
    const auto footer = element("footer", Tr::tr("Made by lockscope %1").arg(LOCKSCOPE_VERSION));
    const auto document = element(
        "html", {{"lang", Tr::tr("en", "the code of this language, for HTML")}},
        htmlHead(heading) + element("body", svgDefinitions() + htmlHeader(heading) + element("main", body) + footer));
    return "<!DOCTYPE html>\n" + document.toString().toUtf8() + '\n';
}

StatusTone toneOf(bool passed)
{
    return passed ? StatusTone::Good : StatusTone::Bad;
}

StatusTone toneOf(const RunResult& result)
{
    if (result.trace)
        return result.trace->deadlocks.empty() ? StatusTone::Neutral : StatusTone::Bad;
    return outcomeOf(result) == RunOutcome::Stopped || outcomeOf(result) == RunOutcome::Finished
             ? StatusTone::Neutral
             : toneOf(result.passed);
}

/// A plot with nothing but zeros and gaps, such as that of renewals when there were none, is left out.
Markup plotsOf(const QList<Chart>& charts)
{
    const auto showsAnything = [](const Series& series) {
        return std::ranges::any_of(series.values, [](double value) { return value > 0; });
    };
    Markup plots;
    for (const auto& chart : charts) {
        if (std::ranges::any_of(chart.series, showsAnything))
            plots += figureOf(chart);
    }
    return plots.toString().isEmpty() ? styled("p", "note", Tr::tr("Nothing was measured.")) : plots;
}

Markup tilesOf(const RunResult& result)
{
    return styled("dl", "tiles",
                  htmlTile({Tr::tr("Throughput"), formatRate(result.throughput())})
                      + htmlTile({Tr::tr("Wait p50"), latencyOf(result, &analysis::Percentiles::p50)})
                      + htmlTile({Tr::tr("Wait p99"), latencyOf(result, &analysis::Percentiles::p99)})
                      + htmlTile({Tr::tr("Unfinished"), formatCount(result.unfinished)})
                      + htmlTile({Tr::tr("Violations"), formatCount(result.violations)},
                                 result.violations > 0 ? StatusTone::Bad : StatusTone::Neutral));
}

Markup adviceCard(const std::optional<Advice>& advice)
{
    if (!advice)
        return {};
    return styled("div", "card advice",
                  element("p", advice->text)
                      + element("p", element("strong", Tr::tr("%1: ").arg(advice->action))
                                         + element("code", "--set " + advice->setting)));
}

Markup checkList(const RunResult& result)
{
    Markup failed;
    Markup met;
    for (auto check : checksOf(result)) {
        if (!check.text.startsWith(check.name + u' '))
            check.text.front() = check.text.front().toUpper();
        (check.passed ? met : failed) +=
            htmlBadge(check.passed ? Tr::tr("Met") : Tr::tr("Failed"), toneOf(check.passed))
            + element("span", check.text);
    }
    return styled("div", "checks", failed + met);
}

Markup findingsSection(const RunResult& result)
{
    auto content = element("p", checkerVerdictOf(result));
    // The first few of each kind, since the rest say much the same. The first of each is open.
    constexpr int shownOfAKind = 3;
    QHash<QString, int> seen;
    for (size_t index = 0; const auto& [title, sentence] : findingsOf(result)) {
        const auto timeline = timelineOf(result, index++);
        if (const int earlier = seen[title]++; earlier < shownOfAKind)
            content += htmlDetails(element("strong", title) + sentence, figureOf(timeline), earlier == 0);
    }
    return htmlSection(Tr::tr("Findings"), content);
}

Markup locksSection(const RunResult& result)
{
    const auto ownership = ownershipOf(result);
    const auto hotKeys = hotKeysOf(result);
    if (ownership.lanes.isEmpty() && hotKeys.bars.isEmpty())
        return {};
    return htmlSection(Tr::tr("Locks"), (ownership.lanes.isEmpty() ? Markup() : figureOf(ownership))
                                            + (hotKeys.bars.isEmpty() ? Markup() : figureOf(hotKeys)));
}

Markup figuresSections(const RunResult& result)
{
    const auto groups = groupsOf(result);
    return (groups.rows.isEmpty() ? Markup() : htmlSection(Tr::tr("Groups"), htmlTable(groups)))
         + htmlSection(Tr::tr("Figures"), htmlList(figuresOf(result)));
}

Markup scenarioSection(const QString& title, const load::Scenario& scenario)
{
    return htmlSection(title, styled("p", "lines", describeLoad(scenario) + u'\n' + describeCeilings(scenario))
                                  + htmlDetails(Tr::tr("The scenario’s file, with its seed"),
                                                element("pre", QString::fromUtf8(load::scenarioText(scenario)))));
}

Markup paragraphsOf(const QStringList& texts)
{
    Markup paragraphs;
    for (const auto& text : texts)
        paragraphs += element("p", text);
    return paragraphs;
}

Markup traceSections(const RunResult& result)
{
    const TraceText text(result);
    Markup sections;
    for (const auto& deadlock : text.deadlocks()) {
        sections += htmlSection(deadlock.title, element("p", deadlock.sentence) + figureOf(deadlock.drawing)
                                                    + paragraphsOf(deadlock.releases));
    }
    if (const auto tree = text.tree(); !tree.rows.isEmpty())
        sections += htmlSection(Tr::tr("Waiting at the end"), htmlTable(tree));
    if (const auto warnings = text.warnings(); !warnings.isEmpty())
        sections += htmlSection(Tr::tr("Opposite orders"), paragraphsOf(warnings));
    return sections + htmlSection(Tr::tr("Patterns"), htmlTable(text.patterns()))
         + htmlSection(Tr::tr("Clients"), htmlTable(text.clients()))
         + htmlSection(Tr::tr("Notes"), paragraphsOf(text.notes()));
}

} // namespace

QByteArray htmlOf(const RunResult& result)
{
    const auto plots = htmlSection(Tr::tr("Over time"), plotsOf(chartsOf(result)))
                     + htmlSection(Tr::tr("All waits"), plotsOf({distributionOf(result)}));
    const auto findings = findingsSection(result);
    const auto body = tilesOf(result) + adviceCard(adviceOf(result))
                    + (result.trace ? traceSections(result) : htmlSection(Tr::tr("Checks"), checkList(result)))
                    + (result.isViolated() ? findings + plots : plots + findings) + locksSection(result)
                    + figuresSections(result)
                    + (result.trace ? Markup() : scenarioSection(Tr::tr("Scenario"), result.scenario));
    return htmlDocument({.kind = result.trace ? Tr::tr("Trace") : Tr::tr("Load test"),
                         .title = titleOf(result),
                         .verdict = verdictOf(result),
                         .tone = toneOf(result),
                         .summary = summaryOf(result),
                         .conditions = {conditionsOf(result), provenanceOf(result)}},
                        body);
}

QByteArray htmlOf(const load::SweepResult& sweep)
{
    Markup steps;
    for (size_t step = 0; step < sweep.runs.size(); ++step) {
        const auto& run = sweep.runs[step];
        steps += htmlDetails(element("strong", settingOf(sweep, step)) + htmlBadge(verdictOf(run), toneOf(run)),
                             styled("p", "note", summaryOf(run) + u' ' + checkerVerdictOf(run))
                                 + plotsOf(chartsOf(run).first(2)));
    }
    const auto& first = sweep.runs.front();
    const auto body = adviceCard(adviceOf(sweep))
                    + htmlSection(Tr::tr("Against %1").arg(sweep.plan.key), plotsOf(chartsOfSweep(sweep)))
                    + htmlSection(Tr::tr("Figures"), htmlTable(tableOf(sweep)))
                    + htmlSection(Tr::tr("Each step over time"), steps)
                    + scenarioSection(Tr::tr("Scenario of the first step"), first.scenario);
    return htmlDocument({.kind = sweep.plan.isSearch() ? Tr::tr("Search for the limit") : Tr::tr("Sweep"),
                         .title = titleOf(first),
                         .summary = summaryOf(sweep),
                         .conditions = {conditionsOf(sweep), provenanceOf(first)}},
                        body);
}

QByteArray htmlOf(const Comparison& comparison)
{
    const auto settings = comparison.settings.rows.isEmpty() ? element("p", Tr::tr("Both ran the same scenario."))
                                                             : htmlTable(comparison.settings);
    const auto body = htmlSection(Tr::tr("What differs"), settings)
                    + htmlSection(Tr::tr("B, with A behind it"), plotsOf(comparison.charts))
                    + htmlSection(Tr::tr("Figures"), htmlTable(comparison.figures));
    return htmlDocument({.kind = Tr::tr("Comparison"),
                         .title = comparison.title,
                         .summary = comparison.summary,
                         .conditions = comparison.conditions},
                        body);
}

} // namespace lockscope::report

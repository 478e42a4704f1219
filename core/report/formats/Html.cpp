#include "lockscope/base/text/Units.h"
#include "lockscope/load/scenario/ScenarioFile.h"
#include "lockscope/report/Advice.h"
#include "lockscope/report/Comparison.h"
#include "lockscope/report/Findings.h"
#include "lockscope/report/PassCriteria.h"
#include "lockscope/report/Plots.h"
#include "lockscope/report/Preview.h"
#include "lockscope/report/SweepReport.h"
#include "lockscope/report/Wording.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/formats/Page.h"
#include "lockscope/report/formats/Svg.h"

namespace lockscope::report {

namespace {

using html::StatusTone;
using load::RunResult;

StatusTone toneOf(bool passed)
{
    return passed ? StatusTone::Good : StatusTone::Bad;
}

StatusTone toneOf(const RunResult& result)
{
    return result.stoppedEarly && result.passed ? StatusTone::Neutral : toneOf(result.passed);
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
                  html::tile({Tr::tr("Throughput"), formatRate(result.throughput())})
                      + html::tile({Tr::tr("Wait p50"), latencyOf(result, &load::Percentiles::p50)})
                      + html::tile({Tr::tr("Wait p99"), latencyOf(result, &load::Percentiles::p99)})
                      + html::tile({Tr::tr("Unfinished"), formatCount(result.unfinished)})
                      + html::tile({Tr::tr("Violations"), formatCount(result.violations)},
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
            html::badge(check.passed ? Tr::tr("Met") : Tr::tr("Failed"), toneOf(check.passed))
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
            content += html::folded(element("strong", title) + sentence, figureOf(timeline), earlier == 0);
    }
    return html::section(Tr::tr("Findings"), content);
}

Markup locksSection(const RunResult& result)
{
    const auto ownership = ownershipOf(result);
    const auto hotKeys = hotKeysOf(result);
    if (ownership.lanes.isEmpty() && hotKeys.bars.isEmpty())
        return {};
    return html::section(Tr::tr("Locks"), (ownership.lanes.isEmpty() ? Markup() : figureOf(ownership))
                                              + (hotKeys.bars.isEmpty() ? Markup() : figureOf(hotKeys)));
}

Markup figuresSections(const RunResult& result)
{
    const auto groups = groupsOf(result);
    return (groups.rows.isEmpty() ? Markup() : html::section(Tr::tr("Groups"), html::table(groups)))
         + html::section(Tr::tr("Figures"), html::list(figuresOf(result)));
}

Markup scenarioSection(const QString& title, const load::Scenario& scenario)
{
    return html::section(title, styled("p", "lines", describeLoad(scenario) + u'\n' + describeCeilings(scenario))
                                    + html::folded(Tr::tr("The scenario’s file, with its seed"),
                                                   element("pre", QString::fromUtf8(load::scenarioText(scenario)))));
}

} // namespace

QByteArray htmlOf(const RunResult& result)
{
    const auto plots = html::section(Tr::tr("Over time"), plotsOf(chartsOf(result)))
                     + html::section(Tr::tr("All waits"), plotsOf({distributionOf(result)}));
    const auto findings = findingsSection(result);
    const auto body = tilesOf(result) + adviceCard(adviceOf(result))
                    + html::section(Tr::tr("Checks"), checkList(result))
                    + (result.isViolated() ? findings + plots : plots + findings) + locksSection(result)
                    + figuresSections(result) + scenarioSection(Tr::tr("Scenario"), result.scenario);
    return html::page({.kind = Tr::tr("Load test"),
                       .title = titleOf(result),
                       .verdict = verdictOf(result),
                       .tone = toneOf(result),
                       .summary = summaryOf(result),
                       .conditions = {conditionsOf(result)}},
                      body);
}

QByteArray htmlOf(const load::SweepResult& sweep)
{
    Markup steps;
    for (size_t step = 0; step < sweep.runs.size(); ++step) {
        const auto& run = sweep.runs[step];
        steps += html::folded(element("strong", settingOf(sweep, step)) + html::badge(verdictOf(run), toneOf(run)),
                              styled("p", "note", summaryOf(run) + u' ' + checkerVerdictOf(run))
                                  + plotsOf(chartsOf(run).first(2)));
    }
    const auto& first = sweep.runs.front();
    const auto body = adviceCard(adviceOf(sweep))
                    + html::section(Tr::tr("Against %1").arg(sweep.plan.key), plotsOf(chartsOfSweep(sweep)))
                    + html::section(Tr::tr("Figures"), html::table(tableOf(sweep)))
                    + html::section(Tr::tr("Each step over time"), steps)
                    + scenarioSection(Tr::tr("Scenario of the first step"), first.scenario);
    return html::page({.kind = Tr::tr("Sweep"),
                       .title = titleOf(first),
                       .summary = summaryOf(sweep),
                       .conditions = {conditionsOf(sweep)}},
                      body);
}

QByteArray htmlOf(const Comparison& comparison)
{
    const auto settings = comparison.settings.rows.isEmpty() ? element("p", Tr::tr("Both ran the same scenario."))
                                                             : html::table(comparison.settings);
    const auto body = html::section(Tr::tr("What differs"), settings)
                    + html::section(Tr::tr("B, with A behind it"), plotsOf(comparison.charts))
                    + html::section(Tr::tr("Figures"), html::table(comparison.figures));
    return html::page({.kind = Tr::tr("Comparison"),
                       .title = comparison.title,
                       .summary = comparison.summary,
                       .conditions = comparison.conditions},
                      body);
}

} // namespace lockscope::report

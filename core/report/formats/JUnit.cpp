#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/formats/Formats.h"
#include "lockscope/report/formats/Markup.h"
#include "lockscope/report/text/Findings.h"
#include "lockscope/report/text/PassCriteria.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::report {

namespace {

Markup propertiesOf(const load::RunResult& result)
{
    const auto property = [](const char* name, const QString& value) {
        return element("property", {{"name", name}, {"value", value}});
    };
    return element("properties", property("server", result.server)
                                     + property("topology", nameOf(result.topology, load::topologyNames))
                                     + property("rtt_ms", QString::number(toMilliseconds(result.scenario.rtt)))
                                     + property("seed", QString::number(result.scenario.seed.value_or(0))));
}

QByteArray suiteOf(const load::RunResult& first, Duration time, const QList<PassCriterion>& checks,
                   const QStringList& output)
{
    const QString newline = "\n";
    const auto name = titleOf(first);
    auto content = newline + propertiesOf(first) + newline;
    for (const auto& check : checks) {
        const auto failure = element("failure", {{"type", check.name}, {"message", check.text}}, check.text);
        content += element("testcase", {{"classname", name}, {"name", check.name}, {"time", "0"}},
                           check.passed ? element("system-out", check.text) : failure);
        content += newline;
    }
    content += element("system-out", output.join(u'\n')) + newline;

    const auto suite =
        element("testsuite",
                {{"name", name},
                 {"tests", QString::number(checks.size())},
                 {"failures", QString::number(std::ranges::count(checks, false, &PassCriterion::passed))},
                 {"errors", "0"},
                 {"time", QString::number(toSeconds(time), 'f', 3)}},
                content);
    const auto declaration = Markup::verbatim(R"(<?xml version="1.0" encoding="UTF-8"?>)");
    return (declaration + newline + element("testsuites", suite) + newline).toString().toUtf8();
}

} // namespace

QByteArray junitOf(const load::RunResult& result)
{
    QStringList output{summaryOf(result), conditionsOf(result), provenanceOf(result), checkerVerdictOf(result)};
    for (const auto& finding : findingsOf(result))
        output << finding.sentence;
    auto checks = checksOf(result);
    // A run that was stopped passes for the time that it ran, but a build must not go green on that.
    if (result.stoppedEarly)
        checks << PassCriterion{"not_stopped", false, summaryOf(result)};
    return suiteOf(result, result.elapsed, checks, output);
}

QByteArray junitOf(const load::SweepResult& sweep)
{
    // Steps past the limit are meant to fail, so they are no test cases.
    QStringList output{conditionsOf(sweep)};
    Duration time{};
    for (size_t step = 0; step < sweep.runs.size(); ++step) {
        output << Tr::tr("%1: %2").arg(settingOf(sweep, step), summaryOf(sweep.runs[step]));
        time += sweep.runs[step].elapsed;
    }
    return suiteOf(sweep.runs.front(), time, {{"sweep", sweep.passed(), summaryOf(sweep)}}, output);
}

} // namespace lockscope::report

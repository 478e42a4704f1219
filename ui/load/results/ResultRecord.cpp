#include "ui/load/results/ResultRecord.h"

#include "lockscope/base/text/Language.h"
#include "lockscope/load/run/LimitSearch.h"
#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::ui {

namespace {

const load::RunResult& latestRunOf(const ResultRecord& record)
{
    return record.sweep() && !record.sweep()->runs.empty() ? record.sweep()->runs.back() : record.run();
}

Mark markOfSweep(const load::SweepResult& sweep)
{
    if ((sweep.firstUnsafe() && !sweep.plan.isSearch()) || (sweep.isComplete() && !sweep.passed()))
        return {Tr::tr("Failed"), "error", Tone::Danger};
    if (!sweep.isComplete())
        return {Tr::tr("Stopped"), "stop", Tone::Muted};
    if (report::isWithinNoise(sweep) || (sweep.plan.isSearch() && !load::limitOf(sweep).isConfirmed))
        return {Tr::tr("Passed"), "warning", Tone::Warning};
    return sweep.plan.steps.front().scenario.hasCriteria() ? Mark{Tr::tr("Passed"), "check", Tone::Good}
                                                           : Mark{Tr::tr("Finished"), "info", Tone::Accent};
}

} // namespace

size_t ResultRecord::step() const
{
    const auto& all = *sweep();
    const auto telling = all.firstUnsafe() && !all.plan.isSearch() ? all.firstUnsafe() : all.highestPassing();
    const auto latest = std::max<size_t>(all.runs.size(), 1) - 1;
    return chosenStep.value_or(all.finished ? telling.value_or(0) : latest);
}

const load::RunResult& ResultRecord::run() const
{
    static const load::RunResult none;
    if (!sweep())
        return std::get<load::RunResult>(outcome);
    return step() < sweep()->runs.size() ? sweep()->runs[step()] : none;
}

bool ResultRecord::isFinished() const
{
    return sweep() ? sweep()->finished : run().phase == load::RunPhase::Finished;
}

double ResultRecord::progress() const
{
    const auto& latest = latestRunOf(*this);
    const double share = std::min(1.0, toSeconds(latest.elapsed) / toSeconds(latest.scenario.length()));
    if (!sweep())
        return share;
    // How many runs a search will take is not known.
    constexpr size_t usualSearchRuns = 12;
    const auto& plan = sweep()->plan;
    const auto runs = plan.isSearch() ? std::max(plan.steps.size() + 1, usualSearchRuns) : plan.steps.size();
    return (static_cast<double>(sweep()->runs.size()) - 1 + share) / static_cast<double>(runs);
}

Mark ResultRecord::mark() const
{
    const auto& latest = latestRunOf(*this);
    if (!isFinished())
        return {Tr::tr("Running"), "play", Tone::Accent};
    if (latest.trace && !latest.trace->deadlocks.empty())
        return {report::verdictOf(latest), "deadlock", Tone::Danger};
    if (latest.trace)
        return {report::verdictOf(latest), "eye", latest.trace->isComplete() ? Tone::Accent : Tone::Warning};
    if (latest.error)
        return {report::verdictOf(latest), "error", Tone::Danger};

    if (sweep())
        return markOfSweep(*sweep());
    const auto verdict = report::outcomeOf(latest);
    const auto word = report::verdictOf(latest);
    if (verdict == report::RunOutcome::Failed)
        return {word, "error", Tone::Danger};
    if (verdict == report::RunOutcome::Stopped)
        return {Tr::tr("Stopped"), "stop", Tone::Muted};
    if (report::adviceOf(latest) || report::mayStillCollapse(latest) || latest.worstStall())
        return {word, "warning", Tone::Warning};
    return verdict == report::RunOutcome::Passed ? Mark{word, "check", Tone::Good} : Mark{word, "info", Tone::Accent};
}

QString ResultRecord::origin() const
{
    constexpr qsizetype longestName = 32;
    const auto name = translated("scenarios", run().scenario.name);
    QStringList parts{title, name.size() > longestName ? name.first(longestName) + u'…' : name,
                      report::provenanceOf(run())};
    parts.removeAll(QString());
    return parts.join(QStringLiteral(" · "));
}

QString ResultRecord::summary() const
{
    return std::visit([](const auto& it) { return report::summaryOf(it); }, outcome);
}

QString ResultRecord::conditions() const
{
    const auto text = report::conditionsOf(run());
    return sweep() ? Tr::tr("Figures at %1. %2").arg(report::settingOf(*sweep(), step()), text) : text;
}

} // namespace lockscope::ui

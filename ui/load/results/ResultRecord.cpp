#include "ui/load/results/ResultRecord.h"

#include "lockscope/report/compare/SweepReport.h"
#include "lockscope/report/text/Advice.h"
#include "lockscope/report/text/Summary.h"

namespace lockscope::ui {

namespace {

const load::RunResult& latestRunOf(const ResultRecord& record)
{
    return record.sweep() && !record.sweep()->runs.empty() ? record.sweep()->runs.back() : record.run();
}

} // namespace

size_t ResultRecord::step() const
{
    const auto& all = *sweep();
    const auto telling = all.firstUnsafe() ? all.firstUnsafe() : all.highestPassing();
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
    return (static_cast<double>(sweep()->runs.size()) - 1 + share) / static_cast<double>(sweep()->plan.steps.size());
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

    const bool wasStopped = sweep() ? !sweep()->isComplete() : latest.stoppedEarly;
    const bool failed = sweep() ? sweep()->firstUnsafe() || (!wasStopped && !sweep()->passed()) : !latest.passed;
    if (failed)
        return {Tr::tr("Failed"), "error", Tone::Danger};
    if (wasStopped)
        return {Tr::tr("Stopped"), "stop", Tone::Muted};
    if (sweep() == nullptr && report::adviceOf(latest))
        return {Tr::tr("Passed"), "warning", Tone::Warning};
    return {Tr::tr("Passed"), "check", Tone::Good};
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

#include "lockscope/load/run/Sweep.h"

#include "lockscope/load/limits/Needs.h"
#include "lockscope/load/run/LimitSearch.h"

namespace lockscope::load {

bool SweepResult::isComplete(size_t step) const
{
    return step < runs.size() && runs[step].phase == RunPhase::Finished && !runs[step].stoppedEarly
        && !runs[step].error;
}

bool SweepResult::isComplete() const
{
    return isComplete(plan.steps.size() - 1) && !(plan.isSearch() && nextStepOf(*this));
}

std::optional<size_t> SweepResult::highestPassing() const
{
    if (plan.isSearch())
        return limitOf(*this).passes;
    for (auto step = runs.size(); step-- > 0;) {
        if (isComplete(step) && runs[step].passed)
            return step;
    }
    return std::nullopt;
}

std::optional<size_t> SweepResult::firstUnsafe() const
{
    const auto unsafe = std::ranges::find_if(runs, &RunResult::isViolated);
    return unsafe == runs.end() ? std::nullopt : std::optional<size_t>(unsafe - runs.begin());
}

bool SweepResult::passed() const
{
    return isComplete() && highestPassing() && (plan.isSearch() || !firstUnsafe());
}

Result<> validate(const SweepPlan& plan, const Target& target)
{
    for (const auto& step : plan.steps) {
        if (auto allowed = validate(step.scenario, target); !allowed)
            return allowed;
    }
    return {};
}

Sweep::Sweep(SweepPlan plan, Target target)
    : m_result{.plan = std::move(plan)}
    , m_target(std::move(target))
{
    // A sweep that the server could not carry to its end does not begin.
    auto first = m_target;
    first.needs = needsOf(m_result.plan, m_target);
    m_run = std::make_unique<Run>(m_result.plan.steps.at(0).scenario, first);
    m_target.prefix = m_run->prefix();
}

void Sweep::start()
{
    m_result.runs.push_back({.scenario = m_result.plan.steps.at(m_result.runs.size()).scenario});
    connect(m_run.get(), &Run::progressed, this, [this](const RunResult& soFar) {
        m_result.runs.back() = soFar;
        Q_EMIT progressed(m_result);
    });
    // Queued, because the run that sends it is then destroyed.
    connect(m_run.get(), &Run::finished, this, &Sweep::conclude, Qt::QueuedConnection);
    m_run->start();
}

void Sweep::stop()
{
    m_isStopping = true;
    m_run->stop();
}

void Sweep::conclude(const RunResult& run)
{
    m_result.runs.back() = run;
    const auto next = m_result.runs.size();
    if (m_isStopping || !m_result.isComplete(next - 1) || m_result.isComplete()) {
        m_result.finished = true;
        Q_EMIT finished(m_result);
        return;
    }
    if (next == m_result.plan.steps.size())
        m_result.plan.steps.push_back(*nextStepOf(m_result));
    m_run = std::make_unique<Run>(m_result.plan.steps[next].scenario, m_target);
    start();
}

} // namespace lockscope::load

#include "ui/load/LoadTest.h"

#include "lockscope/report/text/Preview.h"

namespace lockscope::ui {

LoadTest::LoadTest(Plan plan, load::Target target)
    : m_plan(std::move(plan))
    , m_target(std::move(target))
{
    const auto relay = [this]<typename Source>(const std::unique_ptr<Source>& source) {
        connect(source.get(), &Source::progressed, this, [this](const auto& soFar) { Q_EMIT progressed(soFar); });
        connect(source.get(), &Source::finished, this, [this](const auto& outcome) { Q_EMIT finished(outcome); });
    };
    if (const auto* scenario = std::get_if<load::Scenario>(&m_plan))
        relay(m_run = std::make_unique<load::Run>(*scenario, m_target));
    else
        relay(m_sweep = std::make_unique<load::Sweep>(std::get<load::SweepPlan>(m_plan), m_target));
}

Result<> LoadTest::validate() const
{
    return std::visit([this](const auto& plan) { return load::validate(plan, m_target); }, m_plan);
}

QString LoadTest::consentText(const QString& server) const
{
    return std::visit([&](const auto& plan) { return report::consentText(plan, server, prefix()); }, m_plan);
}

load::Needs LoadTest::needs() const
{
    return std::visit([this](const auto& plan) { return load::needsOf(plan, m_target); }, m_plan);
}

QByteArray LoadTest::prefix() const
{
    return m_run ? m_run->prefix() : m_sweep->prefix();
}

report::RunOrSweep LoadTest::blank() const
{
    if (m_run)
        return load::RunResult{.scenario = std::get<load::Scenario>(m_plan)};
    const auto& plan = std::get<load::SweepPlan>(m_plan);
    return load::SweepResult{.plan = plan, .runs = {{.scenario = plan.steps.front().scenario}}};
}

void LoadTest::start()
{
    if (m_run)
        m_run->start();
    else
        m_sweep->start();
}

void LoadTest::stop()
{
    m_isStopping = true;
    if (m_run)
        m_run->stop();
    else
        m_sweep->stop();
}

void LoadTest::noteForcedRelease(const QByteArray& name)
{
    if (m_run)
        m_run->noteForcedRelease(name);
    else
        m_sweep->noteForcedRelease(name);
}

} // namespace lockscope::ui

#include "ui/session/SampleSandbox.h"

namespace lockscope::ui {

SampleSandbox::SampleSandbox(Deployment::Kind kind)
    : m_deployment(std::make_unique<Deployment>(Deployment::Options{.kind = kind}))
    , m_scope(m_scheduler)
{
    m_scope.spawn(start());
}

SampleSandbox::~SampleSandbox()
{
    m_scope.stop();
    m_samples.reset();
    // This breaks off a start that is under way, which the scope would otherwise wait for.
    m_deployment.reset();
}

bool SampleSandbox::isUp() const
{
    return m_samples && std::ranges::any_of(m_deployment->nodes(), &Sandbox::isRunning);
}

Task<> SampleSandbox::start()
{
    co_await sleepFor(m_scheduler, 0s, m_scope.stopToken());
    if (m_scope.isStopping())
        co_return;
    const auto outcome = co_await m_deployment->start();
    if (m_scope.isStopping())
        co_return;

    m_isStarting = false;
    if (outcome)
        m_samples = std::make_unique<load::SampleLocks>(m_deployment->server());
    Q_EMIT started(outcome ? std::nullopt : std::optional(outcome.error()));
}

} // namespace lockscope::ui

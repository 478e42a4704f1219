#include "ui/session/SampleSandbox.h"

namespace lockscope::ui {

SampleSandbox::SampleSandbox(Deployment::Kind kind)
    : m_deployment(Deployment::Options{.kind = kind})
    , m_scope(m_scheduler)
{
    m_scope.spawn(start());
}

Task<> SampleSandbox::close()
{
    m_scope.stop();
    m_samples.reset();
    co_await m_deployment.close();
    co_await m_scope.drain();
}

bool SampleSandbox::isUp() const
{
    return m_samples && std::ranges::any_of(m_deployment.nodes(), &Sandbox::isRunning);
}

Task<> SampleSandbox::start()
{
    co_await sleepFor(m_scheduler, 0s, m_scope.stopToken());
    if (m_scope.isStopping())
        co_return;
    const auto outcome = co_await m_deployment.start();
    if (m_scope.isStopping())
        co_return;

    m_isStarting = false;
    if (outcome)
        m_samples = std::make_unique<load::SampleLocks>(m_deployment.server());
    Q_EMIT started(outcome ? std::nullopt : std::optional(outcome.error()));
}

} // namespace lockscope::ui

#include "lockscope/load/run/SampleLocks.h"

#include "lockscope/load/scenario/ScenarioFile.h"

namespace lockscope::load {

SampleLocks::SampleLocks(redis::Server sandbox)
    : m_sandbox(std::move(sandbox))
{
    populate();
}

void SampleLocks::populate()
{
    m_run = std::make_unique<Run>(*builtInScenario(samplesScenarioName), Target{.server = m_sandbox,
                                                                                .isSandbox = true,
                                                                                .prefix = "",
                                                                                .workers = 1,
                                                                                .isUnwatched = true,
                                                                                .namesConnections = true});
    const auto onFinished = [this](const RunResult& result) {
        if (result.error)
            Q_EMIT failed(*result.error);
        else
            populate();
    };
    connect(m_run.get(), &Run::finished, this, onFinished, Qt::QueuedConnection);
    connect(m_run.get(), &Run::progressed, this, [this](const RunResult& soFar) {
        if (!soFar.timeline.empty() && !std::exchange(m_isPopulated, true))
            Q_EMIT populated();
    });
    m_run->start();
}

} // namespace lockscope::load

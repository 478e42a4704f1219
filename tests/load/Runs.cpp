#include "Runs.h"

#include "lockscope/load/scenario/ScenarioFile.h"

namespace lockscope::testing {

namespace {

bool hasFinished(const load::RunResult& result)
{
    return result.phase == load::RunPhase::Finished;
}

} // namespace

load::Scenario scenarioWith(const QStringList& values, const QByteArray& more)
{
    const auto scenario =
        load::parseScenario("duration = '500ms'\nseed = 1\n[[group]]\nlock = 'reentrant'\n" + more, values);
    if (!scenario)
        qFatal("%s", qPrintable(scenario.error().message));
    return *scenario;
}

WatchedRun::WatchedRun(const load::Scenario& scenario, const load::Target& target)
    : Run(scenario, target)
{
    for (const auto signal : {&Run::progressed, &Run::finished})
        connect(this, signal, this, [this](const load::RunResult& result) { m_latest = result; });
    start();
}

WatchedRun::WatchedRun(const load::Scenario& scenario, const TestServer& redis)
    : WatchedRun(scenario, {.server = redis.server(), .isSandbox = true, .workers = 2})
{
}

bool WatchedRun::reaches(const std::function<bool(const load::RunResult&)>& condition)
{
    return QTest::qWaitFor([&] { return condition(m_latest) || hasFinished(m_latest); }, 60'000) && condition(m_latest);
}

bool WatchedRun::getsUnderWay()
{
    return reaches([](const load::RunResult& soFar) { return soFar.acquisitions > 0 && !soFar.timeline.empty(); });
}

load::RunResult WatchedRun::result()
{
    if (!reaches(hasFinished))
        qFatal("The run did not end");
    return m_latest;
}

QString errorOf(const load::RunResult& result)
{
    return result.error ? result.error->message : result.firstError;
}

} // namespace lockscope::testing

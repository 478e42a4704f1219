#include "lockscope/load/engine/Conductor.h"

#include "lockscope/base/Escaping.h"

#include "lockscope/base/Platform.h"
#include "lockscope/load/engine/Assessment.h"

namespace lockscope::load::engine {

using Phase = RunResult::Phase;

constexpr auto pulse = 250ms;

Conductor::Conductor(RunResult blank, Target target, Arena& arena, Listener listener)
    : m_blank(std::move(blank))
    , m_target(std::move(target))
    , m_arena(arena)
    , m_listener(std::move(listener))
    , m_servers(m_clock, m_target)
    , m_scope(m_clock)
{
    m_scope.spawn(conduct());
}

void Conductor::markForcedRelease()
{
    if (m_stage && m_stage->end() != never)
        m_stage->metrics.mark(Mark::Kind::ForcedRelease);
}

Task<> Conductor::conduct()
{
    m_listener(m_blank);
    const auto prepared = co_await prepare();
    auto result = m_blank;
    if (!prepared)
        result.error = prepared.error();
    else if (m_scope.isStopping())
        result.stoppedEarly = true;
    else
        result = co_await perform();

    m_workers.clear();
    co_await m_servers.close();
    result.phase = Phase::Finished;
    assess(result);
    m_listener(result);
}

Task<Result<>> Conductor::prepare()
{
    platform::raiseOpenFileLimit();
    const auto topology = co_await m_servers.provide(m_blank.scenario.topology);
    if (!topology)
        co_return fail(topology.error());
    m_blank.topology = *topology;
    m_blank.server = m_servers.addresses().front().label();
    if (const auto probed = co_await m_servers.probe(m_blank.prefix + "probe"); !probed)
        co_return probed;

    // One processor is left to the sandbox and the window.
    const int workers =
        std::clamp(m_target.workers.value_or(QThread::idealThreadCount() - 1), 1, m_blank.scenario.clients());
    m_stage.emplace(m_blank, m_arena, m_servers.addresses(), workers);
    std::vector<Future<Result<>>> logins;
    logins.reserve(workers);
    for (int index = 0; index < workers; ++index)
        logins.push_back(m_workers.emplace_back(*m_stage, index, m_clock).connect());

    Result<> outcome;
    for (auto& login : logins) {
        if (const auto loggedIn = co_await login; !loggedIn)
            outcome = loggedIn;
    }
    co_return outcome;
}

Task<RunResult> Conductor::perform()
{
    m_stage->begin();
    std::vector<Future<Result<>>> runs;
    runs.reserve(m_workers.size());
    for (auto& worker : m_workers)
        runs.push_back(worker.run());

    auto narration = narrate();
    const auto watched = co_await watch();
    endEarly();
    co_await narration;
    tell(Phase::CleaningUp);
    if (!watched) {
        for (auto& worker : m_workers)
            worker.cutOff();
    }
    for (auto& run : runs)
        co_await run;

    auto result = m_stage->metrics.upTo(m_stage->end());
    result.stoppedEarly = result.elapsed < result.scenario.length();
    const auto left = co_await m_servers.cleanUp(&*m_stage, m_scope.stopToken());
    if (left)
        m_stage->metrics.addLeaks(result, *left);
    if (!watched)
        result.error = watched.error();
    else if (!left)
        result.error = left.error();
    if (!left) {
        result.error->message +=
            ' ' + Tr::tr("Keys that match *%1* may remain until they expire.").arg(escaped(result.prefix));
    }
    co_return result;
}

Task<Result<>> Conductor::watch()
{
    // A stop must reach the contenders even while a heartbeat goes unanswered.
    const std::stop_callback<std::function<void()>> onStop(m_scope.stopToken(), [this] { endEarly(); });
    while (now() < m_stage->end()) {
        if (const auto alive = co_await m_servers.heartbeat(&m_stage->metrics); !alive)
            co_return alive;
        co_await sleepUntil(m_clock, std::min(now() + pulse, m_stage->end()), m_scope.stopToken());
    }
    co_return Result<>();
}

// Apart from the heartbeat, so that the plots go on while a node is silent.
Task<> Conductor::narrate()
{
    while (now() < m_stage->end() && !m_scope.isStopping()) {
        tell(now() < m_stage->start() + m_stage->scenario.warmup ? Phase::WarmingUp : Phase::Measuring);
        co_await sleepUntil(m_clock, std::min(now() + pulse, m_stage->end()), m_scope.stopToken());
    }
}

void Conductor::endEarly()
{
    m_stage->endNow();
    for (auto& worker : m_workers)
        worker.stop();
}

void Conductor::tell(Phase phase)
{
    auto result = m_stage->metrics.soFar();
    result.phase = phase;
    m_listener(result);
}

} // namespace lockscope::load::engine

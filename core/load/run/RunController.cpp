#include "lockscope/load/run/RunController.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/limits/LatencyGuard.h"
#include "lockscope/load/run/Assessment.h"
#include "lockscope/load/run/CleanUp.h"

namespace lockscope::load::engine {

using Phase = RunResult::Phase;

constexpr auto pulse = 250ms;
constexpr auto pauseBetweenLimitLooks = 50ms;

RunController::RunController(RunResult blank, Target target, Arena& arena, Listener listener,
                             std::function<void()> onClosed)
    : m_blank(std::move(blank))
    , m_target(std::move(target))
    , m_arena(arena)
    , m_listener(std::move(listener))
    , m_onClosed(std::move(onClosed))
    , m_servers(m_target)
    , m_scope(m_scheduler)
{
    m_scope.spawn(conduct());
}

void RunController::inject(const Fault& fault)
{
    if (isUnderWay())
        m_faultInjector->plan(fault, now());
}

void RunController::markForcedRelease()
{
    if (isUnderWay())
        m_stage->metrics.mark(TimelineMark::Kind::ForcedRelease);
}

Task<> RunController::conduct()
{
    m_listener(m_blank);
    Result<std::optional<TimePoint>> start;
    if (const auto prepared = co_await prepare(); !prepared)
        start = fail(prepared.error());
    else if (!m_scope.isStopping())
        start = co_await awaitStart();

    if (m_shardRegistry && !(start && *start))
        co_await m_shardRegistry->leave(nullptr);

    auto result = m_blank;
    if (!start)
        result.error = start.error();
    else if (!*start)
        result.stoppedEarly = true;
    else
        result = co_await perform(**start);

    result.phase = Phase::Finished;
    assess(result);
    const bool lingers = m_target.lingers && start && *start;
    if (lingers) {
        m_listener(result);
        co_await linger();
    }
    m_workers.clear();
    co_await m_servers.close();
    if (!lingers)
        m_listener(result);
    m_onClosed();
}

Task<> RunController::linger()
{
    co_await sleepUntil(m_scheduler, never, m_scope.stopToken());
    co_await closeClients();
    // The result is out, so there is nobody to tell of an error.
    co_await cleanUp(&m_servers, &*m_stage, Leftovers::All, m_scope.stopToken());
}

Task<> RunController::closeClients()
{
    for (auto& worker : m_workers)
        co_await worker.close();
}

Task<Result<>> RunController::prepare()
{
    platform::raiseOpenFileLimit();
    const auto topology = co_await m_servers.provide(m_blank.scenario);
    if (!topology)
        co_return fail(topology.error());
    m_blank.topology = *topology;
    m_blank.server = m_servers.addresses().front().label();
    if (m_blank.shard)
        m_shardRegistry.emplace(m_servers.clients().front()->redis(), m_blank);
    if (const auto admitted = co_await admit(); !admitted)
        co_return admitted;
    if (const auto probed = co_await m_servers.recorder(m_blank.prefix + "probe{rights}"); !probed)
        co_return probed;

    const auto clients = static_cast<int>(castOf(m_blank.scenario, m_blank.shard).size());
    const int workers = std::clamp(m_target.workers.value_or(QThread::idealThreadCount()), 1, clients);
    m_stage.emplace(m_blank, m_arena, m_servers.addresses(), workers).isUnwatched = m_target.isUnwatched;
    std::vector<Future<Result<>>> logins;
    logins.reserve(workers);
    for (int index = 0; index < workers; ++index)
        logins.push_back(m_workers.emplace_back(*m_stage, index, m_scheduler).connect());

    const std::stop_callback<std::function<void()>> breakOff(
        m_scope.stopToken(), [this] { std::ranges::for_each(m_workers, &Worker::stop); });
    Result<> outcome;
    for (auto& login : logins) {
        if (const auto loggedIn = co_await login; !loggedIn)
            outcome = loggedIn;
    }
    // First, since it has the better reason for a login that failed.
    if (const auto unharmed = co_await lookAtLimits(); !unharmed)
        co_return unharmed;
    if (!outcome)
        co_return outcome;
    co_return co_await m_faultInjector.emplace(m_scheduler, *m_stage, m_servers).getReady();
}

Task<Result<>> RunController::admit()
{
    // A sandbox of the run's own has no other users, and its samples are there to be experimented on.
    if (!m_target.server || (m_target.isSandbox && m_target.isUnwatched))
        co_return Result<>();
    const auto headroom = co_await m_limitGuard.emplace(m_servers.clients().front()->redis()).readHeadroom();
    if (!headroom)
        co_return fail(headroom.error());
    const auto needs = m_target.needs.value_or(needsOf(m_blank.scenario, m_target));
    if (!m_shardRegistry)
        co_return checkHeadroom(needs, *headroom);

    // The clients of earlier shards are in the reading, and must not count twice. Asked after it, so that "no" is sure.
    const bool isLater = co_await m_shardRegistry->isAdmitted();
    const auto fits = checkHeadroom(isLater ? needs.shareOf(m_blank.shard->count) : needs, *headroom);
    if (fits && !isLater)
        co_await m_shardRegistry->noteAdmitted(m_target.shardPatience);
    co_return fits;
}

Task<Result<std::optional<TimePoint>>> RunController::awaitStart()
{
    if (!m_blank.shard)
        co_return std::optional(now());

    auto waiting = m_blank;
    waiting.phase = Phase::WaitingForShards;
    m_listener(waiting);
    const auto met = co_await m_shardRegistry->meet(m_target.shardPatience, m_scope.stopToken());
    if (!met || !*met)
        co_return met.map([](const auto&) { return std::optional<TimePoint>(); });
    m_blank.shard->startedAtMs = (*met)->stamp;
    co_return std::optional((*met)->at);
}

Task<RunResult> RunController::perform(TimePoint start)
{
    m_stage->begin(start);
    m_faultInjector->planAll();
    std::vector<Future<Result<>>> runs;
    runs.reserve(m_workers.size());
    for (auto& worker : m_workers)
        runs.push_back(worker.run());

    auto narration = narrate();
    auto guarding = guard();
    auto limiting = guardLimits();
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
    if (!m_target.lingers)
        co_await closeClients();
    auto guarded = co_await limiting;
    // What happened since the last look is the run's harm too.
    if (guarded && watched)
        guarded = co_await lookAtLimits();
    if (const auto quick = co_await guarding; guarded)
        guarded = quick;
    co_await m_faultInjector->standDown();

    auto result = m_stage->metrics.upTo(m_stage->end());
    result.shard = m_blank.shard;
    result.stoppedEarly = result.elapsed < result.scenario.length() && !m_stage->isConcluded();
    result.stalled = result.scenario.stall && m_stillFor >= *result.scenario.stall;
    const auto left = co_await cleanUpAfterRun();
    if (left)
        m_stage->metrics.addLeaks(result, *left);
    if (!guarded) {
        result.error = guarded.error();
        result.limitedBy = Bottleneck::Server;
    } else if (!watched) {
        result.error = watched.error();
    } else if (!left) {
        result.error = left.error();
    }
    if (!left) {
        result.error->message +=
            ' ' + Tr::tr("Keys that match *%1* may remain until they expire.").arg(escaped(result.prefix));
    }
    co_return result;
}

// A sandbox of the run's own has no other users to spare.
Task<Result<>> RunController::guard()
{
    if (!m_target.server)
        co_return Result<>();
    const auto guarded = co_await guardLatency(&*m_stage, &m_scheduler, m_scope.stopToken());
    if (!guarded)
        endEarly();
    co_return guarded;
}

Task<Result<>> RunController::guardLimits()
{
    while (m_limitGuard && now() < m_stage->end() && !m_scope.isStopping()) {
        if (const auto unharmed = co_await lookAtLimits(); !unharmed) {
            endEarly();
            co_return unharmed;
        }
        // Every shard asks, and together they must not become a load.
        const auto pause = pauseBetweenLimitLooks * std::min(m_blank.shard ? m_blank.shard->count : 1, 5);
        co_await sleepUntil(m_scheduler, std::min(now() + pause, m_stage->end()), m_scope.stopToken());
    }
    co_return Result<>();
}

Task<Result<>> RunController::lookAtLimits()
{
    if (!m_limitGuard)
        co_return Result<>();
    if (m_stage->hasMetFullServer) {
        co_return fail(
            ErrorCode::Refused,
            Tr::tr("The run stopped itself, because %1 has reached maxmemory and refuses writes.").arg(m_blank.server));
    }
    co_return co_await m_limitGuard->look();
}

Task<Result<std::vector<Slot>>> RunController::cleanUpAfterRun()
{
    auto which = m_stage->hasOtherShards ? Leftovers::OwnHolds : Leftovers::All;
    if (m_target.lingers)
        which = Leftovers::Nothing;
    const auto left = co_await cleanUp(&m_servers, &*m_stage, which, m_scope.stopToken());
    if (!left || !m_shardRegistry)
        co_return left;

    const auto wasLast = co_await m_shardRegistry->leave(&m_arena.used);
    if (!wasLast)
        co_return fail(wasLast.error());
    if (*wasLast && m_stage->hasOtherShards) {
        if (const auto all = co_await cleanUp(&m_servers, &*m_stage, Leftovers::All, m_scope.stopToken()); !all)
            co_return all;
    }
    co_return left;
}

Task<Result<>> RunController::watch()
{
    // A stop must reach the contenders even while a heartbeat goes unanswered.
    const std::stop_callback<std::function<void()>> onStop(m_scope.stopToken(), [this] { endEarly(); });
    while (now() < m_stage->end()) {
        if (const auto alive = co_await m_servers.heartbeat(&m_stage->metrics); !alive)
            co_return alive;
        lookForStall();
        co_await sleepUntil(m_scheduler, std::min(now() + m_stage->pauseOr(pulse), m_stage->end()),
                            m_scope.stopToken());
    }
    co_return Result<>();
}

// It counts heartbeats, so that a machine which stands still as a whole is not taken for a stall.
void RunController::lookForStall()
{
    const auto limit = m_stage->scenario.stall;
    if (!limit)
        return;
    const auto before = std::exchange(m_standstill, m_stage->metrics.standstill());
    m_stillFor = before && before == m_standstill ? m_stillFor + pulse : 0s;
    if (m_stillFor >= *limit)
        m_stage->conclude();
}

// Apart from the heartbeat, so that the plots go on while a node is silent.
Task<> RunController::narrate()
{
    while (now() < m_stage->end() && !m_scope.isStopping()) {
        tell(now() < m_stage->start() + m_stage->scenario.warmup ? Phase::WarmingUp : Phase::Measuring);
        co_await sleepUntil(m_scheduler, std::min(now() + m_stage->pauseOr(pulse), m_stage->end()),
                            m_scope.stopToken());
    }
}

void RunController::endEarly()
{
    m_stage->endNow();
    for (auto& worker : m_workers)
        worker.stop();
}

void RunController::tell(Phase phase)
{
    auto result = m_stage->metrics.soFar();
    result.phase = phase;
    m_listener(result);
}

} // namespace lockscope::load::engine

#include "lockscope/load/run/RunController.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/load/run/CleanUp.h"
#include "lockscope/load/scenario/ScenarioRules.h"

#include <QDateTime>
#include <QSysInfo>

namespace lockscope::load::engine {

constexpr auto heartbeatInterval = 250ms;
constexpr auto limitCheckInterval = 50ms;

RunController::RunController(RunResult blank, Target target, RunLocks& locks, Listener listener,
                             std::function<void()> onClosed)
    : m_blank(std::move(blank))
    , m_target(std::move(target))
    , m_locks(locks)
    , m_listener(std::move(listener))
    , m_onClosed(std::move(onClosed))
    , m_servers(m_target)
    , m_scope(m_scheduler)
{
    m_scope.spawn(runToEnd());
}

void RunController::inject(const Fault& fault)
{
    if (!isUnderWay())
        return;
    m_faultInjector->plan(fault, now());
    if (std::ssize(m_blank.scenario.faults) + std::ssize(m_requestedFaults) < limits::faults)
        m_requestedFaults.emplace_back(fault).at = std::chrono::floor<Milliseconds>(now() - m_context->start());
}

void RunController::markForcedRelease()
{
    if (isUnderWay())
        m_context->metrics.mark(analysis::TimelineMark::Kind::ForcedRelease);
}

Task<> RunController::runToEnd()
{
    m_blank.provenance = {.startedAtMs = QDateTime::currentMSecsSinceEpoch(),
                          .machine = Tr::tr("%1 (%2, %3 cores)")
                                         .arg(QSysInfo::machineHostName(), QSysInfo::prettyProductName(),
                                              QString::number(QThread::idealThreadCount())),
                          .lockscopeVersion = LOCKSCOPE_VERSION};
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
        result = co_await execute(**start);

    result.phase = RunPhase::Finished;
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
    co_await cleanUp(&m_servers, &*m_context, Leftovers::All, m_scope.stopToken());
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
    m_blank.provenance.serverVersion = co_await m_servers.version();
    if (m_blank.shard)
        m_shardRegistry.emplace(m_servers.clients().front()->redis(), m_blank);
    if (const auto admitted = co_await admit(); !admitted)
        co_return admitted;
    if (const auto probed = co_await m_servers.checkAccess(m_blank.prefix + "probe{rights}"); !probed)
        co_return probed;

    const auto clients = static_cast<int>(clientsOf(m_blank.scenario, m_blank.shard).size());
    const int workers = std::clamp(m_target.workers.value_or(QThread::idealThreadCount()), 1, clients);
    m_context.emplace(m_blank, m_locks, m_servers.addresses(), workers).isUnwatched = m_target.isUnwatched;
    m_context->namesConnections = m_target.namesConnections;
    std::vector<Future<Result<>>> logins;
    logins.reserve(workers);
    for (int index = 0; index < workers; ++index)
        logins.push_back(m_workers.emplace_back(*m_context, index, m_scheduler).connect());

    const std::stop_callback<std::function<void()>> breakOff(
        m_scope.stopToken(), [this] { std::ranges::for_each(m_workers, &Worker::stop); });
    Result<> outcome;
    for (auto& login : logins) {
        if (const auto loggedIn = co_await login; !loggedIn)
            outcome = loggedIn;
    }
    // First, since it has the better reason for a login that failed.
    if (const auto unharmed = co_await checkLimits(); !unharmed)
        co_return unharmed;
    if (!outcome)
        co_return outcome;
    co_return co_await m_faultInjector.emplace(m_scheduler, *m_context, m_servers).prepare();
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
    const auto fits = checkHeadroom(isLater ? shareOf(needs, m_blank.shard->count) : needs, *headroom);
    if (fits && !isLater)
        co_await m_shardRegistry->noteAdmitted(m_target.shardPatience);
    co_return fits;
}

Task<Result<std::optional<TimePoint>>> RunController::awaitStart()
{
    if (!m_blank.shard)
        co_return std::optional(now());

    auto waiting = m_blank;
    waiting.phase = RunPhase::WaitingForShards;
    m_listener(waiting);
    const auto met = co_await m_shardRegistry->join(m_target.shardPatience, m_scope.stopToken());
    if (!met || !*met)
        co_return met.map([](const auto&) { return std::optional<TimePoint>(); });
    m_blank.shard->startedAtMs = (*met)->stamp;
    co_return std::optional((*met)->at);
}

Task<RunResult> RunController::execute(TimePoint start)
{
    m_context->begin(start);
    m_faultInjector->planAll();
    std::vector<Future<Result<>>> runs;
    runs.reserve(m_workers.size());
    for (auto& worker : m_workers)
        runs.push_back(worker.run());

    auto progress = reportProgress();
    auto latencyWatch = watchLatency();
    auto limitWatch = watchLimits();
    auto probing = probeServers();
    const auto watched = co_await watchServers();
    endEarly();
    co_await progress;
    report(RunPhase::CleaningUp);
    if (!watched) {
        for (auto& worker : m_workers)
            worker.cutOff();
    }
    for (auto& run : runs)
        co_await run;
    if (!m_target.lingers)
        co_await closeClients();
    auto guarded = co_await limitWatch;
    // The run may have reached a limit since the last check.
    if (guarded && watched)
        guarded = co_await checkLimits();
    if (const auto quick = co_await latencyWatch; guarded)
        guarded = quick;
    co_await probing;
    co_await m_faultInjector->stop();

    auto result = resultWith(m_context->metrics.upTo(m_context->end()));
    result.stoppedEarly = result.elapsed < result.scenario.length() && !m_context->isConcluded();
    result.stalled = result.scenario.stall && m_stillFor >= *result.scenario.stall;
    const auto left = co_await cleanUpAfterRun();
    if (left)
        m_context->metrics.addLeaks(result, *left);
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
Task<Result<>> RunController::watchLatency()
{
    if (!m_target.server)
        co_return Result<>();
    const auto guarded = co_await guardLatency(&*m_context, &m_scheduler, m_scope.stopToken());
    if (!guarded)
        endEarly();
    co_return guarded;
}

// At uneven times, so that it keeps no step with a server that is throttled in periods.
Task<> RunController::probeServers()
{
    const int shards = m_blank.shard ? std::min(m_blank.shard->count, 5) : 1;
    while (now() < m_context->end() && !m_scope.isStopping() && !m_target.isUnwatched) {
        if (const auto latency = co_await m_servers.measureLatency())
            m_context->metrics.noteServerLatency(*latency);
        const auto pause = m_scheduler.drawBetween(10ms, 90ms) * shards;
        co_await sleepUntil(m_scheduler, std::min(now() + pause, m_context->end()), m_scope.stopToken());
    }
}

Task<Result<>> RunController::watchLimits()
{
    while (m_limitGuard && now() < m_context->end() && !m_scope.isStopping()) {
        if (const auto unharmed = co_await checkLimits(); !unharmed) {
            endEarly();
            co_return unharmed;
        }
        // Every shard asks, and together they must not become a load.
        const auto pause = limitCheckInterval * std::min(m_blank.shard ? m_blank.shard->count : 1, 5);
        co_await sleepUntil(m_scheduler, std::min(now() + pause, m_context->end()), m_scope.stopToken());
    }
    co_return Result<>();
}

Task<Result<>> RunController::checkLimits()
{
    if (!m_limitGuard)
        co_return Result<>();
    if (m_context->hasMetFullServer) {
        co_return fail(
            ErrorCode::Refused,
            Tr::tr("The run stopped itself, because %1 has reached maxmemory and refuses writes.").arg(m_blank.server));
    }
    co_return co_await m_limitGuard->check();
}

Task<Result<std::vector<analysis::LockId>>> RunController::cleanUpAfterRun()
{
    auto which = m_context->hasOtherShards ? Leftovers::OwnHolds : Leftovers::All;
    if (m_target.lingers)
        which = Leftovers::Nothing;
    const auto left = co_await cleanUp(&m_servers, &*m_context, which, m_scope.stopToken());
    if (!left || !m_shardRegistry)
        co_return left;

    const auto wasLast = co_await m_shardRegistry->leave(&m_locks.used);
    if (!wasLast)
        co_return fail(wasLast.error());
    if (*wasLast && m_context->hasOtherShards) {
        if (const auto all = co_await cleanUp(&m_servers, &*m_context, Leftovers::All, m_scope.stopToken()); !all)
            co_return all;
    }
    co_return left;
}

Task<Result<>> RunController::watchServers()
{
    // A stop must reach the contenders even while a heartbeat goes unanswered.
    const std::stop_callback<std::function<void()>> onStop(m_scope.stopToken(), [this] { endEarly(); });
    while (now() < m_context->end()) {
        if (const auto alive = co_await m_servers.heartbeat(&m_context->metrics); !alive)
            co_return alive;
        checkForStall();
        co_await sleepUntil(m_scheduler, std::min(now() + m_context->pauseOr(heartbeatInterval), m_context->end()),
                            m_scope.stopToken());
    }
    co_return Result<>();
}

// It counts heartbeats, so that a machine which stands still as a whole is not taken for a stall.
void RunController::checkForStall()
{
    const auto limit = m_context->scenario.stall;
    if (!limit)
        return;
    const auto before = std::exchange(m_standstill, m_context->metrics.standstill());
    m_stillFor = before && before == m_standstill ? m_stillFor + heartbeatInterval : 0s;
    if (m_stillFor >= *limit)
        m_context->conclude();
}

// Apart from the heartbeat, so that the plots go on while a node is silent.
Task<> RunController::reportProgress()
{
    while (now() < m_context->end() && !m_scope.isStopping()) {
        report(now() < m_context->start() + m_context->scenario.warmup ? RunPhase::WarmingUp : RunPhase::Measuring);
        co_await sleepUntil(m_scheduler, std::min(now() + m_context->pauseOr(heartbeatInterval), m_context->end()),
                            m_scope.stopToken());
    }
}

void RunController::endEarly()
{
    m_context->endNow();
    for (auto& worker : m_workers)
        worker.stop();
}

void RunController::report(RunPhase phase)
{
    auto result = resultWith(m_context->metrics.soFar());
    result.phase = phase;
    m_listener(result);
}

RunResult RunController::resultWith(analysis::Measurements measurements) const
{
    auto result = m_blank;
    static_cast<analysis::Measurements&>(result) = std::move(measurements);
    std::ranges::copy(m_requestedFaults, std::back_inserter(result.scenario.faults));
    return result;
}

} // namespace lockscope::load::engine

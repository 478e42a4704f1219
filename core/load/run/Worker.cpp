#include "lockscope/load/run/Worker.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/load/clients/SimulatedClient.h"

#include <deque>
#include <numeric>

namespace lockscope::load::engine {

namespace {

/// How many lock operations a worker may have under way. Few contenders need no bound, and so get none.
qsizetype backlogBoundOf(const RunContext& stage)
{
    constexpr qsizetype few = 20'000;
    constexpr qsizetype ofAllWorkers = 2048;
    constexpr qsizetype least = 256;
    // Allows a worker 100,000 operations a second under an added delay.
    constexpr Duration quickestOperation = 10us;
    qsizetype contenders = 0;
    for (const auto& role : stage.cast)
        contenders += stage.scenario.groups[role.group].threads;
    if (contenders <= few)
        return std::numeric_limits<qsizetype>::max();
    return std::max(least, ofAllWorkers / stage.workers) + stage.scenario.rtt / quickestOperation;
}

} // namespace

class Worker::Crew {
public:
    Crew(RunContext& stage, int index)
        : m_stage(stage)
        , m_index(index)
        , m_events(stage.metrics, stage.arena.checker, stage.arena.eventBuffer ? &*stage.arena.eventBuffer : nullptr)
        , m_operationLimiter(m_scheduler, backlogBoundOf(stage), [this] { return backlog(); })
        , m_scope(m_scheduler)
    {
        if (stage.hasOtherShards)
            m_witness.emplace(stage, m_scheduler);
        const WorkerResources commons{
            .realTime = m_scheduler, .events = m_events, .operationLimiter = m_operationLimiter, .witness = m_witness};
        for (size_t turn = index; turn < stage.cast.size(); turn += stage.workers)
            m_clients.emplace_back(stage, commons, stage.cast[turn]);
    }

    Task<Result<>> connect()
    {
        // A server's listen backlog is 511 by default, and the kernel drops what goes beyond it.
        const auto atOnce = static_cast<size_t>(std::clamp(500 / m_stage.workers, 1, 64));
        Result<> outcome;
        if (m_witness)
            outcome = co_await m_witness->connect();
        for (auto client = m_clients.begin(); client != m_clients.end() && outcome && !m_scope.isStopping();) {
            std::vector<Task<Result<>>> logins;
            while (client != m_clients.end() && logins.size() < atOnce)
                logins.push_back(client++->connect());
            for (auto& login : logins) {
                if (const auto loggedIn = co_await login; !loggedIn)
                    outcome = loggedIn;
            }
        }
        co_return outcome;
    }

    Task<Result<>> run()
    {
        for (auto& client : m_clients)
            m_scope.spawn(client.run());
        for (auto nextReport = now(); now() < m_stage.end();) {
            for (auto& client : m_clients)
                client.exposeHolders();
            if (now() >= nextReport)
                nextReport = report(now() - nextReport);
            const auto wakeAt = std::min({nextReport, nextFault(), m_stage.end()});
            co_await sleepUntil(m_scheduler, wakeAt, m_scope.stopToken());
        }
        for (auto& client : m_clients) {
            if (client.stopsWithCommands())
                co_await m_operationLimiter.pass(m_scheduler, client.contenders(),
                                                 OperationLimiter::Purpose::Finishing);
            client.stop();
        }
        co_await m_scope.drain();
        m_events.flush();
        co_return Result<>();
    }

    Task<Result<>> close()
    {
        for (auto& client : m_clients)
            m_scope.spawn(client.close());
        co_await m_scope.drain();
        co_return Result<>();
    }

    void stop() { m_scope.stop(); }

    void cutOff()
    {
        for (auto& client : m_clients)
            client.cutOff();
        if (m_witness)
            m_witness->cutOff();
    }

private:
    /// Yields when to do it again. It looks at every contender, which is to take a twentieth of the time at most.
    TimePoint report(Duration lag)
    {
        constexpr Duration shortestPause = 50ms;
        constexpr Duration longestPause = 250ms;
        m_events.flush();
        Gauges gauges{.cpuTime = platform::threadCpuTime() + platform::threadQueueTime(), .lag = lag};
        for (const auto& client : m_clients)
            client.addTo(gauges);
        m_stage.metrics.consume(m_index, gauges);
        return now() + m_stage.pauseOr(std::clamp(20 * (now() - gauges.at), shortestPause, longestPause));
    }

    /// A fault that is already due found no holder, and the next one will find it.
    [[nodiscard]] TimePoint nextFault() const
    {
        auto next = never;
        for (size_t group = 0; group < m_stage.scenario.groups.size(); ++group) {
            if (const auto due = m_stage.faults.nextFor(group); due > now())
                next = std::min(next, due);
        }
        return next;
    }

    [[nodiscard]] qsizetype backlog() const
    {
        return std::transform_reduce(m_clients.begin(), m_clients.end(), m_witness ? m_witness->backlog() : 0,
                                     std::plus(), std::mem_fn(&SimulatedClient::backlog));
    }

    RunContext& m_stage;
    int m_index;
    EventStream m_events;
    Scheduler m_scheduler;
    OperationLimiter m_operationLimiter;
    std::optional<CrossShardChecker> m_witness;
    std::deque<SimulatedClient> m_clients;
    Scope m_scope;
};

Worker::Worker(RunContext& stage, int index, Scheduler& callerClock)
    : m_caller(callerClock.context())
    , m_callerClock(callerClock)
    , m_thread(QStringLiteral("load %1").arg(index))
{
    m_thread.post([this, &stage, index] {
        InEnglish::fromNowOn();
        m_crew = std::make_unique<Crew>(stage, index);
    });
}

Worker::~Worker()
{
    m_thread.call([this] { m_crew.reset(); });
}

Future<Result<>> Worker::connect()
{
    return start(&Crew::connect);
}

Future<Result<>> Worker::run()
{
    return start(&Crew::run);
}

Future<Result<>> Worker::close()
{
    return start(&Crew::close);
}

void Worker::stop()
{
    m_thread.post([this] { m_crew->stop(); });
}

void Worker::cutOff()
{
    m_thread.post([this] { m_crew->cutOff(); });
}

Future<Result<>> Worker::start(Job job)
{
    const Promise<Result<>> promise(m_callerClock);
    m_thread.post([this, job, promise] { relay(job, promise); });
    return promise.future();
}

Task<> Worker::relay(Job job, Promise<Result<>> promise)
{
    const auto outcome = co_await std::invoke(job, *m_crew);
    QMetaObject::invokeMethod(m_caller, [promise, outcome] { promise.fulfil(outcome); });
}

} // namespace lockscope::load::engine

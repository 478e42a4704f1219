#include "lockscope/load/run/Worker.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Language.h"
#include "lockscope/load/clients/SimulatedClient.h"

#include <deque>
#include <numeric>

namespace lockscope::load::engine {

namespace {

/// How many lock operations a worker may have under way. Few contenders need no bound, and so get none.
qsizetype backlogBoundOf(const RunContext& context)
{
    constexpr qsizetype few = 20'000;
    constexpr qsizetype ofAllWorkers = 2048;
    constexpr qsizetype least = 256;
    // Allows a worker 100,000 operations a second under an added delay.
    constexpr Duration quickestOperation = 10us;
    qsizetype contenders = 0;
    for (const auto& client : context.clients)
        contenders += context.scenario.groups[client.group].threads;
    if (contenders <= few)
        return std::numeric_limits<qsizetype>::max();
    return std::max(least, ofAllWorkers / context.workers) + context.scenario.rtt / quickestOperation;
}

} // namespace

class Worker::ClientHost {
public:
    ClientHost(RunContext& context, int index)
        : m_context(context)
        , m_index(index)
        , m_events(context)
        , m_operationLimiter(m_scheduler, backlogBoundOf(context), [this] { return backlog(); })
        , m_scope(m_scheduler)
    {
        if (context.hasOtherShards)
            m_crossShardChecker.emplace(context, m_scheduler);
        const WorkerResources resources{.realTime = m_scheduler,
                                        .events = m_events,
                                        .operationLimiter = m_operationLimiter,
                                        .crossShardChecker = m_crossShardChecker};
        for (size_t client = index; client < context.clients.size(); client += context.workers)
            m_clients.emplace_back(context, resources, context.clients[client]);
    }

    Task<Result<>> connect()
    {
        // A server's listen backlog is 511 by default, and the kernel drops what goes beyond it.
        const auto atOnce = static_cast<size_t>(std::clamp(500 / m_context.workers, 1, 64));
        Result<> outcome;
        if (m_crossShardChecker)
            outcome = co_await m_crossShardChecker->connect();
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
        for (auto nextReport = now(); now() < m_context.end();) {
            for (auto& client : m_clients)
                client.injectDueFaults();
            if (now() >= nextReport)
                nextReport = report(now() - nextReport);
            const auto wakeAt = std::min({nextReport, nextFault(), m_context.end()});
            co_await sleepUntil(m_scheduler, wakeAt, m_scope.stopToken());
        }
        for (auto& client : m_clients) {
            if (client.stopsWithCommands())
                co_await m_operationLimiter.pass(m_scheduler, client.contenders(),
                                                 OperationLimiter::Priority::Finishing);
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
        if (m_crossShardChecker)
            m_crossShardChecker->cutOff();
    }

private:
    /// Yields when to do it again. It looks at every contender, which is to take a twentieth of the time at most.
    TimePoint report(Duration lag)
    {
        constexpr Duration shortestPause = 50ms;
        constexpr Duration longestPause = 250ms;
        m_events.flush();
        analysis::Gauges gauges{.cpuTime = platform::threadCpuTime() + platform::threadQueueTime(), .lag = lag};
        for (const auto& client : m_clients)
            client.addTo(gauges);
        m_context.metrics.consume(m_index, gauges);
        return now() + m_context.pauseOr(std::clamp(20 * (now() - gauges.at), shortestPause, longestPause));
    }

    /// A fault that is already due found no holder, and the next one will find it.
    [[nodiscard]] TimePoint nextFault() const
    {
        auto next = never;
        for (size_t group = 0; group < m_context.scenario.groups.size(); ++group) {
            if (const auto due = m_context.faults.nextFor(group); due > now())
                next = std::min(next, due);
        }
        return next;
    }

    [[nodiscard]] qsizetype backlog() const
    {
        return std::transform_reduce(m_clients.begin(), m_clients.end(),
                                     m_crossShardChecker ? m_crossShardChecker->backlog() : 0, std::plus(),
                                     std::mem_fn(&SimulatedClient::backlog));
    }

    RunContext& m_context;
    int m_index;
    EventStream m_events;
    Scheduler m_scheduler;
    OperationLimiter m_operationLimiter;
    std::optional<CrossShardChecker> m_crossShardChecker;
    std::deque<SimulatedClient> m_clients;
    Scope m_scope;
};

Worker::Worker(RunContext& context, int index, Scheduler& callerScheduler)
    : m_caller(callerScheduler.context())
    , m_callerScheduler(callerScheduler)
    , m_thread(QStringLiteral("load %1").arg(index))
{
    m_thread.post([this, &context, index] {
        InEnglish::fromNowOn();
        m_host = std::make_unique<ClientHost>(context, index);
    });
}

Worker::~Worker()
{
    m_thread.call([this] { m_host.reset(); });
}

Future<Result<>> Worker::connect()
{
    return start(&ClientHost::connect);
}

Future<Result<>> Worker::run()
{
    return start(&ClientHost::run);
}

Future<Result<>> Worker::close()
{
    return start(&ClientHost::close);
}

void Worker::stop()
{
    m_thread.post([this] { m_host->stop(); });
}

void Worker::cutOff()
{
    m_thread.post([this] { m_host->cutOff(); });
}

Future<Result<>> Worker::start(HostCall call)
{
    const Promise<Result<>> promise(m_callerScheduler);
    m_thread.post([this, call, promise] { relay(call, promise); });
    return promise.future();
}

Task<> Worker::relay(HostCall call, Promise<Result<>> promise)
{
    const auto outcome = co_await std::invoke(call, *m_host);
    QMetaObject::invokeMethod(m_caller, [promise, outcome] { promise.fulfil(outcome); });
}

} // namespace lockscope::load::engine

#include "lockscope/load/engine/Worker.h"

#include "lockscope/base/Platform.h"
#include "lockscope/load/engine/SimulatedClient.h"

#include <deque>

namespace lockscope::load::engine {

class Worker::Crew {
public:
    Crew(Stage& stage, int index)
        : m_stage(stage)
        , m_index(index)
        , m_events(stage.metrics, stage.arena.checker)
        , m_scope(m_clock)
    {
        int turn = 0;
        for (size_t group = 0; group < stage.scenario.groups.size(); ++group) {
            for (int number = 0; number < stage.scenario.groups[group].clients; ++number) {
                if (turn++ % stage.workers == index)
                    m_clients.emplace_back(stage, m_events, m_clock, group, number);
            }
        }
    }

    Task<Result<>> connect()
    {
        // A server's listen backlog is 511 by default, and the kernel drops what goes beyond it.
        constexpr size_t atOnce = 64;
        Result<> outcome;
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
        constexpr auto reportEvery = 50ms;
        for (auto& client : m_clients)
            m_scope.spawn(client.run());
        while (now() < m_stage.end()) {
            report();
            co_await sleepUntil(m_clock, std::min(now() + reportEvery, m_stage.end()), m_scope.stopToken());
        }
        for (auto& client : m_clients)
            client.stop();
        co_await m_scope.drain();
        m_events.flush();
        co_return Result<>();
    }

    void stop() { m_scope.stop(); }

    void cutOff()
    {
        for (auto& client : m_clients)
            client.cutOff();
    }

private:
    void report()
    {
        m_events.flush();
        Gauges gauges{.cpuTime = platform::threadCpuTime() + platform::threadQueueTime()};
        for (const auto& client : m_clients)
            client.addTo(gauges);
        m_stage.metrics.consume(m_index, gauges);
    }

    Stage& m_stage;
    int m_index;
    EventStream m_events;
    Clock m_clock;
    std::deque<SimulatedClient> m_clients;
    Scope m_scope;
};

Worker::Worker(Stage& stage, int index, Clock& callerClock)
    : m_caller(callerClock.context())
    , m_callerClock(callerClock)
    , m_thread(QStringLiteral("load %1").arg(index))
{
    m_thread.post([this, &stage, index] { m_crew = std::make_unique<Crew>(stage, index); });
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

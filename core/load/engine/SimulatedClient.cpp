#include "lockscope/load/engine/SimulatedClient.h"

namespace lockscope::load::engine {

SimulatedClient::SimulatedClient(Stage& stage, EventStream& events, Clock& realTime, size_t group, int number)
    : m_stage(stage)
    , m_events(events)
    , m_groupIndex(group)
    , m_group(stage.scenario.groups[group])
    , m_kind(m_group.kind())
    , m_endOfPause(realTime, [this] { m_clock.thaw(); })
    , m_threads(m_clock)
{
    const auto random = Random(*stage.scenario.seed).branch(group).branch(number);
    if (m_group.rate)
        m_arrivals.emplace(m_group, number, random);
    m_contenders.reserve(m_group.threads);
    for (int thread = 0; thread < m_group.threads; ++thread)
        m_contenders.emplace_back(*this, number * m_group.threads + thread, random.branch(thread));
    boot();
}

void SimulatedClient::boot()
{
    m_restartAt.reset();
    m_life = {};
    m_nodes.clear();
    for (const auto& server :
         std::span(m_stage.servers).first(m_group.lock == Locking::RedLock ? m_stage.servers.size() : 1)) {
        const LockOptions options{.server = server,
                                  .profile = m_group.profile,
                                  .watchdog = m_group.watchdog,
                                  .companionExpiry = std::chrono::ceil<Milliseconds>(m_stage.scenario.length() + 1min),
                                  // Polling would count as work, and make the generator look like the bottleneck.
                                  .pollsNearServer = false};
        auto* node = m_nodes.emplace_back(std::make_unique<LockClient>(m_clock, options)).get();
        node->redis().link().setDelay(m_stage.scenario.rtt);
        m_events.listenTo(*node, m_groupIndex, m_life.get_token());
    }
}

Task<Result<>> SimulatedClient::connect()
{
    const redis::Command ping("PING");
    for (const auto& node : m_nodes) {
        auto& redis = node->redis();
        if (const auto found = co_await redis.discover(); !found)
            co_return found;
        const auto primaries = redis.topology()->primaries;
        for (const auto& primary : primaries) {
            const auto reply = co_await redis.sendTo(primary, ping);
            if (!reply && reply.error().code != ErrorCode::Denied)
                co_return fail(reply.error());
        }
    }
    co_return Result<>();
}

Task<> SimulatedClient::run()
{
    while (true) {
        for (auto& contender : m_contenders)
            m_threads.spawn(contender.run());
        co_await m_threads.drain();
        for (const auto& node : m_nodes)
            co_await node->close();
        // Without a crash, it has only run out of arrivals.
        co_await sleepUntil(m_clock, m_restartAt.value_or(never), m_threads.stopToken());
        if (m_threads.isStopping())
            break;
        boot();
    }
    reportBacklog();
}

void SimulatedClient::stop()
{
    m_threads.stop();
    m_life.request_stop();
    m_endOfPause.cancel();
    m_clock.thaw();
}

void SimulatedClient::cutOff()
{
    for (const auto& node : m_nodes)
        node->redis().link().cut();
}

void SimulatedClient::suffer(const Fault& fault, ContenderId victim)
{
    const auto until = fault.lasting ? now() + *fault.lasting : never;
    if (fault.kind == Fault::Kind::Pause) {
        m_stage.metrics.mark(Mark::Kind::Pause, fault.lasting.value_or(Duration::max()), victim);
        m_clock.freeze();
        m_endOfPause.setAt(until);
    } else {
        m_stage.metrics.mark(Mark::Kind::Crash, fault.lasting.value_or(Duration::max()), victim);
        m_restartAt = until;
        m_life.request_stop();
        cutOff();
    }
}

// Arrivals that no thread got round to have waited too. A huge backlog is counted in steps, to end the run promptly.
void SimulatedClient::reportBacklog()
{
    constexpr qint64 mostSteps = 2000;
    if (!m_arrivals)
        return;
    const auto end = m_stage.end() - m_stage.start();
    const auto step = std::max<qint64>(1, m_arrivals->expectedBefore(end) / mostSteps);
    while (m_arrivals->next() < end) {
        const auto due = m_arrivals->take();
        m_arrivals->skip(step - 1);
        m_events.addBacklog(m_groupIndex, end - due, step, m_stage.end());
    }
}

void SimulatedClient::addTo(Gauges& gauges) const
{
    for (const auto& contender : m_contenders) {
        if (const auto since = contender.waitingSince()) {
            ++gauges.waiting;
            keepMost(gauges.oldestWait, gauges.at - *since);
        }
    }
    if (m_arrivals)
        gauges.waiting += std::max<qint64>(0, m_arrivals->expectedBefore(gauges.at - m_stage.start()));
    if (const auto leases = m_nodes.front()->leaseRange(); leases && m_group.lease != endlessLease) {
        keepLeast(gauges.shortestTtl, std::max<Duration>(leases->shortest, 0s));
        keepMost(gauges.longestTtl, std::max<Duration>(leases->longest, 0s));
    }
}

Lockable SimulatedClient::lockableOf(std::span<const Slot> names) const
{
    const auto& keys = m_stage.arena.keys;
    if (m_group.lock != Locking::Multi && m_group.lock != Locking::RedLock)
        return m_nodes.front()->lock(keys.nameOf(names.front()), *m_kind);

    std::vector<Lock> members;
    members.reserve(names.size() * m_nodes.size());
    for (const auto& node : m_nodes) {
        for (const Slot slot : names)
            members.push_back(node->lock(keys.nameOf(slot), *m_kind));
    }
    if (m_group.lock == Locking::Multi)
        return *MultiLock::of(members);
    return *RedLock::of(members);
}

} // namespace lockscope::load::engine

#include "simulation/workload/Process.h"

namespace lockscope::simulation {

Process::Process(World& world, int index, Profile profile, Random random)
    : m_world(world)
    , m_index(index)
    , m_network(world, index, random.fork())
{
    m_scheduler.seed(static_cast<quint32>(random.next()));
    const auto& scenario = world.scenario;
    for (size_t site = 0; site < world.sites.size(); ++site) {
        const LockOptions options{.server = world.sites[site].address(),
                                  .profile = profile,
                                  .watchdog = scenario.watchdog,
                                  .timeouts = {.connect = scenario.replyTimeout, .reply = scenario.replyTimeout},
                                  .idPrefix = QByteArray::fromStdString(clientId(index, site))};
        m_clients.push_back(std::make_unique<LockClient>(m_scheduler, options));
        m_clients.back()->redis().link().setSocketFactory(
            [this, site](const redis::Server& server) { return m_network.newSocket(site, server.port); });
    }
    for (const auto& target : scenario.targets)
        m_lockables.emplace(&target, makeLockable(target));
}

Lock Process::lock(const Member& member) const
{
    return m_clients[member.site]->lock(QByteArray::fromStdString(member.name), member.kind);
}

Lockable Process::makeLockable(const Target& target) const
{
    std::vector<Lock> locks;
    locks.reserve(target.members.size());
    for (const auto& member : target.members)
        locks.push_back(lock(member));
    if (target.form == Target::Form::Single)
        return locks.front();
    if (target.form == Target::Form::Multi)
        return MultiLock::of(locks).value();
    return RedLock::of(locks).value();
}

void Process::spawn(Task<> task)
{
    count(std::move(task));
}

Task<> Process::count(Task<> task)
{
    ++m_running;
    co_await task;
    --m_running;
}

void Process::pause()
{
    m_scheduler.freeze();
    m_network.pause();
}

void Process::resume()
{
    m_scheduler.thaw();
    m_network.resume();
}

void Process::close(bool destroysClients)
{
    m_isOpen = false;
    m_world.history.noteClosed(m_index);
    for (size_t site = 0; site < m_clients.size(); ++site) {
        if (m_clients[site])
            spawn(closeClient(site, destroysClients));
    }
}

Task<> Process::closeClient(size_t site, bool destroys)
{
    auto& history = m_world.history;
    const auto call = history.begin({.holder = {m_index}, .what = "close", .dueAt = worldTime()});
    co_await m_clients[site]->close();
    history.end(call, destroys ? "closed, and destroyed" : "closed");
    if (destroys)
        m_clients[site].reset();
}

} // namespace lockscope::simulation

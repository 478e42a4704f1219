#include "simulation/workload/Faults.h"

#include <algorithm>

namespace lockscope::simulation {

Faults::Faults(World& world, VirtualTime& time, std::vector<Process*> processes, Random random)
    : m_world(world)
    , m_time(time)
    , m_processes(std::move(processes))
    , m_random(random)
{
    prepareNodes();
    plan(Feature::ForceReleases, &Faults::forceRelease);
    plan(Feature::ForceReleases, &Faults::forceRelease);
    plan(Feature::ClosedClients, &Faults::closeProcess);
    plan(Feature::Partitions, &Faults::partition);
    plan(Feature::SlowServers, &Faults::slowServer);
    plan(Feature::SlowServers, &Faults::slowServer);
    plan(Feature::Pauses, &Faults::pause);
    plan(Feature::Suspends, &Faults::suspend);
    plan(Feature::FullServers, &Faults::fillServer);
    plan(Feature::ScriptFlushes, &Faults::flushScripts);
    plan(Feature::StalledReplicas, &Faults::stallReplica);
    plan(Feature::Crashes, &Faults::crash);
    plan(Feature::Switchovers, &Faults::switchOver);
    plan(Feature::Migrations, &Faults::migrate);
}

void Faults::prepareNodes()
{
    const auto drawSkew = [&] {
        const auto most = m_random.oneOf<Duration>({0s, 50ms, 5s, 5h});
        return m_random.between(-most, most);
    };
    // The deadlines of a fair queue are times of day, so the nodes that pass one on must roughly agree.
    const bool hasQueues = std::ranges::any_of(
        m_world.scenario.targets, [](const Target& target) { return target.members.front().kind == LockKind::Fair; });
    for (size_t site = 0; site < m_world.sites.size(); ++site) {
        const auto commonSkew = hasQueues || m_random.percent(50) ? std::optional(drawSkew()) : std::nullopt;
        std::vector<Duration> clocks{0s};
        for (const auto& node : m_world.sites[site].nodes()) {
            const auto skew = commonSkew ? *commonSkew + m_random.between(0ms, 5ms) : drawSkew();
            m_world.trace.add([&] { return node->name() + " has a clock skew of " + describe(skew); });
            node->setClockSkew(skew);
            if (std::ranges::any_of(clocks,
                                    [&](Duration other) { return abs(skew - other) > 1s && abs(skew - other) < 1min; }))
                m_world.history.noteMisleadingClock(site);
            clocks.push_back(skew);
            node->setReplicationLatency(m_random.between(m_world.scenario.latency / 2, m_world.scenario.latency));
            node->onChange = [this, site, own = node.get()](const Session& session, const Change& change) {
                if (own == m_formerPrimary && !canKnowOfPromotion(session.process))
                    m_world.history.noteLostWrite(site, change);
                m_world.history.noteChange(site, change, session.process == m_processes.front()->index());
            };
        }
    }
}

void Faults::plan(Feature feature, void (Faults::*inject)())
{
    if (!m_world.scenario.has(feature))
        return;
    for (int left = m_random.between(1, 3); left > 0; --left)
        m_world.eventQueue.after(m_random.between(0s, m_world.scenario.span), [this, inject] {
            if (worldTime() <= m_world.end)
                (this->*inject)();
        });
}

void Faults::forceRelease()
{
    m_processes.front()->spawn(force(drawMember()));
}

Task<> Faults::force(Member member)
{
    auto& process = *m_processes.front();
    const auto what = "force " + Target{.members = {member}}.describe();
    const auto call = m_world.history.begin({.holder = {process.index()}, .what = what, .dueAt = worldTime()});
    const auto lock = process.lock(member);
    const auto wasHeld = co_await lock.forceUnlock();
    if (wasHeld)
        m_world.history.end(call, *wasHeld ? "was held" : "was free");
    else
        m_world.history.end(call, wasHeld.error());
}

void Faults::closeProcess()
{
    if (auto& process = drawProcess(); process.isOpen() && !process.scheduler().isFrozen() && m_random.percent(60))
        process.close(m_random.percent(50));
}

void Faults::partition()
{
    auto& process = drawProcess();
    const auto site = m_random.below(m_world.sites.size());
    const auto length = drawLength();
    report('p' + std::to_string(process.index()) + " is cut off from site " + std::to_string(site) + " for "
           + describe(length));
    process.network().partitionUntil(site, worldTime() + length);
    m_world.history.disturb(Disturbance::Kind::Network, length, process.index());
}

void Faults::slowServer()
{
    const auto site = m_random.below(m_world.sites.size());
    const auto length = drawLength();
    report("site " + std::to_string(site) + " reads nothing for " + describe(length));
    for (auto* process : m_processes)
        process->network().stallUntil(site, worldTime() + length);
    m_world.history.disturb(Disturbance::Kind::Network, length);
}

void Faults::pause()
{
    auto& process = drawProcess();
    if (process.scheduler().isFrozen())
        return;
    const auto length = drawLength();
    report('p' + std::to_string(process.index()) + " is paused for " + describe(length));
    process.pause();
    m_world.history.disturb(Disturbance::Kind::Pause, length, process.index());
    m_world.eventQueue.after(length, [this, &process] {
        report('p' + std::to_string(process.index()) + " goes on");
        process.resume();
    });
}

void Faults::suspend()
{
    // It holds up the world's events too, so the steps of one failover would run into the next.
    if (worldTime() <= m_failoverEnd)
        return;
    const auto length = drawLength();
    report("the clients' machine sleeps for " + describe(length));
    m_world.history.disturb(Disturbance::Kind::Pause, length);
    m_time.suspend(length);
}

void Faults::fillServer()
{
    auto& node = drawNode();
    const auto length = drawLength();
    report(node.name() + " is full for " + describe(length));
    node.setFull(true);
    m_world.history.disturb(Disturbance::Kind::FullServer, length);
    m_world.eventQueue.after(length, [this, &node] {
        report(node.name() + " has room");
        node.setFull(false);
    });
}

void Faults::flushScripts()
{
    auto& node = drawNode();
    report(node.name() + " forgets its scripts");
    node.flushScripts();
}

void Faults::stallReplica()
{
    auto& node = drawNode();
    if (!node.primary())
        return;
    const auto length = m_random.logUniform(10ms, 4s);
    report("replication to " + node.name() + " stalls for " + describe(length));
    node.stallReplicationUntil(worldTime() + length);
    // Only there does a client wait for replicas.
    if (m_world.scenario.site.topology == Topology::Sentinel)
        m_world.history.disturb(Disturbance::Kind::Network, length);
}

void Faults::crash()
{
    if (worldTime() <= m_failoverEnd)
        return;
    auto& site = m_world.sites.front();
    report(site.primary().name() + " crashes");
    site.primary().setUp(false);
    for (const auto& node : site.nodes())
        node->stopReplicating();
    const auto delay = m_random.between(200ms, 3s);
    const auto downtime = m_random.between(2s, 8s);
    failOver(delay, downtime);
    m_world.history.disturb(Disturbance::Kind::Failover, delay + downtime);
}

void Faults::switchOver()
{
    if (worldTime() <= m_failoverEnd)
        return;
    const bool hasSentinel = m_world.scenario.site.topology == Topology::Sentinel;
    const auto untilDemotion = hasSentinel ? m_random.between(2s, 10s) : 0s;
    failOver(0s, untilDemotion);
    m_world.history.disturb(hasSentinel ? Disturbance::Kind::Failover : Disturbance::Kind::AddressMove, untilDemotion);
}

void Faults::failOver(Duration delay, Duration untilDemotion)
{
    m_failoverEnd = worldTime() + delay + untilDemotion + 1ms;
    const auto promote = [this, untilDemotion] {
        auto& site = m_world.sites.front();
        auto& former = site.primary();
        std::vector<Node*> replicas;
        for (const auto& node : site.nodes()) {
            if (node.get() != &former)
                replicas.push_back(node.get());
        }
        auto* chosen = m_random.pick(replicas);
        report(chosen->name() + " is promoted");
        for (const auto& lost : site.promote(*chosen))
            m_world.history.noteLostWrite(0, lost);

        m_formerPrimary = &former;
        m_promotedAt = worldTime();
        m_isSuccessorNew = m_rejoined.contains(chosen);
        if (untilDemotion == 0s)
            return rejoin(former);
        m_world.eventQueue.after(untilDemotion, [this, &former] { rejoin(former); });
        if (m_world.scenario.site.topology != Topology::Sentinel)
            return;
        const auto untilNamed = m_random.between(0s, 1s);
        m_world.eventQueue.after(untilNamed, [this, &site, chosen] {
            report("the sentinel names " + chosen->name());
            site.sentinel().announce(*chosen);
        });
        std::erase(replicas, chosen);
        for (auto* other : replicas)
            m_world.eventQueue.after(untilNamed + m_random.between(0s, 900ms), [this, other] { rejoin(*other); });
    };
    m_world.eventQueue.after(delay, promote);
}

void Faults::rejoin(Node& node)
{
    auto& primary = m_world.sites.front().primary();
    report(node.name() + " follows " + primary.name());
    if (!node.isUp())
        node.flushScripts();
    node.setUp(true);
    node.follow(primary);
    m_rejoined.insert(&node);
    if (&node == m_formerPrimary)
        m_formerPrimary = nullptr;
    // Sentinel disconnects the clients of a node that it reconfigures. A hosted service need not.
    if (m_world.scenario.site.topology == Topology::Sentinel)
        node.disconnectAll();
}

// Not if it may have counted the replicas while the successor was down, or cannot reach it now.
bool Faults::canKnowOfPromotion(int process) const
{
    return !m_isSuccessorNew && std::ranges::none_of(m_world.history.disturbances(), [&](const Disturbance& one) {
        return one.kind == Disturbance::Kind::Network && one.affects(process) && one.until >= m_promotedAt;
    });
}

void Faults::migrate()
{
    auto& cluster = m_world.sites.front().cluster();
    const int slot = hashSlot(drawMember().name);
    if (cluster.importerOf(slot))
        return;
    auto others = cluster.nodes();
    std::erase(others, &cluster.ownerOf(slot));
    auto& target = *m_random.pick(others);
    const auto length = drawLength();
    report("slot " + std::to_string(slot) + " migrates to " + target.name() + " for " + describe(length));
    cluster.beginMigration(slot, target);
    m_world.history.noteMigration(slot, length);
    moveNextKey(slot, worldTime() + length);
}

void Faults::moveNextKey(int slot, TimePoint end)
{
    const auto when = std::min(end, worldTime() + m_random.between(0s, 2 * (end - worldTime()) + 1ms) * 3 / 4);
    m_world.eventQueue.at(when, [this, slot, end] {
        auto& cluster = m_world.sites.front().cluster();
        if (worldTime() >= end) {
            report("slot " + std::to_string(slot) + " has moved");
            return cluster.finishMigration(slot);
        }
        if (const auto keys = cluster.keysToMove(slot); !keys.empty()) {
            const auto& key = m_random.pick(keys);
            report("the key " + key + " moves");
            cluster.moveKey(key);
        }
        moveNextKey(slot, end);
    });
}

void Faults::report(const std::string& fault)
{
    m_world.trace.add([&] { return "FAULT " + fault; });
}

Duration Faults::drawLength()
{
    const auto& scenario = m_world.scenario;
    if (scenario.pace == Pace::Steady && m_random.percent(50))
        return m_random.between(scenario.watchdog / 2, scenario.watchdog * 3 / 2);
    return m_random.percent(50) ? m_random.logUniform(1ms, 2 * scenario.replyTimeout)
                                : m_random.between(1ms, scenario.watchdog * 3 / 2);
}

Process& Faults::drawProcess()
{
    return *m_processes[1 + m_random.below(m_processes.size() - 1)];
}

Node& Faults::drawNode()
{
    return *m_random.pick(m_random.pick(m_world.sites).nodes());
}

const Member& Faults::drawMember()
{
    return m_random.pick(m_random.pick(m_world.scenario.targets).members);
}

} // namespace lockscope::simulation

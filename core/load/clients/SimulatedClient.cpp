#include "lockscope/load/clients/SimulatedClient.h"

#include "lockscope/load/recipes/LocalMutexes.h"
#include "lockscope/load/recipes/RedisRecipe.h"
#include "lockscope/locks/engine/Policy.h"

namespace lockscope::load::engine {

namespace {

/// Redisson's profile with the delays of a JVM's threads, which are fitted to its waits for a hot lock.
const lockscope::engine::Policy& jvmPolicy()
{
    static const auto policy = [] {
        auto jvm = lockscope::engine::Policy::of(Profile::Redisson);
        jvm.afterRelease = {50us, 400us};
        jvm.afterWakeUp = {100us, 500us};
        return jvm;
    }();
    return policy;
}

} // namespace

SimulatedClient::SimulatedClient(RunContext& stage, WorkerResources worker, Role role)
    : m_stage(stage)
    , m_worker(worker)
    , m_role(role)
    , m_group(stage.scenario.groups[role.group])
    , m_kind(m_group.kind())
    , m_endOfPause(worker.realTime, [this] { m_scheduler.thaw(); })
    , m_endOfTrouble(worker.realTime, [this] { updateLinks(); })
    , m_turnsLeft(m_group.turns)
    , m_threads(m_scheduler)
{
    auto random = Random(*stage.scenario.seed).branch(role.group).branch(role.number);
    for (int thread = 0; thread < m_group.threads; ++thread)
        m_contenders.emplace_back(*this, thread, random.branch(thread));
    m_scheduler.seed(static_cast<quint32>(random()));
    if (m_group.rate || m_group.every)
        m_dispatcher.emplace(stage, m_scheduler, ArrivalSchedule(m_group, role.number, random));
    boot();
}

void SimulatedClient::boot()
{
    const ContenderId self{.group = static_cast<int>(m_role.group), .client = m_role.number};
    m_restartAt.reset();
    m_life = {};
    m_recipe.reset();
    m_nodes.clear();
    m_commonLocks.assign(std::min(m_group.keys.value_or(0), m_group.threads / 4), std::nullopt);
    for (const auto& server :
         std::span(m_stage.servers).first(m_group.lock == Locking::RedLock ? m_stage.servers.size() : 1)) {
        const LockOptions options{.server = server,
                                  .profile = m_group.profile,
                                  .watchdog = m_group.watchdog,
                                  .companionExpiry = companionExpiryOf(m_stage.scenario),
                                  .idPrefix = m_stage.idPrefix,
                                  .policy = m_group.profile == Profile::Redisson ? &jvmPolicy() : nullptr};
        auto& node = *m_nodes.emplace_back(std::make_unique<LockClient>(m_scheduler, options));
        m_worker.events.listenTo(node, m_role.group, m_life.get_token());
        if (auto& eventBuffer = m_stage.arena.eventBuffer)
            eventBuffer->addReceiver(node.id(), self);
        if (m_stage.arena.eventBuffer && m_kind)
            CommandLog(m_stage, m_threads, static_cast<int>(m_nodes.size()) - 1).listenTo(node.redis(), self);
    }
    QObject::connect(m_nodes.front().get(), &LockClient::memberTaken, m_nodes.front().get(), [this](Owner owner) {
        // Owners are numbered in the order in which they were made.
        if (m_stage.isFaultNear(m_role.group))
            m_threads.spawn(
                std::ranges::lower_bound(m_contenders, owner.id(), {}, &Contender::ownerId)->pass(Step::Set));
    });
    if (m_group.lock == Locking::LocalMutex)
        m_recipe = std::make_unique<LocalMutexes>(m_scheduler);
    else if (m_group.hasRecipe())
        m_recipe = std::make_unique<RedisRecipe>(m_stage, m_group, *m_nodes.front(), m_threads);
    updateLinks();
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

Task<> SimulatedClient::awaitStart()
{
    auto from = m_stage.start();
    if (!m_group.follows.isEmpty()) {
        co_await awaitCue(&m_scheduler, m_stage.cueOf(m_role.group), never, m_threads.stopToken());
        from = now();
    }
    co_await sleepUntil(m_scheduler, from + m_group.delay, m_threads.stopToken());
}

Task<> SimulatedClient::run()
{
    co_await awaitStart();
    while (true) {
        // Each is an activity of the scope, which spares it the frame that spawn() would add.
        for (auto& contender : m_contenders)
            contender.run();
        co_await m_threads.drain();
        if (isDown())
            co_await close();
        if (m_restartAt.value_or(never) == never)
            m_stage.retire();
        co_await sleepUntil(m_scheduler, m_restartAt.value_or(never), m_threads.stopToken());
        if (m_threads.isStopping())
            break;
        boot();
    }
    if (expectsArrivals())
        m_dispatcher->reportBacklog(m_worker.events, m_role.group);
}

Task<> SimulatedClient::close()
{
    for (const auto& node : m_nodes)
        co_await node->close();
}

bool SimulatedClient::expectsArrivals() const
{
    return m_dispatcher && m_turnsLeft.value_or(0) >= 0 && !std::ranges::all_of(m_contenders, &Contender::isSoldOut);
}

void SimulatedClient::stop()
{
    m_threads.stop();
    endLife();
    m_linkTroubles.clear();
    for (auto* alarm : {&m_endOfPause, &m_endOfTrouble})
        alarm->setAt(TimePoint());
}

void SimulatedClient::cutOff()
{
    m_isCutForGood = true;
    updateLinks();
}

void SimulatedClient::exposeHolders()
{
    if (m_stage.faults.nextFor(m_role.group) > now() || m_scheduler.isFrozen())
        return;
    if (const auto holder = std::ranges::find_if(m_contenders, &Contender::isHolding); holder != m_contenders.end())
        m_threads.spawn(holder->sufferFaults(std::nullopt));
}

void SimulatedClient::suffer(const Fault& fault)
{
    const auto until = fault.lasting ? now() + *fault.lasting : never;
    switch (fault.kind) {
    case Fault::Kind::Pause:
        m_scheduler.freeze();
        m_endOfPause.setAt(until);
        break;
    case Fault::Kind::Crash:
        m_restartAt = until;
        m_scheduler.thaw();
        endLife();
        break;
    case Fault::Kind::Cut:
    case Fault::Kind::Delay:
        std::erase_if(m_linkTroubles, [&](const LinkTrouble& earlier) {
            return earlier.fault.kind == fault.kind && earlier.until <= until;
        });
        m_linkTroubles.push_back({fault, until});
        break;
    default:
        Q_UNREACHABLE();
    }
    updateLinks();
}

void SimulatedClient::endLife()
{
    m_life.request_stop();
    if (m_dispatcher)
        m_dispatcher->dismissIdleThreads();
}

void SimulatedClient::updateLinks()
{
    std::erase_if(m_linkTroubles, [](const LinkTrouble& trouble) { return trouble.until <= now(); });
    bool isCut = m_isCutForGood || isDown();
    Fault slowness;
    auto nextEnd = never;
    for (const auto& [fault, until] : m_linkTroubles) {
        if (fault.kind == Fault::Kind::Cut)
            isCut = true;
        else
            slowness = fault;
        nextEnd = std::min(nextEnd, until);
    }
    m_endOfTrouble.setAt(nextEnd);

    for (const auto& node : m_nodes) {
        auto& link = node->redis().link();
        link.setDelay(m_stage.scenario.rtt + slowness.delay.value_or(0s));
        link.setJitter(slowness.jitter.value_or(0s));
        if (!isCut)
            link.restore();
        else if (!link.isCut())
            link.cut();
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
    if (const auto queued = expectsArrivals() ? m_dispatcher->backlogAt(gauges.at) : 0; queued > 0) {
        gauges.waiting += queued;
        keepMost(gauges.oldestWait, gauges.at - m_dispatcher->nextDue());
    }
    if (const auto leases = m_nodes.front()->leaseRange(); leases && m_group.lease != endlessLease) {
        keepLeast(gauges.shortestTtl, std::max<Duration>(leases->shortest, 0s));
        keepMost(gauges.longestTtl, std::max<Duration>(leases->longest, 0s));
    }
}

qsizetype SimulatedClient::backlog() const
{
    return m_scheduler.isFrozen() || !m_linkTroubles.empty() ? 0 : m_nodes.front()->backlog() * std::ssize(m_nodes);
}

OperationLimiter::Passage SimulatedClient::awaitRoom(OperationLimiter::Purpose purpose)
{
    return m_worker.operationLimiter.pass(m_scheduler, m_group.namesTaken() * static_cast<int>(m_nodes.size()),
                                          purpose);
}

Lock SimulatedClient::lockOf(const LockClient& node, Slot slot)
{
    const auto& keys = m_stage.arena.keys;
    const size_t rank = slot - keys.firstOf(m_role.group);
    if (rank >= m_commonLocks.size() || &node != m_nodes.front().get())
        return node.lock(keys.nameOf(slot), *m_kind);
    auto& common = m_commonLocks[rank];
    if (!common)
        common = node.lock(keys.nameOf(slot), *m_kind);
    return *common;
}

Lockable SimulatedClient::lockableOf(std::span<const Slot> names)
{
    if (m_group.lock != Locking::Multi && m_group.lock != Locking::RedLock)
        return lockOf(*m_nodes.front(), names.front());

    std::vector<Lock> members;
    members.reserve(names.size() * m_nodes.size());
    for (const auto& node : m_nodes) {
        for (const Slot slot : names)
            members.push_back(lockOf(*node, slot));
    }
    if (m_group.lock == Locking::Multi)
        return *MultiLock::of(members);
    return *RedLock::of(members);
}

} // namespace lockscope::load::engine

#include "lockscope/load/clients/ClientLocks.h"

#include "lockscope/load/recipes/RedisRecipe.h"

namespace lockscope::load::engine {

namespace {

/// Redisson's profile within a client's limits, and with the delays of a JVM's threads. Those are fitted to its waits
/// for a hot lock.
lockscope::engine::Policy jvmPolicyOf(const Scenario& scenario)
{
    auto jvm = lockscope::engine::Policy::of(Profile::Redisson);
    // Fitted to the real one. Across a network, the thread that unlocks wins the race more often.
    const bool isRemote = scenario.rtt >= 500us;
    jvm.afterRelease = {isRemote ? 0us : 50us, isRemote ? 300us : 400us};
    jvm.afterWakeUp = {isRemote ? 150us : 100us, isRemote ? 450us : 500us};
    jvm.redisson = scenario.redisson;
    return jvm;
}

} // namespace

ClientLocks::ClientLocks(RunContext& context, WorkerResources worker, ClientIndex client, ClientProcess& process)
    : m_context(context)
    , m_worker(worker)
    , m_client(client)
    , m_group(context.scenario.groups[client.group])
    , m_kind(m_group.kind())
    , m_process(process)
    , m_jvmPolicy(jvmPolicyOf(context.scenario))
{
}

void ClientLocks::open(Scope& scope)
{
    const analysis::ContenderId self{.group = static_cast<int>(m_client.group), .client = m_client.number};
    m_recipe.reset();
    m_nodes.clear();
    m_jvmPolicy.retriesEnd = m_process.life();
    m_commonLocks.assign(std::min(m_group.keys.value_or(0), m_group.threads / 4), std::nullopt);
    for (const auto& server :
         std::span(m_context.servers).first(m_group.lock == Locking::RedLock ? m_context.servers.size() : 1)) {
        LockOptions options{.server = server,
                            .profile = m_group.profile,
                            .watchdog = m_group.watchdog,
                            .companionExpiry = companionExpiryOf(m_context.scenario),
                            .idPrefix = m_context.idPrefix};
        if (m_group.profile == Profile::Redisson) {
            options.policy = &m_jvmPolicy;
            options.timeouts.reply = m_context.scenario.redisson.timeout;
        }
        if (m_context.namesConnections && !m_group.name.isEmpty())
            options.clientName = m_group.name.toUtf8();
        auto& node = *m_nodes.emplace_back(std::make_unique<LockClient>(m_process.scheduler(), options));
        m_process.attach(node.redis().link());
        m_worker.events.listenTo(node, m_client.group, m_process.life());
        if (auto& eventBuffer = m_context.locks.eventBuffer)
            eventBuffer->addClient(node.id(), self);
        if (m_context.locks.eventBuffer && m_kind)
            CommandLog(m_context, scope, static_cast<int>(m_nodes.size()) - 1).listenTo(node.redis(), self);
    }
    if (m_group.lock == Locking::LocalMutex)
        m_recipe = std::make_unique<LocalMutexes>(m_process.scheduler());
    else if (m_group.hasRecipe())
        m_recipe = std::make_unique<RedisRecipe>(m_context, m_group, *m_nodes.front(), scope);
}

Task<Result<>> ClientLocks::connect()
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

Task<> ClientLocks::close()
{
    for (const auto& node : m_nodes)
        co_await node->close();
}

Lock ClientLocks::lockOf(const LockClient& node, analysis::LockId lockId, size_t depth)
{
    const auto& keys = m_context.locks.keys;
    const size_t rank = lockId - keys.firstOf(m_client.group);
    if (depth > 0 || rank >= m_commonLocks.size() || &node != m_nodes.front().get())
        return node.lock(keys.nameOf(lockId), *m_group.useAt(depth).kind());
    auto& common = m_commonLocks[rank];
    if (!common)
        common = node.lock(keys.nameOf(lockId), *m_kind);
    return *common;
}

Lockable ClientLocks::lockableOf(std::span<const analysis::LockId> names, size_t depth)
{
    const auto lock = m_group.useAt(depth).lock;
    if (lock != Locking::Multi && lock != Locking::RedLock)
        return lockOf(*m_nodes.front(), names.front(), depth);

    std::vector<Lock> members;
    members.reserve(names.size() * m_nodes.size());
    for (const auto& node : m_nodes) {
        for (const analysis::LockId lockId : names)
            members.push_back(lockOf(*node, lockId, depth));
    }
    if (lock == Locking::Multi)
        return *MultiLock::of(members);
    return *RedLock::of(members);
}

OperationLimiter::Admission ClientLocks::awaitRoom(OperationLimiter::Priority priority)
{
    return m_worker.operationLimiter.pass(m_process.scheduler(),
                                          m_group.namesTaken() * static_cast<int>(m_nodes.size()), priority);
}

qsizetype ClientLocks::backlog() const
{
    return m_process.isHeldUp() ? 0 : m_nodes.front()->backlog() * std::ssize(m_nodes);
}

} // namespace lockscope::load::engine

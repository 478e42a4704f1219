#include "lockscope/sandbox/Deployment.h"

namespace lockscope {

using redis::Command;
using redis::Reply;

namespace {

constexpr size_t clusterPrimaries = 3;
constexpr size_t sentinelCount = 3;
constexpr auto settlingLimit = 30s;
constexpr auto settlingPause = 50ms;

// A cluster lists a replica only once something has been replicated to it, and a ping is enough.
constexpr const char* quickReplication = "repl-diskless-sync-delay 0\nrepl-ping-replica-period 1\n";
constexpr const char* quickClusterFailover = "cluster-node-timeout 2000\ncluster-replica-validity-factor 0\n";

auto mentions(QByteArray text)
{
    return [text = std::move(text)](const Reply& reply) { return reply.bytes.contains(text); };
}

auto lists(size_t count)
{
    return [count](const Reply& reply) { return reply.elements.size() == count; };
}

QByteArray addressOf(const Sandbox& node)
{
    return node.server().host.toLatin1() + ' ' + QByteArray::number(node.server().port);
}

} // namespace

Deployment::Deployment()
    : Deployment(Options())
{
}

Deployment::Deployment(Options options)
    : m_options(std::move(options))
    , m_scope(m_scheduler)
{
}

Deployment::~Deployment()
{
    kill();
}

Task<> Deployment::close()
{
    kill();
    return m_scope.drain();
}

void Deployment::kill()
{
    // A start that is under way then has nothing to wait for.
    m_scope.stop();
    for (const auto* members : {&m_sentinels, &m_nodes})
        std::ranges::for_each(*members, &Sandbox::stop);
}

Task<Result<>> Deployment::start()
{
    Q_ASSERT(m_nodes.empty());
    const Scope::Activity activity(m_scope);
    if (kind() == Kind::Sentinel)
        co_return co_await startSentinels();
    if (kind() == Kind::Cluster)
        co_return co_await startCluster();
    Result<> started;
    if (kind() == Kind::Replicated)
        started = co_await startReplication();
    else
        started = co_await add(1, Sandbox::Role::Single, QByteArray());
    startFrom(m_nodes, m_nodes.size());
    co_return started;
}

Task<Result<>> Deployment::startReplication()
{
    if (auto added = co_await add(1, Sandbox::Role::Replicated, QByteArray()); !added)
        co_return added;
    const auto primary = addressOf(*m_nodes.front());
    if (auto added = co_await add(replicaCount(), Sandbox::Role::Replicated, "replicaof " + primary + '\n'); !added)
        co_return added;

    std::vector<Step> steps;
    for (size_t i = 1; i < m_nodes.size(); ++i)
        steps.push_back({m_nodes[i].get(), Command("INFO", "replication"), mentions("master_link_status:up")});
    // The primary counts a replica as online a moment after the replica does.
    steps.push_back({m_nodes.front().get(), Command("ROLE"),
                     [isAll = lists(replicaCount())](const Reply& role) { return isAll(role[2]); }});
    co_return co_await perform(std::move(steps));
}

Task<Result<>> Deployment::startSentinels()
{
    // A sentinel asks the primary for its replicas when it starts, and then not for ten seconds.
    if (auto replicating = co_await startReplication(); !replicating)
        co_return replicating;

    const auto primary = addressOf(*m_nodes.front());
    const auto watch = QStringLiteral("sentinel monitor %1 %2 2\nsentinel auth-pass %1 %3\n"
                                      "sentinel down-after-milliseconds %1 2000\nsentinel failover-timeout %1 3000\n")
                           .arg(masterName, QString::fromLatin1(primary), QString::fromLatin1(m_password));
    if (auto added = co_await add(sentinelCount, Sandbox::Role::Sentinel, watch.toLatin1()); !added)
        co_return added;
    startFrom(m_sentinels, sentinelCount);
    m_server.sentinel = redis::Sentinel{.master = masterName, .password = m_options.sentinelPassword};

    std::vector<Step> steps;
    for (const auto& sentinel : m_sentinels) {
        steps.push_back({sentinel.get(), Command("SENTINEL", "REPLICAS", masterName), lists(replicaCount())});
        steps.push_back({sentinel.get(), Command("SENTINEL", "SENTINELS", masterName), lists(sentinelCount - 1)});
    }
    co_return co_await perform(std::move(steps));
}

Task<Result<>> Deployment::startCluster()
{
    const auto count = clusterPrimaries * (1 + replicaCount());
    if (auto added = co_await add(count, Sandbox::Role::ClusterNode, quickClusterFailover); !added)
        co_return added;
    startFrom(m_nodes, clusterPrimaries);
    if (auto joined = co_await perform(stepsToJoin()); !joined)
        co_return joined;

    QByteArrayList primaryIds;
    for (size_t i = 0; i < clusterPrimaries; ++i) {
        const auto id = co_await call(m_nodes[i].get(), Command("CLUSTER", "MYID"));
        if (!id)
            co_return fail(id.error());
        primaryIds << id->bytes;
    }
    co_return co_await perform(stepsToSettle(primaryIds));
}

std::vector<Deployment::Step> Deployment::stepsToJoin() const
{
    std::vector<Step> steps;
    const auto firstSlotOf = [](size_t primary) { return primary * redis::Topology::slotCount / clusterPrimaries; };
    for (size_t i = 0; i < m_nodes.size(); ++i) {
        const auto* node = m_nodes[i].get();
        steps.push_back({node, Command("CLUSTER", "SET-CONFIG-EPOCH", i + 1)});
        if (i < clusterPrimaries)
            steps.push_back({node, Command("CLUSTER", "ADDSLOTSRANGE", firstSlotOf(i), firstSlotOf(i + 1) - 1)});
        // Introducing every pair is quicker than gossip.
        for (size_t earlier = 0; earlier < i; ++earlier) {
            const auto& other = *m_nodes[earlier];
            steps.push_back({node, Command("CLUSTER", "MEET", other.server().host.toLatin1(), other.server().port,
                                           other.busPort())});
        }
    }
    return steps;
}

std::vector<Deployment::Step> Deployment::stepsToSettle(const QByteArrayList& primaryIds) const
{
    std::vector<Step> steps;
    for (size_t i = clusterPrimaries; i < m_nodes.size(); ++i)
        steps.push_back(
            {m_nodes[i].get(), Command("CLUSTER", "REPLICATE", primaryIds[qsizetype(i % clusterPrimaries)])});

    // Each range is its first slot, its last, its primary and the replicas.
    const auto knowsEveryNode = [hasAllItsNodes = lists(3 + replicaCount())](const Reply& ranges) {
        return ranges.elements.size() == clusterPrimaries && std::ranges::all_of(ranges.elements, hasAllItsNodes);
    };
    for (const auto& node : m_nodes) {
        steps.push_back({node.get(), Command("CLUSTER", "SLOTS"), knowsEveryNode});
        steps.push_back({node.get(), Command("CLUSTER", "INFO"), mentions("cluster_state:ok")});
    }
    return steps;
}

Task<Result<>> Deployment::add(size_t count, Sandbox::Role role, QByteArray configuration)
{
    const bool isSentinel = role == Sandbox::Role::Sentinel;
    if (!isSentinel && role != Sandbox::Role::Single)
        configuration += quickReplication + ("masterauth " + m_password + '\n');
    const Sandbox::Options options{
        .role = role,
        .password = isSentinel && !m_options.sentinelPassword.isEmpty() ? m_options.sentinelPassword : m_password,
        .configuration = configuration + (isSentinel ? m_options.sentinelConfiguration : m_options.configuration),
        .tls = m_options.tls};

    auto& members = isSentinel ? m_sentinels : m_nodes;
    for (size_t i = 0; i < count; ++i) {
        if (m_scope.isStopping())
            co_return fail(ErrorCode::Cancelled, tr("The sandbox was closed."));
        members.push_back(std::make_unique<Sandbox>(options));
        if (auto started = co_await members.back()->start(); !started)
            co_return started;
    }
    co_return Result<>();
}

Task<Result<>> Deployment::perform(std::vector<Step> steps)
{
    const auto deadline = now() + settlingLimit;
    for (const auto& step : steps) {
        for (;;) {
            const auto reply = co_await call(step.member, step.command);
            if (reply && (!step.expectation || step.expectation(*reply)))
                break;
            // A node refuses what concerns a peer that it has not heard of yet. Other errors do not pass.
            if (!reply && reply.error().code != ErrorCode::Refused)
                co_return fail(reply.error());
            const auto wake = co_await sleepFor(m_scheduler, settlingPause, m_scope.stopToken());
            if (wake == Wake::Stopped || now() > deadline) {
                const auto cause = reply ? tr("It has not found its peers.") : reply.error().message;
                co_return fail(ErrorCode::Process,
                               tr("The sandbox node %1 is not ready. %2").arg(step.member->server().label(), cause));
            }
        }
    }
    co_return Result<>();
}

Task<> Deployment::promote(const Sandbox* replica)
{
    m_promoted = replica;
    co_await assignRoles();
}

Task<> Deployment::assignRoles()
{
    if (kind() != Kind::Replicated || m_promoted == nullptr)
        co_return;
    const Command lead("REPLICAOF", "NO", "ONE");
    const Command follow("REPLICAOF", m_promoted->server().host.toLatin1(), m_promoted->server().port);
    for (const auto& node : m_nodes) {
        const auto& role = node.get() == m_promoted ? lead : follow;
        if (node->isRunning())
            co_await call(node.get(), role);
    }
}

Task<Result<Reply>> Deployment::call(const Sandbox* member, Command command)
{
    const Scope::Activity activity(m_scope);
    const redis::ClientOptions options{.server = member->server(),
                                       .access = redis::Access::ReadWrite,
                                       .timeouts = {.connect = settlingLimit, .reply = settlingLimit}};
    const auto client = redis::Client::create(m_scheduler, options);
    co_return co_await client->sendTo(member->endpoint(), std::move(command));
}

size_t Deployment::replicaCount() const
{
    return size_t(m_options.replicas.value_or(kind() == Kind::Cluster ? 0 : 2));
}

void Deployment::startFrom(const Members& members, size_t count)
{
    m_server = members.front()->server();
    m_server.password = m_password;
    for (size_t i = 1; i < count; ++i)
        m_server.alternates.push_back(members[i]->endpoint());
}

} // namespace lockscope

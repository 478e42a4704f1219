#include "lockscope/load/context/RunServers.h"

#include "lockscope/base/text/Escaping.h"

#include <QRegularExpression>

namespace lockscope::load::engine {

namespace {

Deployment::Options sandboxFor(const Scenario& scenario)
{
    if (scenario.topology == SandboxTopology::Sentinel)
        return {.kind = Deployment::Kind::Sentinel};
    if (scenario.topology == SandboxTopology::Replicated)
        return {.kind = Deployment::Kind::Replicated};
    // One replica to lag, and one to confirm the grants meanwhile.
    if (scenario.topology == SandboxTopology::Cluster)
        return {.kind = Deployment::Kind::Cluster, .replicas = scenario.has(Fault::Kind::Failover) ? 2 : 0};
    return {};
}

SandboxTopology topologyOf(redis::Topology::Kind kind)
{
    if (kind == redis::Topology::Kind::Sentinel)
        return SandboxTopology::Sentinel;
    if (kind == redis::Topology::Kind::Replicated)
        return SandboxTopology::Replicated;
    return kind == redis::Topology::Kind::Cluster ? SandboxTopology::Cluster : SandboxTopology::Single;
}

std::optional<Duration> cpuTimeIn(const QByteArray& info)
{
    static const QRegularExpression fields(R"(used_cpu_sys:([0-9]{1,9}\.[0-9]+)\s+used_cpu_user:([0-9]{1,9}\.[0-9]+))");
    const auto match = fields.match(QString::fromLatin1(info));
    if (!match.hasMatch())
        return std::nullopt;
    return fromSeconds(match.capturedView(1).toDouble() + match.capturedView(2).toDouble());
}

} // namespace

RunServers::RunServers(Target target)
    : m_target(std::move(target))
{
}

Task<Result<SandboxTopology>> RunServers::provide(Scenario scenario)
{
    const auto topology = scenario.topology;
    if (m_target.server)
        m_addresses.push_back(*m_target.server);
    const auto options = sandboxFor(scenario);
    while (std::ssize(m_addresses) < (topology == SandboxTopology::RedLock ? primariesOf(topology) : 1)) {
        auto& sandbox = *m_sandboxes.emplace_back(std::make_unique<Deployment>(options));
        if (const auto started = co_await sandbox.start(); !started)
            co_return fail(started.error());
        m_addresses.push_back(sandbox.server());
    }
    for (const auto& address : m_addresses) {
        m_clients.push_back(std::make_unique<LockClient>(LockOptions{.server = address}));
        if (const auto found = co_await m_clients.back()->redis().discover(); !found)
            co_return fail(found.error());
    }
    m_primaries = layout().primaries;
    co_return topology == SandboxTopology::RedLock ? topology : topologyOf(layout().kind);
}

Task<Result<>> RunServers::checkAccess(QByteArray name)
{
    const Owner owner;
    for (const auto& client : m_clients) {
        const auto lock = client->lock(name);
        const auto attempt = co_await lock.tryLock(owner);
        if (!attempt)
            co_return fail(attempt.error());
        if (!*attempt)
            continue;
        if (const auto released = co_await lock.unlock(owner); !released)
            co_return released;
    }
    co_return Result<>();
}

Task<Result<>> RunServers::heartbeat(analysis::Metrics* metrics)
{
    // Left to itself, the client may take seconds to notice a failover in which no node dies.
    if (layout().kind != redis::Topology::Kind::Single)
        m_clients.front()->redis().discover();
    noteFailovers(*metrics);

    auto questions = askPrimaries(redis::Command("INFO", "cpu"));
    Result<> health;
    for (auto& question : questions) {
        const auto reply = co_await question.second;
        if (const auto cpuTime = reply ? cpuTimeIn(reply->bytes) : std::nullopt)
            metrics->noteServerCpu(question.first, *cpuTime);
        else if (!reply && reply.error().code != ErrorCode::Denied)
            health = fail(reply.error());
    }
    if (health || m_expectsOutages)
        m_downSince.reset();
    else if (!mayRecover())
        co_return health;
    co_return Result<>();
}

std::vector<std::pair<QString, redis::FutureReply>> RunServers::askPrimaries(const redis::Command& command)
{
    std::vector<std::pair<QString, redis::FutureReply>> questions;
    for (const auto& client : m_clients) {
        for (const auto& primary : client->redis().topology()->primaries)
            questions.emplace_back(primary.label(), client->redis().sendTo(primary, command));
    }
    return questions;
}

Task<QString> RunServers::version()
{
    const redis::Command question("INFO", "server");
    const auto info = co_await m_clients.front()->redis().sendTo(layout().primaries.front(), question);
    // Valkey also gives the version of Redis that it descends from.
    for (const auto* name : {"Valkey", "Redis"}) {
        if (const auto number = info ? info->infoField(QByteArray(name).toLower() + "_version") : QByteArray();
            !number.isEmpty())
            co_return QString(name) + u' ' + escaped(number.left(40));
    }
    co_return QString();
}

Task<std::optional<Duration>> RunServers::measureLatency()
{
    const auto askedAt = now();
    bool isAnswered = true;
    auto questions = askPrimaries(redis::Command("PING"));
    for (auto& question : questions) {
        const auto reply = co_await question.second;
        isAnswered = isAnswered && (reply || !isOutage(reply.error()));
    }
    co_return isAnswered ? std::optional(now() - askedAt) : std::nullopt;
}

void RunServers::noteFailovers(analysis::Metrics& metrics)
{
    const auto before = std::exchange(m_primaries, layout().primaries);
    const auto stayed = std::ranges::count_if(
        before, [&](const auto& primary) { return std::ranges::count(m_primaries, primary) > 0; });
    // A primary that only joins or only leaves replaces none.
    const auto replaced = std::min(before.size(), m_primaries.size()) - size_t(stayed);
    for (size_t each = 0; each < replaced; ++each)
        metrics.mark(analysis::TimelineMark::Kind::Failover);
}

bool RunServers::mayRecover()
{
    m_downSince = m_downSince.value_or(now());
    const bool mayComeBack = m_expectsOutages || layout().kind != redis::Topology::Kind::Single;
    return mayComeBack && now() - *m_downSince < m_target.outageLimit;
}

std::pair<Deployment*, Sandbox*> RunServers::primaryOf(std::optional<int> number, const QByteArray& key) const
{
    if (m_sandboxes.size() > 1) {
        auto* alone = m_sandboxes.at(number.value_or(0)).get();
        return {alone, alone->nodes().front().get()};
    }
    auto* deployment = m_sandboxes.front().get();
    const auto* range = layout().rangeOf(key);
    const size_t index = number.value_or(range != nullptr ? static_cast<int>(range->primary) : 0);
    for (const auto& node : deployment->nodes()) {
        if (index < layout().primaries.size() && node->endpoint() == layout().primaries[index])
            return {deployment, node.get()};
    }
    return {deployment, nullptr};
}

Task<> RunServers::close()
{
    for (const auto& client : m_clients)
        co_await client->close();
    m_sandboxes.clear();
}

} // namespace lockscope::load::engine

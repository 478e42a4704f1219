#include "lockscope/inspect/RollCall.h"

#include "lockscope/base/Escaping.h"

#include <QRegularExpression>

namespace lockscope::inspect {

namespace {

QByteArray infoField(const redis::Reply& info, const QByteArray& name)
{
    for (const auto& line : info.bytes.split('\n')) {
        if (line.startsWith(name + ':'))
            return line.sliced(name.size() + 1).trimmed();
    }
    return {};
}

} // namespace

std::vector<redis::Endpoint> allNodes(const redis::Topology& topology)
{
    auto nodes = topology.primaries;
    nodes.insert(nodes.end(), topology.replicas.begin(), topology.replicas.end());
    return nodes;
}

RollCall::RollCall(redis::Client& client, NodeReport& report, Scope& scope)
    : m_client(client)
    , m_report(report)
    , m_scope(scope)
{
}

Task<Result<bool>> RollCall::call()
{
    if (!m_client.topology()) {
        if (const auto found = co_await m_client.discover(); !found)
            co_return fail(found.error());
    }
    const auto before = std::exchange(m_report.topology, *m_client.topology());
    m_hasChanged = m_hasChanged || before.primaries != m_report.topology.primaries;
    const auto nodes = allNodes(m_report.topology);
    std::erase_if(m_report.outages, [&](const auto& outage) { return std::ranges::count(nodes, outage.node) == 0; });

    // A node that is down may take a whole timeout to show it again, so nobody waits for it while others answer.
    const bool hasOthers = m_report.primariesUp() > 0;
    const auto askedAt = now();
    std::vector<Task<>> awaited;
    for (const auto& node : nodes) {
        if (!hasOthers || !m_report.outageOf(node))
            awaited.push_back(ping(node));
        else if (std::ranges::count(m_beingPinged, node) == 0)
            m_scope.spawn(ping(node));
    }
    // In the same round trip, which counts for a distant server.
    auto details = askForDetailsIfDue();
    for (auto& answer : awaited)
        co_await answer;
    m_latency = now() - askedAt;
    co_await details;

    if (m_report.primariesUp() == 0) {
        m_infoDue = {};
        co_return fail(m_report.outages.empty() ? m_report.obstacleTo({}).value() : m_report.outages.front().error);
    }
    co_return std::exchange(m_hasChanged, false);
}

Task<> RollCall::ping(redis::Endpoint node)
{
    m_beingPinged.push_back(node);
    const auto pong = co_await m_client.sendTo(node, redis::Command("PING"));
    std::erase(m_beingPinged, node);

    const bool isDown = !pong && pong.error().code != ErrorCode::Denied;
    const bool wasDown = std::erase_if(m_report.outages, [&](const auto& outage) { return outage.node == node; }) > 0;
    if (isDown)
        m_report.outages.push_back({node, pong.error()});
    m_hasChanged = m_hasChanged || isDown != wasDown;
}

Task<> RollCall::askForDetailsIfDue()
{
    if (now() < m_infoDue)
        co_return;
    m_infoDue = now() + 5s;
    auto evictions = askAboutEvictions();
    if (!m_report.isCluster() && !m_report.withholdsInfo)
        co_await askForInfo();
    co_await evictions;
}

Task<> RollCall::askForInfo()
{
    // Before Redis 7, INFO takes one section.
    auto askedRole = m_client.send(redis::Command("INFO", "replication"));
    const auto keyspace = co_await m_client.send(redis::Command("INFO", "keyspace"));
    const auto role = co_await std::move(askedRole);
    m_report.withholdsInfo = !role && role.error().code == ErrorCode::Denied;
    if (!role || !keyspace)
        co_return;

    m_report.isReplica = role->bytes.contains("role:slave");
    m_report.otherDatabases.clear();
    static const QRegularExpression database(R"(^db(\d+):keys=(\d+))", QRegularExpression::MultilineOption);
    for (const auto& match : database.globalMatch(QString::fromLatin1(keyspace->bytes)))
        m_report.otherDatabases.insert(match.captured(1).toInt(), match.captured(2).toLongLong());
    m_report.otherDatabases.remove(m_client.options().server.database);
}

Task<> RollCall::askAboutEvictions()
{
    std::vector<MemoryQuestions> asked;
    for (const auto& node : m_report.topology.primaries) {
        if (m_tellsEvictions && (m_report.primariesUp() == 0 || !m_report.outageOf(node))) {
            asked.push_back({node.label(), m_client.sendTo(node, redis::Command("INFO", "memory")),
                             m_client.sendTo(node, redis::Command("INFO", "stats"))});
        }
    }
    QString evicting;
    for (auto& one : asked) {
        const auto memory = co_await std::move(one.memory);
        const auto stats = co_await std::move(one.stats);
        m_tellsEvictions = m_tellsEvictions && (memory || memory.error().code != ErrorCode::Denied);
        if (!memory || !stats)
            co_return;
        // Managed services enforce a limit that they may not tell.
        const auto policy = infoField(*memory, "maxmemory_policy");
        if (!policy.isEmpty() && policy != "noeviction" && infoField(*memory, "maxmemory") != "0")
            evicting = escaped(policy);
        const auto evicted = infoField(*stats, "evicted_keys").toLongLong();
        m_report.evictedKeys += std::max<qint64>(evicted - m_evicted.value(one.node, evicted), 0);
        m_evicted.insert(one.node, evicted);
    }
    m_report.evictionPolicy = evicting;
}

} // namespace lockscope::inspect

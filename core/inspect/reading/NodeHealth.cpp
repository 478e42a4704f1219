#include "lockscope/inspect/reading/NodeHealth.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/locks/Keys.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace lockscope::inspect {

namespace {

/// Errors that refuse a renewal. A server that is out of memory still accepts renewals.
qint64 refusedWritesIn(const redis::Reply& info)
{
    qint64 count = 0;
    for (const auto* field : {"errorstat_NOREPLICAS", "errorstat_MISCONF"})
        count += info.infoField(field).split('=').last().toLongLong();
    return count;
}

/// Managed services may enforce a memory limit without reporting it.
QString evictionPolicyIn(const redis::Reply& info)
{
    const auto policy = info.infoField("maxmemory_policy");
    return policy != "noeviction" && info.infoField("maxmemory") != "0" ? escaped(policy) : QString();
}

/// While it has a child process, Redis does not note when a key is used.
bool hasJustSaved(const redis::Reply& info)
{
    constexpr qint64 secondsToRenew = 15;
    const auto seconds = info.infoField("server_time_usec").toLongLong() / 1'000'000;
    const bool hasEverSaved = info.infoField("rdb_last_bgsave_time_sec") != "-1";
    return info.infoField("rdb_bgsave_in_progress") == "1" || info.infoField("aof_rewrite_in_progress") == "1"
        || (hasEverSaved && seconds - info.infoField("rdb_last_save_time").toLongLong() < secondsToRenew);
}

Duration ageLostIn(const redis::Reply& infoAfterRestart)
{
    if (infoAfterRestart.infoField("aof_enabled") == "1")
        return Duration::max();
    return infoAfterRestart.infoField("rdb_last_load_keys_loaded").toLongLong() > 0 ? 2s : 0s;
}

bool isFull(const redis::Reply& info)
{
    const auto limit = info.infoField("maxmemory").toLongLong();
    const auto used =
        info.infoField("used_memory").toLongLong() - info.infoField("mem_not_counted_for_evict").toLongLong();
    return limit > 0 && used > limit && info.infoField("maxmemory_policy") == "noeviction";
}

Eviction evictionByUseIn(const redis::Reply& info)
{
    const auto policy = info.infoField("maxmemory_policy");
    if (policy == "noeviction" || policy.endsWith("-random") || policy == "volatile-ttl")
        return Eviction::None;
    return policy.startsWith("volatile-") ? Eviction::KeysWithTtl : Eviction::AnyKey;
}

/// Before 7.2, CLIENT NO-TOUCH is an error. Some later versions crash when such a client reads a key whose slot is
/// being moved: see redis/redis#14415 and valkey-io/valkey#2347.
bool offersSafeNoTouch(const redis::Reply& info)
{
    const auto versionIn = [&](const char* field) {
        return QVersionNumber::fromString(QString::fromLatin1(info.infoField(field)));
    };
    if (const auto valkey = versionIn("valkey_version"); !valkey.isNull())
        return valkey >= QVersionNumber(8, 1, 4);
    const auto version = versionIn("redis_version");
    return version >= QVersionNumber(8, 4) || (version >= QVersionNumber(7, 2) && version.majorVersion() == 7);
}

Error firstOutageOf(const NodeReport& report)
{
    const auto& primaries = report.topology.primaries;
    return primaries.empty() ? report.obstacleTo({}).value() : *report.outageOf(primaries.front());
}

} // namespace

Task<Result<>> awaitTopology(redis::Client& client)
{
    if (client.topology() != nullptr)
        co_return Result<>();
    co_return co_await client.discover();
}

std::vector<redis::Endpoint> allNodes(const redis::Topology& topology)
{
    auto nodes = topology.primaries;
    nodes.insert(nodes.end(), topology.replicas.begin(), topology.replicas.end());
    return nodes;
}

NodeHealth::NodeHealth(redis::Client& client, NodeReport& report, Scope& scope)
    : m_client(client)
    , m_report(report)
    , m_scope(scope)
{
}

Task<Result<bool>> NodeHealth::check()
{
    if (const auto found = co_await awaitTopology(m_client); !found)
        co_return fail(found.error());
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
    auto details = askForInfoIfDue();
    for (auto& answer : awaited)
        co_await answer;
    m_latency = now() - askedAt;
    co_await details;
    // A new connection may lead to a server that has restarted.
    if (m_report.primariesUp() > 0)
        co_await askForInfoIfDue();
    co_await askNotToTouch();

    if (m_report.primariesUp() == 0) {
        m_infoDue = {};
        co_return fail(firstOutageOf(m_report));
    }
    co_return std::exchange(m_hasChanged, false);
}

Task<> NodeHealth::ping(redis::Endpoint node)
{
    m_beingPinged.push_back(node);
    const auto reply = co_await m_client.sendTo(node, redis::Command("PING"));
    std::erase(m_beingPinged, node);

    if (const auto before = reply ? std::exchange(m_records[node.label()].connection, reply->origin) : 0;
        before != 0 && before != reply->origin)
        m_infoDue = {};
    // A server that cannot save refuses PING along with writes, and still serves reads.
    m_records[node.label()].cannotSave = !reply && reply.error().message.contains("MISCONF");
    const bool isDown = !reply && reply.error().code != ErrorCode::Denied && !m_records[node.label()].cannotSave;
    const bool wasDown = std::erase_if(m_report.outages, [&](const auto& outage) { return outage.node == node; }) > 0;
    if (isDown)
        m_report.outages.push_back({node, reply.error()});
    m_hasChanged = m_hasChanged || isDown != wasDown;
}

void NodeHealth::askSoon()
{
    m_infoDue = std::min(m_infoDue, m_infoAskedAt + 250ms);
}

Task<> NodeHealth::askForInfoIfDue()
{
    if (now() < m_infoDue || m_report.withholdsInfo)
        co_return;
    m_infoAskedAt = now();
    m_infoDue = now() + (m_report.nodesRefusingWrites.isEmpty() ? 5s : 1s);
    std::vector<std::pair<QString, redis::FutureReply>> asked;
    for (const auto& node : m_report.topology.primaries) {
        if (m_report.primariesUp() == 0 || !m_report.outageOf(node))
            asked.emplace_back(node.label(), m_client.sendTo(node, redis::Command("INFO")));
    }

    // Nothing waits for these, since a replica may be slow to answer.
    m_scope.spawn(askReplicas());

    QString evicting;
    QStringList refusing;
    QStringList full;
    bool hasBlockedClients = false;
    bool isSaving = false;
    for (auto& one : asked) {
        const auto info = co_await std::move(one.second);
        m_report.withholdsInfo = !info && info.error().code == ErrorCode::Denied;
        if (!info)
            co_return;
        if (!m_report.isCluster())
            noteRole(*info);
        noteCounts(one.first, *info);
        followPrimary(one.first, *info);
        if (refusesWrites(one.first, *info))
            refusing << one.first;
        if (isFull(*info))
            full << one.first;
        hasBlockedClients = hasBlockedClients || info->infoField("blocked_clients").toInt() > 0;
        evicting = std::max(evicting, evictionPolicyIn(*info));
        isSaving = isSaving || hasJustSaved(*info);
    }
    m_hasChanged = m_hasChanged || refusing.size() < m_report.nodesRefusingWrites.size();
    m_report.nodesRefusingWrites = refusing;
    m_report.fullNodes = full;
    m_report.hasBlockedClients = hasBlockedClients;
    m_report.evictionPolicy = evicting;
    m_report.idleTimesMayBeStale = isSaving;
}

Task<> NodeHealth::askNotToTouch()
{
    auto worst = Eviction::None;
    for (const auto& node : std::vector(m_report.topology.primaries)) {
        if (m_report.outageOf(node))
            continue;
        if (const auto known = m_records.value(node.label());
            known.offersNoTouch && known.askedNotToTouch != known.connection) {
            auto asked = m_client.sendTo(node, redis::Command("CLIENT", "NO-TOUCH", "ON"));
            m_records[node.label()].askedNotToTouch = known.connection;
            // Where no key is evicted by use, nothing has to wait for the answer.
            m_records[node.label()].touchesKeys = true;
            if (known.eviction != Eviction::None) {
                const auto answer = co_await std::move(asked);
                m_records[node.label()].touchesKeys = !answer;
            }
        }
        if (const auto known = m_records.value(node.label()); known.touchesKeys)
            worst = std::max(worst, known.eviction);
    }
    m_report.evictionByUse = worst;
}

Task<> NodeHealth::askReplicas()
{
    std::vector<std::pair<QString, redis::FutureReply>> asked;
    for (const auto& node : m_report.topology.replicas) {
        if (!m_report.outageOf(node))
            asked.emplace_back(node.label(), m_client.sendTo(node, redis::Command("INFO", "replication")));
    }
    QStringList cutOff;
    for (auto& one : asked) {
        if (const auto info = co_await std::move(one.second); info && info->infoField("master_link_status") == "down")
            cutOff << one.first;
    }
    m_report.cutOffReplicas = cutOff;
}

void NodeHealth::noteRole(const redis::Reply& info)
{
    m_report.isReplica = info.infoField("role") == "slave";
    m_report.isCutOff = m_report.isReplica && info.infoField("master_link_status") == "down";
    m_report.unseenReplicas = m_report.topology.replicas.empty() ? info.infoField("connected_slaves").toInt() : 0;
    m_report.otherDatabases.clear();
    static const QRegularExpression database(R"(^db(\d+):keys=(\d+))", QRegularExpression::MultilineOption);
    for (const auto& match : database.globalMatch(QString::fromLatin1(info.bytes)))
        m_report.otherDatabases.insert(match.captured(1).toInt(), match.captured(2).toLongLong());
    m_report.otherDatabases.remove(m_client.options().server.database);
}

// A DNS name or a Kubernetes Service moves to the new primary, while the open connection stays on the demoted node.
// The pauses grow, since the address may be that node's own.
void NodeHealth::followPrimary(const QString& node, const redis::Reply& info)
{
    if (m_report.topology.kind != redis::Topology::Kind::Single)
        return;
    if (!m_report.isReplica) {
        m_reconnectDue = {};
        m_reconnectPause = 1s;
    } else if (now() >= m_reconnectDue) {
        m_client.reconnect(info.origin);
        // Another node behind the address is no restart.
        m_records[node] = {.connection = info.origin};
        m_hasChanged = true;
        m_reconnectDue = now() + m_reconnectPause;
        m_reconnectPause = std::min<Duration>(2 * m_reconnectPause, 1min);
    }
}

void NodeHealth::noteCounts(const QString& node, const redis::Reply& info)
{
    auto& record = m_records[node];
    record.connection = info.origin;
    record.eviction = evictionByUseIn(info);
    record.offersNoTouch = offersSafeNoTouch(info);
    record.touchesKeys = record.touchesKeys || !record.offersNoTouch;
    if (const auto before = std::exchange(record.runId, info.infoField("run_id"));
        !before.isEmpty() && before != record.runId) {
        auto& restart = m_restart ? *m_restart : m_restart.emplace();
        restart.nodes << node;
        restart.losesHoldsOlderThan = std::min(restart.losesHoldsOlderThan, ageLostIn(info));
        m_hasChanged = true;
    }
    const auto evicted = info.infoField("evicted_keys").toLongLong();
    m_report.evictedKeys += std::max<qint64>(evicted - std::exchange(record.evictedKeys, evicted).value_or(evicted), 0);
    if (const auto refused = refusedWritesIn(info);
        refused > std::exchange(record.refusedWrites, refused).value_or(refused))
        record.refusedWriteAt = now();
}

// INFO tells how many replicas are good, but not how many a write needs.
bool NodeHealth::refusesWrites(const QString& node, const redis::Reply& info) const
{
    constexpr Duration timeToTryAgain = 12s;
    const auto refusedAt = m_records.value(node).refusedWriteAt;
    return (info.infoField("min_slaves_good_slaves") == "0" && info.infoField("role") == "master")
        || m_records.value(node).cannotSave || (refusedAt && now() - *refusedAt < timeToTryAgain);
}

WriteProbe::WriteProbe(Scheduler& scheduler, const redis::Server& server, Scope& scope)
    : m_client(redis::Client::create(scheduler, {.server = server, .access = redis::Access::ReadOnly}))
    , m_scope(scope)
{
}

void WriteProbe::probe(const QByteArray& name, Duration timeout)
{
    if (m_isAllowed && !m_isUnanswered)
        m_scope.spawn(awaitReply(name, timeout));
}

void WriteProbe::probeIfDue(const NodeReport& nodes, Duration timeout)
{
    // Redis counts the clients that a write pause holds back as blocked.
    if (isHeldBack() || (nodes.hasBlockedClients && now() >= m_due)) {
        m_due = now() + 5s;
        probe("lockscope", timeout);
    }
}

Task<> WriteProbe::awaitReply(QByteArray name, Duration timeout)
{
    m_isUnanswered = true;
    // Connecting is not part of the time. A channel's name is in the lock's slot, and is no key.
    const auto connected = co_await m_client->sendFor(name, redis::Command("PING"));
    const auto askedAt = now();
    m_unansweredSince = connected ? m_unansweredSince.value_or(askedAt) : std::optional<TimePoint>();
    if (connected) {
        const auto answer = co_await m_client->send(redis::Command("PFCOUNT", keys::channel(name)));
        m_isAllowed = answer || answer.error().code != ErrorCode::Denied;
        if (answer || now() - askedAt < 1s)
            m_unansweredSince.reset();
    }
    m_wasPaused = m_wasPaused || now() - askedAt > timeout;
    m_isUnanswered = false;
}

} // namespace lockscope::inspect

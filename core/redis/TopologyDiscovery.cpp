#include "lockscope/redis/TopologyDiscovery.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope::redis {

namespace {

constexpr int mostRounds = 5;
constexpr auto pauseBetweenRounds = 300ms;

Error slotsDenied()
{
    return {ErrorCode::Denied, Tr::tr("The server is part of a cluster, and this user may not run CLUSTER SLOTS.")};
}

Topology singleServer(const Endpoint& node, Capabilities capabilities)
{
    auto topology = Topology::ofPrimary(Topology::Kind::Single, node, 0);
    topology.capabilities = capabilities;
    return topology;
}

/// The primaries in a reply to CLUSTER SLOTS that are reached at another address, with their node ids.
std::vector<std::pair<Endpoint, QByteArray>> mappedPrimaries(const Reply& slotTable, const QString& askedHost,
                                                             const Server& server)
{
    std::vector<std::pair<Endpoint, QByteArray>> mapped;
    if (server.addressMap.empty())
        return mapped;
    for (const auto& row : slotTable.elements) {
        const auto primaries = Topology::ofCluster({.elements = {row}}, askedHost).primaries;
        if (primaries.empty() || row[2][2].bytes.isEmpty())
            continue;
        const std::pair node{primaries.front(), row[2][2].bytes};
        if (server.reachableAddressOf(node.first) != node.first && std::ranges::count(mapped, node) == 0)
            mapped.push_back(node);
    }
    return mapped;
}

Command questionForPrimary(const Server& server)
{
    return Command("SENTINEL", "get-master-addr-by-name", server.sentinel->master);
}

Endpoint addressIn(const Reply& reply)
{
    return {escaped(reply[0].bytes), reply[1].bytes.toUShort()};
}

/// Of several addresses, all the others. Behind Sentinel, those that the primary lists in its ROLE.
std::vector<Endpoint> replicasOf(const Endpoint& primary, const Reply& attached, const Server& server)
{
    std::vector<Endpoint> replicas;
    if (server.sentinel)
        std::ranges::transform(attached.elements, std::back_inserter(replicas), addressIn);
    else
        std::ranges::remove_copy(server.seeds(), std::back_inserter(replicas), primary);
    return replicas;
}

/// Those in a reply to SENTINEL REPLICAS that are up, and that the primary does not list in its ROLE.
std::vector<Endpoint> detachedReplicas(const Reply& known, const Reply& attached)
{
    std::vector<Endpoint> detached;
    for (const auto& replica : known.elements) {
        QHash<QByteArray, QByteArray> fields;
        for (size_t index = 0; index + 1 < replica.elements.size(); index += 2)
            fields[replica[index].bytes] = replica[index + 1].bytes;
        const bool isAttached = std::ranges::any_of(attached.elements, [&](const Reply& one) {
            return one[0].bytes == fields["ip"] && one[1].bytes == fields["port"];
        });
        if (!isAttached && !fields["flags"].contains("s_down"))
            detached.push_back({escaped(fields["ip"]), fields["port"].toUShort()});
    }
    return detached;
}

} // namespace

TopologyDiscovery::TopologyDiscovery(Scheduler& scheduler, Nodes& nodes, const ClientOptions& options, Handler handler)
    : m_nodes(nodes)
    , m_server(options.server)
    , m_takesLocks(options.takesLocks)
    , m_handler(std::move(handler))
    , m_candidates(m_server.seeds())
    , m_round(scheduler, [this] {
        m_asked = 0;
        m_bestError.reset();
        m_isWorthAnotherRound = false;
        askNext();
    })
{
}

void TopologyDiscovery::start()
{
    if (std::exchange(m_isRunning, true))
        return;
    m_rounds = 1;
    m_round.setAtEndOfTick();
}

void TopologyDiscovery::startElsewhere()
{
    if (!m_isRunning)
        std::ranges::rotate(m_candidates, m_candidates.begin() + 1);
    start();
}

void TopologyDiscovery::askNext()
{
    if (m_server.sentinel)
        askSentinel();
    else if (m_knownKind == Topology::Kind::Replicated || m_takesOnlyKeyCommands)
        noCluster();
    else if (m_knownKind == Topology::Kind::Cluster)
        askForSlots(true);
    else
        askWhatItIs();
}

void TopologyDiscovery::ask(Node& node, const Command& command, Step step)
{
    node.send(command, [this, step = std::move(step)](Result<Reply> reply) {
        if (m_isAbandoned)
            return;
        m_isWorthAnotherRound = m_isWorthAnotherRound || (reply && reply->meansTryLater());
        step(std::move(reply).and_then(&Reply::toResult));
    });
}

// INFO comes first, since the other questions count as errors in the statistics of a plain server.
void TopologyDiscovery::askWhatItIs()
{
    const auto node = m_candidates[m_asked];
    ask(m_nodes.at(node), Command("INFO"), [this, node](const Result<Reply>& info) {
        if (!info && isOutage(info.error()) && !m_knownKind && m_server.alternates.empty()
            && m_nodes.at(node).hasHungUp())
            probeForHangUp();
        else if (!info && info.error().code != ErrorCode::Denied && info.error().code != ErrorCode::Refused)
            moveOn(info.error());
        else if (!info || info->bytes.contains("cluster_enabled:1"))
            askForSlots(info.has_value());
        else if (info->bytes.contains("_mode:sentinel"))
            moveOn({ErrorCode::InvalidInput,
                    Tr::tr("%1 is a sentinel. Connect with redis+sentinel://%1/MASTER.").arg(node.label())});
        else
            noCluster(true);
    });
}

// twemproxy closes the connection at a command that it does not know, and drops the replies that it owes. A server that
// is going down does not answer a new connection in between.
void TopologyDiscovery::probeForHangUp()
{
    auto* unnamed = &m_nodes.at(m_candidates[m_asked], Nodes::Login::DataUnnamed);
    ask(*unnamed, Command("PING"), [this, unnamed](const Result<Reply>& pong) {
        if (!pong && pong.error().code != ErrorCode::Denied && pong.error().code != ErrorCode::Refused)
            return moveOn(pong.error());
        ask(*unnamed, Command("INFO"), [this, unnamed](const Result<Reply>& info) {
            if (!info && unnamed->hasHungUp()) {
                m_takesOnlyKeyCommands = true;
                m_nodes.at(m_candidates[m_asked]).limitToKeyCommands();
                return noCluster();
            }
            unnamed->replaceConnection();
            m_isWorthAnotherRound = true;
            moveOn({ErrorCode::Unreachable, Tr::tr("%1 closed the connection.").arg(m_server.label()),
                    ConnectStage::Login});
        });
    });
}

void TopologyDiscovery::askForSlots(bool isKnownCluster)
{
    const auto node = m_candidates[m_asked];
    ask(m_nodes.at(node), Command("CLUSTER", "SLOTS"), [this, node, isKnownCluster](const Result<Reply>& reply) {
        if (reply && !reply->elements.empty())
            verifyMappings(Topology::ofCluster(*reply, node.host), (*reply)[0][2][2].bytes,
                           mappedPrimaries(*reply, node.host, m_server));
        else if (reply)
            moveOn({ErrorCode::Unreachable, Tr::tr("%1 is a cluster node that knows of no slots.").arg(node.label())});
        else if (reply.error().code == ErrorCode::Refused)
            noCluster();
        else if (reply.error().code != ErrorCode::Denied)
            moveOn(reply.error());
        else if (isKnownCluster)
            moveOn(slotsDenied());
        else
            probeForCluster();
    });
}

// A mapping to the wrong node would hide a shard's locks, or show another server's.
void TopologyDiscovery::verifyMappings(Topology cluster, const QByteArray& primaryId, NodeIds unverified)
{
    std::erase_if(unverified, [this](const auto& node) { return m_verifiedIds.contains(node.second); });
    if (unverified.empty())
        return probeForShardedChannels(std::move(cluster), primaryId);
    const auto announced = unverified.back().first;
    ask(m_nodes.at(announced), Command("CLUSTER", "MYID"), [=, this](const Result<Reply>& id) {
        const auto reached = m_server.reachableAddressOf(announced);
        const auto isThere = [&](const Endpoint& node) { return m_server.reachableAddressOf(node) == reached; };
        // A node that is down, or a user who may not ask, leaves only the addresses to compare.
        const bool isWrong = id ? id->bytes != unverified.back().second
                                : id.error().message.contains("cluster support disabled")
                                      || std::ranges::count_if(cluster.primaries, isThere) > 1;
        if (isWrong) {
            return finish(fail(ErrorCode::Refused, Tr::tr("%1 is mapped to %2, which is not that node. Check --map.")
                                                       .arg(announced.label(), reached.label())));
        }
        if (id || !isOutage(id.error()))
            m_verifiedIds << unverified.back().second;
        verifyMappings(cluster, primaryId, {unverified.begin(), unverified.end() - 1});
    });
}

// Dragonfly has them without the fourth element in its slot table. Redisson asks this question too.
void TopologyDiscovery::probeForShardedChannels(Topology cluster, const QByteArray& primaryId)
{
    if (auto& hasThem = cluster.capabilities.hasShardedChannels; hasThem || m_hasShardedChannels.has_value()) {
        hasThem = hasThem || m_hasShardedChannels == true;
        return preferAskedAddress(std::move(cluster), primaryId);
    }
    ask(m_nodes.at(m_candidates[m_asked]), Command("PUBSUB", "SHARDNUMSUB"), [=, this](const Result<Reply>& reply) {
        if (!reply && isOutage(reply.error()))
            return moveOn(reply.error());
        m_hasShardedChannels = reply.has_value();
        probeForShardedChannels(cluster, primaryId);
    });
}

// If the node that answers is the only primary, the address that works is better than the one that it announces.
void TopologyDiscovery::preferAskedAddress(Topology cluster, const QByteArray& primaryId)
{
    const auto asked = m_candidates[m_asked];
    if (cluster.primaries.size() != 1 || m_server.reachableAddressOf(cluster.primaries.front()) == asked
        || !m_tellsNodeIds)
        return finish(std::move(cluster));
    ask(m_nodes.at(asked), Command("CLUSTER", "MYID"), [=, this](const Result<Reply>& id) {
        if (!id && isOutage(id.error()))
            return moveOn(id.error());
        m_tellsNodeIds = id.has_value();
        auto reachable = cluster;
        if (id && !primaryId.isEmpty() && id->bytes == primaryId)
            reachable.primaries.front() = asked;
        finish(std::move(reachable));
    });
}

// One node of a cluster must not pass for the whole, or its locks would look like all there are.
void TopologyDiscovery::probeForCluster()
{
    // Only a cluster minds that these keys are in two slots.
    const Command probe("EXISTS", "lockscope:probe:a", "lockscope:probe:b");
    ask(m_nodes.at(m_candidates[m_asked]), probe, [this](const Result<Reply>& reply) {
        if (reply || reply.error().code == ErrorCode::Denied)
            noCluster();
        else
            moveOn(reply.error().message.contains("CROSSSLOT") ? slotsDenied() : reply.error());
    });
}

void TopologyDiscovery::noCluster(bool answersInfo)
{
    if (m_knownKind == Topology::Kind::Cluster && m_candidates.size() > 1)
        moveOn({ErrorCode::Unreachable, Tr::tr("%1 has left the cluster.").arg(m_candidates[m_asked].label())});
    else if (!m_server.alternates.empty())
        askForRole(m_candidates[m_asked], Topology::Kind::Replicated);
    else if (m_takesLocks && answersInfo)
        probeForProxy();
    else
        finish(
            singleServer(m_candidates[m_asked], {.isDirect = false, .takesOnlyKeyCommands = m_takesOnlyKeyCommands}));
}

// Some proxies pass INFO on to a shard. WAIT is about one connection to one server, so they cannot offer that.
void TopologyDiscovery::probeForProxy()
{
    const auto node = m_candidates[m_asked];
    ask(m_nodes.at(node), Command("WAIT", 0, 1), [this, node](const Result<Reply>& reply) {
        if (!reply && isOutage(reply.error()))
            moveOn(reply.error());
        else
            finish(singleServer(node, {.isDirect = reply.has_value()}));
    });
}

void TopologyDiscovery::askSentinel()
{
    const auto sentinel = m_candidates[m_asked];
    ask(m_nodes.at(sentinel, m_sentinelLogin), questionForPrimary(m_server),
        [this, sentinel](const Result<Reply>& reply) {
            if (reply && addressIn(*reply).port != 0)
                return askForRole(addressIn(*reply), Topology::Kind::Sentinel);
            if (reply) {
                return moveOn({ErrorCode::Refused, Tr::tr("The sentinel %1 knows no master named “%2”.")
                                                       .arg(sentinel.label(), escaped(m_server.sentinel->master))});
            }

            auto error = reply.error();
            if (error.code == ErrorCode::Authentication && m_sentinelLogin == Nodes::Login::Sentinel
                && m_server.sentinel->password.isEmpty()
                && !(m_server.password.isEmpty() && m_server.passwordCommand.isEmpty())) {
                m_sentinelLogin = Nodes::Login::SentinelAsData;
                return askSentinel();
            }
            error.message = Tr::tr("No sentinel could be asked. %1").arg(error.message);
            moveOn(error);
        });
}

void TopologyDiscovery::askForRole(const Endpoint& node, Topology::Kind kind)
{
    ask(m_nodes.at(node), Command("ROLE"), [this, node, kind](const Result<Reply>& role) {
        // A user who may not ask has only the sentinel's word.
        const bool isVouchedFor = !role && role.error().code == ErrorCode::Denied && kind == Topology::Kind::Sentinel;
        if (isVouchedFor)
            return finish(Topology::ofPrimary(kind, node, 0));
        if (role && (*role)[0].bytes == "master") {
            auto found = Topology::ofPrimary(kind, node, static_cast<int>((*role)[2].elements.size()));
            if (!m_takesLocks)
                found.replicas = replicasOf(node, (*role)[2], m_server);
            return m_takesLocks && m_server.sentinel ? findDetachedReplicas(found, (*role)[2]) : finish(found);
        }
        if (!role)
            return moveOn(role.error());
        m_isWorthAnotherRound = true;
        moveOn({ErrorCode::Unreachable, Tr::tr("No primary was found: %1 is a replica.").arg(node.label())});
    });
}

// In a planned failover the sentinels name the old primary for a moment after they have promoted a replica, and it
// goes on taking writes, all of which will be lost.
void TopologyDiscovery::findDetachedReplicas(const Topology& found, const Reply& attached)
{
    const Command question("SENTINEL", "replicas", m_server.sentinel->master);
    ask(m_nodes.at(m_candidates[m_asked], m_sentinelLogin), question, [this, found, attached](const auto& known) {
        if (!known && isOutage(known.error()))
            return moveOn(known.error());
        const auto detached = detachedReplicas(known.value_or(Reply()), attached);
        if (detached.empty())
            return finish(found);
        ask(m_nodes.at(found.primaries.front()), Command("INFO", "replication"), [=, this](const auto& info) {
            if (info)
                checkForSuccessor(found, info->infoField("master_replid"), detached);
            else if (isOutage(info.error()))
                moveOn(info.error());
            else
                finish(found);
        });
    });
}

// A former primary also calls itself one for a while. Only a successor has our primary's history as its earlier one.
void TopologyDiscovery::checkForSuccessor(const Topology& found, const QByteArray& history,
                                          std::vector<Endpoint> detached, bool isSecondTry)
{
    if (detached.empty())
        return confirmWithSentinel(found);
    const auto& node = detached.back();
    ask(m_nodes.at(node), Command("INFO", "replication"), [=, this](const Result<Reply>& info) {
        if (info && info->infoField("role") == "master" && info->infoField("master_replid2") == history)
            return awaitFailover(found.primaries.front(), node);
        if (!info && !isSecondTry) // A promotion drops the node's connections.
            return checkForSuccessor(found, history, detached, true);
        auto known = found;
        known.hasJoiningReplica = found.hasJoiningReplica || (info && info->infoField("role") == "slave");
        checkForSuccessor(known, history, {detached.begin(), detached.end() - 1});
    });
}

// If it has switched since it was asked, the successor was no longer in its list of replicas.
void TopologyDiscovery::confirmWithSentinel(const Topology& found)
{
    ask(m_nodes.at(m_candidates[m_asked], m_sentinelLogin), questionForPrimary(m_server),
        [this, found](const auto& reply) {
            if (!reply)
                moveOn(reply.error());
            else if (addressIn(*reply) != found.primaries.front())
                awaitFailover(found.primaries.front(), addressIn(*reply));
            else
                finish(found);
        });
}

void TopologyDiscovery::awaitFailover(const Endpoint& from, const Endpoint& to)
{
    m_isWorthAnotherRound = true;
    moveOn({ErrorCode::Unreachable, Tr::tr("A failover from %1 to %2 is under way.").arg(from.label(), to.label())});
}

void TopologyDiscovery::moveOn(const Error& error)
{
    // What a server said tells more than another's silence. And nothing that the caller asked for has been sent.
    const bool isSilence = isOutage(error);
    if (!m_bestError || (!isSilence && m_bestError->code == ErrorCode::Unreachable))
        m_bestError = Error{isSilence ? ErrorCode::Unreachable : error.code, error.message, error.stage};

    if (++m_asked < m_candidates.size())
        askNext();
    else if (m_isWorthAnotherRound && m_rounds++ < mostRounds)
        m_round.setAfter(pauseBetweenRounds);
    else
        finish(fail(*m_bestError));
}

void TopologyDiscovery::finish(Result<Topology> result)
{
    if (result) {
        m_knownKind = result->kind;
        std::vector next{m_candidates[m_asked]};
        const bool isCluster = result->kind == Topology::Kind::Cluster;
        for (const auto& list :
             {isCluster ? result->primaries : next, isCluster ? result->replicas : next, m_server.seeds()})
            std::ranges::copy_if(list, std::back_inserter(next),
                                 [&](const auto& one) { return std::ranges::count(next, one) == 0; });
        m_candidates = std::move(next);
    }
    m_isRunning = false;
    m_handler(std::move(result));
}

} // namespace lockscope::redis

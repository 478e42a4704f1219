#pragma once

#include "lockscope/load/context/RunContext.h"
#include "lockscope/load/limits/Headroom.h"
#include "lockscope/redis/Client.h"
#include "lockscope/redis/Nodes.h"

#include <QHash>

namespace lockscope::load::engine {

/// Reads how near a deployment's nodes are to `maxmemory` and `maxclients`, and notices when one has reached either.
class LimitGuard {
public:
    /// The client has discovered its topology. It is open before the load is, so a full server still answers it.
    explicit LimitGuard(redis::Client& redis);

    /// Call it first: check() counts from here.
    [[nodiscard]] Task<Result<Headroom>> readHeadroom();

    /// Fails if a node has evicted something or refused a connection since the last check, whoever caused that.
    /// A node that does not answer is left to the heartbeat.
    [[nodiscard]] Task<Result<>> check();

private:
    struct Counters {
        qint64 evictedKeys = 0;
        qint64 evictedClients = 0;
        qint64 refusedConnections = 0;
    };

    [[nodiscard]] static std::optional<Counters> countersIn(const redis::Reply& info);
    Task<Result<NodeHeadroom>> readNode(redis::Endpoint node, bool isPrimary);
    Task<std::optional<qint64>> readSetting(redis::Endpoint node, QByteArray name);
    Task<Result<>> checkNode(redis::Endpoint node);
    Task<Result<>> tryToConnect(redis::Endpoint node);
    redis::FutureReply ask(const redis::Endpoint& node, const redis::Command& command);
    redis::FutureReply askThrough(redis::Nodes& nodes, const redis::Endpoint& node, const redis::Command& command);
    [[nodiscard]] bool isSentinel(const redis::Endpoint& node) const;

    redis::Client& m_redis;
    /// A client sends only to data nodes.
    redis::Nodes m_sentinels;
    redis::Nodes::Login m_sentinelLogin = redis::Nodes::Login::Sentinel;
    /// The nodes that clients ask where the primaries are, unless they are primaries too.
    std::vector<redis::Endpoint> m_discoveryNodes;
    /// By the node's label.
    QHash<QString, Counters> m_counters;
};

/// Times a server as its other users feel it, over a connection that carries nothing else, until the run's end.
/// It fails once some primary has been slower than the scenario allows for as long as it allows.
[[nodiscard]] Task<Result<>> guardLatency(const RunContext* context, Scheduler* scheduler, std::stop_token stop);

} // namespace lockscope::load::engine

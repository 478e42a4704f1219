#pragma once

#include "lockscope/redis/Reply.h"
#include "lockscope/redis/Server.h"

namespace lockscope::redis {

/// What a deployment can do, as TopologyDiscovery has probed it. What a user may do is no part of it.
struct Capabilities {
    /// Known not to be a proxy that sends a script to its first key's shard, whatever its other keys. Of a single
    /// server, only a client that takes locks finds that out.
    bool isDirect = true;
    /// A cluster with SPUBLISH, which newer Redissons use there while older ones use PUBLISH.
    bool hasShardedChannels = false;
    /// A proxy such as twemproxy, which hangs up on any other command. The client fails those with ErrorCode::Denied,
    /// and does not send them.
    bool takesOnlyKeyCommands = false;

    bool operator==(const Capabilities&) const = default;
};

/// The cluster slot of a key or a sharded channel.
[[nodiscard]] int slotOf(QByteArrayView key);

/// The nodes of a deployment, as it last described itself. A node that is listed may be down.
struct Topology {
    enum class Kind {
        Single,     ///< One server, which may be a replica.
        Sentinel,   ///< The primary that a sentinel named.
        Replicated, ///< The one of several addresses that says it is the primary.
        Cluster,
    };

    struct SlotRange {
        int first;
        int last;
        /// Its place in `primaries`.
        size_t primary;
        int replicas;

        bool operator==(const SlotRange&) const = default;
    };

    static constexpr int slotCount = 16384;

    /// Reads the reply to CLUSTER SLOTS.
    [[nodiscard]] static Topology ofCluster(const Reply& slotTable, const QString& askedHost);
    [[nodiscard]] static Topology ofPrimary(Kind kind, const Endpoint& primary, int replicas);

    /// Null if nobody serves the key's slot.
    [[nodiscard]] const SlotRange* rangeOf(QByteArrayView key) const;
    /// If not, some keys cannot be seen at all.
    [[nodiscard]] bool coversEverySlot() const;

    Kind kind = Kind::Single;
    std::vector<Endpoint> primaries;
    /// Subscribers may be on any node. Outside a cluster, a client that takes locks leaves this empty.
    std::vector<Endpoint> replicas;
    /// In order. Outside a cluster there is one, for everything.
    std::vector<SlotRange> ranges;
    Capabilities capabilities;
    /// Behind Sentinel: a replica is up but not in sync, so it is not counted, and may yet be promoted at any moment.
    bool hasJoiningReplica = false;

    bool operator==(const Topology&) const = default;
};

} // namespace lockscope::redis

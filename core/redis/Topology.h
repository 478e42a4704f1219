#pragma once

#include "lockscope/redis/Capabilities.h"
#include "lockscope/redis/Reply.h"
#include "lockscope/redis/Server.h"

namespace lockscope::redis {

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

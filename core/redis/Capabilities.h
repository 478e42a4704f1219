#pragma once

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

} // namespace lockscope::redis

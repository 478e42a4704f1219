#pragma once

#include "lockscope/redis/Server.h"
#include "simulation/server/Proxy.h"
#include "simulation/server/Sentinel.h"
#include "simulation/server/SlotTable.h"

namespace lockscope::simulation {

enum class Topology {
    Single,
    Proxy,
    Sentinel,
    MovingAddress, ///< One address that leads new connections to whichever node is the primary.
    Cluster,
};

/// One deployment: what one LockClient connects to.
class Site {
public:
    struct Options {
        Topology topology = Topology::Single;
        size_t nodeCount = 1;
        bool proxyForwardsKeyless = false;
    };

    Site(EventQueue& eventQueue, Trace& trace, size_t index, const Options& options);

    [[nodiscard]] redis::Server address() const;
    /// Null if nothing listens there.
    [[nodiscard]] Service* serviceAt(uint16_t port) const;

    [[nodiscard]] const std::vector<std::unique_ptr<Node>>& nodes() const { return m_nodes; }
    /// The node whose copy of the key counts.
    [[nodiscard]] Node& homeOf(const std::string& key) const;
    [[nodiscard]] const Record* find(const std::string& key) const { return homeOf(key).keyspace().find(key); }

    [[nodiscard]] Node& primary() const { return *m_primary; }
    /// Yields the writes that are lost by it. The former primary is not told.
    std::vector<Change> promote(Node& replica);

    [[nodiscard]] Sentinel& sentinel() const { return *m_sentinel; }
    [[nodiscard]] SlotTable& cluster() const { return *m_cluster; }

private:
    uint16_t m_port;
    std::vector<std::unique_ptr<Node>> m_nodes;
    Node* m_primary = nullptr;
    std::unique_ptr<Proxy> m_proxy;
    std::unique_ptr<Sentinel> m_sentinel;
    std::unique_ptr<SlotTable> m_cluster;
};

using Sites = std::vector<Site>;

} // namespace lockscope::simulation

#include "simulation/server/Site.h"

#include <algorithm>
#include <utility>

namespace lockscope::simulation {

Site::Site(EventQueue& eventQueue, Trace& trace, size_t index, const Options& options)
    : m_port(static_cast<uint16_t>(7000 + 10 * index))
{
    std::vector<Node*> nodes;
    while (nodes.size() < options.nodeCount) {
        const auto port = static_cast<uint16_t>(m_port + 1 + nodes.size());
        m_nodes.push_back(std::make_unique<Node>(eventQueue, trace, "node" + std::to_string(port), port));
        nodes.push_back(m_nodes.back().get());
    }
    m_primary = nodes.front();

    if (options.topology == Topology::Proxy) {
        m_proxy = std::make_unique<Proxy>(trace, m_port, nodes, options.proxyForwardsKeyless);
    } else if (options.topology == Topology::Cluster) {
        m_cluster = std::make_unique<SlotTable>(nodes);
    } else {
        for (auto* replica : std::span(nodes).subspan(1))
            replica->follow(*m_primary);
    }
    if (options.topology == Topology::Sentinel)
        m_sentinel = std::make_unique<Sentinel>(trace, m_port, nodes);
}

redis::Server Site::address() const
{
    redis::Server server{.host = Service::host, .port = m_cluster ? m_primary->port() : m_port};
    if (m_sentinel)
        server.sentinel = redis::Sentinel{.master = Sentinel::masterName};
    return server;
}

Service* Site::serviceAt(uint16_t port) const
{
    if (port != m_port) {
        const auto node = std::ranges::find(m_nodes, port, &Node::port);
        return node == m_nodes.end() ? nullptr : node->get();
    }
    if (m_proxy)
        return m_proxy.get();
    return m_sentinel ? static_cast<Service*>(m_sentinel.get()) : m_primary;
}

Node& Site::homeOf(const std::string& key) const
{
    if (!m_cluster)
        return m_proxy ? m_proxy->shardOf(key) : *m_primary;
    const int slot = hashSlot(key);
    auto& owner = m_cluster->ownerOf(slot);
    auto* importer = m_cluster->importerOf(slot);
    return importer && !owner.keyspace().find(key) ? *importer : owner;
}

std::vector<Change> Site::promote(Node& replica)
{
    replica.promote();
    return std::exchange(m_primary, &replica)->keyspace().differencesTo(replica.keyspace());
}

} // namespace lockscope::simulation

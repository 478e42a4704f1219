#include "lockscope/inspect/tracking/PrefixTracking.h"

namespace lockscope::inspect {

PrefixTracking::PrefixTracking(redis::Client& client, QByteArrayList prefixes, int budget)
    : m_client(client)
    , m_prefixes(std::move(prefixes))
    , m_budget(budget)
{
    Q_ASSERT(!m_prefixes.isEmpty() && !m_prefixes.contains(QByteArray()));
}

void PrefixTracking::maintain(const NodeReport& nodes)
{
    if ((m_wasRefused || m_wasDropped) && !m_nodes.empty()) {
        m_nodes.clear();
        m_maintenanceDue = now() + (m_wasRefused ? 10min : 2min);
    }
    if (now() < m_maintenanceDue)
        return;
    m_wasRefused = m_wasDropped = false;
    m_maintenanceDue = now() + 2s;
    const auto& primaries = nodes.topology.primaries;
    m_nodes.remove_if([&](const NodeTracking& tracked) {
        return tracked.connection->isClosed() || std::ranges::count(primaries, tracked.node) == 0;
    });
    for (const auto& node : primaries) {
        // A listener sends nothing else, so without a ping it would never learn that its connection is dead.
        if (const auto tracked = std::ranges::find(m_nodes, node, &NodeTracking::node); tracked != m_nodes.end())
            tracked->connection->send(redis::Command("PING"), [](const auto&) {});
        else if (!nodes.outageOf(node))
            open(node);
    }
}

FeedStatus::Tracking PrefixTracking::state() const
{
    if (m_wasDropped)
        return FeedStatus::Tracking::Dropped;
    const auto listens = [](const NodeTracking& tracked) {
        return tracked.isListening && !tracked.connection->isClosed();
    };
    return !m_nodes.empty() && std::ranges::all_of(m_nodes, listens) ? FeedStatus::Tracking::On
                                                                     : FeedStatus::Tracking::Off;
}

void PrefixTracking::open(const redis::Endpoint& node)
{
    using redis::Command;
    using redis::NodeConnection;
    using redis::Reply;

    auto options = m_client.options();
    options.server = options.server.forNode(node);
    auto& tracked = m_nodes.emplace_back(NodeTracking{.node = node});
    tracked.connection = std::make_unique<NodeConnection>(m_client.scheduler(), m_client.link(), options,
                                                          NodeConnection::Use::Subscriptions, now());
    if (m_client.topology()->capabilities.takesOnlyKeyCommands)
        tracked.connection->limitToKeyCommands();
    connect(tracked.connection.get(), &NodeConnection::published, this, [this](const Reply& message) {
        for (const auto& key : message[2].elements) {
            m_wasDropped = m_wasDropped || !m_budget.admit();
            if (!m_wasDropped)
                Q_EMIT changed(key.bytes);
        }
    });

    // RESP2 has no pushes, so the connection has its reports redirected to its own subscription.
    send(tracked, Command("CLIENT", "ID"), [this, &tracked](const Reply& id) {
        Command tracking("CLIENT", "TRACKING", "ON", "REDIRECT", id.integer, "BCAST");
        for (const auto& prefix : std::as_const(m_prefixes))
            tracking.add(redis::Arguments::of("PREFIX", prefix));
        send(tracked, tracking, [this, &tracked](const Reply&) {
            send(tracked, Command("SUBSCRIBE", "__redis__:invalidate"),
                 [&tracked](const Reply&) { tracked.isListening = true; });
        });
    });
}

void PrefixTracking::send(NodeTracking& tracked, const redis::Command& command,
                          std::function<void(const redis::Reply&)> next)
{
    tracked.connection->send(command, [this, next = std::move(next)](const Result<redis::Reply>& reply) {
        if (reply ? reply->type == redis::Reply::Type::Error : reply.error().code == ErrorCode::Denied)
            m_wasRefused = true;
        else if (reply)
            next(*reply);
    });
}

} // namespace lockscope::inspect

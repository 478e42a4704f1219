#include "lockscope/inspect/tracking/PrefixTracking.h"

namespace lockscope::inspect {

PrefixTracking::PrefixTracking(redis::Client& client, QByteArrayList prefixes, int budget)
    : m_client(client)
    , m_prefixes(std::move(prefixes))
    , m_budget(budget)
{
    Q_ASSERT(!m_prefixes.isEmpty() && !m_prefixes.contains(QByteArray()));
}

void PrefixTracking::tend(const NodeReport& nodes)
{
    if ((m_wasRefused || m_wasDropped) && !m_lines.empty()) {
        m_lines.clear();
        m_choresDue = now() + (m_wasRefused ? 10min : 2min);
    }
    if (now() < m_choresDue)
        return;
    m_wasRefused = m_wasDropped = false;
    m_choresDue = now() + 2s;
    const auto& primaries = nodes.topology.primaries;
    m_lines.remove_if(
        [&](const Line& line) { return line.connection->isClosed() || std::ranges::count(primaries, line.node) == 0; });
    for (const auto& node : primaries) {
        // A listener sends nothing else, so without a ping it would never learn that its connection is dead.
        if (const auto line = std::ranges::find(m_lines, node, &Line::node); line != m_lines.end())
            line->connection->send(redis::Command("PING"), [](const auto&) {});
        else if (!nodes.outageOf(node))
            open(node);
    }
}

FeedStatus::Tracking PrefixTracking::state() const
{
    if (m_wasDropped)
        return FeedStatus::Tracking::Dropped;
    const auto listens = [](const Line& line) { return line.isListening && !line.connection->isClosed(); };
    return !m_lines.empty() && std::ranges::all_of(m_lines, listens) ? FeedStatus::Tracking::On
                                                                     : FeedStatus::Tracking::Off;
}

void PrefixTracking::open(const redis::Endpoint& node)
{
    using redis::Command;
    using redis::NodeConnection;
    using redis::Reply;

    auto options = m_client.options();
    options.server = options.server.forNode(node);
    auto& line = m_lines.emplace_back(Line{.node = node});
    line.connection = std::make_unique<NodeConnection>(m_client.scheduler(), m_client.link(), options,
                                                       NodeConnection::Use::Subscriptions, now());
    if (m_client.topology()->capabilities.takesOnlyKeyCommands)
        line.connection->limitToKeyCommands();
    connect(line.connection.get(), &NodeConnection::published, this, [this](const Reply& message) {
        for (const auto& key : message[2].elements) {
            m_wasDropped = m_wasDropped || !m_budget.admit();
            if (!m_wasDropped)
                Q_EMIT changed(key.bytes);
        }
    });

    // RESP2 has no pushes, so the connection has its reports redirected to its own subscription.
    send(line, Command("CLIENT", "ID"), [this, &line](const Reply& id) {
        Command tracking("CLIENT", "TRACKING", "ON", "REDIRECT", id.integer, "BCAST");
        for (const auto& prefix : std::as_const(m_prefixes))
            tracking.add(redis::Arguments::of("PREFIX", prefix));
        send(line, tracking, [this, &line](const Reply&) {
            send(line, Command("SUBSCRIBE", "__redis__:invalidate"),
                 [&line](const Reply&) { line.isListening = true; });
        });
    });
}

void PrefixTracking::send(Line& line, const redis::Command& command, std::function<void(const redis::Reply&)> next)
{
    line.connection->send(command, [this, next = std::move(next)](const Result<redis::Reply>& reply) {
        if (reply ? reply->type == redis::Reply::Type::Error : reply.error().code == ErrorCode::Denied)
            m_wasRefused = true;
        else if (reply)
            next(*reply);
    });
}

} // namespace lockscope::inspect

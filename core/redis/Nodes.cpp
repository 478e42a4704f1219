#include "lockscope/redis/Nodes.h"

namespace lockscope::redis {

Nodes::Nodes(Scheduler& scheduler, Link& link, const ClientOptions& options)
    : m_scheduler(scheduler)
    , m_link(link)
    , m_options(options)
{
}

Node* Nodes::find(const Endpoint& endpoint, Login login) const
{
    const auto entry = std::ranges::find_if(m_entries, [&](const Entry& known) {
        return known.endpoint.port == endpoint.port && known.login == login && known.endpoint.host == endpoint.host;
    });
    return entry != m_entries.end() ? entry->node.get() : nullptr;
}

Node* Nodes::findByConnection(quint64 serial) const
{
    const auto entry =
        std::ranges::find_if(m_entries, [=](const Entry& known) { return known.node->isOpenAs(serial); });
    return entry != m_entries.end() ? entry->node.get() : nullptr;
}

Node& Nodes::at(const Endpoint& endpoint, Login login)
{
    if (auto* known = find(endpoint, login))
        return *known;
    m_entries.push_back({endpoint, login, std::make_unique<Node>(m_scheduler, m_link, optionsFor(endpoint, login))});
    auto& node = *m_entries.back().node;
    if (login == Login::Data)
        connect(&node, &Node::troubled, this, [this, endpoint] { Q_EMIT troubled(endpoint); });
    return node;
}

ClientOptions Nodes::optionsFor(const Endpoint& endpoint, Login login) const
{
    auto options = m_options;
    auto& server = options.server = m_options.server.forNode(endpoint);
    if (login == Login::DataUnnamed)
        options.name.clear();
    if (login == Login::Data || login == Login::DataUnnamed)
        return options;

    server.database = 0;
    if (login == Login::Sentinel) {
        server.user = m_options.server.sentinel->user;
        server.password = m_options.server.sentinel->password;
        server.passwordCommand.clear();
    }
    // There is another to ask, so a sentinel gets little time. A handshake or a proxy adds round trips.
    if (!server.alternates.empty()) {
        const Milliseconds limit = server.tls || server.proxy ? 1500ms : 500ms;
        options.timeouts.connect = std::min(options.timeouts.connect, limit);
        options.timeouts.reply = std::min(options.timeouts.reply, limit);
    }
    return options;
}

} // namespace lockscope::redis

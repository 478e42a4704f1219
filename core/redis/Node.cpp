#include "lockscope/redis/Node.h"

namespace lockscope::redis {

namespace {

/// Up to a second, and partly by chance, so that a server that comes back is not met by every client at once.
Duration pauseAfter(Scheduler& scheduler, int failures)
{
    const Duration longest = std::min<Duration>(10ms * (1 << std::min(failures, 8)), 1s);
    return scheduler.drawBetween(longest / 2, longest);
}

} // namespace

Node::Node(Scheduler& scheduler, Link& link, ClientOptions options)
    : m_scheduler(scheduler)
    , m_link(link)
    , m_options(std::move(options))
    , m_cleanUp(scheduler, [this] { destroyRetired(); })
    , m_subscriber(scheduler, [this] { return open(NodeConnection::Use::Subscriptions); })
{
}

void Node::send(const Command& command, NodeConnection::ReplyHandler handler)
{
    if (!m_commands || m_commands->isClosed())
        retire(std::exchange(m_commands, open(NodeConnection::Use::Commands)));
    m_commands->send(command, std::move(handler));
}

void Node::dismiss()
{
    m_subscriber.hangUp(tr("it is no longer the primary"));
}

void Node::replaceConnection()
{
    if (m_commands)
        m_commands->lookUpHostAgain();
    retire(std::move(m_commands));
    dismiss();
}

void Node::limitToKeyCommands()
{
    m_takesOnlyKeyCommands = true;
    retire(std::move(m_commands));
}

std::unique_ptr<NodeConnection> Node::open(NodeConnection::Use use)
{
    const auto latest = m_options.failsFast && use == NodeConnection::Use::Commands ? now() + 10ms : never;
    auto connection =
        std::make_unique<NodeConnection>(m_scheduler, m_link, m_options, use, std::min(m_nextAttempt, latest));
    if (m_takesOnlyKeyCommands)
        connection->limitToKeyCommands();
    connect(connection.get(), &NodeConnection::loggedIn, this, [this] {
        m_failures = 0;
        m_nextAttempt = {};
    });
    connect(connection.get(), &NodeConnection::closing, this, [this, failed = connection.get()](bool hadLoggedIn) {
        if (!hadLoggedIn)
            m_nextAttempt = now() + pauseAfter(m_scheduler, m_failures++);
        if (m_options.takesLocks)
            failed->lookUpHostAgain();
        Q_EMIT troubled();
    });
    return connection;
}

void Node::retire(std::unique_ptr<NodeConnection> connection)
{
    if (!connection)
        return;
    m_retired.push_back(std::move(connection));
    m_cleanUp.cancel();
    m_cleanUp.setAtEndOfTick();
}

void Node::destroyRetired()
{
    std::erase_if(m_retired, [](const auto& connection) { return connection->isIdle(); });
    if (!m_retired.empty())
        m_cleanUp.setAfter(100ms);
}

} // namespace lockscope::redis

#pragma once

#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

/// One client's connections to one server: one for commands and one for subscriptions, each opened when needed.
class Node : public QObject {
    Q_OBJECT

public:
    /// The server of the options is this node.
    Node(Scheduler& scheduler, Link& link, ClientOptions options);

    /// An error reply is passed on as a reply. The handler may send again.
    void send(const Command& command, NodeConnection::ReplyHandler handler);
    [[nodiscard]] Subscriber& subscriber() { return m_subscriber; }

    [[nodiscard]] bool isOpenAs(quint64 serial) const
    {
        return m_commands && !m_commands->isClosed() && m_commands->serial() == serial;
    }
    [[nodiscard]] bool isFailing() const { return m_failures > 0; }
    /// Ends its subscriptions, for a node that has lost its role.
    void dismiss();
    /// For an address that may lead elsewhere by now: later commands get a new connection. Replies that are owed still
    /// come.
    void replaceConnection();
    /// Whether the server closed the latest connection for commands.
    [[nodiscard]] bool hasHungUp() const { return m_commands && m_commands->wasClosedByPeer(); }
    /// See Capabilities::takesOnlyKeyCommands.
    void limitToKeyCommands();

Q_SIGNALS:
    /// One of its connections broke, or could not be made.
    void troubled();

private:
    std::unique_ptr<NodeConnection> open(NodeConnection::Use use);
    void retire(std::unique_ptr<NodeConnection> connection);
    void destroyRetired();

    Scheduler& m_scheduler;
    Link& m_link;
    ClientOptions m_options;
    bool m_takesOnlyKeyCommands = false;
    int m_failures = 0;
    TimePoint m_nextAttempt;

    /// They take no more commands, and may still be calling their handlers.
    std::vector<std::unique_ptr<NodeConnection>> m_retired;
    Timer m_cleanUp;
    Subscriber m_subscriber;
    std::unique_ptr<NodeConnection> m_commands;
};

} // namespace lockscope::redis

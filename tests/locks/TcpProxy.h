#pragma once

#include "lockscope/redis/Server.h"

#include <QTcpServer>
#include <QTcpSocket>

#include <list>

namespace lockscope::testing {

/// A loopback address in front of a server. It can delay commands until their client has given up, as a network can.
class TcpProxy : public QTcpServer {
public:
    explicit TcpProxy(redis::Server target);

    /// The target's login, at this address.
    [[nodiscard]] redis::Server server() const;
    /// For new connections. The open ones stay where they are.
    void setTarget(const redis::Server& target) { m_target = target; }

    /// Keeps what clients send on the connections that are open now. New connections work.
    void holdBack();
    /// How many connections have bytes kept.
    [[nodiscard]] qsizetype heldCount() const;
    /// Closes the client's end of the connections that are held back, which saves waiting for its reply timeout.
    void disconnectClients();
    /// Sends what was kept, and says whether the server has run it all.
    [[nodiscard]] bool deliver();

private:
    struct Pipe {
        QTcpSocket* client;
        QTcpSocket* server;
        bool isHeldBack = false;
        QByteArray kept;
    };

    void open(QTcpSocket* client);

    redis::Server m_target;
    std::list<Pipe> m_pipes;
    /// Destroyed first, so that a socket that closes with this object calls nothing.
    QObject m_context;
};

} // namespace lockscope::testing

#pragma once

#include "lockscope/redis/Server.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QtEndian>

namespace lockscope::testing {

/// A bastion that has every name on its own loopback, and that can lose connections as a firewall does.
class SocksProxy : public QTcpServer {
public:
    SocksProxy()
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] { greet(nextPendingConnection()); });
    }

    [[nodiscard]] redis::Endpoint endpoint() const { return {"127.0.0.1", serverPort()}; }
    /// The names that it was asked to resolve.
    [[nodiscard]] const QByteArrayList& names() const { return m_names; }
    [[nodiscard]] const QSet<quint16>& ports() const { return m_ports; }

    /// The open connections stay open and carry nothing more. New ones work.
    void forgetConnections()
    {
        for (auto* socket : findChildren<QTcpSocket*>())
            socket->disconnect(this);
    }

private:
    // On loopback each step of the handshake arrives whole.
    void greet(QTcpSocket* client)
    {
        onNextBytes(client, [this, client](const QByteArray& /*methods*/) {
            client->write(QByteArray::fromHex("0500"));
            onNextBytes(client, [this, client](const QByteArray& request) { relay(client, request); });
        });
    }

    void relay(QTcpSocket* client, const QByteArray& request)
    {
        constexpr char byName = 3;
        if (request[3] == byName)
            m_names << request.sliced(5, request[4]);
        const auto port = qFromBigEndian<quint16>(request.last(2).constData());
        m_ports << port;

        auto* server = new QTcpSocket(client);
        connect(server, &QTcpSocket::connected, this,
                [=] { client->write(QByteArray::fromHex("050000017f0000010000")); });
        connect(server, &QTcpSocket::errorOccurred, this, [=] { client->disconnectFromHost(); });
        connect(client, &QTcpSocket::disconnected, this, [=] { server->disconnectFromHost(); });
        connect(server, &QTcpSocket::readyRead, this, [=] { client->write(server->readAll()); });
        connect(client, &QTcpSocket::readyRead, this, [=] { server->write(client->readAll()); });
        server->connectToHost(QHostAddress::LocalHost, port);
    }

    void onNextBytes(QTcpSocket* socket, const std::function<void(const QByteArray&)>& step)
    {
        connect(socket, &QTcpSocket::readyRead, this, [=] { step(socket->readAll()); }, Qt::SingleShotConnection);
    }

    QByteArrayList m_names;
    QSet<quint16> m_ports;
};

/// A loopback port that was free a moment ago.
inline quint16 closedPort()
{
    return SocksProxy().serverPort();
}

} // namespace lockscope::testing

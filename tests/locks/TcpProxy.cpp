#include "locks/TcpProxy.h"

namespace lockscope::testing {

TcpProxy::TcpProxy(redis::Server target)
    : m_target(std::move(target))
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, &m_context, [this] { open(nextPendingConnection()); });
}

redis::Server TcpProxy::server() const
{
    return {.port = serverPort(), .password = m_target.password};
}

void TcpProxy::open(QTcpSocket* client)
{
    auto* pipe = &m_pipes.emplace_back(Pipe{.client = client, .server = new QTcpSocket(this)});
    connect(client, &QTcpSocket::readyRead, &m_context, [pipe] {
        if (pipe->isHeldBack)
            pipe->kept += pipe->client->readAll();
        else if (pipe->server->isOpen())
            pipe->server->write(pipe->client->readAll());
    });
    connect(client, &QTcpSocket::disconnected, &m_context, [pipe] {
        if (!pipe->isHeldBack)
            pipe->server->disconnectFromHost();
    });
    connect(pipe->server, &QTcpSocket::readyRead, &m_context, [pipe] {
        if (pipe->client->state() == QTcpSocket::ConnectedState)
            pipe->client->write(pipe->server->readAll());
    });
    connect(pipe->server, &QTcpSocket::errorOccurred, &m_context, [client] { client->disconnectFromHost(); });
    pipe->server->connectToHost(QHostAddress::LocalHost, m_target.port);
}

void TcpProxy::holdBack()
{
    for (auto& pipe : m_pipes)
        pipe.isHeldBack = pipe.server->state() == QTcpSocket::ConnectedState;
}

qsizetype TcpProxy::heldCount() const
{
    return std::ranges::count_if(m_pipes, [](const Pipe& pipe) { return !pipe.kept.isEmpty(); });
}

void TcpProxy::disconnectClients()
{
    for (const auto& pipe : m_pipes) {
        if (pipe.isHeldBack)
            pipe.client->abort();
    }
}

bool TcpProxy::deliver()
{
    bool hasRun = heldCount() > 0;
    for (auto& pipe : m_pipes) {
        if (!pipe.isHeldBack)
            continue;
        pipe.client->abort();
        // The server hangs up once it has run what came before.
        pipe.server->write(std::exchange(pipe.kept, {}) + "QUIT\r\n");
        const bool hasHungUp = pipe.server->waitForDisconnected();
        hasRun = hasRun && hasHungUp && !pipe.server->readAll().contains("-NOSCRIPT");
        pipe.isHeldBack = false;
    }
    return hasRun;
}

} // namespace lockscope::testing

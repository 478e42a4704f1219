#include "DialectProxy.h"

#include "lockscope/redis/Command.h"
#include "lockscope/redis/ReplyParser.h"

#include <QTcpSocket>

namespace lockscope::testing {

DialectProxy::DialectProxy(redis::Server target, Rewrite rewrite)
    : m_target(std::move(target))
    , m_rewrite(std::move(rewrite))
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] { serve(nextPendingConnection()); });
}

redis::Server DialectProxy::server() const
{
    return {.port = serverPort(), .password = m_target.password};
}

void DialectProxy::serve(QTcpSocket* client)
{
    auto* upstream = new QTcpSocket(client);
    upstream->connectToHost(QHostAddress::LocalHost, m_target.port);
    connect(upstream, &QTcpSocket::readyRead, client, [=] { client->write(upstream->readAll()); });
    connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
    connect(client, &QTcpSocket::readyRead, this, [=, this, parser = std::make_shared<redis::ReplyParser>()] {
        parser->feed(client->readAll());
        QByteArray bytes;
        while (const auto request = parser->next().value()) {
            QByteArrayList words;
            std::ranges::transform(request->elements, std::back_inserter(words), &redis::Reply::bytes);
            if (m_rewrite)
                m_rewrite(words);
            redis::Command command(words.takeFirst().constData());
            for (const auto& word : std::as_const(words))
                command.add(word);
            command.appendWireFormat(bytes);
        }
        upstream->write(bytes);
    });
}

} // namespace lockscope::testing

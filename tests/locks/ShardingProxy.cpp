#include "locks/ShardingProxy.h"

namespace lockscope::testing {

ShardingProxy::ShardingProxy()
{
    for (size_t shard = 0; shard < m_shards.size(); ++shard) {
        const auto& target = m_shards[shard].server();
        m_sockets[shard].connectToHost(QHostAddress::LocalHost, target.port);
        exchange(shard, redis::Command("AUTH", target.password));
    }
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] { serve(nextPendingConnection()); });
}

void ShardingProxy::reset()
{
    m_misplacedKeys.clear();
    for (auto& shard : m_shards)
        shard.call("FLUSHALL");
}

size_t ShardingProxy::indexOf(const QByteArray& key)
{
    return static_cast<size_t>(redis::slotOf(key) % 2);
}

void ShardingProxy::serve(QTcpSocket* client)
{
    connect(client, &QTcpSocket::readyRead, this, [this, client, parser = std::make_shared<redis::ReplyParser>()] {
        parser->feed(client->readAll());
        while (const auto request = parser->next().value())
            client->write(answer(*request));
    });
}

QByteArray ShardingProxy::answer(const redis::Reply& request)
{
    static const auto keyed =
        QByteArray("DEL EXISTS PEXPIRE PTTL TYPE HEXISTS HGET HGETALL HLEN GET SET INCR").split(' ');
    const auto& name = request[0].bytes;
    redis::Command command(name.constData());
    for (size_t index = 1; index < request.elements.size(); ++index)
        command.add(request[index].bytes);

    if (name == "PING")
        return "+PONG\r\n";
    if (name == "INFO" && m_forwardsInfo)
        return exchange(0, command);
    if (keyed.contains(name))
        return exchange(indexOf(request[1].bytes), command);
    if (name != "EVAL" && name != "EVALSHA")
        return "-ERR unknown command '" + name + "', with args beginning with: \r\n";

    const auto shard = indexOf(request[3].bytes);
    for (size_t index = 0; index < request[2].bytes.toUInt(); ++index) {
        if (const auto& key = request[3 + index].bytes; indexOf(key) != shard)
            m_misplacedKeys << key;
    }
    return exchange(shard, command);
}

// It blocks, which keeps the replies of both shards in order.
QByteArray ShardingProxy::exchange(size_t shard, const redis::Command& command)
{
    auto& socket = m_sockets[shard];
    QByteArray request;
    command.appendWireFormat(request);
    socket.write(request);

    QByteArray reply;
    for (redis::ReplyParser parser; !parser.next().value();) {
        if (!socket.waitForReadyRead())
            qFatal("A shard does not answer");
        const auto bytes = socket.readAll();
        parser.feed(bytes);
        reply += bytes;
    }
    return reply;
}

} // namespace lockscope::testing

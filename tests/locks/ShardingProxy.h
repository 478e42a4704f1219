#pragma once

#include "lockscope/redis/ReplyParser.h"
#include "support/TestServer.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace lockscope::testing {

/// Two servers behind one address. As Envoy and Codis do, it sends a script to the shard of its first key, and does not
/// check the others. It knows no command without a key, such as WAIT, CLIENT or SUBSCRIBE.
class ShardingProxy : public QTcpServer {
public:
    ShardingProxy();

    /// As Codis does, so that the proxy passes for one plain server.
    void setForwardsInfo(bool forwards) { m_forwardsInfo = forwards; }

    [[nodiscard]] redis::Server server() const { return {.port = serverPort()}; }
    [[nodiscard]] TestServer& shardOf(const QByteArray& key) { return m_shards[indexOf(key)]; }
    /// The keys that scripts took to a shard that is not theirs.
    [[nodiscard]] const QByteArrayList& misplacedKeys() const { return m_misplacedKeys; }
    void reset();

private:
    [[nodiscard]] static size_t indexOf(const QByteArray& key);

    void serve(QTcpSocket* client);
    [[nodiscard]] QByteArray answer(const redis::Reply& request);
    QByteArray exchange(size_t shard, const redis::Command& command);

    std::array<TestServer, 2> m_shards;
    std::array<QTcpSocket, 2> m_sockets;
    bool m_forwardsInfo = false;
    QByteArrayList m_misplacedKeys;
};

} // namespace lockscope::testing

#pragma once

#include "lockscope/redis/Server.h"

#include <QTcpServer>

namespace lockscope::testing {

/// A loopback address in front of a real server, which it makes speak another server's dialect by rewriting commands.
class DialectProxy : public QTcpServer {
public:
    using Rewrite = std::function<void(QByteArrayList& words)>;

    explicit DialectProxy(redis::Server target, Rewrite rewrite = {});

    /// The target's login, at this address.
    [[nodiscard]] redis::Server server() const;
    /// For new connections. The open ones stay where they are.
    void setTarget(const redis::Server& target) { m_target = target; }

    /// A command to which the server replies with the value of a Lua expression.
    [[nodiscard]] static QByteArrayList replying(const QByteArray& lua) { return {"EVAL", "return " + lua, "0"}; }
    [[nodiscard]] static QByteArrayList refusing(const QByteArray& error)
    {
        return replying("{err=[[" + error + "]]}");
    }

private:
    void serve(QTcpSocket* client);

    redis::Server m_target;
    Rewrite m_rewrite;
};

} // namespace lockscope::testing

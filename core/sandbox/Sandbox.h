#pragma once

#include "lockscope/base/Future.h"
#include "lockscope/base/Scope.h"
#include "lockscope/redis/Server.h"

#include <QProcess>

namespace lockscope {

/// A private redis-server: on loopback, on a free port, with a generated password and no persistence.
///
/// It ends with this object, and with the thread that started it, even if the process is killed. The program is
/// `$LOCKSCOPE_REDIS_SERVER`, or else `redis-server` on the PATH.
class Sandbox : public QObject {
    Q_OBJECT

public:
    Sandbox();
    ~Sandbox() override;

    /// Ends when the server accepts connections. After stop(), it comes back empty at the same address.
    [[nodiscard]] Task<Result<>> start();
    /// Kills the server.
    void stop();

    /// Whether an address, such as one that another process printed, is that of a sandbox.
    [[nodiscard]] static bool isAt(const redis::Server& server);

    [[nodiscard]] const redis::Server& server() const { return m_server; }
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }
    /// A shell command that connects to the server. It holds the password.
    [[nodiscard]] QString redisCliCommand() const;

private:
    Task<Result<>> launch(QString program);
    [[nodiscard]] QByteArray configuration() const;

    redis::Server m_server;
    bool m_hasRun = false;
    QByteArray m_startupLog;
    Clock m_clock;
    Bell m_news;
    QProcess m_process;
    Scope m_scope;
};

} // namespace lockscope

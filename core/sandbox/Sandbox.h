#pragma once

#include "lockscope/base/async/Future.h"
#include "lockscope/base/async/Scope.h"
#include "lockscope/redis/Server.h"

#include <QLocalServer>
#include <QProcess>
#include <QTemporaryDir>

namespace lockscope {

/// A private redis-server: on loopback, on a free port, with a generated password and no persistence.
///
/// It ends with this object, even if the process is killed. It must not outlive the thread that started it.
class Sandbox : public QObject {
    Q_OBJECT

public:
    enum class Role {
        Single,
        Replicated, ///< A primary or a replica, which may change places.
        ClusterNode,
        Sentinel,
    };

    struct Options {
        Role role = Role::Single;
        /// Empty: a new one.
        QByteArray password;
        /// More lines of redis.conf, which win over the sandbox's own.
        QByteArray configuration;
        /// How clients verify the server. If set, it speaks only TLS, and the lines must name its certificate.
        std::optional<redis::Tls> tls;
    };

    Sandbox();
    explicit Sandbox(Options options);
    ~Sandbox() override;

    /// Ends when the server accepts connections. After stop(), it comes back empty at the same address. A
    /// cluster node or a sentinel remembers its peers.
    [[nodiscard]] Task<Result<>> start();
    /// Kills the server.
    void stop();

    /// `$LOCKSCOPE_REDIS_SERVER`, or else `redis-server` or `valkey-server`. The error says how to get one.
    [[nodiscard]] static Result<QString> findProgram();
    [[nodiscard]] static QByteArray newPassword();
    /// Whether an address, such as one that another process printed, is that of a sandbox that is running now.
    [[nodiscard]] static bool isAt(const redis::Server& server);

    [[nodiscard]] const redis::Server& server() const { return m_server; }
    [[nodiscard]] redis::Endpoint endpoint() const { return {m_server.host, m_server.port}; }
    /// Where the other nodes of its cluster reach it.
    [[nodiscard]] quint16 busPort() const { return m_busPort; }
    [[nodiscard]] bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    [[nodiscard]] qint64 processId() const { return m_process.processId(); }
    /// A shell command that connects to the server. It holds the password.
    [[nodiscard]] QString redisCliCommand() const;

private:
    Task<Result<>> launch(QString program);
    [[nodiscard]] Result<> spawn(const QString& program);
    [[nodiscard]] bool isReady() const;
    [[nodiscard]] QByteArray configuration() const;

    Options m_options;
    redis::Server m_server;
    quint16 m_busPort = 0;
    /// Only for the roles that write files, so that a killed program leaves nothing of a plain sandbox behind.
    std::optional<QTemporaryDir> m_folder;
    bool m_hasRun = false;
    QByteArray m_startupLog;
    Scheduler m_scheduler;
    AsyncEvent m_processChanged;
    /// Open while the server runs, under a name that only those who have its password can work out.
    QLocalServer m_proof;
    QProcess m_process;
    Scope m_scope;
};

} // namespace lockscope

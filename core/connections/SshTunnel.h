#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/connections/Connection.h"

#include <QProcess>
#include <QTimer>

namespace lockscope::connections {

/// Is given what ssh prints while it keeps the user waiting, such as a request to touch a security key.
using SshListener = std::function<void(const QString&)>;

/// The system's `ssh -N -D`: a SOCKS5 proxy on a loopback port. It has the user's own configuration, and asks its
/// questions itself. It ends with this object, and with the thread that opened it, even if the process is killed.
///
/// One that breaks is started again on the same port, for as long as the login needs no answer from the user.
class SshTunnel {
public:
    SshTunnel();
    ~SshTunnel();
    Q_DISABLE_COPY_MOVE(SshTunnel)

    /// Yields the proxy once it listens, which is after the login.
    [[nodiscard]] Task<Result<redis::Endpoint>> open(QString host, SshListener listener, std::stop_token stop);

    [[nodiscard]] bool isRunning() const { return m_process.state() != QProcess::NotRunning; }
    /// The end of what ssh has printed since this was last called, on one line.
    [[nodiscard]] QString takeMessages();

private:
    void planRestart();

    QByteArray m_messages;
    TimePoint m_startedAt;
    Milliseconds m_restartPause{};
    QTimer m_restart;
    QProcess m_process;
};

/// The same connection, going through its SSH host if it has one.
[[nodiscard]] Task<Result<Connection>> openTunnel(Connection connection, SshListener listener, std::stop_token stop);

} // namespace lockscope::connections

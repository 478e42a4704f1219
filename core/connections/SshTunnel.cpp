#include "lockscope/connections/SshTunnel.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>

namespace lockscope::connections {

namespace {

/// Enough to type a passphrase and a one-time code.
constexpr auto timeToLogIn = 2min;
constexpr qsizetype keptOutput = 2048;

Result<redis::Endpoint> freeLoopbackPort()
{
    QTcpServer finder;
    finder.setProxy(QNetworkProxy::NoProxy);
    if (!finder.listen(QHostAddress::LocalHost))
        return fail(ErrorCode::Process, Tr::tr("There is no local port for ssh: %1.").arg(finder.errorString()));
    return redis::Endpoint{finder.serverAddress().toString(), finder.serverPort()};
}

QStringList sshArguments(const redis::Endpoint& proxy, const QString& host)
{
    // A shared or forked ssh would keep the port open after we have gone. One that sends nothing would never learn that
    // the network has dropped it.
    return {"-N",
            "-D",
            proxy.label(),
            "-oExitOnForwardFailure=yes",
            "-oControlPath=none",
            "-oForkAfterAuthentication=no",
            "-oServerAliveInterval=10",
            "--",
            host};
}

tl::unexpected<Error> noTunnel(const QString& host, const QString& cause)
{
    return fail({ErrorCode::Unreachable, Tr::tr("No SSH tunnel to %1: %2").arg(host, cause), ConnectStage::Proxy});
}

} // namespace

SshTunnel::SshTunnel()
{
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    platform::tieToThisThreadOnTerminal(m_process);
    QObject::connect(&m_process, &QProcess::readyReadStandardError, &m_process,
                     [this] { m_messages = (m_messages + m_process.readAllStandardError()).right(keptOutput); });
    m_restart.setSingleShot(true);
    m_restart.callOnTimeout(&m_process, [this] {
        m_messages.clear();
        m_startedAt = now();
        m_process.start();
    });
}

SshTunnel::~SshTunnel()
{
    m_process.disconnect();
    // Gently first, so that it can put the terminal back if it is asking for a passphrase.
    m_process.terminate();
    if (isRunning() && !m_process.waitForFinished(500)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

Task<Result<redis::Endpoint>> SshTunnel::open(QString host, SshListener listener, std::stop_token stop)
{
    const auto proxy = freeLoopbackPort();
    if (!proxy)
        co_return proxy;
    m_process.start("ssh", sshArguments(*proxy, host));
    if (!m_process.waitForStarted())
        co_return noTunnel(host, Tr::tr("ssh could not be started. Is OpenSSH's client installed?"));

    Scheduler scheduler;
    QTcpSocket probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    m_startedAt = now();
    while (probe.state() != QAbstractSocket::ConnectedState && isRunning()) {
        if (probe.state() == QAbstractSocket::UnconnectedState)
            probe.connectToHost(proxy->host, proxy->port);
        if (now() > m_startedAt + timeToLogIn)
            co_return noTunnel(host, Tr::tr("ssh did not log in within two minutes. %1").arg(takeMessages()));
        if (listener && now() > m_startedAt + 2s && !m_messages.isEmpty())
            listener(takeMessages());
        if (co_await sleepFor(scheduler, 25ms, stop) == Wake::Stopped)
            co_return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
    }
    const auto messages = takeMessages();
    if (!isRunning()) {
        co_return noTunnel(host, messages.isEmpty() ? Tr::tr("ssh ended with status %1.").arg(m_process.exitCode())
                                                    : messages);
    }
    QObject::connect(&m_process, &QProcess::finished, &m_process, [this] { planRestart(); });
    co_return proxy;
}

void SshTunnel::planRestart()
{
    constexpr Milliseconds shortestPause = 500ms;
    constexpr Milliseconds longestPause = 30s;
    // A bastion may lock out an account that keeps failing to log in.
    if (m_messages.contains("Permission denied") || m_messages.contains("Too many authentication failures"))
        return;

    // Nobody may be there to answer, or the terminal may be in the middle of a question of ours.
    if (const QString unattended = "-oBatchMode=yes"; !m_process.arguments().contains(unattended))
        m_process.setArguments(QStringList(unattended) + m_process.arguments());
    const bool hasLasted = now() - m_startedAt > longestPause;
    m_restartPause = hasLasted ? shortestPause : std::clamp(2 * m_restartPause, shortestPause, longestPause);
    m_restart.start(m_restartPause);
}

QString SshTunnel::takeMessages()
{
    return escaped(std::exchange(m_messages, {}).simplified());
}

Task<Result<Connection>> openTunnel(Connection connection, SshListener listener, std::stop_token stop)
{
    if (const auto valid = validate(connection); !valid)
        co_return fail(valid.error());
    if (connection.sshHost.isEmpty())
        co_return connection;

    connection.tunnel = std::make_shared<SshTunnel>();
    const auto proxy = co_await connection.tunnel->open(connection.sshHost, listener, stop);
    if (!proxy)
        co_return fail(proxy.error());
    connection.server.proxy = *proxy;
    co_return connection;
}

} // namespace lockscope::connections

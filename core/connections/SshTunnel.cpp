#include "lockscope/connections/SshTunnel.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Platform.h"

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
    // A shared or forked ssh would keep the port open after we have gone.
    return {"-N",
            "-D",
            proxy.label(),
            "-o",
            "ExitOnForwardFailure=yes",
            "-o",
            "ControlPath=none",
            "-o",
            "ForkAfterAuthentication=no",
            "--",
            host};
}

tl::unexpected<Error> noTunnel(const QString& host, const QString& cause)
{
    return fail({ErrorCode::Unreachable, Tr::tr("No SSH tunnel to %1: %2").arg(host, cause), Stage::Proxy});
}

} // namespace

SshTunnel::SshTunnel()
{
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    platform::tieToThisThreadOnTerminal(m_process);
    QObject::connect(&m_process, &QProcess::readyReadStandardError, &m_process,
                     [this] { m_messages = (m_messages + m_process.readAllStandardError()).right(keptOutput); });
}

SshTunnel::~SshTunnel()
{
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

    Clock clock;
    QTcpSocket probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    const auto startedAt = now();
    while (probe.state() != QAbstractSocket::ConnectedState && isRunning()) {
        if (probe.state() == QAbstractSocket::UnconnectedState)
            probe.connectToHost(proxy->host, proxy->port);
        if (now() > startedAt + timeToLogIn)
            co_return noTunnel(host, Tr::tr("ssh did not log in within two minutes. %1").arg(takeMessages()));
        if (listener && now() > startedAt + 2s && !m_messages.isEmpty())
            listener(takeMessages());
        if (co_await sleepFor(clock, 25ms, stop) == Wake::Stopped)
            co_return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
    }
    const auto messages = takeMessages();
    if (isRunning())
        co_return proxy;
    co_return noTunnel(host,
                       messages.isEmpty() ? Tr::tr("ssh ended with status %1.").arg(m_process.exitCode()) : messages);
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

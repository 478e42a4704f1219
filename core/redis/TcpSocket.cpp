#include "lockscope/redis/TcpSocket.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/redis/TlsSetup.h"

#include <QAbstractEventDispatcher>
#include <QHostInfo>
#include <QNetworkProxy>
#include <QSocketNotifier>
#include <QSslSocket>
#include <QThreadPool>

namespace lockscope::redis {

TcpSocket::TcpSocket(const Server& server)
    : m_server(server)
    , m_address(server.reachableAddressOf(server.endpoint()))
    // A coroutine may destroy this object from inside the socket's own signal, so the socket is deleted later.
    // Its parent sees to it if the thread ends first.
    , m_socket(server.tls ? new QSslSocket(QAbstractEventDispatcher::instance())
                          : new QTcpSocket(QAbstractEventDispatcher::instance()))
{
    m_socket->setProxy(server.proxy ? QNetworkProxy(QNetworkProxy::Socks5Proxy, server.proxy->host, server.proxy->port)
                                    : QNetworkProxy(QNetworkProxy::NoProxy));
    connect(m_socket, &QTcpSocket::hostFound, this, [this] { m_stage = ConnectStage::Tcp; });
    connect(m_socket, &QTcpSocket::connected, this, [this] {
        m_socket->setSocketOption(QTcpSocket::LowDelayOption, 1);
        m_socket->setSocketOption(QTcpSocket::KeepAliveOption, 1);
        m_stage = m_server.tls ? ConnectStage::Tls : ConnectStage::Login;
        if (!m_server.tls)
            Q_EMIT opened();
    });
    // Unlike readyRead, this one is also emitted in an event loop that is nested in its own slot.
    connect(m_socket, &QTcpSocket::channelReadyRead, this, [this] { Q_EMIT received(m_socket->readAll()); });
    connect(m_socket, &QTcpSocket::errorOccurred, this, &TcpSocket::reportError);
}

TcpSocket::~TcpSocket()
{
    abort();
    m_socket->deleteLater();
}

void TcpSocket::open()
{
    if (m_address.isUnixSocket())
        openUnixSocket();
    else if (auto* secure = qobject_cast<QSslSocket*>(m_socket))
        openWithTls(*secure);
    else
        m_socket->connectToHost(m_address.host, m_address.port);
}

// QLocalSocket does the same inside, but does not pass channelReadyRead on.
void TcpSocket::openUnixSocket()
{
    m_stage = ConnectStage::Tcp;
    // Only the user can name one, or a server could lead us to any socket of this machine.
    if (m_server.tls || m_server.proxy || m_server.discoveredFrom) {
        Q_EMIT failed({ErrorCode::InvalidInput,
                       tr("A Unix socket must be the address in the URL, and takes neither TLS nor a proxy."),
                       m_stage});
    } else if (const auto descriptor = platform::connectToUnixSocket(m_address.host); !descriptor) {
        Q_EMIT failed({ErrorCode::Unreachable, descriptor.error().message, m_stage});
    } else {
        m_socket->setSocketDescriptor(*descriptor);
        m_stage = ConnectStage::Login;
        Q_EMIT opened();
    }
}

void TcpSocket::openWithTls(QSslSocket& socket)
{
    if (const auto ready = setUpTls(socket, *m_server.tls); !ready) {
        Q_EMIT failed(ready.error());
        return;
    }
    connect(&socket, &QSslSocket::sslErrors, this, [this, &socket](const QList<QSslError>& errors) {
        m_distrust = objectionTo(socket.peerCertificate(), errors, m_server);
        if (m_distrust.isEmpty())
            socket.ignoreSslErrors(errors);
    });
    connect(&socket, &QSslSocket::encrypted, this, [this, &socket] {
        m_distrust = objectionTo(socket.peerCertificate(), {}, m_server);
        if (!m_distrust.isEmpty())
            return reportError();
        m_stage = ConnectStage::Login;
        Q_EMIT opened();
    });
    socket.connectToHostEncrypted(m_address.host, m_address.port, nameToVerify(m_server));
}

void TcpSocket::write(const QByteArray& bytes)
{
    if (m_server.tls || m_server.proxy) {
        m_socket->write(bytes);
        m_socket->flush();
    } else {
        m_unsent += bytes;
        sendUnsent();
    }
}

void TcpSocket::sendUnsent()
{
    // Qt reports a broken socket when it next reads.
    const auto sent = platform::sendWithoutSignal(m_socket->socketDescriptor(), m_unsent).value_or(m_unsent.size());
    if (sent == m_unsent.size())
        m_unsent.clear();
    else
        m_unsent.remove(0, sent);

    if (!m_writable && !m_unsent.isEmpty()) {
        m_writable = std::make_unique<QSocketNotifier>(m_socket->socketDescriptor(), QSocketNotifier::Write);
        connect(m_writable.get(), &QSocketNotifier::activated, this, &TcpSocket::sendUnsent);
    }
    if (m_writable)
        m_writable->setEnabled(!m_unsent.isEmpty());
}

void TcpSocket::abort()
{
    m_writable.reset();
    m_socket->disconnect(this);
    m_socket->abort();
}

// Qt remembers an address for a minute, which outlasts a lease. Only its blocking look-up replaces it.
void TcpSocket::lookUpHostAgain()
{
    if (m_stage != ConnectStage::Name && !m_server.proxy && !m_address.isUnixSocket()
        && QHostAddress(m_address.host).isNull())
        QThreadPool::globalInstance()->tryStart([host = m_address.host] { std::ignore = QHostInfo::fromName(host); });
}

void TcpSocket::reportError()
{
    const auto error = m_socket->error();
    const auto cause = escaped(m_socket->errorString().toUtf8());
    m_wasClosedByPeer = error == QAbstractSocket::RemoteHostClosedError && m_stage == ConnectStage::Login;
    if (!m_distrust.isEmpty())
        Q_EMIT failed({ErrorCode::Unreachable, tr("TLS failed: %1").arg(m_distrust), ConnectStage::Tls});
    else if (error >= QAbstractSocket::ProxyConnectionRefusedError && error <= QAbstractSocket::ProxyProtocolError)
        Q_EMIT failed({ErrorCode::Unreachable, tr("the proxy %1 failed: %2").arg(m_server.proxy->label(), cause),
                       ConnectStage::Proxy});
    else if (error == QAbstractSocket::HostNotFoundError)
        Q_EMIT failed({ErrorCode::Unreachable, cause, ConnectStage::Name});
    else if (error == QAbstractSocket::SslInvalidUserDataError)
        Q_EMIT failed({ErrorCode::Unreachable, tr("TLS failed: %1. Check that --key belongs to --cert").arg(cause),
                       ConnectStage::Tls});
    else if (m_stage == ConnectStage::Tls)
        Q_EMIT failed({ErrorCode::Unreachable,
                       tr("TLS failed: %1. If it does not use TLS, write redis://. If it wants a client certificate, "
                          "give --cert and --key")
                           .arg(cause),
                       ConnectStage::Tls});
    else
        Q_EMIT failed({ErrorCode::Unreachable, cause, m_stage});
}

} // namespace lockscope::redis

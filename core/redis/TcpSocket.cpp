#include "lockscope/redis/TcpSocket.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Platform.h"
#include "lockscope/redis/TlsSetup.h"

#include <QAbstractEventDispatcher>
#include <QHostInfo>
#include <QNetworkProxy>
#include <QSslSocket>
#include <QThreadPool>

namespace lockscope::redis {

TcpSocket::TcpSocket(const Server& server)
    : m_server(server)
    // A coroutine may destroy this object from inside the socket's own signal, so the socket is deleted later.
    // Its parent sees to it if the thread ends first.
    , m_socket(server.tls ? new QSslSocket(QAbstractEventDispatcher::instance())
                          : new QTcpSocket(QAbstractEventDispatcher::instance()))
{
    m_socket->setProxy(server.proxy ? QNetworkProxy(QNetworkProxy::Socks5Proxy, server.proxy->host, server.proxy->port)
                                    : QNetworkProxy(QNetworkProxy::NoProxy));
    connect(m_socket, &QTcpSocket::hostFound, this, [this] { m_stage = Stage::Tcp; });
    connect(m_socket, &QTcpSocket::connected, this, [this] {
        m_socket->setSocketOption(QTcpSocket::LowDelayOption, 1);
        m_socket->setSocketOption(QTcpSocket::KeepAliveOption, 1);
        m_stage = m_server.tls ? Stage::Tls : Stage::Login;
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
    auto* secure = qobject_cast<QSslSocket*>(m_socket);
    if (secure == nullptr) {
        m_socket->connectToHost(m_server.host, m_server.port);
    } else if (const auto ready = setUpTls(*secure, *m_server.tls); !ready) {
        Q_EMIT failed(ready.error());
    } else {
        connect(secure, &QSslSocket::encrypted, this, [this] {
            m_stage = Stage::Login;
            Q_EMIT opened();
        });
        const auto& name = m_server.tls->serverName;
        secure->connectToHostEncrypted(m_server.host, m_server.port, name.isEmpty() ? m_server.host : name);
    }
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
    if (m_stage != Stage::Name && !m_server.proxy && QHostAddress(m_server.host).isNull())
        QThreadPool::globalInstance()->tryStart([host = m_server.host] { std::ignore = QHostInfo::fromName(host); });
}

void TcpSocket::reportError()
{
    const auto error = m_socket->error();
    const auto cause = escaped(m_socket->errorString().toUtf8());
    if (error >= QAbstractSocket::ProxyConnectionRefusedError && error <= QAbstractSocket::ProxyProtocolError)
        Q_EMIT failed(
            {ErrorCode::Unreachable, tr("the proxy %1 failed: %2").arg(m_server.proxy->label(), cause), Stage::Proxy});
    else if (error == QAbstractSocket::HostNotFoundError)
        Q_EMIT failed({ErrorCode::Unreachable, cause, Stage::Name});
    else if (m_stage == Stage::Tls || error == QAbstractSocket::SslInvalidUserDataError)
        Q_EMIT failed({ErrorCode::Unreachable, tr("TLS failed: %1").arg(cause), Stage::Tls});
    else
        Q_EMIT failed({ErrorCode::Unreachable, cause, m_stage});
}

} // namespace lockscope::redis

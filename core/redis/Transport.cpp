#include "lockscope/redis/Transport.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/redis/TlsSetup.h"

#include <QAbstractEventDispatcher>
#include <QNetworkProxy>
#include <QSslSocket>

namespace lockscope::redis {

Transport::Transport(Clock& clock, Link& link, const Server& server)
    : m_clock(clock)
    , m_link(link)
    , m_server(server)
    // A coroutine may destroy the transport from inside the socket's own signal, so the socket is deleted later.
    // Its parent sees to it if the thread ends first.
    , m_socket(server.tls ? new QSslSocket(QAbstractEventDispatcher::instance())
                          : new QTcpSocket(QAbstractEventDispatcher::instance()))
    , m_outbound(clock,
                 [this](const QByteArray& bytes) {
                     m_socket->write(bytes);
                     m_socket->flush();
                 })
    , m_inbound(clock, [this](const QByteArray& bytes) { Q_EMIT received(bytes); })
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
    connect(m_socket, &QTcpSocket::channelReadyRead, this, &Transport::read);
    connect(m_socket, &QTcpSocket::errorOccurred, this, &Transport::reportSocketError);
    connect(&m_link, &Link::wasCut, this, [this] { Q_EMIT failed({ErrorCode::Unreachable, tr("the link was cut")}); });
}

Transport::~Transport()
{
    abort();
    m_socket->deleteLater();
}

void Transport::open()
{
    auto* secure = qobject_cast<QSslSocket*>(m_socket);
    if (m_link.isCut()) {
        Q_EMIT failed({ErrorCode::Unreachable, tr("the link is cut")});
    } else if (secure == nullptr) {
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

void Transport::reportSocketError()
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

void Transport::write(const QByteArray& bytes)
{
    m_outbound.push(bytes, drawOneWayDelay());
}

void Transport::abort()
{
    m_link.disconnect(this);
    m_socket->disconnect(this);
    m_socket->abort();
    m_outbound.clear();
    m_inbound.clear();
}

Duration Transport::drawOneWayDelay() const
{
    return m_clock.drawBetween(m_link.delay(), m_link.delay() + m_link.jitter()) / 2;
}

void Transport::read()
{
    m_clock.runTurn([this] {
        Q_EMIT m_link.bytesArrived();
        if (m_socket->isOpen())
            m_inbound.push(m_socket->readAll(), drawOneWayDelay());
    });
}

Transport::DelayLine::DelayLine(Clock& clock, std::function<void(const QByteArray&)> deliver)
    : m_deliver(std::move(deliver))
    , m_alarm(clock, [this] { deliverFirst(); })
{
}

void Transport::DelayLine::push(const QByteArray& bytes, Duration delay)
{
    if (delay == 0s && m_underWay.empty()) {
        m_deliver(bytes);
        return;
    }
    m_underWay.emplace_back(now() + delay, bytes);
    if (!m_alarm.isSet())
        m_alarm.setAt(m_underWay.front().first);
}

void Transport::DelayLine::clear()
{
    m_underWay.clear();
    m_alarm.cancel();
}

void Transport::DelayLine::deliverFirst()
{
    const auto bytes = std::move(m_underWay.front().second);
    m_underWay.pop_front();
    if (!m_underWay.empty())
        m_alarm.setAt(m_underWay.front().first);
    m_deliver(bytes);
}

} // namespace lockscope::redis

#include "lockscope/redis/Transport.h"

#include <QAbstractEventDispatcher>
#include <QNetworkProxy>
#include <QTcpSocket>

namespace lockscope::redis {

Transport::Transport(Clock& clock, Link& link)
    : m_clock(clock)
    , m_link(link)
    // A coroutine may destroy the transport from inside the socket's own signal, so the socket is deleted later.
    // Its parent sees to it if the thread ends first.
    , m_socket(new QTcpSocket(QAbstractEventDispatcher::instance()))
    , m_outbound(clock,
                 [this](const QByteArray& bytes) {
                     m_socket->write(bytes);
                     m_socket->flush();
                 })
    , m_inbound(clock, [this](const QByteArray& bytes) { Q_EMIT received(bytes); })
{
    m_socket->setProxy(QNetworkProxy::NoProxy);
    connect(m_socket, &QTcpSocket::connected, this, [this] {
        m_socket->setSocketOption(QTcpSocket::LowDelayOption, 1);
        m_socket->setSocketOption(QTcpSocket::KeepAliveOption, 1);
        Q_EMIT opened();
    });
    // Unlike readyRead, this one is also emitted in an event loop that is nested in its own slot.
    connect(m_socket, &QTcpSocket::channelReadyRead, this, &Transport::read);
    connect(m_socket, &QTcpSocket::errorOccurred, this, [this] { Q_EMIT failed(m_socket->errorString()); });
    connect(&m_link, &Link::wasCut, this, [this] { Q_EMIT failed(tr("the link was cut")); });
}

Transport::~Transport()
{
    abort();
    m_socket->deleteLater();
}

void Transport::open(const Server& server)
{
    if (m_link.isCut())
        Q_EMIT failed(tr("the link is cut"));
    else
        m_socket->connectToHost(server.host, server.port);
}

void Transport::write(const QByteArray& bytes)
{
    m_outbound.push(bytes, m_link.delay() / 2);
}

void Transport::abort()
{
    m_link.disconnect(this);
    m_socket->disconnect(this);
    m_socket->abort();
    m_outbound.clear();
    m_inbound.clear();
}

void Transport::read()
{
    m_clock.runTurn([this] {
        Q_EMIT m_link.bytesArrived();
        if (m_socket->isOpen())
            m_inbound.push(m_socket->readAll(), m_link.delay() / 2);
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

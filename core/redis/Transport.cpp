#include "lockscope/redis/Transport.h"

#include "lockscope/redis/TcpSocket.h"

namespace lockscope::redis {

Transport::Transport(Scheduler& scheduler, Link& link, const Server& server)
    : m_scheduler(scheduler)
    , m_link(link)
    , m_socket(link.socketFactory() ? link.socketFactory()(server) : std::make_unique<TcpSocket>(server))
    , m_outbound(scheduler, [this](const QByteArray& bytes) { m_socket->write(bytes); })
    , m_inbound(scheduler, [this](const QByteArray& bytes) { Q_EMIT received(bytes); })
{
    connect(m_socket.get(), &Socket::opened, this, &Transport::opened);
    connect(m_socket.get(), &Socket::received, this, &Transport::receive);
    connect(m_socket.get(), &Socket::failed, this, &Transport::failed);
    connect(&m_link, &Link::wasCut, this, [this] { Q_EMIT failed({ErrorCode::Unreachable, tr("the link was cut")}); });
}

void Transport::open()
{
    if (m_link.isCut())
        Q_EMIT failed({ErrorCode::Unreachable, tr("the link is cut")});
    else
        m_socket->open();
}

void Transport::write(const QByteArray& bytes)
{
    m_outbound.push(bytes, drawOneWayDelay());
}

void Transport::abort()
{
    m_isAborted = true;
    m_link.disconnect(this);
    m_socket->disconnect(this);
    m_socket->abort();
    m_outbound.clear();
    m_inbound.clear();
}

Duration Transport::drawOneWayDelay() const
{
    return m_scheduler.drawBetween(m_link.delay(), m_link.delay() + m_link.jitter()) / 2;
}

void Transport::receive(const QByteArray& bytes)
{
    m_scheduler.runTick([this, &bytes] {
        Q_EMIT m_link.bytesArrived();
        if (!m_isAborted)
            m_inbound.push(bytes, drawOneWayDelay());
    });
}

Transport::DelayLine::DelayLine(Scheduler& scheduler, std::function<void(const QByteArray&)> deliver)
    : m_deliver(std::move(deliver))
    , m_timer(scheduler, [this] { deliverFirst(); })
{
}

void Transport::DelayLine::push(const QByteArray& bytes, Duration delay)
{
    if (delay == 0s && m_underWay.empty()) {
        m_deliver(bytes);
        return;
    }
    m_underWay.emplace_back(now() + delay, bytes);
    if (!m_timer.isSet())
        m_timer.setAt(m_underWay.front().first);
}

void Transport::DelayLine::clear()
{
    m_underWay.clear();
    m_timer.cancel();
}

void Transport::DelayLine::deliverFirst()
{
    const auto bytes = std::move(m_underWay.front().second);
    m_underWay.pop_front();
    if (!m_underWay.empty())
        m_timer.setAt(m_underWay.front().first);
    m_deliver(bytes);
}

} // namespace lockscope::redis

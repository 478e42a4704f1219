#pragma once

#include "lockscope/base/Clock.h"
#include "lockscope/redis/Link.h"
#include "lockscope/redis/Server.h"

#include <deque>

class QTcpSocket;

namespace lockscope::redis {

/// Carries the bytes of one connection over a Link.
class Transport : public QObject {
    Q_OBJECT

public:
    Transport(Clock& clock, Link& link);
    ~Transport() override;

    void open(const Server& server);
    void write(const QByteArray& bytes);
    /// Drops the connection and all that is under way. No signal follows.
    void abort();

Q_SIGNALS:
    void opened();
    /// Emitted inside a turn of the clock, so that the coroutines it wakes run straight after.
    void received(const QByteArray& bytes);
    void failed(const QString& cause);

private:
    /// Holds bytes back for a while, keeping their order.
    class DelayLine {
    public:
        DelayLine(Clock& clock, std::function<void(const QByteArray&)> deliver);
        void push(const QByteArray& bytes, Duration delay);
        void clear();

    private:
        void deliverFirst();

        std::function<void(const QByteArray&)> m_deliver;
        std::deque<std::pair<TimePoint, QByteArray>> m_underWay;
        Alarm m_alarm;
    };

    void read();

    Clock& m_clock;
    Link& m_link;
    QTcpSocket* m_socket;
    DelayLine m_outbound;
    DelayLine m_inbound;
};

} // namespace lockscope::redis

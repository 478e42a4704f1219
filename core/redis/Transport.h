#pragma once

#include "lockscope/base/async/Scheduler.h"
#include "lockscope/redis/Link.h"
#include "lockscope/redis/Socket.h"

#include <deque>

namespace lockscope::redis {

/// Carries the bytes of one connection over a Link.
class Transport : public QObject {
    Q_OBJECT

public:
    /// The server must outlive it.
    Transport(Scheduler& scheduler, Link& link, const Server& server);

    void open();
    /// What it is waiting for. Once it is open, that is the login.
    [[nodiscard]] ConnectStage stage() const { return m_socket->stage(); }
    void write(const QByteArray& bytes);
    /// Drops the connection and all that is under way. No signal follows.
    void abort();
    void lookUpHostAgain() { m_socket->lookUpHostAgain(); }
    [[nodiscard]] bool wasClosedByPeer() const { return m_socket->wasClosedByPeer(); }

Q_SIGNALS:
    void opened();
    /// Emitted inside a tick of the scheduler, so that the coroutines it wakes run straight after.
    void received(const QByteArray& bytes);
    /// The message is a cause without a full stop, unless the settings are at fault.
    void failed(const lockscope::Error& error);

private:
    /// Holds bytes back for a while, keeping their order.
    class DelayLine {
    public:
        DelayLine(Scheduler& scheduler, std::function<void(const QByteArray&)> deliver);
        void push(const QByteArray& bytes, Duration delay);
        void clear();

    private:
        void deliverFirst();

        std::function<void(const QByteArray&)> m_deliver;
        std::deque<std::pair<TimePoint, QByteArray>> m_underWay;
        Timer m_timer;
    };

    [[nodiscard]] Duration drawOneWayDelay() const;
    void receive(const QByteArray& bytes);

    Scheduler& m_scheduler;
    Link& m_link;
    std::unique_ptr<Socket> m_socket;
    bool m_isAborted = false;
    DelayLine m_outbound;
    DelayLine m_inbound;
};

} // namespace lockscope::redis

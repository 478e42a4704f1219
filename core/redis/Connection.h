#pragma once

#include "lockscope/redis/ClientOptions.h"
#include "lockscope/redis/ReplyParser.h"
#include "lockscope/redis/Transport.h"

namespace lockscope::redis {

/// One pipelined connection, from login to its first failure. It never reconnects and never sends a command twice.
class Connection : public QObject {
    Q_OBJECT

public:
    /// Called exactly once, possibly from inside the parser or send(). It must not destroy the connection.
    using ReplyHandler = std::function<void(Result<Reply>)>;

    enum class Use { Commands, Subscriptions };

    Connection(Clock& clock, Link& link, ClientOptions options, Use use);
    ~Connection() override;

    /// The commands of one turn leave in one write. This is the only way to the socket, so the read-only gate is here.
    void send(const Command& command, ReplyHandler handler);

    [[nodiscard]] bool isClosed() const { return m_state == State::Closed; }

Q_SIGNALS:
    /// A `message` or `pmessage` array, on a connection for subscriptions.
    void published(const lockscope::redis::Reply& message);
    void closed(const lockscope::Error& error);

private:
    enum class State { New, LoggingIn, Ready, Closed };

    void logIn();
    void finishLoginStep(const QByteArray& command, const Result<Reply>& reply);
    void flush();
    void receive(const QByteArray& bytes);
    void dispatch(Reply reply);
    void checkSilence();
    void breakOff(const QString& cause);
    void close(const Error& error);

    ClientOptions m_options;
    Use m_use;
    Link& m_link;
    Transport m_transport;
    ReplyParser m_parser;
    State m_state = State::New;

    std::deque<QByteArray> m_loginSteps;
    std::deque<ReplyHandler> m_handlers;
    QByteArray m_unsent;
    /// How many of the first handlers belong to commands that have left.
    size_t m_inFlight = 0;
    TimePoint m_silentSince;
    TimePoint m_silenceCheckDue;
    Alarm m_flushAlarm;
    Alarm m_silenceAlarm;
};

} // namespace lockscope::redis

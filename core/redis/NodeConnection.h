#pragma once

#include "lockscope/redis/ClientOptions.h"
#include "lockscope/redis/ReplyParser.h"
#include "lockscope/redis/Transport.h"

namespace lockscope::redis {

class PasswordCommand;

/// One pipelined connection, from login to its first failure. It never reconnects and never sends a command twice.
class NodeConnection : public QObject {
    Q_OBJECT

public:
    /// Called exactly once, possibly from inside the parser or send(). It must not destroy the connection.
    /// An error reply is passed on as a reply.
    using ReplyHandler = std::function<void(Result<Reply>)>;

    /// One for `Monitor` sends nothing but MONITOR, which no other read-only connection may.
    enum class Use { Commands, Subscriptions, Monitor };

    /// It connects when it has a command to send, but not before `opensAt`.
    NodeConnection(Scheduler& scheduler, Link& link, ClientOptions options, Use use, TimePoint opensAt);
    ~NodeConnection() override;

    /// The commands of one tick leave in one write. This is the only way to the socket, so the read-only gate is here.
    void send(const Command& command, ReplyHandler handler);

    [[nodiscard]] bool isClosed() const { return m_state == State::Closed; }
    [[nodiscard]] bool isIdle() const { return m_owed.empty(); }
    [[nodiscard]] quint64 serial() const { return m_serial; }
    void breakOff(const QString& cause);
    void lookUpHostAgain() { m_transport.lookUpHostAgain(); }
    [[nodiscard]] bool wasClosedByPeer() const { return m_transport.wasClosedByPeer(); }
    /// Before the first command. See Capabilities::takesOnlyKeyCommands.
    void limitToKeyCommands() { m_takesOnlyKeyCommands = true; }

Q_SIGNALS:
    void loggedIn();
    /// A `message`, `pmessage` or `smessage` array, on a connection for subscriptions; or a line of MONITOR.
    void published(const lockscope::redis::Reply& message);
    /// Before the handlers of its commands are told, and closed() after.
    void closing(bool hadLoggedIn);
    void closed(const lockscope::Error& error);

private:
    enum class State { New, LoggingIn, Ready, Closed };

    struct Owed {
        ReplyHandler handler;
        /// How long the command itself tells the server to keep silent.
        Milliseconds blocksFor;
    };

    void open();
    void startLoginTimeout();
    void fetchPassword();
    void logIn(const QByteArray& password);
    void finishLoginStep(const QByteArray& command, const Result<Reply>& reply);
    void flush();
    void receive(const QByteArray& bytes);
    void dispatch(Reply reply);
    [[nodiscard]] bool meansSlotMoved(const Reply& reply);
    void checkSilence();
    void transportFailed(const Error& error);
    void close(const Error& error);

    quint64 m_serial;
    ClientOptions m_options;
    Use m_use;
    Link& m_link;
    Transport m_transport;
    ReplyParser m_parser;
    State m_state = State::New;
    bool m_takesOnlyKeyCommands = false;

    std::shared_ptr<PasswordCommand> m_passwordCommand;
    std::deque<QByteArray> m_loginSteps;
    std::deque<Owed> m_owed;
    QByteArray m_unsent;
    /// How many of the first replies that are owed belong to commands that have left.
    size_t m_inFlight = 0;
    TimePoint m_silentSince;
    TimePoint m_silenceCheckDue;
    bool m_hasHeard = false;
    int m_shardUnsubscriptionsDue = 0;
    TimePoint m_opensAt;
    Timer m_openTimer;
    Timer m_flushTimer;
    Timer m_silenceTimer;
};

} // namespace lockscope::redis

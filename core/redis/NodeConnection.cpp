#include "lockscope/redis/NodeConnection.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/redis/PasswordCommand.h"

#include <QLoggingCategory>

namespace lockscope::redis {

namespace {

/// More than this leaves at once, so that the server works on it while the tick goes on.
constexpr qsizetype eagerFlushBytes = 4096;
/// hiredis moves its whole buffer after each kilobyte that it parses.
constexpr qsizetype parserChunkBytes = 16384;

Q_LOGGING_CATEGORY(logging, "lockscope.redis", QtWarningMsg)

std::atomic<quint64> lastSerial = 0;

Milliseconds blockingTimeOf(const Command& command)
{
    return command.name() == "WAIT" ? Milliseconds(command.words().back().toInt()) : 0ms;
}

/// For a node that could not be reached, if the user never typed the address that was tried.
QString originOfAddress(const Server& node)
{
    if (const auto reachable = node.reachableAddressOf(node.endpoint()); reachable != node.endpoint())
        return NodeConnection::tr("It is mapped to %1 (--map).").arg(reachable.label());
    if (!node.discoveredFrom)
        return {};
    return NodeConnection::tr(
               "The server announced that address. If the node is up, and has another address from here, "
               "give --map %1=HOST:PORT.")
        .arg(node.endpoint().label());
}

} // namespace

NodeConnection::NodeConnection(Scheduler& scheduler, Link& link, ClientOptions options, Use use, TimePoint opensAt)
    : m_serial(++lastSerial)
    , m_options(std::move(options))
    , m_use(use)
    , m_link(link)
    , m_transport(scheduler, link, m_options.server)
    , m_opensAt(opensAt)
    , m_openTimer(scheduler, [this] { open(); })
    , m_flushTimer(scheduler, [this] { flush(); })
    , m_silenceTimer(scheduler, [this] { checkSilence(); })
{
    connect(&m_transport, &Transport::opened, this, &NodeConnection::fetchPassword);
    connect(&m_transport, &Transport::received, this, &NodeConnection::receive);
    connect(&m_transport, &Transport::failed, this, &NodeConnection::transportFailed);
}

NodeConnection::~NodeConnection()
{
    disconnect(this, &NodeConnection::closing, nullptr, nullptr);
    close({ErrorCode::Cancelled, tr("The connection to %1 was closed.").arg(m_options.server.label())});
}

void NodeConnection::send(const Command& command, ReplyHandler handler)
{
    if (isClosed())
        return handler(fail(ErrorCode::Unreachable, tr("Lost the connection to %1.").arg(m_options.server.label())));
    const bool isOwnMonitor = m_use == Use::Monitor && command.name() == "MONITOR";
    if (const auto allowed = command.isAllowedWith(m_options.access); !allowed && !isOwnMonitor)
        return handler(fail(allowed.error()));
    if (m_takesOnlyKeyCommands && !command.passesKeyProxy()) {
        return handler(
            fail(ErrorCode::Denied, tr("%1 is a proxy, such as twemproxy, that hangs up on %2.")
                                        .arg(m_options.server.label(), QString::fromLatin1(command.name()))));
    }
    if (m_use == Use::Subscriptions && command.name() == "SUNSUBSCRIBE")
        ++m_shardUnsubscriptionsDue;
    command.appendWireFormat(m_unsent);
    m_owed.push_back({std::move(handler), blockingTimeOf(command)});

    if (m_state == State::New) {
        m_state = State::LoggingIn;
        m_openTimer.setAt(m_opensAt);
    } else if (m_unsent.size() >= eagerFlushBytes) {
        flush();
    } else {
        m_flushTimer.setAtEndOfTick();
    }
    Q_EMIT m_link.commandSent(command);
}

void NodeConnection::open()
{
    startLoginTimeout();
    m_transport.open();
}

void NodeConnection::startLoginTimeout()
{
    m_silentSince = now();
    m_silenceCheckDue = m_silentSince + m_options.timeouts.connect;
    m_silenceTimer.setAt(m_silenceCheckDue);
}

// Only now, so that the command is not run over and over for a server that is down.
void NodeConnection::fetchPassword()
{
    const auto& server = m_options.server;
    if (server.passwordCommand.isEmpty())
        return logIn(server.password);
    m_silenceTimer.cancel();
    m_passwordCommand = PasswordCommand::run(server.passwordCommand, m_options.timeouts.passwordCommand);
    connect(m_passwordCommand.get(), &PasswordCommand::finished, this, [this](const Result<QByteArray>& password) {
        m_passwordCommand.reset();
        if (isClosed())
            return;
        if (!password)
            return close(password.error());
        startLoginTimeout();
        logIn(*password);
    });
}

// Nothing else leaves until the login has been answered: after a failed SELECT it would run in the wrong database.
void NodeConnection::logIn(const QByteArray& password)
{
    const auto& server = m_options.server;
    QByteArray bytes;
    const auto add = [&](const Command& step) {
        step.appendWireFormat(bytes);
        m_loginSteps.push_back(step.name());
    };
    if (!server.user.isEmpty() && server.user != "default")
        add(Command("AUTH", server.user, password));
    else if (!password.isEmpty())
        add(Command("AUTH", password));
    if (server.database != 0)
        add(Command("SELECT", server.database));
    add(Command("PING"));
    if (!m_options.name.isEmpty() && !m_takesOnlyKeyCommands)
        add(Command("CLIENT", "SETNAME", m_options.name));
    m_transport.write(bytes);
}

void NodeConnection::finishLoginStep(const QByteArray& command, const Result<Reply>& reply)
{
    const auto server = m_options.server.label();
    // A server that is loading or busy has let us in, and will put off each command by itself.
    // One that cannot save refuses PING, and serves reads.
    const auto isWelcome = [](const Error& error) {
        return error.code == ErrorCode::Denied || error.code == ErrorCode::Unreachable
            || error.message.contains("MISCONF");
    };
    if (reply || command == "CLIENT" || (command == "PING" && isWelcome(reply.error()))) {
        if (m_loginSteps.empty()) {
            m_state = State::Ready;
            m_silenceTimer.cancel();
            Q_EMIT loggedIn();
            flush();
        }
        return;
    }

    const auto& [code, message, stage] = reply.error();
    // Some refusals of AUTH quote its arguments, so only those known to come from elsewhere are shown.
    const bool isTurnedAway = message.contains("max number of clients") || message.contains("in protected mode");
    if (command == "AUTH" && message.contains("without any password configured"))
        close(
            {ErrorCode::Authentication, tr("%1 has no password, but one was given.").arg(server), ConnectStage::Login});
    else if (command == "AUTH" && !isTurnedAway)
        close({ErrorCode::Authentication, tr("%1 did not accept the user name or password.").arg(server),
               ConnectStage::Login});
    else if (code == ErrorCode::Authentication)
        close({code, tr("%1 needs a password.").arg(server), ConnectStage::Login});
    else
        close({ErrorCode::Unreachable, tr("Cannot use %1. %2").arg(server, message), ConnectStage::Login});
}

void NodeConnection::flush()
{
    if (m_state != State::Ready || m_unsent.isEmpty())
        return;
    if (m_inFlight == 0)
        m_silentSince = now();
    if (!m_silenceTimer.isSet()) {
        m_silenceCheckDue = m_silentSince + m_options.timeouts.reply;
        m_silenceTimer.setAt(m_silenceCheckDue);
    }
    m_inFlight = m_owed.size();
    m_transport.write(std::exchange(m_unsent, {}));
}

void NodeConnection::receive(const QByteArray& bytes)
{
    m_hasHeard = true;
    if (m_state == State::Ready)
        m_silentSince = now();
    for (qsizetype at = 0; at < bytes.size(); at += parserChunkBytes) {
        m_parser.feed(QByteArrayView(bytes).sliced(at, std::min(parserChunkBytes, bytes.size() - at)));
        while (!isClosed()) {
            auto parsed = m_parser.next();
            if (!parsed)
                breakOff(parsed.error().message);
            else if (auto& reply = *parsed)
                dispatch(std::move(*reply));
            else
                break;
        }
    }
}

void NodeConnection::dispatch(Reply reply)
{
    if (!m_loginSteps.empty()) {
        const auto command = std::move(m_loginSteps.front());
        m_loginSteps.pop_front();
        finishLoginStep(command, std::move(reply).toResult());
    } else if (m_use == Use::Monitor ? m_inFlight == 0
                                     : m_use == Use::Subscriptions && reply[0].bytes.endsWith("message")) {
        Q_EMIT published(reply);
    } else if (m_use == Use::Subscriptions && meansSlotMoved(reply)) {
        breakOff(tr("a channel has moved to another node"));
    } else if (m_inFlight == 0) {
        breakOff(tr("it sent a reply that was not asked for"));
    } else {
        const auto handler = std::move(m_owed.front().handler);
        m_owed.pop_front();
        --m_inFlight;
        reply.origin = m_serial;
        handler(std::move(reply));
    }
}

// A node that loses a slot ends its sharded subscriptions with a message that looks just like a reply. Replies could
// then be mismatched, so every subscription starts afresh.
bool NodeConnection::meansSlotMoved(const Reply& reply)
{
    return reply.errorWord() == "MOVED" || (reply[0].bytes == "sunsubscribe" && --m_shardUnsubscriptionsDue < 0);
}

void NodeConnection::checkSilence()
{
    constexpr auto grace = 100ms;
    if (m_state == State::Ready && m_inFlight == 0)
        return;
    const auto& timeouts = m_options.timeouts;
    const auto limit = m_state == State::Ready ? timeouts.reply + m_owed.front().blocksFor : timeouts.connect;
    // A late timer means that this process stood still, and the reply may be waiting to be read.
    const bool wasStalled = now() > m_silenceCheckDue + grace;
    if (!wasStalled && now() >= m_silentSince + limit) {
        // Replies are matched by order alone, so the connection cannot go on without this one.
        const auto cause = m_transport.stage() == ConnectStage::Tls
                             ? tr("no TLS handshake within %1, so it may not use TLS, and need redis://")
                             : tr("no reply within %1");
        breakOff(cause.arg(formatDuration(limit)));
        return;
    }
    m_silenceCheckDue = std::max(m_silentSince + limit, now() + (wasStalled ? grace : 0ms));
    m_silenceTimer.setAt(m_silenceCheckDue);
}

void NodeConnection::breakOff(const QString& cause)
{
    transportFailed({ErrorCode::Unreachable, cause, m_transport.stage()});
}

void NodeConnection::transportFailed(const Error& error)
{
    const auto server = m_options.server.label();
    if (m_state == State::Ready)
        return close({error.code, tr("Lost the connection to %1: %2.").arg(server, error.message)});
    if (error.code != ErrorCode::Unreachable)
        return close(error);

    auto message = tr("Cannot reach %1: %2.").arg(server, error.message);
    auto stage = error.stage;
    // With TLS 1.3 a server turns a client's certificate down only after the handshake.
    if (stage == ConnectStage::Login && m_options.server.tls && !m_hasHeard) {
        message += ' ' + tr("It may want a client certificate, or another one (--cert, --key).");
        stage = ConnectStage::Tls;
    } else if (stage == ConnectStage::Login && !m_options.server.tls && m_options.server.port != 0) {
        message += ' ' + tr("If it uses TLS, write rediss://.");
    } else if (stage != ConnectStage::Login && stage != ConnectStage::Tls && stage != ConnectStage::None) {
        message += ' ' + originOfAddress(m_options.server);
    }
    if (stage == ConnectStage::Login && m_options.server.database != 0 && wasClosedByPeer())
        message += ' ' + tr("If it is a proxy such as twemproxy, leave out the database.");
    close({error.code, message.trimmed(), stage});
}

void NodeConnection::close(const Error& error)
{
    const auto before = std::exchange(m_state, State::Closed);
    if (before == State::Closed)
        return;
    m_transport.abort();
    m_passwordCommand.reset();
    m_openTimer.cancel();
    m_flushTimer.cancel();
    m_silenceTimer.cancel();
    qCDebug(logging, "%s", qPrintable(error.message));
    Q_EMIT closing(before == State::Ready);
    for (size_t index = 0; const auto& owed : std::exchange(m_owed, {}))
        owed.handler(fail({index++ < m_inFlight ? ErrorCode::OutcomeUnknown : error.code, error.message, error.stage}));
    Q_EMIT closed(error);
}

} // namespace lockscope::redis

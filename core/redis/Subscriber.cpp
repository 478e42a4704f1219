#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

namespace {

/// A listener sends nothing else, so without a ping it would never learn that its connection is dead.
constexpr auto pingInterval = 5s;

void ignoreReply(const Result<Reply>& /*reply*/) {}

} // namespace

Subscriber::Subscriber(Clock& clock, std::function<std::unique_ptr<Connection>()> openConnection)
    : m_openConnection(std::move(openConnection))
    , m_requestAlarm(clock, [this] { sendRequests(); })
    , m_pingAlarm(clock, [this] { ping(); })
{
}

Subscriber::~Subscriber()
{
    m_connection.reset();
}

void Subscriber::add(const Topic& topic, bool bothWays, Subscription& subscription)
{
    m_bothWays = m_bothWays || bothWays;
    connect(&subscription, &QObject::destroyed, this,
            [this, topic, address = &subscription] { forget(topic, address); });
    m_requests.push_back({topic, &subscription});
    m_requestAlarm.setAtEndOfTurn();
}

void Subscriber::hangUp(const QString& cause)
{
    if (m_connection)
        m_connection->breakOff(cause);
}

void Subscriber::sendRequests()
{
    for (const auto& request : std::exchange(m_requests, {})) {
        if (!request.subscription)
            continue;
        const auto& [name, isPattern] = request.topic;
        auto& open = connection();
        m_subscriptions.insert(request.topic, request.subscription);
        // One name to a command, so that each has exactly one reply.
        if (m_bothWays && !isPattern)
            open.send(Command("SSUBSCRIBE", name), std::bind_front(&Subscriber::noteAnswer, this, request, false));
        open.send(Command(isPattern ? "PSUBSCRIBE" : "SUBSCRIBE", name),
                  std::bind_front(&Subscriber::noteAnswer, this, request, true));
    }
    if (!m_pingAlarm.isSet())
        m_pingAlarm.setAfter(pingInterval);
}

void Subscriber::noteAnswer(const Request& request, bool isLast, Result<Reply> answer)
{
    // If the connection broke, endAll() follows.
    if (!answer || request.subscription.isNull() || !m_subscriptions.contains(request.topic, request.subscription))
        return;
    if (const auto accepted = std::move(*answer).toResult(); !accepted) {
        forget(request.topic, request.subscription);
        Q_EMIT request.subscription->ended(accepted.error());
    } else if (isLast) {
        Q_EMIT request.subscription->confirmed();
    }
}

void Subscriber::forget(const Topic& topic, Subscription* subscription)
{
    if (m_subscriptions.remove(topic, subscription) == 0 || m_subscriptions.contains(topic) || m_connection->isClosed())
        return;
    m_connection->send(Command(topic.isPattern ? "PUNSUBSCRIBE" : "UNSUBSCRIBE", topic.name), ignoreReply);
    if (m_bothWays && !topic.isPattern)
        m_connection->send(Command("SUNSUBSCRIBE", topic.name), ignoreReply);
}

void Subscriber::deliver(const Reply& message)
{
    const Topic topic{.name = message[1].bytes, .isPattern = message[0].bytes == "pmessage"};
    const size_t channelAt = topic.isPattern ? 2 : 1;
    const bool mayBeACopy = m_bothWays && message[0].bytes == "message";
    for (auto* subscription : m_subscriptions.values(topic))
        Q_EMIT subscription->messageReceived(message[channelAt].bytes, message[channelAt + 1].bytes, mayBeACopy);
}

void Subscriber::endAll(const Error& error)
{
    for (auto* subscription : std::exchange(m_subscriptions, {}))
        Q_EMIT subscription->ended(error);
}

void Subscriber::ping()
{
    if (m_subscriptions.isEmpty())
        return;
    m_connection->send(Command("PING"), ignoreReply);
    m_pingAlarm.setAfter(pingInterval);
}

Connection& Subscriber::connection()
{
    if (!m_connection || m_connection->isClosed()) {
        m_connection = m_openConnection();
        connect(m_connection.get(), &Connection::published, this, &Subscriber::deliver);
        connect(m_connection.get(), &Connection::closed, this, &Subscriber::endAll);
    }
    return *m_connection;
}

} // namespace lockscope::redis

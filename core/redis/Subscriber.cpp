#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

namespace {

/// A listener sends nothing else, so without a ping it would never learn that its connection is dead.
constexpr auto pingInterval = 5s;

void ignoreReply(const Result<Reply>& /*reply*/) {}

} // namespace

Enrolment::Enrolment(Topic itsTopic, Receiver& itsReceiver)
    : topic(std::move(itsTopic))
    , receiver(itsReceiver)
{
}

Enrolment::~Enrolment()
{
    if (subscriber)
        subscriber->forget(*this);
}

Subscriber::Subscriber(Clock& clock, std::function<std::unique_ptr<Connection>()> openConnection)
    : m_openConnection(std::move(openConnection))
    , m_requestTimer(clock, [this] { sendRequests(); })
    , m_pingTimer(clock, [this] { ping(); })
{
}

Subscriber::~Subscriber()
{
    m_connection.reset();
}

void Subscriber::add(const std::shared_ptr<Enrolment>& enrolment, bool bothWays)
{
    m_bothWays = m_bothWays || bothWays;
    enrolment->subscriber = this;
    m_requests.emplace_back(enrolment);
    m_requestTimer.setAtEndOfTurn();
}

void Subscriber::hangUp(const QString& cause)
{
    if (m_connection)
        m_connection->breakOff(cause);
}

void Subscriber::sendRequests()
{
    for (const auto& request : std::exchange(m_requests, {})) {
        const auto enrolment = request.lock();
        if (!enrolment)
            continue;
        const auto& [name, isPattern] = enrolment->topic;
        auto& open = connection();
        m_subscriptions.insert(enrolment->topic, enrolment.get());
        // One name to a command, so that each has exactly one reply.
        if (m_bothWays && !isPattern)
            open.send(Command("SSUBSCRIBE", name), std::bind_front(&Subscriber::noteAnswer, this, request, false));
        open.send(Command(isPattern ? "PSUBSCRIBE" : "SUBSCRIBE", name),
                  std::bind_front(&Subscriber::noteAnswer, this, request, true));
    }
    if (!m_pingTimer.isSet())
        m_pingTimer.setAfter(pingInterval);
}

void Subscriber::noteAnswer(const Request& request, bool isLast, Result<Reply> answer)
{
    const auto enrolment = request.lock();
    // If the connection broke, endAll() follows.
    if ((!answer && answer.error().code != ErrorCode::Denied) || !enrolment
        || !m_subscriptions.contains(enrolment->topic, enrolment.get()))
        return;
    const auto accepted = std::move(answer).and_then(&Reply::toResult);
    // Dragonfly's cluster has only sharded channels, and that one has been accepted.
    const bool hasShardedOne = isLast && m_bothWays && !enrolment->topic.isPattern;
    if (!accepted && !(hasShardedOne && isCommandUnknown(accepted.error()))) {
        forget(*enrolment);
        enrolment->receiver.subscriptionEnded(accepted.error());
    } else if (isLast) {
        enrolment->receiver.subscriptionConfirmed();
    }
}

void Subscriber::forget(Enrolment& enrolment)
{
    const auto& topic = enrolment.topic;
    if (m_subscriptions.remove(topic, &enrolment) == 0 || m_subscriptions.contains(topic) || m_connection->isClosed())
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
    for (auto* enrolment : m_subscriptions.values(topic))
        enrolment->receiver.receive(message[channelAt].bytes, message[channelAt + 1].bytes, mayBeACopy);
}

void Subscriber::endAll(const Error& error)
{
    for (auto* enrolment : std::exchange(m_subscriptions, {}))
        enrolment->receiver.subscriptionEnded(error);
}

void Subscriber::ping()
{
    if (m_subscriptions.isEmpty())
        return;
    m_connection->send(Command("PING"), ignoreReply);
    m_pingTimer.setAfter(pingInterval);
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

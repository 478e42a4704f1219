#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

namespace {

/// A listener sends nothing else, so without a ping it would never learn that its connection is dead.
constexpr auto pingInterval = 5s;

void ignoreReply(const Result<Reply>& /*reply*/) {}

} // namespace

SubscriptionHandle::SubscriptionHandle(Topic itsTopic, Receiver& itsReceiver)
    : topic(std::move(itsTopic))
    , receiver(itsReceiver)
{
}

SubscriptionHandle::~SubscriptionHandle()
{
    if (subscriber)
        subscriber->forget(*this);
}

Subscriber::Subscriber(Scheduler& scheduler, std::function<std::unique_ptr<NodeConnection>()> openConnection)
    : m_openConnection(std::move(openConnection))
    , m_requestTimer(scheduler, [this] { sendRequests(); })
    , m_pingTimer(scheduler, [this] { ping(); })
{
}

Subscriber::~Subscriber()
{
    m_connection.reset();
}

void Subscriber::add(const std::shared_ptr<SubscriptionHandle>& subscriptionHandle, bool bothWays)
{
    m_bothWays = m_bothWays || bothWays;
    subscriptionHandle->subscriber = this;
    m_requests.emplace_back(subscriptionHandle);
    m_requestTimer.setAtEndOfTick();
}

void Subscriber::hangUp(const QString& cause)
{
    if (m_connection)
        m_connection->breakOff(cause);
}

void Subscriber::sendRequests()
{
    for (const auto& request : std::exchange(m_requests, {})) {
        const auto subscriptionHandle = request.lock();
        if (!subscriptionHandle)
            continue;
        const auto& [name, isPattern] = subscriptionHandle->topic;
        auto& open = connection();
        m_subscriptions.insert(subscriptionHandle->topic, subscriptionHandle.get());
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
    const auto subscriptionHandle = request.lock();
    // If the connection broke, endAll() follows.
    if ((!answer && answer.error().code != ErrorCode::Denied) || !subscriptionHandle
        || !m_subscriptions.contains(subscriptionHandle->topic, subscriptionHandle.get()))
        return;
    const auto accepted = std::move(answer).and_then(&Reply::toResult);
    // Dragonfly's cluster has only sharded channels, and that one has been accepted.
    const bool hasShardedOne = isLast && m_bothWays && !subscriptionHandle->topic.isPattern;
    if (!accepted && !(hasShardedOne && isCommandUnknown(accepted.error()))) {
        forget(*subscriptionHandle);
        subscriptionHandle->receiver.subscriptionEnded(accepted.error());
    } else if (isLast) {
        subscriptionHandle->receiver.subscriptionConfirmed();
    }
}

void Subscriber::forget(SubscriptionHandle& subscriptionHandle)
{
    const auto& topic = subscriptionHandle.topic;
    if (m_subscriptions.remove(topic, &subscriptionHandle) == 0 || m_subscriptions.contains(topic)
        || m_connection->isClosed())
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
    for (auto* subscriptionHandle : m_subscriptions.values(topic))
        subscriptionHandle->receiver.receive(message[channelAt].bytes, message[channelAt + 1].bytes, mayBeACopy);
}

void Subscriber::endAll(const Error& error)
{
    for (auto* subscriptionHandle : std::exchange(m_subscriptions, {}))
        subscriptionHandle->receiver.subscriptionEnded(error);
}

void Subscriber::ping()
{
    if (m_subscriptions.isEmpty())
        return;
    m_connection->send(Command("PING"), ignoreReply);
    m_pingTimer.setAfter(pingInterval);
}

NodeConnection& Subscriber::connection()
{
    if (!m_connection || m_connection->isClosed()) {
        m_connection = m_openConnection();
        connect(m_connection.get(), &NodeConnection::published, this, &Subscriber::deliver);
        connect(m_connection.get(), &NodeConnection::closed, this, &Subscriber::endAll);
    }
    return *m_connection;
}

} // namespace lockscope::redis

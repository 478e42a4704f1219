#include "lockscope/redis/Subscriber.h"

namespace lockscope::redis {

Subscriber::Subscriber(Clock& clock, Link& link, ClientOptions options)
    : m_clock(clock)
    , m_link(link)
    , m_options(std::move(options))
    , m_requestAlarm(clock, [this] { sendRequests(); })
{
}

Subscriber::~Subscriber()
{
    m_connection.reset();
}

std::unique_ptr<Subscription> Subscriber::subscribe(const Topic& topic)
{
    auto subscription = std::make_unique<Subscription>();
    connect(subscription.get(), &QObject::destroyed, this,
            [this, topic, address = subscription.get()] { forget(topic, address); });
    m_requests.emplace_back(topic, subscription.get());
    m_requestAlarm.setAtEndOfTurn();
    return subscription;
}

void Subscriber::sendRequests()
{
    for (const auto& request : std::exchange(m_requests, {})) {
        const auto& [topic, subscription] = request;
        if (!subscription)
            continue;
        auto& open = connection();
        m_subscriptions.insert(topic, subscription);
        // One name to a command, so that each has exactly one reply.
        open.send(Command(topic.isPattern ? "PSUBSCRIBE" : "SUBSCRIBE", topic.name),
                  [this, request](const Result<Reply>& reply) {
                      if (!request.second)
                          return;
                      if (reply)
                          Q_EMIT request.second->confirmed();
                      else if (m_subscriptions.remove(request.first, request.second) > 0)
                          Q_EMIT request.second->ended(reply.error());
                  });
    }
}

void Subscriber::forget(const Topic& topic, Subscription* subscription)
{
    if (m_subscriptions.remove(topic, subscription) > 0 && !m_subscriptions.contains(topic))
        connection().send(Command(topic.isPattern ? "PUNSUBSCRIBE" : "UNSUBSCRIBE", topic.name), [](const auto&) {});
}

void Subscriber::deliver(const Reply& message)
{
    const Topic topic{.name = message[1].bytes, .isPattern = message[0].bytes == "pmessage"};
    const size_t channelAt = topic.isPattern ? 2 : 1;
    for (auto* subscription : m_subscriptions.values(topic))
        Q_EMIT subscription->messageReceived(message[channelAt].bytes, message[channelAt + 1].bytes);
}

void Subscriber::endAll(const Error& error)
{
    for (auto* subscription : std::exchange(m_subscriptions, {}))
        Q_EMIT subscription->ended(error);
}

Connection& Subscriber::connection()
{
    if (!m_connection || m_connection->isClosed()) {
        m_connection = std::make_unique<Connection>(m_clock, m_link, m_options, Connection::Use::Subscriptions);
        connect(m_connection.get(), &Connection::published, this, &Subscriber::deliver);
        connect(m_connection.get(), &Connection::closed, this, &Subscriber::endAll);
    }
    return *m_connection;
}

} // namespace lockscope::redis

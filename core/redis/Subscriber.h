#pragma once

#include "lockscope/redis/NodeConnection.h"
#include "lockscope/redis/Subscription.h"

#include <QMultiHash>
#include <QPointer>

namespace lockscope::redis {

class Subscriber;

class SubscriptionHandle {
public:
    SubscriptionHandle(Topic itsTopic, Receiver& itsReceiver);
    ~SubscriptionHandle();
    Q_DISABLE_COPY_MOVE(SubscriptionHandle)

    const Topic topic;
    Receiver& receiver;
    /// Null until the node is known.
    QPointer<Subscriber> subscriber;
};

/// The subscriptions of one client on one node, over a connection that is opened when the first is needed.
class Subscriber : public QObject {
    Q_OBJECT

public:
    Subscriber(Scheduler& scheduler, std::function<std::unique_ptr<NodeConnection>()> openConnection);
    ~Subscriber() override;

    /// `bothWays` adds the sharded channel of the same name.
    void add(const std::shared_ptr<SubscriptionHandle>& subscriptionHandle, bool bothWays);
    void forget(SubscriptionHandle& subscriptionHandle);
    /// Ends them all.
    void hangUp(const QString& cause);

private:
    using Request = std::weak_ptr<SubscriptionHandle>;

    void sendRequests();
    void noteAnswer(const Request& request, bool isLast, Result<Reply> answer);
    void deliver(const Reply& message);
    void endAll(const Error& error);
    void ping();
    NodeConnection& connection();

    std::function<std::unique_ptr<NodeConnection>()> m_openConnection;
    bool m_bothWays = false;
    /// Sent at the end of the tick, so that the caller has connected to the signals before any failure.
    std::vector<Request> m_requests;
    QMultiHash<Topic, SubscriptionHandle*> m_subscriptions;
    Timer m_requestTimer;
    Timer m_pingTimer;
    std::unique_ptr<NodeConnection> m_connection;
};

} // namespace lockscope::redis

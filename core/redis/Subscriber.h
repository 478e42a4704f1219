#pragma once

#include "lockscope/redis/Connection.h"
#include "lockscope/redis/Subscription.h"

#include <QMultiHash>
#include <QPointer>

namespace lockscope::redis {

/// The subscriptions of one client on one node, over a connection that is opened when the first is needed.
class Subscriber : public QObject {
    Q_OBJECT

public:
    Subscriber(Clock& clock, std::function<std::unique_ptr<Connection>()> openConnection);
    ~Subscriber() override;

    /// `bothWays` adds the sharded channel of the same name.
    void add(const Topic& topic, bool bothWays, Subscription& subscription);
    /// Ends them all.
    void hangUp(const QString& cause);

private:
    struct Request {
        Topic topic;
        QPointer<Subscription> subscription;
    };

    void sendRequests();
    void noteAnswer(const Request& request, bool isLast, Result<Reply> answer);
    void forget(const Topic& topic, Subscription* subscription);
    void deliver(const Reply& message);
    void endAll(const Error& error);
    void ping();
    Connection& connection();

    std::function<std::unique_ptr<Connection>()> m_openConnection;
    bool m_bothWays = false;
    /// Sent at the end of the turn, so that the caller has connected to the signals before any failure.
    std::vector<Request> m_requests;
    QMultiHash<Topic, Subscription*> m_subscriptions;
    Alarm m_requestAlarm;
    Alarm m_pingAlarm;
    std::unique_ptr<Connection> m_connection;
};

} // namespace lockscope::redis

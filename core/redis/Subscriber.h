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
    Subscriber(Clock& clock, Link& link, ClientOptions options);
    ~Subscriber() override;

    [[nodiscard]] std::unique_ptr<Subscription> subscribe(const Topic& topic);

private:
    void sendRequests();
    void forget(const Topic& topic, Subscription* subscription);
    void deliver(const Reply& message);
    void endAll(const Error& error);
    Connection& connection();

    Clock& m_clock;
    Link& m_link;
    ClientOptions m_options;
    /// Sent at the end of the turn, so that the caller has connected to the signals before any failure.
    std::vector<std::pair<Topic, QPointer<Subscription>>> m_requests;
    QMultiHash<Topic, Subscription*> m_subscriptions;
    Alarm m_requestAlarm;
    std::unique_ptr<Connection> m_connection;
};

} // namespace lockscope::redis

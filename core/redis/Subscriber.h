#pragma once

#include "lockscope/redis/Connection.h"
#include "lockscope/redis/Receiver.h"

#include <QMultiHash>
#include <QPointer>

namespace lockscope::redis {

class Subscriber;

class Enrolment {
public:
    Enrolment(Topic itsTopic, Receiver& itsReceiver);
    ~Enrolment();
    Q_DISABLE_COPY_MOVE(Enrolment)

    const Topic topic;
    Receiver& receiver;
    /// Null until the node is known.
    QPointer<Subscriber> subscriber;
};

/// The subscriptions of one client on one node, over a connection that is opened when the first is needed.
class Subscriber : public QObject {
    Q_OBJECT

public:
    Subscriber(Clock& clock, std::function<std::unique_ptr<Connection>()> openConnection);
    ~Subscriber() override;

    /// `bothWays` adds the sharded channel of the same name.
    void add(const std::shared_ptr<Enrolment>& enrolment, bool bothWays);
    void forget(Enrolment& enrolment);
    /// Ends them all.
    void hangUp(const QString& cause);

private:
    using Request = std::weak_ptr<Enrolment>;

    void sendRequests();
    void noteAnswer(const Request& request, bool isLast, Result<Reply> answer);
    void deliver(const Reply& message);
    void endAll(const Error& error);
    void ping();
    Connection& connection();

    std::function<std::unique_ptr<Connection>()> m_openConnection;
    bool m_bothWays = false;
    /// Sent at the end of the turn, so that the caller has connected to the signals before any failure.
    std::vector<Request> m_requests;
    QMultiHash<Topic, Enrolment*> m_subscriptions;
    Timer m_requestTimer;
    Timer m_pingTimer;
    std::unique_ptr<Connection> m_connection;
};

} // namespace lockscope::redis

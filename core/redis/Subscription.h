#pragma once

#include "lockscope/base/Result.h"

#include <QObject>

namespace lockscope::redis {

/// What to listen to: one channel, or all that match a pattern. Only the first counts in PUBSUB NUMSUB.
struct Topic {
    QByteArray name;
    bool isPattern = false;

    bool operator==(const Topic&) const = default;
    friend size_t qHash(const Topic& topic, size_t seed = 0) { return qHashMulti(seed, topic.name, topic.isPattern); }
};

/// Listens for as long as it lives, which must not be longer than its client. Slots must not destroy it.
class Subscription : public QObject {
    Q_OBJECT

Q_SIGNALS:
    /// From now on no message is missed.
    void confirmed();
    /// On a cluster some senders publish both ways, so a plain message may be the copy of a sharded one.
    void messageReceived(const QByteArray& channel, const QByteArray& payload, bool mayBeACopy);
    /// It was refused, or its connection broke. It is not renewed, since only its user knows how to make up for the
    /// messages that were missed.
    void ended(const lockscope::Error& error);
};

/// Is told what a Subscription would signal. It is for those who listen to thousands of channels, since an object with
/// its connections takes a kilobyte.
class Receiver {
public:
    Receiver() = default;
    virtual ~Receiver() = default;
    Q_DISABLE_COPY_MOVE(Receiver)

    virtual void subscriptionConfirmed() = 0;
    virtual void receive(const QByteArray& channel, const QByteArray& payload, bool mayBeACopy) = 0;
    virtual void subscriptionEnded(const Error& error) = 0;
};

/// A receiver listens to a topic for as long as this lives. Its calls must not destroy it.
class SubscriptionHandle;

} // namespace lockscope::redis

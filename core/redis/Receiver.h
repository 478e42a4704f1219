#pragma once

#include "lockscope/redis/Subscription.h"

namespace lockscope::redis {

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

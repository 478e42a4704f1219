#pragma once

#include "support/TestServer.h"

namespace lockscope::testing {

/// A client that may write, and is patient enough for a loaded machine.
inline std::unique_ptr<redis::Client> writer(Scheduler& scheduler, const redis::Server& server,
                                             redis::Timeouts timeouts = {.connect = 30s, .reply = 30s})
{
    return redis::Client::create(scheduler,
                                 {.server = server, .access = redis::Access::ReadWrite, .timeouts = timeouts});
}

inline Result<redis::Reply> ping(redis::Client& client)
{
    return await(client.send(redis::Command("PING")));
}

/// A subscription, and all that it has told.
struct Listener : QObject {
    Listener(redis::Client& client, const redis::Topic& topic)
        : subscription(client.subscribe(topic))
    {
        connect(subscription.get(), &redis::Subscription::confirmed, this, [this] { isConfirmed = true; });
        connect(subscription.get(), &redis::Subscription::ended, this,
                [this](const Error& error) { ends << error.code; });
        connect(subscription.get(), &redis::Subscription::messageReceived, this,
                [this](const QByteArray& channel, const QByteArray& payload) { heard << channel + '=' + payload; });
    }

    std::unique_ptr<redis::Subscription> subscription;
    bool isConfirmed = false;
    QByteArrayList heard;
    QList<ErrorCode> ends;
};

} // namespace lockscope::testing

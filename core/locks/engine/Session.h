#pragma once

#include "lockscope/locks/LockClient.h"
#include "lockscope/locks/engine/Batcher.h"
#include "lockscope/locks/engine/Holds.h"
#include "lockscope/locks/engine/Pacer.h"
#include "lockscope/locks/engine/Rooms.h"
#include "lockscope/locks/engine/Watchdog.h"

namespace lockscope::engine {

/// The parts of one LockClient. A coroutine may use them for as long as it is an activity of the scope.
class Session {
public:
    Session(LockClient& itsClient, Clock& itsClock, const LockOptions& itsOptions);
    ~Session() = default;
    Q_DISABLE_COPY_MOVE(Session)

    /// Ends every wait, so that the scope drains.
    void stop();
    /// Once it has: nothing will renew what is still held.
    void loseWhatIsLeft();

    LockClient& client;
    Clock& clock;
    const std::shared_ptr<Home> home;
    const LockOptions& options;
    const QByteArray id;
    const std::unique_ptr<redis::Client> redis;
    /// The client drains it before any part is destroyed.
    Scope scope;
    Batcher batcher;
    Pacer pacer;
    Holds holds;
    Rooms rooms;
    Watchdog watchdog;
};

} // namespace lockscope::engine

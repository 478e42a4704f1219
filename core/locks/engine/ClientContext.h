#pragma once

#include "lockscope/locks/LockClient.h"
#include "lockscope/locks/engine/Batcher.h"
#include "lockscope/locks/engine/HoldTable.h"
#include "lockscope/locks/engine/InFlightLimiter.h"
#include "lockscope/locks/engine/WaitQueues.h"
#include "lockscope/locks/engine/Watchdog.h"

namespace lockscope::engine {

/// The parts of one LockClient. A coroutine may use them for as long as it is an activity of the scope.
class ClientContext {
public:
    ClientContext(LockClient& itsClient, Scheduler& itsScheduler, const LockOptions& itsOptions);
    ~ClientContext() = default;
    Q_DISABLE_COPY_MOVE(ClientContext)

    /// Ends every wait, so that the scope drains.
    void stop();
    /// Once it has: nothing will renew what is still held. The holders may react by starting releases.
    void loseWhatIsHeld();

    LockClient& client;
    Scheduler& scheduler;
    const std::shared_ptr<ClientHandle> handle;
    const LockOptions& options;
    const Policy& policy;
    const QByteArray id;
    const std::unique_ptr<redis::Client> redis;
    /// The client drains it before any part is destroyed.
    Scope scope;
    Batcher batcher;
    InFlightLimiter limiter;
    HoldTable holds;
    WaitQueues queues;
    Watchdog watchdog;
};

} // namespace lockscope::engine

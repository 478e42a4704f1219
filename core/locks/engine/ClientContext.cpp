#include "lockscope/locks/engine/ClientContext.h"

#include <QUuid>

namespace lockscope::engine {

ClientContext::ClientContext(LockClient& itsClient, Scheduler& itsScheduler, const LockOptions& itsOptions)
    : client(itsClient)
    , scheduler(itsScheduler)
    , handle(std::make_shared<ClientHandle>(itsOptions, *this, itsClient))
    , options(handle->options)
    , policy(handle->policy)
    , id(QUuid::createUuid().toByteArray(QUuid::WithoutBraces).replace(0, options.idPrefix.size(), options.idPrefix))
    , redis(redis::Client::create(scheduler, {.server = options.server,
                                              .access = redis::Access::ReadWrite,
                                              .timeouts = options.timeouts,
                                              .name = options.clientName,
                                              .takesLocks = true,
                                              .failsFast = policy.redisson.has_value()}))
    , scope(scheduler)
    , batcher(*redis, scope, *handle)
    , limiter(scheduler, batcher)
    , holds(*this)
    , queues(*redis, policy)
    , watchdog(*this)
{
}

void ClientContext::stop()
{
    handle->runPosted();
    scope.stop();
    limiter.wakeAll();
    queues.failAll(handle->unavailable());
}

void ClientContext::loseWhatIsHeld()
{
    for (const auto& hold : holds.held()) {
        if (hold->state() == Hold::State::Held)
            holds.lose(hold, hold->lock->lost(Tr::tr("The client was closed while it held “%1”.")));
    }
}

} // namespace lockscope::engine

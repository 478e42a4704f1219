#include "lockscope/locks/engine/Session.h"

#include <QUuid>

namespace lockscope::engine {

Session::Session(LockClient& itsClient, Clock& itsClock, const LockOptions& itsOptions)
    : client(itsClient)
    , clock(itsClock)
    , home(std::make_shared<Home>(Home{itsOptions, this}))
    , options(home->options)
    , id(QUuid::createUuid().toByteArray(QUuid::WithoutBraces).replace(0, options.idPrefix.size(), options.idPrefix))
    , redis(redis::Client::create(clock,
                                  {.server = options.server,
                                   .access = redis::Access::ReadWrite,
                                   .timeouts = options.timeouts,
                                   .pollsNearServer = options.pollsNearServer && options.profile == Profile::Native}))
    , scope(clock)
    , batcher(*redis, scope, options.profile)
    , pacer(clock, batcher)
    , holds(*this)
    , rooms(*this)
    , watchdog(*this)
{
}

void Session::stop()
{
    scope.stop();
    pacer.dismissAll();
    rooms.dismissAll();
}

void Session::loseWhatIsLeft()
{
    for (const auto& hold : holds.held())
        holds.lose(hold);
}

} // namespace lockscope::engine

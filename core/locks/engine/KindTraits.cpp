#include "lockscope/locks/engine/KindTraits.h"

#include "lockscope/locks/Keys.h"

#include "lua/extend.h"
#include "lua/fairRelease.h"
#include "lua/fairTake.h"
#include "lua/readExtend.h"
#include "lua/readRelease.h"
#include "lua/readSetLease.h"
#include "lua/readTake.h"
#include "lua/release.h"
#include "lua/setLease.h"
#include "lua/take.h"
#include "lua/writeRelease.h"
#include "lua/writeTake.h"

namespace lockscope::engine {

const KindTraits& KindTraits::of(LockKind kind)
{
    using enum Side;
    using enum Waiting;
    // In the order of LockKind.
    static const std::array<KindTraits, lockKindNames.size()> table{{
        // Reentrant
        {Exclusive, OnChannel, false, "", keys::channel, compiled<lua::take>(), compiled<lua::extend>(),
         compiled<lua::setLease>(), compiled<lua::release>()},
        // Spin
        {Exclusive, ByPolling, false, "", keys::channel, compiled<lua::take>(), compiled<lua::extend>(),
         compiled<lua::setLease>(), compiled<lua::release>()},
        // Fair
        {Exclusive, InFairQueue, false, "", keys::fairChannelPrefix, compiled<lua::fairTake>(), compiled<lua::extend>(),
         compiled<lua::setLease>(), compiled<lua::fairRelease>()},
        // Fenced
        {Exclusive, OnChannel, true, "", keys::channel, compiled<lua::take>(), compiled<lua::extend>(),
         compiled<lua::setLease>(), compiled<lua::release>()},
        // Read
        {Read, OnChannel, false, "read", keys::readWriteChannel, compiled<lua::readTake>(), compiled<lua::readExtend>(),
         compiled<lua::readSetLease>(), compiled<lua::readRelease>()},
        // Write
        {Write, OnChannel, false, "write", keys::readWriteChannel, compiled<lua::writeTake>(), compiled<lua::extend>(),
         compiled<lua::setLease>(), compiled<lua::writeRelease>()},
    }};
    return table.at(static_cast<size_t>(kind));
}

} // namespace lockscope::engine

#pragma once

#include "lockscope/inspect/model/LockState.h"
#include "lockscope/trace/decode/MonitorLine.h"

#include <functional>

namespace lockscope::trace {

/// What a command did to a lock, whichever library sent it. Its words last only as long as the call that passes it.
struct Operation {
    enum class Kind : quint8 {
        Granted,
        Reentered,
        Refused,
        Tried,     ///< A SET NX, whose outcome MONITOR does not show.
        Recounted, ///< Its owner left one of several entries.
        Renewed,
        NotRenewed,
        LeaseSet, ///< With no owner, for whoever holds it. With no lease, for ever.
        Released,
        ReleasedIfHeld,
        NotHeld, ///< An unlock that found no such holder.
        Checked, ///< Its owner asked whether it still holds it.
        Deleted, ///< With an owner, only that holder's field. The key may be no lock at all.
        LeftQueue,
        Subscribed, ///< The lock is what the channel is named after. Only a fair lock's has an owner.
        Unsubscribed,
        Named, ///< The owner is the connection's new name.
    };

    Kind kind = Kind::Granted;
    inspect::LockType type = inspect::LockType::Reentrant;
    inspect::Mode mode = inspect::Mode::Exclusive;
    /// Of a refusal: the owner is in the lock's queue, and was before.
    bool isQueued = false;
    bool wasQueued = false;
    /// Of one of Redisson's releases: whether it is published, as all but a spin lock's are.
    std::optional<bool> isAnnounced;
    /// It was taken in one step with the one before, so their order cannot matter.
    bool isAtomic = false;
    /// From lockscope's library, whose waiters may try again at any time.
    bool isOwnLibrary = false;
    /// Only a rule's guess makes it a lock.
    bool isGuess = false;

    int database = 0;
    Duration at{};
    std::optional<Duration> lease;
    std::string_view connection;
    Word lock;
    /// One of the values of a group lock, each of which has a holder of its own.
    Word part;
    /// `UUID:THREAD`, a permit's id, or a string lock's value.
    Word owner;
    /// Of a string lock: the part of its value that names a process, if its rule knows one.
    Word process;
};

using OperationSink = std::function<void(const Operation&)>;

} // namespace lockscope::trace

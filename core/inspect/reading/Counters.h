#pragma once

#include "lockscope/inspect/reading/Channels.h"
#include "lockscope/inspect/reading/KeyProbe.h"

/// Reads Redisson's semaphores and count-down latches. The probe and the channels must outlive each task.
namespace lockscope::inspect {

struct CounterWaiters {
    Kind kind = Kind::Semaphore;
    int count = 0;
};

/// Who listens on the channel that this name would have as either kind. Nobody, if that cannot be told.
[[nodiscard]] Task<Result<CounterWaiters>> countCounterWaiters(Channels& channels, QByteArray name);

/// The key may be absent. Any other that is not an integer is no lock.
[[nodiscard]] Task<Result<LockState>> readCounter(KeyProbe& probe, QByteArray name, CounterWaiters waiters);

} // namespace lockscope::inspect

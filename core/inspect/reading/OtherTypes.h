#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/reading/Channels.h"
#include "lockscope/inspect/reading/KeyProbe.h"

/// Reads the locks that are not hashes. The probe must outlive each task.
namespace lockscope::inspect {

inline constexpr qsizetype mostMembers = 2'000;

/// A string, a set or a sorted set, if a rule makes it a lock. A string may also be the counter of a semaphore whose
/// permits expire.
[[nodiscard]] Task<Result<LockState>> readByRules(KeyProbe& probe, RuleTable rules, QByteArray name, LockType type);

struct CounterWaiters {
    LockType kind = LockType::Semaphore;
    int count = 0;
};

/// Who listens on the channel that this name would have as either kind. Nobody, if that cannot be told.
[[nodiscard]] Task<Result<CounterWaiters>> countCounterWaiters(Channels& channels, QByteArray name);

/// The key may be absent. Any other that is not an integer is no lock.
[[nodiscard]] Task<Result<LockState>> readCounter(KeyProbe& probe, QByteArray name, CounterWaiters waiters);

} // namespace lockscope::inspect

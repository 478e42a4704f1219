#pragma once

#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/reading/KeyProbe.h"

/// Reads the locks that are not hashes. The probe must outlive each task.
namespace lockscope::inspect {

inline constexpr qsizetype mostMembers = 2'000;

/// A string, a set or a sorted set, if a rule makes it a lock. A string may also be the counter of a semaphore whose
/// permits expire.
[[nodiscard]] Task<Result<LockState>> readByRules(KeyProbe& probe, RuleTable rules, QByteArray name, Kind type);

} // namespace lockscope::inspect

#pragma once

#include "lockscope/inspect/snapshot/Grouping.h"
#include "lockscope/inspect/snapshot/Snapshot.h"
#include "lockscope/inspect/text/Text.h"
#include "lockscope/redis/Server.h"

namespace lockscope::cli {

/// A row for each holder. The locks keep their order.
[[nodiscard]] QString lockTable(const std::vector<inspect::LockPointer>& locks,
                                const inspect::ClientNames& clientNames = {});

/// Sentences to follow a table: what its guesses are, and what the scan met besides locks.
[[nodiscard]] QStringList formatNotes(const inspect::Snapshot& snapshot);

/// Sentences on what a free lock has left behind, and what to do about it.
[[nodiscard]] QStringList remainsOf(const inspect::LockState& lock);

/// All that is known of one lock.
[[nodiscard]] QString lockDetails(const inspect::TrackedLock& lock, const redis::Server& server,
                                  const inspect::ClientNames& clientNames = {});

[[nodiscard]] QString groupTable(const std::vector<inspect::LockGroup>& groups, inspect::GroupBy by);

/// The headline, the usual causes, and the locks that have waiters.
[[nodiscard]] QString noMatchText(const inspect::NoMatch& answer, const inspect::ClientNames& clientNames);

/// A sentence on the names that nobody holds while clients wait for them. There must be some.
[[nodiscard]] QString strandedNote(const inspect::Snapshot& snapshot);

} // namespace lockscope::cli

#pragma once

#include "lockscope/inspect/text/Grouping.h"
#include "lockscope/inspect/text/NoMatch.h"

/// What `list` prints besides the table of locks.
namespace lockscope::cli {

[[nodiscard]] QString groupTable(const std::vector<inspect::LockGroup>& groups, inspect::GroupBy by);

/// The headline, the usual causes, and the locks that have waiters.
[[nodiscard]] QString noMatchText(const inspect::NoMatch& answer, const inspect::Nicknames& nicknames);

/// A sentence on the names that nobody holds while clients wait for them. There must be some.
[[nodiscard]] QString strandedNote(const inspect::Snapshot& snapshot);

} // namespace lockscope::cli

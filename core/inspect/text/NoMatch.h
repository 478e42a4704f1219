#pragma once

#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/model/Snapshot.h"

namespace lockscope::inspect {

/// What to say when a search finds no lock. Show what the history has for the same search beside it.
struct NoMatch {
    QString headline;
    /// The usual causes, a sentence or two each, the likeliest first.
    QStringList causes;
    /// Ranked. Someone who is stuck is stuck behind one of these.
    std::vector<LockPointer> withWaiters;
};

[[nodiscard]] NoMatch explainNoMatch(const Search& search, const Snapshot& snapshot);

} // namespace lockscope::inspect

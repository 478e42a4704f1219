#pragma once

#include "lockscope/base/text/Names.h"

namespace lockscope::inspect {

/// Only the first has surely changed anything.
enum class ReleaseOutcome {
    Released,
    NotHeld,       ///< The lock is free.
    HolderChanged, ///< The owner does not hold it, or not as it was shown.
    DeadlineMoved, ///< It was renewed or taken again.
    NotALock,
    NotQueued,   ///< The waiter is not in the queue.
    Unconfirmed, ///< It is a guess, which the operator has not confirmed.
    NotOffered,  ///< Its library's locks are better left alone.
    Failed,      ///< The server could not be reached, or refused.
    Unknown,     ///< The release was sent and no answer came. It is never sent again.
    /// No attempt, but the entry before a release or a load test on a server that is saved as read-only.
    ReadOnlyOverridden,
};

inline constexpr Names<ReleaseOutcome, 11> releaseOutcomeNames{
    {{ReleaseOutcome::Released, "released"},
     {ReleaseOutcome::NotHeld, "not-held"},
     {ReleaseOutcome::HolderChanged, "holder-changed"},
     {ReleaseOutcome::DeadlineMoved, "deadline-moved"},
     {ReleaseOutcome::NotALock, "not-a-lock"},
     {ReleaseOutcome::NotQueued, "not-queued"},
     {ReleaseOutcome::Unconfirmed, "unconfirmed"},
     {ReleaseOutcome::NotOffered, "not-offered"},
     {ReleaseOutcome::Failed, "failed"},
     {ReleaseOutcome::Unknown, "unknown"},
     {ReleaseOutcome::ReadOnlyOverridden, "override-read-only"}}};

[[nodiscard]] constexpr bool mayHaveChanged(ReleaseOutcome outcome)
{
    return outcome == ReleaseOutcome::Released || outcome == ReleaseOutcome::Unknown;
}

/// Translated: `Holder changed`.
[[nodiscard]] QString labelOf(ReleaseOutcome outcome);

} // namespace lockscope::inspect

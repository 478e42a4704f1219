#pragma once

#include "lockscope/inspect/release/ReleasePlan.h"

namespace lockscope::inspect {

/// Whether its holder has been seen to renew it, and has not stopped.
[[nodiscard]] bool isBeingRenewed(const TrackedLock& lock);

/// Sentences to read before a hold is ended, never none: that it is a guess, that its process is or may be alive and
/// will not be told, and what its library does then. If no release is offered, only why.
[[nodiscard]] QStringList releaseWarnings(const TrackedLock& lock);

/// The same for all of a client's locks, and what is left out.
[[nodiscard]] QStringList clientReleaseWarnings(const ReleasePlan& plan);

[[nodiscard]] QString permitWarning();

[[nodiscard]] QString whyNoReleaseIsOffered(const Library& library);

/// A sentence to read before a waiter is taken out of a fair lock's queue: whether it seems to be alive.
[[nodiscard]] QString waiterWarning(const LockState& lock, const QByteArray& waiter);

} // namespace lockscope::inspect

#pragma once

#include "lockscope/inspect/release/Release.h"
#include "lockscope/inspect/snapshot/Snapshot.h"

namespace lockscope::inspect {

struct ReleaseStep {
    QByteArray name;
    /// The holder or the waiter.
    QByteArray owner;
    /// One side of a read/write lock. Left out, all that the owner holds ends.
    std::optional<Mode> mode;
    /// As the operator saw it. Null if the lock was not shown, and is read only when its turn comes.
    LockPointer shown;
};

/// What a ForcedRelease is to do.
struct ReleasePlan {
    ReleaseTarget target = ReleaseTarget::Holder;
    QList<ReleaseStep> steps;
    /// What counts as a lock, for a name that was not shown as one.
    RuleTable formats;

    /// Set if it is for all of one client's locks, as are the rest.
    std::optional<QByteArray> client;
    /// Its guesses, and its locks for which no release is offered.
    QList<LockPointer> leftOut;
    /// Why the scan is no basis for a release: the operator would take the client's other locks for gone.
    std::optional<Error> incompleteScan;
    /// The client may hold more among the keys that this did not read.
    ScanStatus scan;

    /// Whether the lock, as it was shown, rules the one step out. There is nothing to ask then.
    [[nodiscard]] bool isRuledOut() const;
};

/// For a lock that is shown. A holder may be given as LockState::holdsNamed() takes it.
[[nodiscard]] ReleasePlan planRelease(const LockPointer& shown, ReleaseTarget target, const QByteArray& owner = {},
                                      std::optional<Mode> mode = {});

/// One step for each of the client's owners in each lock. `client` is a whole Holder::client(), in any letter case.
[[nodiscard]] ReleasePlan planClientRelease(const Snapshot& scanned, const QByteArray& client);

/// Whether its holder has been seen to renew it, and has not stopped.
[[nodiscard]] bool isBeingRenewed(const TrackedLock& lock);

/// Sentences to read before a hold is ended, never none: that it is a guess, that its process is or may be alive and
/// will not be told, and what its library does then. If no release is offered, only why.
[[nodiscard]] QStringList releaseWarnings(const TrackedLock& lock);

/// The same for all of a client's locks, and what is left out.
[[nodiscard]] QStringList clientReleaseWarnings(const ReleasePlan& plan);

[[nodiscard]] QString permitWarning();

/// A sentence to read before a waiter is taken out of a fair lock's queue: whether it seems to be alive.
[[nodiscard]] QString waiterWarning(const LockState& lock, const QByteArray& waiter);

} // namespace lockscope::inspect

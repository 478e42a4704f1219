#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"
#include "lockscope/inspect/verdicts/Verdict.h"

#include <memory>
#include <vector>

namespace lockscope::inspect {

using LockPointer = std::shared_ptr<const TrackedLock>;

/// The result of looking up one exact name.
struct Focus {
    QByteArray askedFor;
    /// The same, or its Java-serialised form.
    QByteArray name;
    /// Null until it has been read, and when there is a problem. A name that nobody holds has Verdict::Free.
    LockPointer lock;
    /// The key is not a lock (ErrorCode::WrongType), may not be read, or is on a node that is down.
    std::optional<Error> problem;
};

/// All that is known at one moment. It never changes, so any thread may read it.
struct Snapshot {
    /// In byte order of their names, and none of them Verdict::Free. A lock that has not been read since the previous
    /// snapshot has the same pointer as there.
    std::vector<LockPointer> locks;
    std::optional<Focus> focus;
    Status status;
    /// Names that nobody holds, while clients still listen for their release: a lock that was
    /// deleted with no wake-up, a subscription that leaked, or a lock of another database. All have Verdict::Free.
    std::vector<LockPointer> stranded;
    /// The latest thousand, newest first. Renewals are left out, and a run of releases is one event.
    QList<ObservedEvent> events;
    /// Up to twenty, the hottest first.
    QList<HotLock> hottest;

    /// Null if it is not listed.
    [[nodiscard]] LockPointer find(const QByteArray& name) const
    {
        const auto found = std::ranges::lower_bound(locks, name, std::less(),
                                                    [](const LockPointer& lock) { return lock->state().name; });
        return found != locks.end() && (*found)->state().name == name ? *found : nullptr;
    }
};

using SnapshotPointer = std::shared_ptr<const Snapshot>;

} // namespace lockscope::inspect

#pragma once

#include "lockscope/inspect/model/Status.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"
#include "lockscope/inspect/snapshot/Overview.h"
#include "lockscope/inspect/snapshot/PatternFigures.h"

#include <memory>
#include <vector>

namespace lockscope::inspect {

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

/// Where a snapshot from a recording belongs.
struct PastMoment {
    /// In epoch milliseconds, and on the clock of its locks' samples.
    qint64 timeMs = 0;
    TimePoint at;
    /// If not, nobody was looking, and the snapshot is empty.
    bool wasWatched = false;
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
    /// Only where a Monitor runs.
    QList<PatternFigures> patterns;
    Overview overview;
    std::optional<PastMoment> past;

    /// What “now” means to it.
    [[nodiscard]] TimePoint moment() const { return past ? past->at : now(); }

    /// Null if it is not among the locks.
    [[nodiscard]] LockPointer find(const QByteArray& name) const { return findAmong(locks, name); }
    /// The same, or else among the stranded names.
    [[nodiscard]] LockPointer findListed(const QByteArray& name) const
    {
        const auto lock = find(name);
        return lock ? lock : findAmong(stranded, name);
    }

    [[nodiscard]] static LockPointer findAmong(const std::vector<LockPointer>& sorted, const QByteArray& name)
    {
        const auto found = std::ranges::lower_bound(sorted, name, std::less(),
                                                    [](const LockPointer& lock) { return lock->state().name; });
        return found != sorted.end() && (*found)->state().name == name ? *found : nullptr;
    }
};

using SnapshotPointer = std::shared_ptr<const Snapshot>;

} // namespace lockscope::inspect

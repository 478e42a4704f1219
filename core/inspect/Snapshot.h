#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/Verdict.h"

#include <memory>
#include <vector>

namespace lockscope::inspect {

using LockPointer = std::shared_ptr<const TrackedLock>;

enum class Contact {
    Connecting, ///< No answer yet.
    Live,
    Lost,     ///< The last attempt failed, and another will follow.
    Rejected, ///< The login was refused. No other attempt will follow.
};

struct ScanStatus {
    enum class Phase {
        Scanning,
        Resting, ///< Between two passes.
        Stopped,
    };

    Phase phase = Phase::Stopped;
    /// Of the pass under way, from 0 to 1.
    double progress = 0;
    /// Until this is 1, a lock without waiters may be missing from the list.
    int completedPasses = 0;
    /// Hashes that this user may not read, and which could be locks.
    qint64 unreadableKeys = 0;
    /// Why the last pass broke off. It is tried again.
    std::optional<Error> error;
};

struct Status {
    Contact contact = Contact::Connecting;
    /// Set when contact is lost or rejected.
    std::optional<Error> error;
    /// When the last round of reading ended: the data's age counts from here.
    std::optional<TimePoint> refreshedAt;
    ScanStatus scan;
    /// Why waiters cannot be discovered, for a user who may not list channels.
    std::optional<Error> channelError;
    /// Our own load on the server.
    double commandsPerSecond = 0;

    /// Whether the locks must not be shown as live. Ask at each repaint: a server that hangs sends no snapshot.
    [[nodiscard]] bool isStaleAt(TimePoint moment) const
    {
        return contact != Contact::Live || !refreshedAt || moment - *refreshedAt > 2s;
    }
};

/// The result of looking up one exact name.
struct Focus {
    QByteArray name;
    /// Null until it has been read, and when there is a problem. A name that nobody holds has Verdict::Free.
    LockPointer lock;
    /// The key is not a lock (ErrorCode::WrongType), or may not be read.
    std::optional<Error> problem;
};

/// All that is known at one moment. It never changes, so any thread may read it.
struct Snapshot {
    /// In byte order of their names, and none of them Verdict::Free. A lock that has not been read since the previous
    /// snapshot has the same pointer as there.
    std::vector<LockPointer> locks;
    std::optional<Focus> focus;
    Status status;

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

#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/inspect/formats/RuleTable.h"
#include "lockscope/inspect/history/AuditLog.h"
#include "lockscope/redis/Client.h"

namespace lockscope::inspect {

struct ReleaseRequest {
    static constexpr qsizetype longestReason = 2000;

    QByteArray name;
    ReleaseTarget target = ReleaseTarget::Holder;
    /// As LockState::holdsNamed() takes it, or the waiter. No other owner's hold is touched.
    QByteArray owner;
    /// One side of a read/write lock. Left out, all that the owner holds ends.
    std::optional<Mode> mode;
    /// Must not be blank.
    QString reason;
    /// What counts as a lock.
    RuleTable formats;
    /// The operator knows that it may not be a lock at all.
    bool confirmsGuess = false;

    /// Guards: refuse unless the owner's holds are exactly these, and unless the lock expires exactly then.
    std::optional<QList<Holder>> ifHolds;
    std::optional<qint64> ifExpiresAtMs;
    /// The same for a permit: unless exactly so many are free.
    std::optional<qint64> ifFreePermits;
    /// Asked when only the deadline stands in the way. A caller that is subscribed to the lock's releases can confirm a
    /// renewal, and the new deadline then becomes the guard.
    std::function<bool()> wasOnlyRenewed;
    /// Gets the lock as it was just read, if nothing speaks against the release.
    std::function<void(const LockState&)> beforeSending;
    /// So that the outcome can say when the holder is a new one.
    RecentReleases recent;
    /// Calls it off, unless the script has been sent.
    std::stop_token stop;
};

/// Fails for a blank or overlong reason, so that a form can say so early.
[[nodiscard]] Result<> checkReason(const QString& reason);

/// Ends one owner's hold or wait on each of these different locks, in a script that compares first, and wakes the
/// waiters. Other owners and fencing tokens survive. They share their round trips and their two waits for the disk.
/// The client must be writable and outlive the task. ForcedRelease is what asks and guards.
///
/// It yields the attempts as they were logged, whose messages are sentences to show. An error means that a request was
/// bad or could not be logged, and that nothing was written to the server.
[[nodiscard]] Task<Result<QList<AuditEntry>>> forceReleaseEach(redis::Client& client, QList<ReleaseRequest> requests,
                                                               AuditLog log);

} // namespace lockscope::inspect

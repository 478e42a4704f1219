#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/inspect/model/LockState.h"

#include <QDateTime>

#include <variant>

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

enum class ReleaseTarget {
    Holder,
    Waiter, ///< A place in a fair lock's queue. If the lock is free, the next waiter is woken.
    WakeUp, ///< Those who still wait for a free lock, as after a plain DEL. They are woken, and nothing is removed.
    Permit, ///< One that has leaked from a plain semaphore. It is given back.
};

/// A forced release of the same lock within the last minute, which makes its present holder a new one.
struct EarlierRelease {
    Duration age{};
    /// Set if it went to another address, which may be another server.
    std::optional<QString> otherServer;

    bool operator==(const EarlierRelease&) const = default;
};

/// Who holds a lock after an attempt.
struct RemainingHolders {
    static constexpr qsizetype mostNamed = 3;

    /// Empty if the lock could not be read.
    std::optional<qsizetype> count;
    QByteArrayList named;
    std::optional<EarlierRelease> earlierRelease;

    bool operator==(const RemainingHolders&) const = default;
};

/// The arguments of an outcome's message. Each is set only where it applies.
struct AttemptReport {
    ReleaseTarget target = ReleaseTarget::Holder;
    /// From reading the lock beforehand, from the script, and from logging the outcome.
    std::optional<Error> readError;
    std::optional<Error> scriptError;
    std::optional<Error> logError;
    /// The one that offers no release.
    std::shared_ptr<const Library> library;
    /// The label of the read-only connection that was overridden.
    QString connection;
    /// The first in the queue, if it is not subscribed to its channel.
    std::optional<QByteArray> unsubscribedHead;
    qint64 freePermitsBefore = 0;
    bool hadWaiters = false;
    bool isFreeNow = false;
    bool releasedNewHolder = false;
    std::optional<RemainingHolders> remaining;

    bool operator==(const AttemptReport&) const = default;
};

/// One attempt to force-release a lock.
struct AuditEntry {
    static constexpr qsizetype mostHolders = 500;

    qint64 id = 0;
    QDateTime time;
    /// `user@machine` of whoever ran the program.
    QString actor;
    /// Server::label(), so without credentials.
    QString server;
    QByteArray name;
    QByteArray owner;
    /// As typed: show it as plain text.
    QString reason;
    /// Stays unknown if the program ended before the answer.
    ReleaseOutcome outcome = ReleaseOutcome::Unknown;
    /// The log stores a report as English text, and gives that back.
    std::variant<QString, AttemptReport> message;
    /// What the lock held just before: past `mostHolders`, only what the owner did. Empty for a key that is not a lock.
    HashFields held;
    std::optional<Milliseconds> ttl;
    /// Then its value is not logged, only a tag for it, and the message is only the outcome.
    bool isOfGuess = false;

    bool operator==(const AuditEntry&) const = default;
};

} // namespace lockscope::inspect

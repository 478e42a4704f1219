#pragma once

#include "lockscope/inspect/reading/Channels.h"
#include "lockscope/inspect/reading/KeyProbe.h"

/// Folds into a Redisson lock what is kept beside its hash. The probe and the channels must outlive each task.
namespace lockscope::inspect {

inline constexpr qsizetype longestQueue = 2'000;

/// A validated hash, with its fencing token and the owners in the fair queue of `queueName`.
[[nodiscard]] Task<Result<LockState>> readHashAndCompanions(KeyProbe& probe, QByteArray name, QByteArray queueName);

/// Adds each queued waiter's deadline. A free lock has no queue if any of `sharers`, the locks that use the same, is
/// held.
[[nodiscard]] Task<Result<LockState>> addDeadlines(KeyProbe& probe, LockState state, QByteArrayList sharers);

/// Adds each reader's own lease, from its markers.
[[nodiscard]] Task<Result<LockState>> addReadLeases(KeyProbe& probe, LockState state);

/// The subscribers of a lock's channels.
struct Listeners {
    /// Those that have a channel of their own, as a fair lock's waiters do.
    QByteArrayList owners;
    int otherClients = 0;
    /// If not, more may listen on a replica.
    bool areAll = true;

    void addTo(LockState& state) const;
};

/// Nothing if the server does not tell.
[[nodiscard]] Task<Result<std::optional<Listeners>>> findListeners(Channels& channels, LockState state);

/// The part of its name, after a prefix or before a suffix, whose queue has any of its unqueued waiters.
[[nodiscard]] Task<std::optional<QByteArray>> findUnmappedQueue(KeyProbe& probe, LockState state, QByteArray likeliest);

} // namespace lockscope::inspect

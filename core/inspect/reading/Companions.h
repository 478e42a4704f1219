#pragma once

#include "lockscope/inspect/Channels.h"
#include "lockscope/inspect/reading/KeyProbe.h"

/// Folds into a Redisson lock what is kept beside its hash. The probe and the channels must outlive each task.
namespace lockscope::inspect {

inline constexpr qsizetype longestQueue = 2'000;

/// The hash of a vetted name, with its fencing token and its fair queue.
[[nodiscard]] Task<Result<LockState>> readHashAndCompanions(KeyProbe& probe, QByteArray name);

/// Tells each reader's own lease from its markers.
[[nodiscard]] Task<Result<LockState>> addReadLeases(KeyProbe& probe, LockState state);

/// Counts the subscribers of its channels, and tells who in its queue listens.
[[nodiscard]] Task<Result<LockState>> addWaiters(Channels& channels, LockState state);

} // namespace lockscope::inspect

#pragma once

#include "lockscope/inspect/reading/KeyProbe.h"

/// Reads the hash that is a Redisson lock. The probe must outlive each task.
namespace lockscope::inspect {

inline constexpr qsizetype mostHashFields = 250'001;

struct HashCandidates {
    QByteArrayList likelyLocks;
    QHash<QByteArray, Duration> idleTimes;
    qint64 unreadable = 0;
};

/// Picks the hashes with a field that a lock could have, at one short command each, and one more for its idle time.
[[nodiscard]] Task<Result<HashCandidates>> filterHashes(KeyProbe& probe, QByteArrayList names, bool asksIdleTimes);

/// Whether the server stores the key in the compact form that it has only for a few short entries.
[[nodiscard]] Task<bool> isCompact(KeyProbe& probe, QByteArray name);

/// Makes sure that any other hash can be read without meeting a huge value. It fails for one that is plainly no lock.
[[nodiscard]] Task<Result<>> validateHash(KeyProbe& probe, QByteArray name);

/// The holders and the expiry of a hash that passed validateHash().
[[nodiscard]] Task<Result<LockState>> readHash(KeyProbe& probe, QByteArray name);

} // namespace lockscope::inspect

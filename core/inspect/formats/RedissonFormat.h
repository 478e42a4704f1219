#pragma once

#include "lockscope/inspect/model/LockState.h"

/// Tells Redisson's locks from other hashes. It is strict, since what it accepts can be deleted.
namespace lockscope::inspect {

/// A Redis glob that some field of every lock matches.
inline constexpr auto holderGlob = R"(*????????-????-????-????-????????????:*)";

/// Reads a field such as `UUID:THREAD[:write][:TRANSACTION]` and its count. All but a writer come out as exclusive.
[[nodiscard]] std::optional<Holder> decodeHolder(const QByteArray& field, const QByteArray& value);

/// Whether a lock's hash can have this field, and this entry.
[[nodiscard]] bool belongsInLock(const QByteArray& field);
[[nodiscard]] bool belongsInLock(const QByteArray& field, const QByteArray& value);

/// The holders, mode and kind of a whole hash, or nothing if it is not a lock. No fields are a free lock. Given the
/// server's time, it tells the leases in a group too.
[[nodiscard]] std::optional<LockState> decodeHash(HashFields fields, std::optional<qint64> nowMs = {});

/// The id of a semaphore's permit as Java has it, or nothing if the member is none.
[[nodiscard]] std::optional<QByteArray> decodePermit(const QByteArray& member);

/// What is left until a deadline, down to zero.
[[nodiscard]] Milliseconds leaseUntil(qint64 deadlineMs, qint64 nowMs);

} // namespace lockscope::inspect

#pragma once

#include "lockscope/inspect/LockState.h"

/// Tells Redisson's locks from other hashes. It is strict, since what it accepts can be deleted.
namespace lockscope::inspect {

/// A Redis glob that every holder's field matches.
inline constexpr auto holderGlob = R"(????????-????-????-????-????????????:*)";

/// Reads a field such as `UUID:THREAD[:write][:TRANSACTION]` and its count. All but a writer come out as exclusive.
[[nodiscard]] std::optional<Holder> decodeHolder(const QByteArray& field, const QByteArray& value);

/// Whether a lock's hash can have this entry.
[[nodiscard]] bool belongsInLock(const QByteArray& field, const QByteArray& value);

/// The holders, mode and kind of a whole hash, or nothing if it is not a lock. No fields are a free lock.
[[nodiscard]] std::optional<LockState> decodeHash(HashFields fields);

/// Whether it is exactly `UUID:THREAD`.
[[nodiscard]] bool isOwner(const QByteArray& text);

} // namespace lockscope::inspect

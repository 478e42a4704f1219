#pragma once

#include <QByteArrayList>

/// The names that Redisson gives to what belongs to the lock `name`. The lock itself is the hash `name`.
namespace lockscope::keys {

inline constexpr QByteArrayView channelPrefix = "redisson_lock__channel:";
inline constexpr QByteArrayView readWriteChannelPrefix = "redisson_rwlock:";
inline constexpr QByteArrayView semaphoreChannelPrefix = "redisson_sc:";
inline constexpr QByteArrayView latchChannelPrefix = "redisson_countdownlatch__channel__";
inline constexpr QByteArrayView unlockLatchPrefix = "redisson_unlock_latch:";
inline constexpr QByteArrayView fairQueuePrefix = "redisson_lock_queue:";
inline constexpr QByteArrayView fencingTokenPrefix = "redisson_lock_token:";

/// The hash field that makes a lock a read/write lock. Its value is `read` or `write`.
inline constexpr QByteArrayView modeField = "mode";
/// A writer's field is its owner with this after it.
inline constexpr QByteArrayView writerSuffix = ":write";

/// Where the release of a reentrant or fenced lock is announced.
[[nodiscard]] QByteArray channel(const QByteArray& name);
[[nodiscard]] QByteArray readWriteChannel(const QByteArray& name);
/// Each waiter for a fair lock listens on this followed by its owner.
[[nodiscard]] QByteArray fairChannelPrefix(const QByteArray& name);

[[nodiscard]] QByteArray fairQueue(const QByteArray& name);
[[nodiscard]] QByteArray fairDeadlines(const QByteArray& name);
[[nodiscard]] QByteArray fencingToken(const QByteArray& name);
/// What the keys that carry the lease of each read hold start with. lua/readers.lua spells the rest.
[[nodiscard]] QByteArray readMarkerPrefix(const QByteArray& name);
/// The lease of a reader's first, second… hold.
[[nodiscard]] QByteArray readMarker(const QByteArray& name, const QByteArray& reader, qint64 hold);

/// An expirable semaphore is the counter `name`, with this channel and this sorted set of the permits that are out.
[[nodiscard]] QByteArray semaphoreChannel(const QByteArray& name);
[[nodiscard]] QByteArray permits(const QByteArray& name);
/// Of a count-down latch, which is the counter `name`.
[[nodiscard]] QByteArray latchChannel(const QByteArray& name);

/// Whether it is a key that Redisson keeps beside a lock or another of its objects.
[[nodiscard]] bool isCompanion(QByteArrayView key);
/// The locks whose fair queue or set of permits this key may be.
[[nodiscard]] QByteArrayList namesOfQueueOrPermits(QByteArrayView key);
/// The locks that a channel of any kind may belong to. There can be two, since `a` and `{a}` share theirs.
[[nodiscard]] QByteArrayList namesOfChannel(const QByteArray& channel);
/// Whose it is, if it is the channel of a fair lock's waiter.
[[nodiscard]] QByteArray waiterOfChannel(const QByteArray& channel);
/// From 3.24 on, Redisson writes and deletes such a key with every unlock, even one that only ends a re-entry.
[[nodiscard]] QByteArrayList namesOfUnlockLatch(const QByteArray& key);

} // namespace lockscope::keys

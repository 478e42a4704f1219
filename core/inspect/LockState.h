#pragma once

#include "lockscope/base/Names.h"
#include "lockscope/base/Time.h"

#include <QByteArrayList>

namespace lockscope::inspect {

/// The kinds that can be told apart in Redis. A spin lock, a member of a MultiLock and a fair lock that nobody waits
/// for all look reentrant.
enum class Kind { Reentrant, Fair, ReadWrite, Fenced };

inline constexpr Names<Kind, 4> kindNames{
    {{Kind::Reentrant, "reentrant"}, {Kind::Fair, "fair"}, {Kind::ReadWrite, "read-write"}, {Kind::Fenced, "fenced"}}};

enum class Mode { Exclusive, Read, Write };

inline constexpr Names<Mode, 3> modeNames{
    {{Mode::Exclusive, "exclusive"}, {Mode::Read, "read"}, {Mode::Write, "write"}}};

/// Translated, for people.
[[nodiscard]] QString labelOf(Kind kind);
[[nodiscard]] QString labelOf(Mode mode);

/// One field of a lock's hash. A writer that also reads is two of these.
struct Holder {
    QByteArray field;
    /// `UUID:THREAD`, and `:TRANSACTION` if there is one: the field without its `:write`.
    QByteArray owner;
    qint64 count = 0;
    Mode mode = Mode::Exclusive;

    /// The UUID of the Redisson or lockscope client.
    [[nodiscard]] QByteArray client() const;
    [[nodiscard]] QByteArray thread() const;

    bool operator==(const Holder&) const = default;
};

/// Redis takes TTLs that are far longer than a Duration can count. Those become a century.
[[nodiscard]] constexpr Duration toDuration(Milliseconds ttl)
{
    constexpr Milliseconds century = std::chrono::years(100);
    return std::clamp(ttl, -century, century);
}

using HashFields = QList<std::pair<QByteArray, QByteArray>>;

/// What one look at a lock found. Names are bytes: show them through escaped(). What is not known is empty, never 0.
struct LockState {
    QByteArray name;
    Kind kind = Kind::Reentrant;
    /// In the order of their fields. Empty when the lock is free.
    QList<Holder> holders;
    /// The value of a read/write lock's `mode` field.
    QByteArray modeValue;
    /// A fair lock's waiting owners, in order.
    QByteArrayList queue;
    /// This user may not read it.
    bool queueIsHidden = false;
    /// Whether the first in the queue is subscribed to its channel, as a live waiter is.
    bool headListens = false;
    /// Processes, not threads.
    std::optional<int> waitingClients;
    std::optional<qint64> fencingToken;

    /// Empty when the lock is free or never expires.
    std::optional<Milliseconds> ttl;
    /// By the server's clock. Servers before Redis 7 do not tell.
    std::optional<qint64> expiresAtMs;
    /// The server looked at some moment between these two.
    TimePoint askedAt;
    TimePoint readAt;

    [[nodiscard]] bool isHeld() const { return !holders.isEmpty(); }
    [[nodiscard]] bool hasWaiters() const { return waitingClients > 0 || !queue.isEmpty(); }
    /// What is left of the TTL at a later moment, down to zero, for a bar that counts down between looks.
    [[nodiscard]] std::optional<Duration> ttlAt(TimePoint moment) const;
    /// The hash as Redis has it.
    [[nodiscard]] HashFields rawHash() const;
    /// What `owner` holds, on one side of a read/write lock if `mode` is given.
    [[nodiscard]] QList<Holder> holdsOf(const QByteArray& owner, std::optional<Mode> mode = {}) const;
};

} // namespace lockscope::inspect

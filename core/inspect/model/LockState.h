#pragma once

#include "lockscope/base/Time.h"
#include "lockscope/base/text/Names.h"
#include "lockscope/inspect/model/ClientNames.h"

#include <QByteArrayList>
#include <QMap>

#include <memory>

namespace lockscope::inspect {

/// The kinds that can be told apart in Redis. A spin lock, a member of a MultiLock and a fair lock that nobody waits
/// for all look reentrant.
enum class LockType {
    Reentrant,
    Fair,
    ReadWrite,
    Fenced,
    Transaction,
    Group,   ///< Many values locked in one hash. Each is a holder.
    Permits, ///< An expirable semaphore. Each permit is a holder.
    // These two are bare counters with no holders, and only their waiters' channels tell what they are.
    Semaphore,
    Latch,
    // The rest are not Redisson's. They are known from a RuleTable, and named after their type.
    String, ///< Its value is its owner.
    Set,
    SortedSet,
};

inline constexpr Names<LockType, 12> kindNames{{{LockType::Reentrant, "reentrant"},
                                                {LockType::Fair, "fair"},
                                                {LockType::ReadWrite, "read-write"},
                                                {LockType::Fenced, "fenced"},
                                                {LockType::Transaction, "transaction"},
                                                {LockType::Group, "group"},
                                                {LockType::Permits, "permits"},
                                                {LockType::Semaphore, "semaphore"},
                                                {LockType::Latch, "latch"},
                                                {LockType::String, "string"},
                                                {LockType::Set, "set"},
                                                {LockType::SortedSet, "sorted-set"}}};

[[nodiscard]] constexpr bool isRedissons(LockType kind)
{
    return kind < LockType::String;
}

[[nodiscard]] constexpr bool isHash(LockType kind)
{
    return kind < LockType::Permits;
}

/// Whether it can have several holders at once.
[[nodiscard]] constexpr bool isShared(LockType kind)
{
    return kind == LockType::ReadWrite || kind == LockType::Group || kind == LockType::Permits
        || kind > LockType::String;
}

[[nodiscard]] constexpr bool isCounter(LockType kind)
{
    return kind == LockType::Semaphore || kind == LockType::Latch;
}

enum class Mode { Exclusive, Read, Write };

inline constexpr Names<Mode, 3> modeNames{
    {{Mode::Exclusive, "exclusive"}, {Mode::Read, "read"}, {Mode::Write, "write"}}};

/// An `x` in `shape` stands for a lower-case hexadecimal digit.
[[nodiscard]] bool hasShape(QByteArrayView text, QByteArrayView shape);
/// Only as Java and Redis write them: no plus sign, spaces or leading zeros.
[[nodiscard]] std::optional<qint64> decodeInteger(const QByteArray& text);
/// Whether it is exactly `UUID:THREAD`.
[[nodiscard]] bool isOwner(const QByteArray& text);

/// As readable(), but an owner that is empty, as the value of some locks is, shows as such.
[[nodiscard]] QString readableOwner(const QByteArray& owner);

/// One hold on a lock. A writer that also reads is two of these.
struct Holder {
    /// The hash field, member or string value that stands for it in Redis.
    QByteArray field;
    /// Of Redisson, `UUID:THREAD`, and `:TRANSACTION` if there is one: the field without its `:write`. Of a permit, its
    /// id as Java has it. Of other libraries, the stored bytes. Show it through readable().
    QByteArray owner;
    qint64 count = 0;
    Mode mode = Mode::Exclusive;
    /// What is left of its own lease, for a reader, a permit or a group's value. Zero once that has lapsed.
    std::optional<Milliseconds> lease;
    /// The part of another library's owner that names the process, if one does.
    QByteArray process;

    /// The UUID of the Redisson or lockscope client, or else the process, or else the whole owner.
    [[nodiscard]] QByteArray client() const;
    /// Empty unless the owner is in Redisson's format.
    [[nodiscard]] QByteArray thread() const;
    [[nodiscard]] bool hasLapsed() const { return lease == 0ms; }

    /// A lease that runs down leaves it the same hold.
    bool operator==(const Holder& other) const
    {
        return field == other.field && owner == other.owner && count == other.count && mode == other.mode;
    }
};

/// What is known of a waiter in a fair lock's queue.
struct QueuePlace {
    /// When the others stop waiting for it, in epoch ms. The waiter set that by its own clock.
    std::optional<qint64> deadlineMs;
    /// Until then, by the server's clock. Negative once it has passed.
    std::optional<Milliseconds> timeLeft;
    /// Whether it is subscribed to its channel, as a live waiter is.
    std::optional<bool> listens;
};

/// How the locks of a library other than Redisson are stored and released. docs/lock-formats.md has the details.
struct Library {
    QString name;
    /// What a release does to a live holder, or why none is offered.
    QString warning;
    bool offersRelease = true;
    /// Where a release is announced, with placeholders.
    QByteArrayList channels;
    /// The release goes ahead even if this user may not publish there.
    bool channelsAreOptional = false;
    /// The list that its waiters block on, with placeholders.
    QByteArray signalList;
    /// A member that is no holder, and marks the lock as exclusive.
    QByteArray exclusiveMark;
    bool scoresAreDeadlines = false;
};

/// Redis takes TTLs that are far longer than a Duration can count. Those become a century.
[[nodiscard]] constexpr Duration toDuration(Milliseconds ttl)
{
    constexpr Milliseconds century = std::chrono::years(100);
    return std::clamp(ttl, -century, century);
}

using HashFields = QList<std::pair<QByteArray, QByteArray>>;

/// What one sample of a lock found. Names are bytes: show them through readable(). What is not known is empty,
/// never 0.
struct LockState {
    QByteArray name;
    LockType kind = LockType::Reentrant;
    /// Null for Redisson's kinds.
    std::shared_ptr<const Library> library;
    /// Only its name and shape suggest that it is a lock. It must be marked as a guess, stays out of checks and bulk
    /// releases, and is released only once the operator has confirmed it.
    bool isGuess = false;
    /// In the order of their fields. Empty when the lock is free.
    QList<Holder> holders;
    /// The value of a read/write lock's `mode` field.
    QByteArray modeValue;
    /// A fair lock's waiting owners, in order.
    QByteArrayList queue;
    /// One for each of them.
    QList<QueuePlace> places;
    /// Waiters at the front whose deadlines have passed. They are not in `queue`, since they keep nobody out.
    QByteArrayList leftovers;
    /// Waiters that listen on their channels of this fair lock, but are not in its queue.
    QByteArrayList unqueued;
    /// The name that its queue goes by, if that is another. Up to Redisson 3.51 a NameMapper leaves the queue out.
    QByteArray queueName;
    /// This user may not read the queue.
    bool queueIsHidden = false;
    /// Whether the first in the queue is subscribed to its channel, as a live waiter is.
    bool headListens = false;
    /// Processes, not threads. Other libraries' waiters cannot be seen.
    std::optional<int> waitingClients;
    std::optional<qint64> fencingToken;
    /// A semaphore's free permits, or a latch's count. Empty if its key does not exist.
    std::optional<qint64> counter;
    /// For at least this long nobody had read or written its key. Only a first sample asks.
    Duration idleFor{};

    /// Empty when the lock is free or never expires.
    std::optional<Milliseconds> ttl;
    /// By the server's clock. Servers before Redis 7 do not tell.
    std::optional<qint64> expiresAtMs;
    /// The server read it between these two moments.
    TimePoint askedAt;
    TimePoint readAt;

    [[nodiscard]] bool isHeld() const { return !holders.isEmpty(); }
    [[nodiscard]] bool hasWaiters() const { return waitingClients > 0 || !queue.isEmpty(); }
    [[nodiscard]] const QByteArray& queueGoesBy() const { return queueName.isEmpty() ? name : queueName; }
    /// Whether a waiter that is woken can get in: nobody holds it, a permit is free, or a latch has reached zero.
    [[nodiscard]] bool isOpen() const;
    /// Those in a fair lock's queue, or else the clients that listen. Empty if the server does not tell.
    [[nodiscard]] std::optional<qint64> waitingCount() const;
    [[nodiscard]] std::optional<qint64> freePermits() const;
    /// What is left of the TTL at a later moment, down to zero, for a bar that counts down between samples.
    [[nodiscard]] std::optional<Duration> ttlAt(TimePoint moment) const;
    [[nodiscard]] bool offersRelease() const { return !library || library->offersRelease; }
    /// The hash as Redis has it; of a group, each value's owner; of the other types, each holder with a count of 1.
    [[nodiscard]] HashFields rawHash() const { return rawHashOf(holders); }
    /// The same, as if only those held it.
    [[nodiscard]] HashFields rawHashOf(const QList<Holder>& some) const;
    /// What `owner` holds, on one side of a read/write lock if `mode` is given.
    [[nodiscard]] QList<Holder> holdsOf(const QByteArray& owner, std::optional<Mode> mode = {}) const;
    /// The same for an owner as someone may have copied it: in its readable form, as its field, or with spaces around.
    [[nodiscard]] QList<Holder> holdsNamed(const QByteArray& text, std::optional<Mode> mode = {}) const;
    /// At once, unless it has so many holders that reading it takes more than a hundredth of the server's time.
    [[nodiscard]] TimePoint worthReadingAgainAt() const;
};

} // namespace lockscope::inspect

#pragma once

#include "lockscope/analysis/Finding.h"

#include <functional>
#include <vector>

namespace lockscope::analysis {

/// What the analysis must know in advance about the source of its events.
struct Workload {
    /// Contenders that behave alike. A ContenderId counts within these.
    struct ContenderGroup {
        int clients = 1;
        int threads = 1;
        /// The locks that it uses, from the one that is expected to be busiest.
        LockId firstLock = 0;
        int lockCount = 1;
        int locksPerAttempt = 1;
        /// Its requests arrive at a set rate, whether or not earlier ones are done.
        bool hasRate = false;
        /// The lease that a punctual renewal finds left.
        Duration leaseLeftAtRenewal{};
        /// The longest that a lock which it abandons keeps others out.
        Duration lockLifetime = 30s;
        /// Groups that contend for any of the same locks, directly or through others, have the same number.
        int contentionSet = 0;
    };

    std::vector<ContenderGroup> groups;
    /// The contenders whose events will arrive. In a shard, they are fewer than the groups have.
    int contenders = 0;
    /// Every LockId is below this.
    int lockCount = 0;
    /// Printable, for the result.
    std::function<QString(LockId)> lockName;
    Duration warmup{};
    /// Includes the warm-up.
    Duration length{};
    bool hasFiniteStock = false;
    /// Real clients that are being watched. They are one group, of a size and for a length that nobody knows. Their
    /// events are only counted and plotted, may come in any order, and make no findings.
    bool isObserved = false;
};

/// Something that happened to a contender. Every figure, plot and finding is made from these. Those of one worker
/// arrive in order.
struct LockEvent {
    enum class Kind : quint8 {
        Asked,    ///< One for each lock that it wants.
        Gathered, ///< It has `lockId`, a member of its MultiLock, and goes on to `wanted`.
        RolledBack,

        // The ways in which a wait ends. The span is its length, from the planned start.
        Acquired,
        TimedOut,
        Unfinished,
        Failed,
        DiedWaiting,
        AcquiredOuter, ///< It has this lock, and its flow has more to take.
        Retried,       ///< It timed out, and starts its flow again.
        /// `count` arrivals that no thread of the group reached, each after a wait of `span`.
        NeverStarted,

        Entered, ///< With its `token`, if it has one.
        Left,    ///< The span is the hold, of which `blocked` went on inner locks.
        Thought,
        Renewed,            ///< Of `who`, only the group is known. The span is the lease that was left.
        RenewedFromUnknown, ///< The first that was seen of an observed hold, so what was left of its lease is unknown.
        LeaseLost,          ///< That was the `span` before it was noticed.
        Released,           ///< Its last unlock has been answered. Only in a run that is traced.
        ReleasedLate,       ///< Its unlock took the span, which is as long as a stall.
        ForeignRelease,     ///< It deleted the lock `lockId` of `rival`, which is itself if that is not known.

        // What the checker and the stock say of `lockId`.
        Overlapped,
        OverlappedAfterForcedRelease,
        OverlappedAcrossShards, ///< `count` contenders of other shards entered during its hold, `rival` first.
        UpdatesLost,            ///< Its write undid `count` sales. Below zero, it brought lost ones back.
        StockRead,              ///< `count` units were left. This and the next two are only of a stock that has an end.
        Sold,                   ///< It wrote that `count` are left.
        Oversold,               ///< Sales are now `count` beyond the stock.
        WriteRefused,           ///< Its token was too old.
        TokenOutOfOrder,        ///< `token` is the highest that had been seen.
    };

    Kind kind;
    AttemptEnd ending = AttemptEnd::Open;
    /// Which lock of a flow it is about, from the outermost.
    quint8 depth = 0;
    /// What is asked for is a read lock.
    bool isShared = false;
    ContenderId who;
    ContenderId rival;
    LockId lockId = 0;
    LockId wanted = 0;
    Duration span{};
    /// The part of a wait that went on a busy lock.
    Duration blocked{};
    /// Of a renewal, in place of its group's.
    std::optional<Duration> leaseLeftIfPunctual;
    qint64 count = 1;
    std::optional<qint64> token;
    TimePoint at = now();
};

/// The state of one worker and its clients at one moment. It comes after all of that worker's earlier events.
struct Gauges {
    TimePoint at = now();
    /// How long its thread has run, or been ready to.
    Duration cpuTime{};
    /// How late the timer fired that led to this reading.
    Duration lag{};
    qint64 waiting = 0;
    std::optional<Duration> oldestWait;
    std::optional<Duration> shortestTtl;
    std::optional<Duration> longestTtl;
};

inline void keepLeast(std::optional<Duration>& least, std::optional<Duration> seen)
{
    if (seen)
        least = std::min(least.value_or(*seen), *seen);
}

inline void keepMost(std::optional<Duration>& most, std::optional<Duration> seen)
{
    most = std::max(most, seen);
}

} // namespace lockscope::analysis

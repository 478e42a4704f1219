#pragma once

#include "lockscope/analysis/LatencyHistogram.h"
#include "lockscope/base/text/Names.h"

#include <vector>

// What a trace of real clients knows beyond the measurements that a load test has too. Every moment counts from its
// start. Names and owners are escaped text.
namespace lockscope::analysis {

namespace bounds {
inline constexpr int tracedClients = 10'000;
inline constexpr int tracedPatterns = 1000;
inline constexpr int tracedWaits = 10'000;
inline constexpr int deadlocks = 1000;
inline constexpr int orderConflicts = 50;
inline constexpr int lostLeases = 1000;
inline constexpr int holdersOfAWait = 100;
inline constexpr int connectionsOfAClient = 32;
} // namespace bounds

/// What the locks of one name pattern, or of one client, cost. Each member of a MultiLock counts.
struct LockUsage {
    qint64 acquisitions = 0;
    /// Waits that ended without the lock, a refused tryLock() included.
    qint64 timeouts = 0;
    qint64 renewals = 0;
    /// Holds that had expired or been removed when their holder came to unlock.
    qint64 leasesLost = 0;
    /// Holds that ran out, and that nobody came to unlock.
    qint64 expired = 0;
    /// Unlocks by an owner that was not seen to hold the lock.
    qint64 strayUnlocks = 0;
    /// Of the holds whose start and end were both seen.
    std::optional<Percentiles> hold;
    std::optional<Percentiles> wait;
    /// The time that all its holds took within the trace.
    Duration held{};
    /// The largest share of a lease that had run down when it was renewed or released. Above 1, it was lost.
    std::optional<double> leaseUsed;

    bool operator==(const LockUsage&) const = default;
};

struct TracedClient : LockUsage {
    /// Redisson's UUID. Other libraries have none, and are known by their process or their address.
    QString id;
    QString address;
    /// Of its connections, if it gives them one.
    QString name;
    /// What it is shown as. No two clients have the same.
    QString label;
    /// Some that it was seen to use.
    QStringList connections;

    bool operator==(const TracedClient&) const = default;
};

/// How the threads that take one kind of lock on one pattern behave: what a load test needs to imitate them.
struct Behaviour {
    enum class Kind { Reentrant, Fair, Fenced, Read, Write, String, Permits };

    Kind kind = Kind::Reentrant;
    /// The usual number of locks that they take together.
    int take = 1;
    bool takesInOrder = true;
    int clients = 0;
    int threads = 0;
    /// A MultiLock is one.
    qint64 attempts = 0;
    qint64 timeouts = 0;
    /// When the first began.
    Duration from{};
    Duration meanWait{};
    Duration meanHold{};
    std::optional<Percentiles> hold;
    /// From a thread's release to its next attempt.
    std::optional<Percentiles> think;
    /// The median length of the waits that were given up, unless the threads mostly have no such timeout.
    std::optional<Duration> patience;
    /// The latest.
    std::optional<Duration> lease;
    bool isRenewed = false;

    bool operator==(const Behaviour&) const = default;
};
inline constexpr Names<Behaviour::Kind, 7> behaviourNames{{{Behaviour::Kind::Reentrant, "reentrant"},
                                                           {Behaviour::Kind::Fair, "fair"},
                                                           {Behaviour::Kind::Fenced, "fenced"},
                                                           {Behaviour::Kind::Read, "read"},
                                                           {Behaviour::Kind::Write, "write"},
                                                           {Behaviour::Kind::String, "string"},
                                                           {Behaviour::Kind::Permits, "permits"}}};

struct TracedPattern : LockUsage {
    QString pattern;
    /// Exact up to 20,000 names in the whole trace. Beyond that it is an estimate, within about 3 %.
    qint64 names = 0;
    /// The chance that two requests are for the same name, and the share of them that the busiest name had.
    double collisionChance = 0;
    double busiestShare = 0;
    /// Whether any name was used by more than one thread.
    bool isShared = false;
    /// Only a rule's guess makes these locks.
    bool isGuess = false;
    std::vector<Behaviour> behaviours;

    bool operator==(const TracedPattern&) const = default;
};

/// A thread that was waiting when the trace ended.
struct TracedWait {
    QString name;
    QString waiter;
    /// Those who keep it out. Empty if none of them showed during the trace.
    QStringList holders;
    /// It asks for a read lock.
    bool isShared = false;
    /// Nothing if it began before the trace.
    std::optional<Duration> since;

    bool operator==(const TracedWait&) const = default;
};

/// Each owner waits for the name at its own index, which the next owner holds, and the first after the last.
struct Deadlock {
    QStringList owners;
    QStringList names;
    /// When it first formed. Nothing if that was before the trace.
    std::optional<Duration> since;
    /// The longest that it was seen to last.
    Duration lasted{};
    qint64 times = 1;
    /// It still stood when the trace ended.
    bool isOpen = false;

    bool operator==(const Deadlock&) const = default;
};

/// `oneOwner` took `first` and then, holding it, `second`. `otherOwner` did the reverse.
struct OrderConflict {
    QString first;
    QString second;
    QString oneOwner;
    QString otherOwner;
    /// The two are patterns, and no two names of them were seen in both orders.
    bool isOfPatterns = false;

    bool operator==(const OrderConflict&) const = default;
};

/// A Finding of that kind, with its owners by name.
struct LostLease {
    QString name;
    QString owner;
    /// The first of those who got the lock before its owner came to unlock.
    QStringList inside;
    Duration at{};
    Duration overrun{};
    bool wasRemoved = false;

    bool operator==(const LostLease&) const = default;
};

struct TraceFacts {
    /// By the server's clock, in epoch ms.
    qint64 startedAtMs = 0;
    /// Why some of what happened may be missing. Empty if nothing is.
    QString incompleteBecause;
    /// Every line that was read, whether or not it had to do with locks.
    qint64 commands = 0;
    /// The server would not list its connections.
    bool lacksNames = false;
    /// A ContenderId's client is an index into these, and its thread is the number in its owner, or 0.
    std::vector<TracedClient> clients;
    /// The most acquired first.
    std::vector<TracedPattern> patterns;
    std::vector<TracedWait> waits;
    std::vector<Deadlock> deadlocks;
    /// Cycles with a member that was refused, and that may or may not have gone away since.
    std::vector<Deadlock> possibleDeadlocks;
    std::vector<OrderConflict> orderConflicts;
    std::vector<LostLease> lostLeases;

    [[nodiscard]] bool isComplete() const { return incompleteBecause.isEmpty(); }
    bool operator==(const TraceFacts&) const = default;
};

} // namespace lockscope::analysis

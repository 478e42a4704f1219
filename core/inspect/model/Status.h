#pragma once

#include "lockscope/inspect/model/LockState.h"
#include "lockscope/redis/Topology.h"

#include <QHash>
#include <QMap>
#include <QStringList>

namespace lockscope::inspect {

enum class ConnectionState {
    Connecting, ///< No answer yet.
    Live,       ///< Of a cluster, this may be only a part: see Status::gap().
    Lost,       ///< The last attempt failed, and another will follow.
    Rejected,   ///< The login was refused. No other attempt will follow.
};

/// The keys whose eviction a read of ours would put off, at the cost of others.
enum class Eviction { None, KeysWithTtl, AnyKey };

enum class ScanPhase {
    Scanning,
    Resting, ///< Between two passes.
    Stopped,
};

struct ScanStatus {

    ScanPhase phase = ScanPhase::Stopped;
    /// Of the pass under way, from 0 to 1.
    double progress = 0;
    /// Of that pass, once there is enough of it to tell.
    std::optional<Duration> timeLeft;
    /// Until this is 1, a lock without waiters may be missing from the list.
    int completedPasses = 0;
    /// Keys that this user may not read, and which could be locks.
    qint64 unreadableKeys = 0;
    /// What the last pass met besides locks: fencing counters, which outlive their locks and must stay, and fair queues
    /// whose deadlines have all passed.
    qint64 fencingCounters = 0;
    qint64 leftoverQueues = 0;
    /// Keys that the last pass did not read, so as not to change what the server evicts, and the patterns of their
    /// names.
    qint64 skippedKeys = 0;
    QByteArrayList skippedPatterns;
    /// About how many locks are held, if they turn over so fast that far fewer are listed.
    std::optional<qint64> estimateIfBehind;
    /// Why the last pass broke off, or did not cover every node. It is tried again.
    std::optional<Error> error;

    [[nodiscard]] bool seesAll() const { return unreadableKeys == 0 && skippedKeys == 0 && !estimateIfBehind; }
};

/// In messages a second.
inline constexpr int usualFeedBudget = 5000;

enum class FeedState {
    Off,         ///< Not asked for.
    Starting,    ///< Not confirmed yet, or being renewed after a broken connection.
    Listening,   ///< To the channels on which releases are announced.
    Unavailable, ///< This user may not subscribe.
    Dropped,     ///< It passed the load budget. It is tried again later.
};

/// The live feed: the notifications that we receive, besides polling.
struct FeedStatus {

    /// Of changes to the keys that start as the names being watched do. It needs such a prefix.
    enum class Tracking { Off, On, Dropped };

    FeedState state = FeedState::Off;
    Tracking tracking = Tracking::Off;
    /// Why it is unavailable.
    std::optional<Error> refusal;
    /// Once it was dropped: the messages a second that it exceeded, and how long it stays off.
    int budget = 0;
    Duration pause{};
    /// On this cluster, newer Redissons publish releases on sharded channels, which PSUBSCRIBE misses.
    bool missesShardedChannels = false;
    /// Whether we are notified of unlocks (by key tracking), and of returned permits.
    bool receivesUnlocks = false;
    bool receivesPermits = false;
    /// Where permits are announced on sharded channels, the semaphores whose changes are tracked instead.
    QByteArrayList trackedSemaphores;
    /// Releases a second by name, in the second in which the feed last passed its budget.
    QHash<QByteArray, double> ratesWhenDropped;
    /// The last moment at which it was still dropped.
    std::optional<TimePoint> droppedAt;

    [[nodiscard]] bool receivesReleases() const { return state == FeedState::Listening && !missesShardedChannels; }
    [[nodiscard]] bool receivesPermitsOf(const QByteArray& name) const
    {
        return missesShardedChannels ? trackedSemaphores.contains(name) : receivesPermits;
    }
    [[nodiscard]] bool wasDropped() const { return state == FeedState::Dropped || tracking == Tracking::Dropped; }
};

/// Primaries that came back as new processes.
struct Restart {
    QStringList nodes;
    /// A server that loaded its data may have had a younger hold, which was then released before our next sample.
    Duration losesHoldsOlderThan = Duration::max();
};

/// A time in which we could not sample, or after which another node answered.
struct Interruption {
    TimePoint endedAt;
    Duration length{};
    /// The labels of the primaries that are gone, and of those that are new.
    QString formerPrimaries;
    QString newPrimaries;
    std::optional<Restart> restart;
    /// Locks that were held before it and were gone, or in other hands, at the first sample after it. Of a restart,
    /// only those that it must have lost.
    QByteArrayList lostLocks;

    [[nodiscard]] bool isFailover() const { return !formerPrimaries.isEmpty() && !newPrimaries.isEmpty(); }
};

/// The nodes, and what they say of themselves.
struct NodeReport {
    struct Outage {
        redis::Endpoint node;
        Error error;

        bool operator==(const Outage&) const = default;
    };

    /// It has no primaries before the first contact.
    redis::Topology topology;
    /// Primaries and replicas that do not answer.
    std::vector<Outage> outages;
    bool isReplica = false;
    /// It is a replica, and its link to its primary is down.
    bool isCutOff = false;
    /// Replicas whose addresses we were not given, so that their subscribers are not counted.
    int unseenReplicas = 0;
    /// The labels of the primaries that refuse writes, or did a moment ago.
    QStringList nodesRefusingWrites;
    /// The same for those that are out of memory, and so grant no lock, though they renew and release.
    QStringList fullNodes;
    /// A primary has clients that are blocked, as in BLPOP or by a pause.
    bool hasBlockedClients = false;
    /// For some seconds a primary has held back writes.
    bool holdsBackWrites = false;
    /// The labels of the listed replicas that have lost their primary.
    QStringList cutOffReplicas;
    /// A primary is saving its data or has just done so, and meanwhile does not note when a key is used.
    bool idleTimesMayBeStale = false;
    /// How many keys each other database has, if any.
    QMap<int, qint64> otherDatabases;
    /// The server refuses INFO, so the fields that come from it are unknown.
    bool withholdsInfo = false;
    /// How many locks' channels have a subscriber on each node, by its label.
    QMap<QString, qint64> lockChannels;
    /// That of a primary which has a memory limit and may evict keys to keep it. Empty if none has.
    QString evictionPolicy;
    /// The worst of any primary. It is the worst case until they have answered.
    Eviction evictionByUse = Eviction::AnyKey;
    /// On all primaries, since we began to watch.
    qint64 evictedKeys = 0;

    [[nodiscard]] bool isCluster() const { return topology.kind == redis::Topology::Kind::Cluster; }
    /// Null if the node answers.
    [[nodiscard]] const Error* outageOf(const redis::Endpoint& node) const;
    [[nodiscard]] qsizetype primariesUp() const;
    /// Why the key cannot be read just now, if it cannot.
    [[nodiscard]] std::optional<Error> obstacleTo(const QByteArray& key) const;
    /// Why locks cannot be taken just now, if they cannot.
    [[nodiscard]] std::optional<Error> writeRefusal() const;
    [[nodiscard]] bool refusesRenewals() const { return holdsBackWrites || !nodesRefusingWrites.isEmpty(); }
};

struct Status {
    ConnectionState contact = ConnectionState::Connecting;
    /// Set when contact is lost or rejected.
    std::optional<Error> error;
    /// When the last round of reading ended: the data's age counts from here.
    std::optional<TimePoint> refreshedAt;
    ScanStatus scan;
    /// Names with waiters that have yet to be read for the first time.
    qsizetype unreadContended = 0;
    NodeReport nodes;
    /// Why some locks of a cluster could not be read in the last round, while others could.
    std::optional<Error> readError;
    /// Why waiters cannot be discovered: this user may not list channels, or the server is a replica.
    std::optional<Error> channelError;
    /// Our own load on the server.
    double commandsPerSecond = 0;
    /// From 0 to 1 of a server core, estimated from the commands sent, the keys scanned and the messages received.
    double serverShare = 0;
    /// How many times slower than usual we read, because the server's answers have slowed down.
    double slowdown = 1;
    /// The oldest sample of a listed lock. With very many locks it is some seconds old while all is well.
    std::optional<TimePoint> oldestReadAt;
    /// How long it takes to read every known lock once.
    Duration passTime{};
    FeedStatus feed;
    /// The latest.
    std::optional<Interruption> interruption;
    /// Why events are not being stored.
    std::optional<Error> historyError;

    /// Whether the locks must not be shown as live. Ask at each repaint: a server that hangs sends no snapshot.
    [[nodiscard]] bool isStaleAt(TimePoint moment) const;
    /// The same for one lock, whose node may be down while the others answer.
    [[nodiscard]] bool isStaleAt(TimePoint moment, const LockState& lock) const;

    /// Why locks may be missing although there is contact, naming the nodes. Then never say that there are none.
    [[nodiscard]] std::optional<Error> gap() const;
    /// Whether, short of such a gap, the list has all locks: none is hidden or skipped, and we keep up with them.
    [[nodiscard]] bool seesAll() const { return scan.seesAll(); }
};

} // namespace lockscope::inspect

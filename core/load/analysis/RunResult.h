#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/analysis/Finding.h"
#include "lockscope/load/analysis/LatencyHistogram.h"
#include "lockscope/load/scenario/Scenario.h"
#include "lockscope/load/scenario/Shard.h"

namespace lockscope::load {

/// How much a result holds at most, however long or large the run.
namespace bounds {
inline constexpr int intervals = 1000;
inline constexpr int faultMarks = 500;
inline constexpr int leaseMarks = 100;
inline constexpr int findingsOfAKind = 20;
inline constexpr int turnsInAFinding = 40;
inline constexpr int lanes = 16;
inline constexpr int spansInALane = 600;
inline constexpr int hotKeys = 50;
inline constexpr Duration summedTime = std::chrono::years(100);
} // namespace bounds

/// The times of many contenders can add up to more than a Duration counts.
inline void addUp(Duration& sum, Duration more)
{
    sum = std::min(sum + more, bounds::summedTime);
}

/// What happened in one slice of a run.
struct Interval {
    /// From the start of the run, warm-up included.
    Duration end{};
    Duration length{};
    qint64 acquisitions = 0;
    qint64 timeouts = 0;
    qint64 renewals = 0;
    /// Null in the files of version 1, as is `waiting`.
    std::optional<qint64> rollbacks;
    /// Contenders and arrivals that were waiting when it was last looked at.
    std::optional<qint64> waiting;
    /// Of the waits that ended in it.
    std::optional<Percentiles> acquire;
    LatencyHistogram waits;
    /// The age of the oldest wait that was seen still going on.
    std::optional<Duration> oldestWait;
    /// The least and the most time left that were seen among the held locks.
    std::optional<Duration> shortestTtl;
    std::optional<Duration> longestTtl;
    /// Of its renewals: how long after a third of the lease they were sent, in all and at worst, and the least lease
    /// that one of them found left.
    Duration totalLateness{};
    std::optional<Duration> worstLateness;
    std::optional<Duration> leastLeaseLeft;

    bool operator==(const Interval&) const = default;
};

/// The figures of one of the scenario's groups. They mean what the run's do.
struct GroupResult {
    qint64 acquisitions = 0;
    std::optional<qint64> offered;
    qint64 timeouts = 0;
    qint64 rollbacks = 0;
    /// Final only.
    qint64 unfinished = 0;
    qint64 renewals = 0;
    qint64 leasesLost = 0;
    qint64 violations = 0;
    qint64 starved = 0;
    LatencyHistogram waits;
    /// As long as they really were.
    LatencyHistogram holds;

    GroupResult& operator+=(const GroupResult& other);
    bool operator==(const GroupResult&) const = default;
};

/// The use of one lock. A MultiLock counts for each of its members.
struct HotKey {
    QString lock;
    /// Whether or not they were granted.
    qint64 requests = 0;
    qint64 acquisitions = 0;
    /// Summed over the contenders, so either can exceed the run's length.
    Duration waited{};
    Duration held{};

    bool operator==(const HotKey&) const = default;
};

struct ThresholdResult {
    QString name;
    /// Latencies are in milliseconds.
    double limit;
    std::optional<double> actual;
    bool passed;

    bool operator==(const ThresholdResult&) const = default;
};

enum class Bottleneck { Threads, Lock, Server, Generator };
inline constexpr Names<Bottleneck, 4> bottleneckNames{{{Bottleneck::Threads, "threads"},
                                                       {Bottleneck::Lock, "lock"},
                                                       {Bottleneck::Server, "server"},
                                                       {Bottleneck::Generator, "generator"}}};

/// How busy each thing that can limit a run was, from 0 to 1. What could not be measured is left out.
struct Utilisation {
    /// From this share on, waiting for locks shapes a run.
    static constexpr double oftenBlocked = 0.3;

    /// The busiest worker thread's share of the time in which it ran, or was ready to and had no processor.
    std::optional<double> generator;
    /// The busiest primary's share of a processor.
    std::optional<double> server;
    /// The share of the contenders' time that went on waiting for a lock that was busy.
    std::optional<double> blocked;
    /// The share of the contenders' time that went on holding and thinking.
    std::optional<double> working;
    /// The first two in their busiest second.
    std::optional<double> generatorPeak;
    std::optional<double> serverPeak;

    bool operator==(const Utilisation&) const = default;
};

/// A run's figures, final or so far. They leave out the warm-up, but for the timeline and what bears on safety:
/// the checker's counts and failovers. Copies share the larger parts.
struct RunResult {
    enum class Phase { Starting, WaitingForShards, WarmingUp, Measuring, CleaningUp, Finished };

    /// With the seed that was used.
    Scenario scenario;
    /// The label of the server, with no credentials.
    QString server;
    /// What the server turned out to be, whatever the scenario says.
    SandboxTopology topology = SandboxTopology::Single;
    QByteArray prefix;
    /// Of a part of a run. Its figures are those of its own clients.
    std::optional<Shard> shard;
    /// Of a merged result: how many shards it joins.
    int mergedShards = 0;

    Phase phase = Phase::Starting;
    /// From the start of the run, warm-up included.
    Duration elapsed{};
    /// The time that the figures cover.
    Duration measured{};
    bool stoppedEarly = false;
    /// It ended at the scenario's `stall`.
    bool stalled = false;
    /// Why the run could not start or go on. The figures are then those up to that point.
    std::optional<Error> error;

    qint64 acquisitions = 0;
    /// The arrivals of the groups that have a rate, if any has, and those groups' acquisitions.
    std::optional<qint64> offered;
    qint64 carried = 0;
    /// So near the end that not even a free lock would surely have been granted in time.
    qint64 arrivedTooLate = 0;
    /// Of every wait, whether it ended in a grant, in a timeout, in a slow error or with the run.
    std::optional<Percentiles> acquire;
    LatencyHistogram waits;
    qint64 timeouts = 0;
    qint64 errors = 0;
    QString firstError;
    qint64 rollbacks = 0;
    /// Waiting when the run ended; before that, waiting now.
    qint64 unfinished = 0;
    qint64 renewals = 0;
    LatencyHistogram renewalLateness;
    /// What each renewal found left.
    LatencyHistogram leaseLeft;
    qint64 leasesLost = 0;
    /// Primaries that were seen to be replaced.
    qint64 failovers = 0;
    qint64 violations = 0;
    /// Those of the violations that followed Run::noteForcedRelease().
    qint64 violationsAfterForcedRelease = 0;
    /// Sales that the stock does not show, since a holder wrote over them.
    qint64 lostUpdates = 0;
    /// Units that were sold and were not there. Where the stock has no end, each lost update is one sold twice.
    qint64 oversold = 0;
    /// Releases that deleted another's lock.
    qint64 foreignReleases = 0;
    /// Writes that the stock turned away for an old fencing token. They are the cure at work, and no fault.
    qint64 staleWritesRefused = 0;
    qint64 tokensOutOfOrder = 0;
    /// Waits in which later comers got the lock again and again.
    qint64 starved = 0;
    qint64 waitCycles = 0;
    /// Known once the run has finished, if the server could be asked.
    std::optional<qint64> locksLeft;

    Utilisation utilisation;
    /// How late the workers' timers fired. Holds and arrivals are late by as much.
    LatencyHistogram generatorLag;
    std::optional<Bottleneck> limitedBy;
    std::vector<ThresholdResult> thresholds;
    /// Final only.
    bool passed = false;

    std::vector<Interval> timeline;
    /// By time.
    std::vector<TimelineMark> marks;
    /// In the scenario's order. Like the histograms and all below, it is empty in the files of version 1.
    std::vector<GroupResult> groups;
    /// The first of each kind, by time. countOf() has the totals.
    std::vector<Finding> findings;
    /// The first locks of each pool, and those of the first findings.
    std::vector<Lane> lanes;
    /// The most requested first.
    std::vector<HotKey> hotKeys;

    [[nodiscard]] double perSecond(qint64 count) const
    {
        return measured > 0s ? static_cast<double>(count) / toSeconds(measured) : 0;
    }
    [[nodiscard]] double throughput() const { return perSecond(acquisitions); }
    /// Whether 99 % of the arrivals got their locks.
    [[nodiscard]] bool keptUp() const { return carried * 100 >= (offered.value_or(0) - arrivedTooLate) * 99; }
    /// Sets the figures that the groups also have to their sums.
    void addUpGroups();
    [[nodiscard]] qint64 countOf(Finding::Kind kind) const;
    /// Whether the checker counted anything that fails a run.
    [[nodiscard]] bool isViolated() const;
    /// Those of the scenario, or of its shard.
    [[nodiscard]] int contenders() const;
    /// Such as `checkout 2.7`: its group, client and thread, counted from 1. A named group of one has only its name.
    [[nodiscard]] QString labelOf(const ContenderId& contender) const;

    bool operator==(const RunResult&) const = default;
};

} // namespace lockscope::load

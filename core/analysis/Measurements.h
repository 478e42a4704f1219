#pragma once

#include "lockscope/analysis/Counters.h"
#include "lockscope/analysis/Finding.h"
#include "lockscope/analysis/LatencyHistogram.h"

#include <vector>

namespace lockscope::analysis {

/// How much a result holds at most, however long or large the run.
namespace bounds {
inline constexpr int intervals = 1000;
inline constexpr int faultMarks = 500;
inline constexpr int leaseMarks = 100;
inline constexpr int findingsOfAKind = 20;
inline constexpr int attemptsInAFinding = 40;
inline constexpr int lanes = 16;
inline constexpr int spansInALane = 600;
inline constexpr int hotKeys = 50;
inline constexpr int stallsOfAGroup = 16;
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
    qint64 rollbacks = 0;
    /// Contenders and arrivals that were waiting at its last sample, if it has one.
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

    /// Takes in what happened in the other. What was waiting is then unknown, unless the other knows it.
    Interval& operator+=(const Interval& other);
    bool operator==(const Interval&) const = default;
};

/// Contenders waited while no holder of their locks was at work, or waited for each other.
struct Stall {
    static constexpr Duration shortest = 1s;

    Duration from{};
    Duration to{};
    bool isCycle = false;
    /// The fault that explains it.
    std::optional<TimelineMark::Kind> cause;

    [[nodiscard]] Duration length() const { return to - from; }
    bool operator==(const Stall&) const = default;
};

/// Adds one that is long enough. Half of the room is for the longest that a fault explains, and half for the others.
void keepLongest(std::vector<Stall>& stalls, const Stall& stall);

/// What no injected fault accounts for.
struct Unexplained {
    qint64 errors = 0;
    qint64 leasesLost = 0;
    qint64 starved = 0;

    bool operator==(const Unexplained&) const = default;
};

/// The figures of one group of contenders. Only `errors` and the counters that are marked `isPerGroup` are set.
struct GroupResult : RunCounts {
    std::optional<qint64> offered;
    LatencyHistogram waits;
    /// As measured, not as planned.
    LatencyHistogram holds;
    /// Those of the waits that ended in a timeout.
    LatencyHistogram timedOut;
    Unexplained unexplained;
    std::vector<Stall> stalls;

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

/// All that is derived from a stream of lock events, final or so far. The warm-up is left out, except from the
/// timeline, the checker's counts and the failovers. Copies share the larger parts.
struct Measurements : RunCounts {
    /// From the start of the run, warm-up included.
    Duration elapsed{};
    /// The time that the figures cover.
    Duration measured{};

    /// The arrivals of the groups that have a rate, if any has.
    std::optional<qint64> offered;
    /// Of every wait, whether it ended in a grant, in a timeout, in a slow error or with the run.
    std::optional<Percentiles> acquire;
    LatencyHistogram waits;
    QString firstError;
    LatencyHistogram renewalLateness;
    /// What each renewal found left.
    LatencyHistogram leaseLeft;
    /// Known once the run has finished, if the server could be asked.
    std::optional<qint64> locksLeft;

    Utilisation utilisation;
    /// How late the workers' timers fired. Holds and arrivals are late by as much.
    LatencyHistogram generatorLag;

    /// The round trips of a probe, without the delay that the scenario adds.
    LatencyHistogram serverLatency;

    std::vector<Interval> timeline;
    /// By time.
    std::vector<TimelineMark> marks;
    /// Empty until the run has started.
    std::vector<GroupResult> groups;
    /// The first of each kind, by time. The counters have the totals.
    std::vector<Finding> findings;
    /// The first locks of each pool, and those of the first findings.
    std::vector<Lane> lanes;
    /// The most requested first.
    std::vector<HotKey> hotKeys;

    [[nodiscard]] bool hasStarted() const { return !groups.empty(); }
    [[nodiscard]] double perSecond(qint64 count) const
    {
        return measured > 0s ? static_cast<double>(count) / toSeconds(measured) : 0;
    }
    [[nodiscard]] double throughput() const { return perSecond(acquisitions); }
    /// Whether the checker counted anything that fails a run.
    [[nodiscard]] bool isViolated() const;
    /// Sets the figures that the groups also have to their sums.
    void addUpGroups();

    bool operator==(const Measurements&) const = default;
};

} // namespace lockscope::analysis

#pragma once

#include "lockscope/base/Result.h"
#include "lockscope/load/Scenario.h"

namespace lockscope::load {

struct Percentiles {
    Duration p50;
    Duration p90;
    Duration p99;
    Duration max;
};

/// What happened in one slice of a run.
struct Interval {
    /// From the start of the run, warm-up included.
    Duration end{};
    Duration length{};
    qint64 acquisitions = 0;
    qint64 timeouts = 0;
    qint64 renewals = 0;
    /// Of the waits that ended in it.
    std::optional<Percentiles> acquire;
    /// The age of the oldest wait that was seen still going on.
    std::optional<Duration> oldestWait;
    /// The least and the most time left that were seen among the held locks.
    std::optional<Duration> shortestTtl;
    std::optional<Duration> longestTtl;
};

/// A moment that plots point out.
struct Mark {
    enum class Kind { Pause, Crash, ForcedRelease, Failover, LeaseLost };

    Kind kind;
    /// From the start of the run, warm-up included.
    Duration at;
};

struct ThresholdResult {
    QString name;
    /// Latencies are in milliseconds.
    double limit;
    std::optional<double> actual;
    bool passed;
};

enum class Bottleneck { Threads, Lock, Server, Generator };
inline constexpr Names<Bottleneck, 4> bottleneckNames{{{Bottleneck::Threads, "threads"},
                                                       {Bottleneck::Lock, "lock"},
                                                       {Bottleneck::Server, "server"},
                                                       {Bottleneck::Generator, "generator"}}};

/// How busy each thing that can limit a run was, from 0 to 1. What could not be measured is left out.
struct Utilisation {
    /// The busiest worker thread's share of a processor.
    std::optional<double> generator;
    /// The busiest primary's share of a processor.
    std::optional<double> server;
    /// The share of the contenders' time that went on waiting for a lock that was busy.
    std::optional<double> blocked;
    /// The share of the contenders' time that went on holding and thinking.
    std::optional<double> working;
};

/// A run's figures, final or so far. They leave out the warm-up, but for the timeline and what bears on safety:
/// violations, lost leases and failovers.
struct RunResult {
    enum class Phase { Starting, WarmingUp, Measuring, CleaningUp, Finished };

    /// With the seed that was used.
    Scenario scenario;
    /// The label of the server, with no credentials.
    QString server;
    /// What the server turned out to be, whatever the scenario says.
    Topology topology = Topology::Single;
    QByteArray prefix;

    Phase phase = Phase::Starting;
    /// From the start of the run, warm-up included.
    Duration elapsed{};
    /// The time that the figures cover.
    Duration measured{};
    bool stoppedEarly = false;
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
    qint64 timeouts = 0;
    qint64 errors = 0;
    QString firstError;
    qint64 rollbacks = 0;
    /// Waiting when the run ended; before that, waiting now.
    qint64 unfinished = 0;
    qint64 renewals = 0;
    qint64 leasesLost = 0;
    /// Primaries that were seen to be replaced.
    qint64 failovers = 0;
    qint64 violations = 0;
    /// Those of the violations that followed Run::noteForcedRelease().
    qint64 violationsAfterForcedRelease = 0;
    /// Known once the run has finished, if the server could be asked.
    std::optional<qint64> locksLeft;

    Utilisation utilisation;
    std::optional<Bottleneck> limitedBy;
    std::vector<ThresholdResult> thresholds;
    /// Final only.
    bool passed = false;

    /// At most 1,000 intervals and 100 marks, however long the run.
    std::vector<Interval> timeline;
    std::vector<Mark> marks;

    [[nodiscard]] double perSecond(qint64 count) const
    {
        return measured > 0s ? static_cast<double>(count) / toSeconds(measured) : 0;
    }
    [[nodiscard]] double throughput() const { return perSecond(acquisitions); }
    /// Whether 99 % of the arrivals got their locks.
    [[nodiscard]] bool keptUp() const { return carried * 100 >= (offered.value_or(0) - arrivedTooLate) * 99; }
};

} // namespace lockscope::load

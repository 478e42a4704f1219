#pragma once

#include "lockscope/analysis/LockEvent.h"
#include "lockscope/analysis/Measurements.h"
#include "lockscope/analysis/TraceFacts.h"
#include "lockscope/load/scenario/KeySpace.h"
#include "lockscope/load/scenario/Target.h"

namespace lockscope::load {

struct ThresholdResult {
    QString name;
    /// Times are in milliseconds.
    double limit;
    /// Nothing if there was no wait to measure, or timeouts took more than the percentile leaves.
    std::optional<double> actual;
    bool passed;
    /// Nothing if it is of the whole run.
    std::optional<int> group;
    bool isPercent = false;
    /// That a latency threshold counted as misses.
    qint64 timeouts = 0;

    bool operator==(const ThresholdResult&) const = default;
};

enum class Bottleneck { Threads, Lock, Server, Generator, Pool };
inline constexpr Names<Bottleneck, 5> bottleneckNames{{{Bottleneck::Threads, "threads"},
                                                       {Bottleneck::Lock, "lock"},
                                                       {Bottleneck::Server, "server"},
                                                       {Bottleneck::Generator, "generator"},
                                                       {Bottleneck::Pool, "pool"}}};

/// When a run was made, and with what. All is empty in the results of older versions.
struct Provenance {
    qint64 startedAtMs = 0;
    QString machine;
    QString serverVersion;
    QString lockscopeVersion;

    bool operator==(const Provenance&) const = default;
};

enum class RunPhase { Starting, WaitingForShards, WarmingUp, Measuring, CleaningUp, Finished };

/// The measurements of a load test or of a trace, with what was run and how it is judged.
struct RunResult : analysis::Measurements {
    /// With the seed that was used.
    Scenario scenario;
    /// The label of the server, with no credentials.
    QString server;
    /// What the server turned out to be, whatever the scenario says.
    SandboxTopology topology = SandboxTopology::Single;
    QByteArray prefix;
    Provenance provenance;
    /// Set for one part of a run. The figures are then those of its own clients.
    std::optional<Shard> shard;
    /// How many shards were merged into it.
    int mergedShards = 0;

    /// Set if real clients were watched. The scenario then has only a length, and one group that stands for them all.
    std::optional<analysis::TraceFacts> trace;

    RunPhase phase = RunPhase::Starting;
    bool stoppedEarly = false;
    /// It ended at the scenario's `stall`.
    bool stalled = false;
    /// Why the run could not start or go on. The figures are then those up to that point.
    std::optional<Error> error;

    std::optional<Bottleneck> limitedBy;
    std::vector<ThresholdResult> thresholds;
    /// Where the scenario sets no threshold for them: `errors`, `lost_leases`, `starvation` and `stall`, as far as no
    /// fault explains them.
    std::vector<ThresholdResult> impliedThresholds;
    /// Arrivals that ended in a timeout or an error, and that a threshold allows for.
    qint64 allowedMisses = 0;
    /// Final only. Of a run that was stopped, it is about the time that it ran.
    bool passed = false;

    /// How many of that kind were counted, of which `findings` has the first.
    [[nodiscard]] qint64 countOf(analysis::Finding::Kind kind) const;
    /// Whether 99 % of the arrivals got their locks.
    [[nodiscard]] bool keptUp() const { return keptUpInAll() && !groupThatFellBehind(); }
    [[nodiscard]] bool keptUpInAll() const
    {
        return (carried + allowedMisses) * 100 >= (offered.value_or(0) - arrivedTooLate) * 99;
    }
    /// One of several, whose own arrivals were not carried.
    [[nodiscard]] std::optional<size_t> groupThatFellBehind() const;
    /// Its timeouts and errors, as far as a threshold answers for them.
    [[nodiscard]] qint64 allowedMissesOf(size_t group) const;
    /// Locks were asked for, and none was granted.
    [[nodiscard]] bool acquiredNothing() const;
    /// Those of a group that neither round trips nor a late generator account for.
    [[nodiscard]] std::vector<analysis::Stall> stallsOf(size_t group) const;
    /// Of all groups. The unexplained come first.
    [[nodiscard]] std::optional<analysis::Stall> worstStall() const;
    [[nodiscard]] bool isOneOfShards() const { return shard && shard->count > 1; }
    /// Those of the scenario, or of its shard.
    [[nodiscard]] int contenders() const;
    /// Such as `checkout, client 2, thread 7`, counted from 1. A named group of one has only its name.
    [[nodiscard]] QString labelOf(const analysis::ContenderId& contender) const;

    bool operator==(const RunResult&) const = default;
};

/// A trace passes if it is complete and has no deadlock. `source` is the server's label, or the log's name.
[[nodiscard]] RunResult resultOfTrace(analysis::Measurements measurements, analysis::TraceFacts facts, QString source);

/// Describes a run to the analysis, from its scenario, prefix and shard. `keys` must outlive what is returned.
[[nodiscard]] analysis::Workload workloadOf(const RunResult& run, const engine::KeySpace& keys);

/// Fills in what follows from a finished run's figures: its thresholds, what limited it, and whether it passed.
void assess(RunResult& result);
/// Of a run that has its thresholds.
[[nodiscard]] std::optional<Bottleneck> bottleneckOf(const RunResult& result);
/// Whether the server's round trips take more of a lock's time than its holders do.
[[nodiscard]] bool isServerSlow(const RunResult& result);
/// Whether a stopped node stalled over half of the run.
[[nodiscard]] bool wasMostlyDown(const RunResult& result);

/// Joins the results of all shards of one run, in any order, and judges the whole anew. Counts, histograms and the
/// timeline are exact. A shard that is missing, repeated or from another run is an error that names it.
[[nodiscard]] Result<RunResult> merge(std::vector<RunResult> shards);

} // namespace lockscope::load

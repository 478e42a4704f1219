#pragma once

#include "lockscope/load/analysis/Checker.h"
#include "lockscope/load/analysis/Metrics.h"
#include "lockscope/load/clients/EventBuffer.h"
#include "lockscope/load/clients/Random.h"
#include "lockscope/load/faults/FaultBarriers.h"
#include "lockscope/load/faults/FaultSchedule.h"
#include "lockscope/load/run/UsedNames.h"
#include "lockscope/redis/Server.h"

namespace lockscope::load::engine {

/// A run's names, and what is known of each. Safe from any thread.
struct Arena {
    Arena(const Scenario& scenario, const QByteArray& prefix)
        : keys(scenario, prefix)
        , checker(scenario, keys)
        , used(keys.size())
    {
    }

    KeySpace keys;
    Checker checker;
    UsedNames used;
    /// Of a run that is traced.
    std::optional<EventBuffer> eventBuffer;
};

/// Which client a process simulates.
struct Role {
    size_t group;
    /// Its place in its group.
    int number;
};

/// The clients of a scenario, or a shard's share of them.
[[nodiscard]] std::vector<Role> castOf(const Scenario& scenario, const std::optional<Shard>& shard);

/// How long the run's keys that have no lease outlive their last change.
[[nodiscard]] Milliseconds companionExpiryOf(const Scenario& scenario);

/// Everything that a run's threads share.
class RunContext {
public:
    RunContext(const RunResult& blank, Arena& names, std::vector<redis::Server> nodes, int workerCount);

    /// Before any contender runs.
    void begin(TimePoint start);
    void endNow() { m_end = std::min(end(), now()); }
    /// A client has nothing more to do. If the scenario is finite, the last to say so ends the run.
    void retire();
    /// Ends the run before its time is up, and yet as its scenario has it.
    void conclude();
    /// Points out in the result a fault that strikes now.
    void mark(const Fault& fault, std::optional<ContenderId> victim = {});
    void endMark(const Fault& fault, const ContenderId& victim);

    [[nodiscard]] TimePoint start() const { return m_start; }
    [[nodiscard]] TimePoint end() const { return m_end; }
    [[nodiscard]] bool isConcluded() const { return m_isConcluded; }
    /// The time until the next measurement.
    [[nodiscard]] Duration pauseOr(Duration usual) const { return isUnwatched && now() - m_start > 2s ? 5s : usual; }
    /// Whether a contender of the group may find anything to do at a step. Cheap enough to ask at each.
    [[nodiscard]] bool isFaultNear(size_t group) const
    {
        const auto next = faults.nextFor(group);
        return (next != never && next <= now()) || faultBarriers.isAny();
    }
    /// Of a group that follows another: stopped at that one's first grant.
    [[nodiscard]] std::stop_token cueOf(size_t group) const { return m_cues[group].get_token(); }

    const Scenario scenario;
    const QByteArray prefix;
    /// Whether other processes contend for the same names.
    const bool hasOtherShards;
    /// What the ids of this process's clients start with.
    const QByteArray idPrefix;
    const std::vector<Role> cast;
    /// Only RedLocks use more than the first.
    const std::vector<redis::Server> servers;
    const int workers;
    const std::vector<Picker> pickers;
    /// As in Target. It is set before any worker starts.
    bool isUnwatched = false;
    /// Whether the server has refused a contender's write for want of memory.
    std::atomic<bool> hasMetFullServer = false;
    Arena& arena;
    FaultSchedule faults;
    FaultBarriers faultBarriers;
    Metrics metrics;

private:
    TimePoint m_start;
    std::atomic<TimePoint> m_end = never;
    std::vector<std::stop_source> m_cues;
    std::atomic<size_t> m_retired = 0;
    std::atomic<bool> m_isConcluded = false;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/analysis/Checker.h"
#include "lockscope/analysis/Metrics.h"
#include "lockscope/load/context/FaultSchedule.h"
#include "lockscope/load/context/Random.h"
#include "lockscope/load/context/Trace.h"
#include "lockscope/load/result/RunResult.h"
#include "lockscope/redis/Server.h"

namespace lockscope::load::engine {

/// The names under which something may have been written, and so the only ones that the clean-up looks at.
/// Safe from any thread.
class UsedNames {
public:
    explicit UsedNames(int lockCount);

    void add(analysis::LockId lockId) { m_isUsed[lockId].store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool contains(analysis::LockId lockId) const { return m_isUsed[lockId]; }

    /// For another shard: a bit for each name, compressed.
    [[nodiscard]] QByteArray packed() const;
    /// It came through the server, so what does not fit this run is ignored.
    void addPacked(const QByteArray& packed);

private:
    std::vector<std::atomic<bool>> m_isUsed;
};

/// A run's locks, and what is known of each. Safe from any thread.
struct RunLocks {
    RunLocks(const Scenario& scenario, const QByteArray& prefix);

    KeySpace keys;
    analysis::Checker checker;
    UsedNames used;
    /// Of a run that is traced.
    std::optional<EventBuffer> eventBuffer;
};

/// Which client a process simulates.
struct ClientIndex {
    size_t group;
    /// Its place in its group.
    int number;
};

/// The clients of a scenario, or a shard's share of them.
[[nodiscard]] std::vector<ClientIndex> clientsOf(const Scenario& scenario, const std::optional<Shard>& shard);

/// How long the run's keys that have no lease outlive their last change.
[[nodiscard]] Milliseconds companionExpiryOf(const Scenario& scenario);

/// Everything that a run's threads share.
class RunContext {
public:
    RunContext(const RunResult& blank, RunLocks& names, std::vector<redis::Server> nodes, int workerCount);

    /// Before any contender runs.
    void begin(TimePoint start);
    void endNow() { m_end = std::min(end(), now()); }
    /// A client has nothing more to do. If the scenario is finite, the last to say so ends the run.
    void retire();
    /// Ends the run before its time is up, and yet as its scenario has it.
    void conclude();
    /// Marks on the timeline a fault that is injected now.
    void mark(const Fault& fault, std::optional<analysis::ContenderId> victim = {});
    void endMark(const Fault& fault, const analysis::ContenderId& victim);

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
    [[nodiscard]] std::stop_token startSignalOf(size_t group) const { return m_startSignals[group].get_token(); }

    const Scenario scenario;
    const QByteArray prefix;
    /// Whether other processes contend for the same names.
    const bool hasOtherShards;
    /// What the ids of this process's clients start with.
    const QByteArray idPrefix;
    const std::vector<ClientIndex> clients;
    /// Only RedLocks use more than the first.
    const std::vector<redis::Server> servers;
    const int workers;
    /// By group and depth.
    const std::vector<std::vector<Picker>> pickers;
    /// As in Target. It is set before any worker starts.
    bool isUnwatched = false;
    bool namesConnections = false;
    /// Whether the server has refused a contender's write for want of memory.
    std::atomic<bool> hasMetFullServer = false;
    RunLocks& locks;
    FaultSchedule faults;
    FaultBarriers faultBarriers;
    analysis::Metrics metrics;

private:
    TimePoint m_start;
    std::atomic<TimePoint> m_end = never;
    std::vector<std::stop_source> m_startSignals;
    std::atomic<size_t> m_retired = 0;
    std::atomic<bool> m_isConcluded = false;
};

} // namespace lockscope::load::engine

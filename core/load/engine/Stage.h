#pragma once

#include "lockscope/load/engine/Checker.h"
#include "lockscope/load/engine/Metrics.h"
#include "lockscope/load/engine/Random.h"
#include "lockscope/redis/Server.h"

namespace lockscope::load::engine {

/// A run's names, and what is known of each. Safe from any thread.
struct Arena {
    Arena(const Scenario& scenario, const QByteArray& prefix)
        : keys(scenario, prefix)
        , checker(scenario, keys)
        , asked(keys.size())
    {
    }

    KeySpace keys;
    Checker checker;
    /// Whether anyone has asked for the lock, so that the clean-up must look at it.
    std::vector<std::atomic<bool>> asked;
};

/// When each fault is next due. Holders ask, and the first to find one due suffers it. Safe from any thread.
class FaultSchedule {
public:
    explicit FaultSchedule(const Scenario& scenario);

    void begin(TimePoint start);
    [[nodiscard]] TimePoint nextFor(size_t group) const;
    /// A fault that is due, if there is one that nobody else has claimed.
    [[nodiscard]] const Fault* claimFor(size_t group);

private:
    struct Entry {
        Fault fault;
        size_t group = 0;
        std::atomic<TimePoint> due;
    };

    std::vector<Entry> m_entries;
};

/// Everything that a run's threads share.
class Stage {
public:
    Stage(const RunResult& blank, Arena& names, std::vector<redis::Server> nodes, int workerCount);

    /// Before any contender runs.
    void begin();
    void endNow() { m_end = std::min(end(), now()); }

    [[nodiscard]] TimePoint start() const { return m_start; }
    [[nodiscard]] TimePoint end() const { return m_end; }

    const Scenario scenario;
    /// Only RedLocks use more than the first.
    const std::vector<redis::Server> servers;
    const int workers;
    const std::vector<Picker> pickers;
    Arena& arena;
    FaultSchedule faults;
    Metrics metrics;

private:
    TimePoint m_start;
    std::atomic<TimePoint> m_end = never;
};

} // namespace lockscope::load::engine

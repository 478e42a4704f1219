#pragma once

#include "lockscope/load/scenario/Scenario.h"

#include <atomic>
#include <functional>
#include <list>
#include <mutex>

namespace lockscope::load::engine {

/// The next turn of a fault that repeats. Turns that have passed are not made up for.
[[nodiscard]] TimePoint nextTurnOf(const Fault& fault, TimePoint due);

/// The faults that wait for a contender. Contenders ask, and the first to find one due suffers it. Safe from any
/// thread.
class FaultSchedule {
public:
    explicit FaultSchedule(size_t groups);

    void add(const Fault& fault, size_t group, TimePoint due);
    /// Calls back once, on the thread of the next of the group's contenders to reach the step.
    void watchFor(Step step, size_t group, std::function<void()> reached);

    /// Cheap enough to ask at every step.
    [[nodiscard]] TimePoint nextFor(size_t group) const { return m_next[group].load(std::memory_order_relaxed); }
    /// A fault that is due, for a contender that has reached `step`; or, with none, for one in the middle of its hold.
    [[nodiscard]] std::optional<Fault> claim(size_t group, std::optional<Step> step);

private:
    struct Entry {
        Fault fault;
        size_t group;
        TimePoint due;
        std::function<void()> reached;
    };

    void insert(Entry entry);
    void update(size_t group);

    std::mutex m_mutex;
    std::list<Entry> m_entries;
    std::vector<std::atomic<TimePoint>> m_next;
};

} // namespace lockscope::load::engine

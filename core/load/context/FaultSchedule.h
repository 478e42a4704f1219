#pragma once

#include "lockscope/base/async/Scope.h"
#include "lockscope/load/scenario/Scenario.h"

#include <atomic>
#include <functional>
#include <list>
#include <mutex>
#include <span>

namespace lockscope::load::engine {

/// When a repeating fault is next due. Missed repeats are skipped.
[[nodiscard]] TimePoint nextDueOf(const Fault& fault, TimePoint due);

/// The faults that wait for a contender. Contenders ask, and the first to find one due gets it. Safe from any
/// thread.
class FaultSchedule {
public:
    explicit FaultSchedule(size_t groups);

    void add(const Fault& fault, size_t group, TimePoint due);
    /// Calls back once, on the thread of the next of the group's contenders to reach the step.
    void watchFor(IterationStep step, size_t group, std::function<void()> reached);

    /// Cheap enough to ask at every step.
    [[nodiscard]] TimePoint nextFor(size_t group) const { return m_next[group].load(std::memory_order_relaxed); }
    /// A fault that is due, for a contender that has reached `step`; or, with none, for one in the middle of its hold.
    [[nodiscard]] std::optional<Fault> claim(size_t group, std::optional<IterationStep> step);

private:
    struct ScheduledFault {
        Fault fault;
        size_t group;
        TimePoint due;
        std::function<void()> reached;
    };

    void insert(ScheduledFault entry);
    void update(size_t group);

    std::mutex m_mutex;
    std::list<ScheduledFault> m_entries;
    std::vector<std::atomic<TimePoint>> m_next;
};

/// Ends when the trigger is given, the deadline passes or a stop is requested. The trigger may come from any thread.
Task<> awaitTrigger(Scheduler* scheduler, std::stop_token trigger, TimePoint deadline, std::stop_token stop);

/// The faults that last until a rival has come to a step. That rival then waits for the victim to finish its iteration,
/// so that the two interleave in the same way on any machine. Safe from any thread.
class FaultBarriers {
public:
    [[nodiscard]] bool isAny() const { return m_count.load(std::memory_order_relaxed) > 0; }

    /// Yields the trigger that a rival has come.
    [[nodiscard]] std::stop_token open(const analysis::ContenderId& victim, std::span<const analysis::LockId> names,
                                       IterationStep until);
    /// Ends the fault that waits for this, if one does, and yields the trigger that its victim's iteration is over.
    [[nodiscard]] std::optional<std::stop_token> meet(const analysis::ContenderId& rival,
                                                      std::span<const analysis::LockId> names, IterationStep step);
    /// Also for a fault that has ended with no rival, or that must not hold one up.
    void endIterationOf(const analysis::ContenderId& victim);

private:
    struct Barrier {
        analysis::ContenderId victim;
        std::vector<analysis::LockId> names;
        IterationStep until;
        std::stop_source rivalHasCome;
        std::stop_source iterationEnded;
    };

    std::mutex m_mutex;
    std::list<Barrier> m_open;
    std::atomic<size_t> m_count = 0;
};

} // namespace lockscope::load::engine

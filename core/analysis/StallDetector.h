#pragma once

#include "lockscope/analysis/FaultEffects.h"
#include "lockscope/analysis/Measurements.h"

namespace lockscope::analysis {

/// Finds the times in which a group waits while no holder of its locks is at work. Workers report up to a quarter of
/// a second apart, which is how exact a stall's ends are.
class StallDetector {
public:
    /// `faults` must outlive it.
    StallDetector(const Workload& workload, const FaultEffects& faults);

    void beginWait(int group, Duration at);
    void endWait(int group, Duration at);
    void beginWork(int group, Duration at);
    void endWork(int group, Duration at);
    /// A thread that cannot unlock asks for nothing, and is as stuck as one that waits.
    void addSlowRelease(int group, Duration from, Duration to);
    void addCycle(int group, Duration from, Duration to);

    /// With one that still goes on at `end`.
    [[nodiscard]] std::vector<Stall> stallsOf(int group, Duration end) const;

private:
    struct GroupState {
        int contentionSet = 0;
        qint64 waiting = 0;
        Duration lastWaitEnded{};
        std::optional<Duration> stalledSince;
        std::vector<Stall> stalls;
    };
    struct ContentionSet {
        qint64 working = 0;
        Duration idleSince{};
        std::vector<int> groups;
    };

    [[nodiscard]] Stall openStallOf(int group, Duration at) const;
    void endStall(int group, Duration at);

    const FaultEffects& m_faults;
    std::vector<GroupState> m_groups;
    std::vector<ContentionSet> m_sets;
};

} // namespace lockscope::analysis

#pragma once

#include "simulation/workload/Process.h"

namespace lockscope::simulation {

/// Plans the faults of a run, but for those of single messages, which the Network draws. Every fault heals by itself.
class Faults {
public:
    /// The first process is the operator's, which only force-releases.
    Faults(World& world, VirtualTime& time, std::vector<Process*> processes, Random random);

private:
    void prepareNodes();
    void plan(Feature feature, void (Faults::*inject)());

    void forceRelease();
    void closeProcess();
    void partition();
    void slowServer();
    void pause();
    void suspend();
    void fillServer();
    void flushScripts();
    void stallReplica();
    void crash();
    void switchOver();
    [[nodiscard]] bool canKnowOfPromotion(int process) const;
    void migrate();

    Task<> force(Member member);
    /// Promotes a replica after `delay`. The former primary follows it `untilDemotion` after that.
    void failOver(Duration delay, Duration untilDemotion);
    void rejoin(Node& node);
    void moveNextKey(int slot, TimePoint end);

    void report(const std::string& fault);
    Duration drawLength();
    Process& drawProcess();
    Node& drawNode();
    const Member& drawMember();

    World& m_world;
    VirtualTime& m_time;
    std::vector<Process*> m_processes;
    Random m_random;
    TimePoint m_failoverEnd;
    /// Null unless it still takes writes.
    const Node* m_formerPrimary = nullptr;
    TimePoint m_promotedAt;
    bool m_isSuccessorNew = false;
    std::set<const Node*> m_rejoined;
};

} // namespace lockscope::simulation

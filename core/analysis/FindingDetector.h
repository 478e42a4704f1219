#pragma once

#include "lockscope/analysis/AttemptArchive.h"
#include "lockscope/analysis/LockEvent.h"
#include "lockscope/analysis/StallDetector.h"
#include "lockscope/analysis/WaitCycles.h"

#include <QSet>

namespace lockscope::analysis {

/// Follows every contender through its attempts. It opens a finding for what the checker reports, and itself finds what
/// takes time to show: starvation, stalls and wait cycles. All moments count from the start of the run.
class FindingDetector {
public:
    explicit FindingDetector(const Workload& workload);

    void consume(const LockEvent& event, Duration at);
    void noteFault(const TimelineMark& mark);
    [[nodiscard]] FaultEffects& faults() { return m_faults; }
    /// Those who are inside, and neither paused nor waiting for an inner lock.
    [[nodiscard]] qint64 working() const { return m_working; }
    /// Looks at those who wait. Every worker's events up to `settled` must have been consumed.
    void review(Duration settled);

    /// `result` has its marks and groups, and `elapsed` is settled.
    void addTo(Measurements& result);
    [[nodiscard]] const AttemptArchive& archive() const { return m_archive; }

private:
    struct Contention {
        /// It wraps round. Only differences matter.
        quint32 grants = 0;
        int waiters = 0;
    };
    struct OpenCycle {
        WaitCycle members;
        Duration from;
        Finding* finding;

        /// Notes that it has lasted until then, and yields its span in the lane of the lock that the member wants.
        [[nodiscard]] LockSpan extendTo(Duration to, const ContenderState& member) const;

        void forEachGroup(const auto& visit) const
        {
            QSet<int> groups;
            for (const auto* member : members)
                groups << member->who.group;
            std::ranges::for_each(groups, visit);
        }
    };

    ContenderState& stateOf(const ContenderId& who);
    void ask(ContenderState& contender, const LockEvent& event, Duration at);
    void resumeWait(ContenderState& contender);
    void setWorking(ContenderState& contender, bool isWorking, Duration at);
    void loseLease(ContenderState& contender, const LockEvent& event, Duration at);
    void gather(ContenderState& contender, const LockEvent& event, Duration at);
    void rollBack(ContenderState& contender, Duration at);
    void endWait(ContenderState& contender, LockEvent::Kind outcome, Duration at);
    void endAttempt(ContenderState& contender, AttemptEnd ending, Duration at);
    void openFinding(const ContenderState& contender, const LockEvent& event, Duration at);
    void checkStarvation(ContenderState& contender, Duration at);
    void openCycle(WaitCycle members);
    void leaveCycle(ContenderState& contender, Duration at);

    std::vector<Workload::ContenderGroup> m_groups;
    /// Where each group begins among the contenders.
    std::vector<int> m_firstContender;
    std::vector<ContenderState> m_contenders;
    std::vector<Contention> m_contention;
    /// By group and client.
    std::map<std::pair<int, int>, Duration> m_pausedAt;
    FaultEffects m_faults;
    StallDetector m_stalls;
    qint64 m_working = 0;
    /// Of the starved waits that are still going on, those that have a finding.
    QHash<const ContenderState*, Finding*> m_starving;
    /// The wait that a contender gave up in order to retry. Its next wait for the same locks goes on from there.
    QHash<const ContenderState*, std::pair<ContenderState, Finding*>> m_givenUp;
    QHash<const ContenderState*, std::shared_ptr<OpenCycle>> m_cycles;
    std::vector<qint64> m_starvedInGroup;
    std::vector<Unexplained> m_unexplained;
    qint64 m_cycleCount = 0;
    AttemptArchive m_archive;
};

} // namespace lockscope::analysis

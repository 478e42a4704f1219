#pragma once

#include "lockscope/load/analysis/Archive.h"
#include "lockscope/load/analysis/LockEvent.h"
#include "lockscope/load/analysis/WaitCycles.h"

namespace lockscope::load::engine {

/// Follows every contender through its turns. It opens a finding for what the checker reports, and itself finds what
/// takes time to show: starvation and wait cycles. All moments count from the start of the run.
class FindingDetector {
public:
    /// `keys` must outlive it.
    FindingDetector(const RunResult& blank, const KeySpace& keys);

    void consume(const LockEvent& event, Duration at);
    /// A client that is paused or has a bad link is not starved by the lock.
    void excuse(const ContenderId& victim, Duration until);
    void endExcuse(const ContenderId& victim, Duration at) { m_excusedUntil[{victim.group, victim.client}] = at; }
    /// Looks at those who wait. Every worker's events up to `settled` must have been consumed.
    void review(Duration settled);

    /// `result` has its marks and groups, and `elapsed` is settled.
    void addTo(RunResult& result);
    [[nodiscard]] const Archive& archive() const { return m_archive; }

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
        [[nodiscard]] Span extendTo(Duration to, const Track& member) const;
    };

    Track& trackOf(const ContenderId& who);
    void ask(Track& track, Slot slot, Duration at);
    void gather(Track& track, const LockEvent& event, Duration at);
    void rollBack(Track& track, Duration at);
    void endWait(Track& track, LockEvent::Kind outcome, Duration at);
    void endTurn(Track& track, Ending ending, Duration at);
    void accuse(const Track& track, const LockEvent& event, Duration at);
    void checkStarvation(Track& track, Duration at);
    void openCycle(WaitCycle members);
    void leaveCycle(Track& track, Duration at);

    std::vector<Group> m_groups;
    /// Where each group begins among the tracks.
    std::vector<int> m_firstTrack;
    std::vector<Track> m_tracks;
    std::vector<Contention> m_contention;
    /// By group and client.
    std::map<std::pair<int, int>, Duration> m_excusedUntil;
    /// Of the starved waits that are still going on, those that have a finding.
    QHash<const Track*, Finding*> m_starving;
    QHash<const Track*, std::shared_ptr<OpenCycle>> m_cycles;
    std::vector<qint64> m_starvedInGroup;
    qint64 m_cycleCount = 0;
    Archive m_archive;
};

} // namespace lockscope::load::engine

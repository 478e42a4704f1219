#pragma once

#include "lockscope/analysis/HotKeys.h"
#include "lockscope/analysis/Lanes.h"
#include "lockscope/analysis/LockEvent.h"

#include <boost/circular_buffer.hpp>
#include <deque>
#include <span>

namespace lockscope::analysis {

/// A finding that is gathering its timeline. Workers report at different times, so attempts may be offered in any
/// order, and again as they go on.
class OpenFinding {
public:
    OpenFinding(Finding what, std::vector<LockId> locks);

    [[nodiscard]] const std::vector<LockId>& locks() const { return m_locks; }

    /// An attempt that the finding speaks of. It stays whatever else is offered.
    void pin(const TrackedAttempt& attempt);
    /// Keeps the attempts of the holders that are nearest to its moment.
    void offer(const TrackedAttempt& attempt);
    /// Whether nothing that is still to come can add to it, once all events up to `settled` have been offered.
    [[nodiscard]] bool isCompleteAt(Duration settled) const;

    /// With its timeline, cut off at `end`.
    [[nodiscard]] Finding report(Duration end, std::span<const TimelineMark> marks,
                                 const std::function<QString(LockId)>& nameOf) const;

    /// All but its locks and its timeline. What lasts is brought up to date from outside.
    Finding finding;

private:
    [[nodiscard]] bool update(const TrackedAttempt& attempt);
    [[nodiscard]] QList<ContenderId> rivals() const;

    std::vector<LockId> m_locks;
    std::vector<TrackedAttempt> m_pinned;
    std::vector<TrackedAttempt> m_others;
};

/// What is kept of the attempts that have ended, in a bounded space: lanes, hot keys, and the evidence for findings.
class AttemptArchive {
public:
    explicit AttemptArchive(const Workload& workload);

    void add(const TrackedAttempt& attempt);
    void addToLane(LockId lockId, const LockSpan& span) { m_lanes.add(lockId, span); }

    /// Opens a finding on these locks, with the present attempts of these contenders. Null if there are enough of its
    /// kind.
    Finding* open(Finding finding, std::vector<LockId> locks, std::span<const ContenderState* const> involved);
    /// Adds the leaked locks to a final result.
    void addLeaks(Measurements& result, std::span<const LockId> stillHeld) const;

    /// Fills in the result's lanes, hot keys and findings, with the attempts and the cycles that are still going on.
    void addTo(Measurements& result, std::span<const ContenderState> contenders,
               std::span<const std::pair<LockId, LockSpan>> openCycles);

private:
    void addUnfinished(const ContenderState& contender, Duration reached, LaneBuilder& lanes);
    void noteWhoAbandoned(const TrackedAttempt& attempt);
    void offerToFindings(const TrackedAttempt& attempt);
    void offerRecentTo(OpenFinding& opened) const;

    std::function<QString(LockId)> m_lockName;
    LaneBuilder m_lanes;
    HotKeyCounter m_hotKeys;
    /// The latest holds, since a finding or a new lane needs what came before it.
    boost::circular_buffer<TrackedAttempt> m_recent;
    /// The last holder of each lock that left without a release.
    QHash<LockId, TrackedAttempt> m_abandoned;
    std::deque<OpenFinding> m_findings;
    std::array<int, findingNames.size()> m_countOfKind{};
    QMultiHash<LockId, OpenFinding*> m_watching;
};

} // namespace lockscope::analysis

#pragma once

#include "lockscope/load/analysis/HotKeys.h"
#include "lockscope/load/analysis/Lanes.h"
#include "lockscope/load/analysis/OpenFinding.h"

#include <boost/circular_buffer.hpp>

#include <deque>

namespace lockscope::load::engine {

/// What is kept of the turns that have ended, in a bounded space: lanes, hot keys, and the evidence for findings.
class Archive {
public:
    /// `keys` must outlive it.
    Archive(const RunResult& blank, const KeySpace& keys);

    void add(const SlotTurn& turn);
    void addToLane(Slot slot, const Span& span) { m_lanes.add(slot, span); }

    /// Opens a case on these locks, with the present turns of these contenders. Null if there are enough of its kind.
    Finding* open(Finding finding, std::vector<Slot> locks, std::span<const Track* const> involved);
    /// Adds the leaked locks to a final result.
    void addLeaks(RunResult& result, std::span<const Slot> stillHeld) const;

    /// Fills in the result's lanes, hot keys and findings, with the turns and the cycles that are still going on.
    void addTo(RunResult& result, std::span<const Track> tracks, std::span<const std::pair<Slot, Span>> openCycles);

private:
    void noteWhoAbandoned(const SlotTurn& turn);
    void offerToCases(const SlotTurn& turn);
    void offerRecentTo(OpenFinding& opened) const;
    [[nodiscard]] std::function<QString(Slot)> namer() const;

    const KeySpace& m_keys;
    qsizetype m_prefixLength;
    Lanes m_lanes;
    HotKeys m_hotKeys;
    /// The latest holds, since a finding or a new lane needs what came before it.
    boost::circular_buffer<SlotTurn> m_recent;
    /// The last holder of each lock that left without a release.
    QHash<Slot, SlotTurn> m_abandoned;
    std::deque<OpenFinding> m_cases;
    std::array<int, findingNames.size()> m_casesOfKind{};
    QMultiHash<Slot, OpenFinding*> m_watching;
};

} // namespace lockscope::load::engine

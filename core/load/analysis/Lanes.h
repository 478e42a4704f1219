#pragma once

#include "lockscope/load/analysis/Track.h"

#include <map>

namespace lockscope::load::engine {

/// Sorts spans by their start and, if they are more than a lane may have, joins short neighbours. Long spans and the
/// latest stay as they are, and no count or busy time is lost.
void fitIntoLane(QList<Span>& spans);

/// Who had a few of the locks, over the whole run.
class Lanes {
public:
    /// Does nothing, and says so, if the lock has a lane or there is room for no more.
    bool open(Slot slot, Duration since);
    [[nodiscard]] bool has(Slot slot) const { return m_lanes.contains(slot); }

    /// Both ignore locks without a lane.
    void add(const SlotTurn& turn);
    void add(Slot slot, const Span& span);

    /// Those in which anything happened, cut off at `end`.
    [[nodiscard]] std::vector<Lane> upTo(Duration end, const std::function<QString(Slot)>& nameOf) const;

private:
    std::map<Slot, Lane> m_lanes;
};

} // namespace lockscope::load::engine

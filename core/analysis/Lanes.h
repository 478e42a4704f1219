#pragma once

#include "lockscope/analysis/ContenderState.h"

#include <map>

namespace lockscope::analysis {

/// Sorts spans by their start and, if they are more than a lane may have, joins short neighbours. Long spans and the
/// latest stay as they are, and no count or busy time is lost.
void fitIntoLane(QList<LockSpan>& spans);

/// Who had a few of the locks, over the whole run.
class LaneBuilder {
public:
    /// Does nothing, and says so, if the lock has a lane or there is room for no more.
    bool open(LockId lockId, Duration since);
    [[nodiscard]] bool has(LockId lockId) const { return m_lanes.contains(lockId); }

    /// Both ignore locks without a lane.
    void add(const TrackedAttempt& attempt);
    void add(LockId lockId, const LockSpan& span);

    /// Those in which anything happened, cut off at `end`.
    [[nodiscard]] std::vector<Lane> upTo(Duration end, const std::function<QString(LockId)>& nameOf) const;

private:
    std::map<LockId, Lane> m_lanes;
};

} // namespace lockscope::analysis

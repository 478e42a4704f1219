#include "lockscope/analysis/Measurements.h"

#include "lockscope/analysis/LockEvent.h"

namespace lockscope::analysis {

Interval& Interval::operator+=(const Interval& other)
{
    end = std::max(end, other.end);
    length = std::max(length, other.length);
    acquisitions += other.acquisitions;
    timeouts += other.timeouts;
    renewals += other.renewals;
    rollbacks += other.rollbacks;
    waiting = other.waiting;
    waits += other.waits;
    acquire = waits.percentiles();
    addUp(totalLateness, other.totalLateness);
    keepMost(oldestWait, other.oldestWait);
    keepLeast(shortestTtl, other.shortestTtl);
    keepMost(longestTtl, other.longestTtl);
    keepMost(worstLateness, other.worstLateness);
    keepLeast(leastLeaseLeft, other.leastLeaseLeft);
    return *this;
}

GroupResult& GroupResult::operator+=(const GroupResult& other)
{
    addCounts(*this, other);
    if (other.offered)
        offered = offered.value_or(0) + *other.offered;
    waits += other.waits;
    holds += other.holds;
    return *this;
}

bool Measurements::isViolated() const
{
    return std::ranges::any_of(
        counters, [this](const Counter& counter) { return counter.isViolation && this->*counter.member > 0; });
}

void Measurements::addUpGroups()
{
    GroupResult all;
    for (const auto& group : groups)
        all += group;
    for (const auto& counter : counters) {
        if (counter.isPerGroup)
            this->*counter.member = all.*counter.member;
    }
    offered = all.offered;
    waits = all.waits;
    acquire = waits.percentiles();
}

} // namespace lockscope::analysis

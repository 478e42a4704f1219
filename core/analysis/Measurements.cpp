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

void keepLongest(std::vector<Stall>& stalls, const Stall& stall)
{
    if (stall.length() < Stall::shortest)
        return;
    stalls.push_back(stall);
    const auto isAlike = [&](const Stall& other) { return other.cause.has_value() == stall.cause.has_value(); };
    if (std::ranges::count_if(stalls, isAlike) > bounds::stallsOfAGroup / 2)
        stalls.erase(std::ranges::min_element(
            stalls, {}, [&](const Stall& one) { return std::pair(!isAlike(one), one.length()); }));
}

GroupResult& GroupResult::operator+=(const GroupResult& other)
{
    addCounts(*this, other);
    if (other.offered)
        offered = offered.value_or(0) + *other.offered;
    waits += other.waits;
    holds += other.holds;
    timedOut += other.timedOut;
    unexplained.errors += other.unexplained.errors;
    unexplained.leasesLost += other.unexplained.leasesLost;
    unexplained.starved += other.unexplained.starved;
    for (const auto& stall : other.stalls)
        keepLongest(stalls, stall);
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

#include "lockscope/analysis/Measurements.h"

namespace lockscope::analysis {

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

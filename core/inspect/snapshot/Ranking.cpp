#include "lockscope/inspect/snapshot/Ranking.h"

namespace lockscope::inspect {

Rank rankOf(const TrackedLock& lock)
{
    return {.blockedSince = lock.history.blocking().sinceRound().value_or(never),
            .fewerWaiters = -lock.state().waitingCount().value_or(0),
            .verdict = lock.verdict};
}

std::vector<LockPointer> ranked(const std::vector<LockPointer>& locks)
{
    auto sorted = locks;
    std::ranges::sort(sorted, [](const LockPointer& one, const LockPointer& other) {
        const auto order = rankOf(*one) <=> rankOf(*other);
        return std::is_neq(order) ? std::is_lt(order) : one->state().name < other->state().name;
    });
    return sorted;
}

void Counts::add(const TrackedLock& lock)
{
    ++all;
    withWaiters += lock.history.blocking().goesOn() ? 1 : 0;
    ++byVerdict.at(static_cast<size_t>(lock.verdict));
}

Counts countsOf(const std::vector<LockPointer>& locks)
{
    Counts counts;
    for (const auto& lock : locks)
        counts.add(*lock);
    return counts;
}

} // namespace lockscope::inspect

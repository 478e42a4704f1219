#pragma once

#include "lockscope/inspect/snapshot/Snapshot.h"

/// Which locks matter most. All of it is cheap, and any thread may call it.
namespace lockscope::inspect {

/// The smaller comes first: the longest blocked, then the most waiters, then the most urgent verdict. It does not
/// change from sample to sample, so rows stay where they are.
struct Rank {
    TimePoint blockedSince;
    qint64 fewerWaiters = 0;
    Verdict verdict = Verdict::Free;

    auto operator<=>(const Rank&) const = default;
};

[[nodiscard]] Rank rankOf(const TrackedLock& lock);
/// By rank, then by name.
[[nodiscard]] std::vector<LockPointer> ranked(const std::vector<LockPointer>& locks);

struct Counts {
    qint64 all = 0;
    qint64 withWaiters = 0;
    std::array<qint64, verdictNames.size()> byVerdict{};

    void add(const TrackedLock& lock);
    [[nodiscard]] qint64 of(Verdict verdict) const { return byVerdict.at(static_cast<size_t>(verdict)); }
};

[[nodiscard]] Counts countsOf(const std::vector<LockPointer>& locks);

} // namespace lockscope::inspect

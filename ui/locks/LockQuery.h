#pragma once

#include "lockscope/inspect/Snapshot.h"

namespace lockscope::ui {

enum class LockColumn { State, Name, Kind, Holder, Count, HeldFor, Waiting, Ttl };
inline constexpr int lockColumnCount = 8;

enum class LockFilter { All, HasWaiters, Abandoned, NoExpiry };
inline constexpr size_t lockFilterCount = 4;

struct LockQuery {
    QString search;
    LockFilter filter = LockFilter::All;
    LockColumn sortBy = LockColumn::State;
    Qt::SortOrder order = Qt::AscendingOrder;
};

struct LockRows {
    /// They point into the snapshot. Locks that sort alike are in the order of their names.
    std::vector<const inspect::TrackedLock*> locks;
    /// How many of those that match the search pass each filter.
    std::array<int, lockFilterCount> counts{};
};

/// Filters and sorts. Any thread may call it.
[[nodiscard]] LockRows selectRows(const inspect::Snapshot& snapshot, const LockQuery& query);

/// Of all holders together.
[[nodiscard]] qint64 holdCountOf(const inspect::LockState& lock);
/// Those in a fair lock's queue, or else the clients that listen.
[[nodiscard]] std::optional<qint64> waitingCountOf(const inspect::LockState& lock);

} // namespace lockscope::ui

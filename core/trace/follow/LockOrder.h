#pragma once

#include "lockscope/trace/follow/Registry.h"

namespace lockscope::trace {

/// Remembers which lock was asked for while which was held, to find pairs that are taken in both orders.
class LockOrder {
public:
    void note(const ThreadRecord& thread, const LockRecord& wanted, inspect::Mode mode);
    /// Leaves out pairs that have deadlocked already.
    [[nodiscard]] std::vector<analysis::OrderConflict>
    conflicts(const std::vector<analysis::Deadlock>& deadlocks) const;

private:
    struct Order {
        QString owner;
        /// Whether the first was always held, and the second always wanted, for reading only.
        bool holdsShared = true;
        bool wantsShared = true;
        /// The locks that were held every time. Threads that must pass the same one cannot meet.
        std::vector<analysis::LockId> gates;

        [[nodiscard]] bool conflictsWith(const Order& reverse) const;
    };
    template <typename Record>
    using Orders = std::map<std::pair<const Record*, const Record*>, Order>;

    Orders<LockRecord> m_ofLocks;
    Orders<PatternRecord> m_ofPatterns;
};

} // namespace lockscope::trace

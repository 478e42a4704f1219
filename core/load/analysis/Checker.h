#pragma once

#include "lockscope/load/analysis/Stock.h"

#include <atomic>

namespace lockscope::load::engine {

/// Knows who is inside each critical section and keeps the stock behind it, without trusting the locks.
/// Safe from any thread.
///
/// A contender enters after its grant and leaves before it sends the release. So a lock that works can never be
/// accused, whatever the delays.
class Checker {
public:
    enum class Access { Exclusive, Shared };
    /// From best to worst.
    enum class Entry { Alone, OverlapAfterForcedRelease, Overlap };

    Checker(const Scenario& scenario, const KeySpace& keys);

    Entry enter(Slot section, Access access);
    void leave(Slot section, Access access);

    /// Excuses overlaps until the section is next empty.
    void noteForcedRelease(Slot section);

    [[nodiscard]] Stock& stock() { return m_stock; }

private:
    /// For each slot: the exclusive occupants, the shared ones, and whether the lock was taken from one of them.
    std::vector<std::atomic<quint64>> m_words;
    Stock m_stock;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/engine/KeySpace.h"

#include <atomic>
#include <span>

namespace lockscope::load::engine {

/// Knows who is inside each critical section, without trusting the locks. Safe from any thread.
///
/// A contender enters after its grant and leaves before it sends the release. So a lock that works can never be
/// accused, whatever the delays.
class Checker {
public:
    enum class Access { Exclusive, Shared };
    /// From best to worst.
    enum class Entry { Alone, OverlapAfterForcedRelease, Overlap };

    explicit Checker(int slotCount);

    Entry enter(std::span<const Slot> sections, Access access);
    void leave(std::span<const Slot> sections, Access access);

    /// Excuses overlaps until the section is next empty.
    void noteForcedRelease(Slot section);

private:
    /// For each slot: the exclusive occupants, the shared ones, and whether the lock was taken from one of them.
    std::vector<std::atomic<quint64>> m_words;
};

} // namespace lockscope::load::engine

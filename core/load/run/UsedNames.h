#pragma once

#include "lockscope/load/clients/KeySpace.h"

#include <atomic>

namespace lockscope::load::engine {

/// The names under which something may have been written, and so the only ones that the clean-up looks at.
/// Safe from any thread.
class UsedNames {
public:
    explicit UsedNames(int slotCount);

    void add(Slot slot) { m_isUsed[slot].store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool contains(Slot slot) const { return m_isUsed[slot]; }

    /// For another shard: a bit for each name, compressed.
    [[nodiscard]] QByteArray packed() const;
    /// It came through the server, so what does not fit this run is ignored.
    void addPacked(const QByteArray& packed);

private:
    std::vector<std::atomic<bool>> m_isUsed;
};

} // namespace lockscope::load::engine

#pragma once

#include "lockscope/load/analysis/RunResult.h"
#include "lockscope/load/analysis/Track.h"

#include <QHash>

namespace lockscope::load::engine {

/// Leaves the most requested, in that order.
void keepHottest(std::vector<HotKey>& keys);

/// Counts the use of the first 20,000 locks that it hears of. A lock that is hot is among those.
class HotKeys {
public:
    explicit HotKeys(Duration warmup)
        : m_warmup(warmup)
    {
    }

    /// Keeps a place for a lock that may be used only later.
    void expect(Slot slot) { m_uses[slot]; }
    void add(const SlotTurn& turn);

    [[nodiscard]] std::vector<HotKey> hottest(const std::function<QString(Slot)>& nameOf) const;

private:
    Duration m_warmup;
    QHash<Slot, HotKey> m_uses;
};

} // namespace lockscope::load::engine

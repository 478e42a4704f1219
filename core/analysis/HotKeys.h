#pragma once

#include "lockscope/analysis/ContenderState.h"
#include "lockscope/analysis/Measurements.h"

#include <QHash>

namespace lockscope::analysis {

/// Leaves the most requested, in that order.
void keepHottest(std::vector<HotKey>& keys);

/// Counts the use of the first 20,000 locks that it hears of. A lock that is hot is among those.
class HotKeyCounter {
public:
    explicit HotKeyCounter(Duration warmup)
        : m_warmup(warmup)
    {
    }

    /// Keeps a place for a lock that may be used only later.
    void expect(LockId lockId) { m_uses[lockId]; }
    void add(const TrackedAttempt& attempt);

    [[nodiscard]] std::vector<HotKey> hottest(const std::function<QString(LockId)>& nameOf) const;

private:
    Duration m_warmup;
    QHash<LockId, HotKey> m_uses;
};

} // namespace lockscope::analysis

#pragma once

#include "lockscope/analysis/Finding.h"

#include <atomic>
#include <mutex>
#include <vector>

namespace lockscope::analysis {

/// What the locks guard: for each name, a count of sales that a holder reads as it enters and writes back, one higher,
/// as it leaves. It lives in the process, out of reach of any fault. Safe from any thread.
///
/// Like a fenced resource, it remembers the highest token that it has been shown and refuses writes with a lower one.
class Stock {
public:
    /// It wraps round. Only differences matter.
    using Sold = quint32;

    struct StockReading {
        Sold sold;
        /// The highest token before this one, if this one is no higher.
        std::optional<qint64> outrankedBy;
    };

    /// Tokens may be given only if it is `fenced`, and sales counted only if it is `finite`.
    Stock(int lockCount, bool fenced, bool finite = false);

    StockReading read(LockId lockId, std::optional<qint64> token);
    /// Yields how many sales the write undid, or nothing if it was refused.
    std::optional<qint64> sellOne(LockId lockId, Sold asRead, std::optional<qint64> token);
    /// Yields how many there really were, with this one.
    qint64 countSale(LockId lockId);

private:
    /// Apart in memory, so that threads on different names do not slow each other.
    struct alignas(64) Stripe {
        std::mutex mutex;
    };

    [[nodiscard]] std::mutex& mutexOf(LockId lockId) { return m_stripes[lockId % m_stripes.size()].mutex; }

    std::vector<Stripe> m_stripes;
    std::vector<Sold> m_sold;
    std::vector<qint64> m_highestToken;
    std::vector<qint64> m_sales;
};

/// Knows who is inside each critical section and keeps the stock behind it, without trusting the locks.
/// Safe from any thread.
///
/// A contender enters after its grant and leaves before it sends the release. So a lock that works can never be
/// accused, whatever the delays.
class Checker {
public:
    enum class Sharing { Exclusive, Shared };
    /// From best to worst.
    enum class EntryResult { Alone, OverlapAfterForcedRelease, Overlap };

    /// The flags are those of its Stock.
    Checker(int lockCount, bool fenced, bool finite);

    EntryResult enter(LockId section, Sharing sharing);
    void leave(LockId section, Sharing sharing);

    /// Excuses overlaps until the section is next empty.
    void noteForcedRelease(LockId section);

    [[nodiscard]] Stock& stock() { return m_stock; }

private:
    /// For each lock: the exclusive occupants, the shared ones, and whether the lock was taken from one of them.
    std::vector<std::atomic<quint64>> m_words;
    Stock m_stock;
};

} // namespace lockscope::analysis

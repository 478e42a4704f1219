#pragma once

#include "lockscope/load/clients/KeySpace.h"

#include <mutex>

namespace lockscope::load::engine {

/// What the locks guard: for each name, a count of sales that a holder reads as it enters and writes back, one higher,
/// as it leaves. It lives in the process, out of reach of any fault. Safe from any thread.
///
/// Like a fenced resource, it remembers the highest token that it has been shown and refuses writes with a lower one.
class Stock {
public:
    /// It wraps round. Only differences matter.
    using Sold = quint32;

    struct Reading {
        Sold sold;
        /// The highest token before this one, if this one is no higher.
        std::optional<qint64> outrankedBy;
    };

    /// Tokens may be given only if it is `fenced`, and sales counted only if it is `finite`.
    Stock(int slotCount, bool fenced, bool finite = false);

    Reading read(Slot slot, std::optional<qint64> token);
    /// Yields how many sales the write undid, or nothing if it was refused.
    std::optional<qint64> sellOne(Slot slot, Sold asRead, std::optional<qint64> token);
    /// Yields how many there really were, with this one.
    qint64 countSale(Slot slot);

private:
    /// Apart in memory, so that threads on different names do not slow each other.
    struct alignas(64) Stripe {
        std::mutex mutex;
    };

    [[nodiscard]] std::mutex& mutexOf(Slot slot) { return m_stripes[slot % m_stripes.size()].mutex; }

    std::vector<Stripe> m_stripes;
    std::vector<Sold> m_sold;
    std::vector<qint64> m_highestToken;
    std::vector<qint64> m_sales;
};

} // namespace lockscope::load::engine

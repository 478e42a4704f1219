#include "lockscope/load/analysis/Stock.h"

namespace lockscope::load::engine {

Stock::Stock(int slotCount, bool fenced, bool finite)
    : m_stripes(std::min(slotCount, 256))
    , m_sold(slotCount)
    , m_highestToken(fenced ? slotCount : 0)
    , m_sales(finite ? slotCount : 0)
{
}

Stock::Reading Stock::read(Slot slot, std::optional<qint64> token)
{
    const std::scoped_lock lock(mutexOf(slot));
    Reading reading{.sold = m_sold[slot]};
    if (token && *token <= m_highestToken[slot])
        reading.outrankedBy = m_highestToken[slot];
    else if (token)
        m_highestToken[slot] = *token;
    return reading;
}

std::optional<qint64> Stock::sellOne(Slot slot, Sold asRead, std::optional<qint64> token)
{
    const std::scoped_lock lock(mutexOf(slot));
    if (token && *token < m_highestToken[slot])
        return std::nullopt;
    return static_cast<qint32>(std::exchange(m_sold[slot], asRead + 1) - asRead);
}

qint64 Stock::countSale(Slot slot)
{
    const std::scoped_lock lock(mutexOf(slot));
    return ++m_sales[slot];
}

} // namespace lockscope::load::engine

#include "lockscope/analysis/Checker.h"

namespace lockscope::analysis {

namespace {

constexpr quint64 oneExclusive = 1;
constexpr quint64 oneShared = quint64(1) << 32;
constexpr quint64 forcedFlag = quint64(1) << 63;

constexpr quint64 occupant(Checker::Sharing sharing)
{
    return sharing == Checker::Sharing::Shared ? oneShared : oneExclusive;
}

} // namespace

Stock::Stock(int lockCount, bool fenced, bool finite)
    : m_stripes(std::min(lockCount, 256))
    , m_sold(lockCount)
    , m_highestToken(fenced ? lockCount : 0)
    , m_sales(finite ? lockCount : 0)
{
}

Stock::StockReading Stock::read(LockId lockId, std::optional<qint64> token)
{
    const std::scoped_lock lock(mutexOf(lockId));
    StockReading reading{.sold = m_sold[lockId]};
    if (token && *token <= m_highestToken[lockId])
        reading.outrankedBy = m_highestToken[lockId];
    else if (token)
        m_highestToken[lockId] = *token;
    return reading;
}

std::optional<qint64> Stock::sellOne(LockId lockId, Sold asRead, std::optional<qint64> token)
{
    const std::scoped_lock lock(mutexOf(lockId));
    if (token && *token < m_highestToken[lockId])
        return std::nullopt;
    return static_cast<qint32>(std::exchange(m_sold[lockId], asRead + 1) - asRead);
}

qint64 Stock::countSale(LockId lockId)
{
    const std::scoped_lock lock(mutexOf(lockId));
    return ++m_sales[lockId];
}

Checker::Checker(int lockCount, bool fenced, bool finite)
    : m_words(lockCount)
    , m_stock(lockCount, fenced, finite)
{
}

Checker::EntryResult Checker::enter(LockId section, Sharing sharing)
{
    const quint64 rivals = sharing == Sharing::Shared ? oneShared - 1 : forcedFlag - 1;
    const auto before = m_words[section].fetch_add(occupant(sharing));
    if ((before & rivals) == 0)
        return EntryResult::Alone;
    return (before & forcedFlag) != 0 ? EntryResult::OverlapAfterForcedRelease : EntryResult::Overlap;
}

void Checker::leave(LockId section, Sharing sharing)
{
    auto& word = m_words[section];
    if (auto after = word -= occupant(sharing); after == forcedFlag)
        word.compare_exchange_strong(after, 0);
}

void Checker::noteForcedRelease(LockId section)
{
    auto& word = m_words[section];
    auto seen = word.load();
    while (seen != 0 && !word.compare_exchange_weak(seen, seen | forcedFlag)) {}
}

} // namespace lockscope::analysis

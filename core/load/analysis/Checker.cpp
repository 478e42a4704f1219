#include "lockscope/load/analysis/Checker.h"

namespace lockscope::load::engine {

namespace {

constexpr quint64 oneExclusive = 1;
constexpr quint64 oneShared = quint64(1) << 32;
constexpr quint64 forcedFlag = quint64(1) << 63;

constexpr quint64 occupant(Checker::Access access)
{
    return access == Checker::Access::Shared ? oneShared : oneExclusive;
}

} // namespace

Checker::Checker(const Scenario& scenario, const KeySpace& keys)
    : m_words(keys.size())
    , m_stock(keys.size(), std::ranges::count(scenario.groups, Locking::Fenced, &Group::lock) > 0,
              scenario.stock.has_value())
{
}

Checker::Entry Checker::enter(Slot section, Access access)
{
    const quint64 rivals = access == Access::Shared ? oneShared - 1 : forcedFlag - 1;
    const auto before = m_words[section].fetch_add(occupant(access));
    if ((before & rivals) == 0)
        return Entry::Alone;
    return (before & forcedFlag) != 0 ? Entry::OverlapAfterForcedRelease : Entry::Overlap;
}

void Checker::leave(Slot section, Access access)
{
    auto& word = m_words[section];
    if (auto after = word -= occupant(access); after == forcedFlag)
        word.compare_exchange_strong(after, 0);
}

void Checker::noteForcedRelease(Slot section)
{
    auto& word = m_words[section];
    auto seen = word.load();
    while (seen != 0 && !word.compare_exchange_weak(seen, seen | forcedFlag)) {}
}

} // namespace lockscope::load::engine

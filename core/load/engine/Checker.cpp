#include "lockscope/load/engine/Checker.h"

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

Checker::Checker(int slotCount)
    : m_words(slotCount)
{
}

Checker::Entry Checker::enter(std::span<const Slot> sections, Access access)
{
    const quint64 rivals = access == Access::Shared ? oneShared - 1 : forcedFlag - 1;
    auto worst = Entry::Alone;
    for (const Slot section : sections) {
        const auto before = m_words[section].fetch_add(occupant(access));
        if ((before & rivals) != 0)
            worst = std::max(worst, (before & forcedFlag) != 0 ? Entry::OverlapAfterForcedRelease : Entry::Overlap);
    }
    return worst;
}

void Checker::leave(std::span<const Slot> sections, Access access)
{
    for (const Slot section : sections) {
        auto& word = m_words[section];
        if (auto after = word -= occupant(access); after == forcedFlag)
            word.compare_exchange_strong(after, 0);
    }
}

void Checker::noteForcedRelease(Slot section)
{
    auto& word = m_words[section];
    auto seen = word.load();
    while (seen != 0 && !word.compare_exchange_weak(seen, seen | forcedFlag)) {}
}

} // namespace lockscope::load::engine

#include "lockscope/load/analysis/HotKeys.h"

namespace lockscope::load::engine {

namespace {

template <typename Item, typename ToKey>
void keepHottestOf(std::vector<Item>& items, ToKey toKey)
{
    const auto kept = std::min<qsizetype>(std::ssize(items), bounds::hotKeys);
    std::ranges::partial_sort(items, items.begin() + kept, std::greater(), [&](const Item& item) {
        const HotKey& key = toKey(item);
        return std::tie(key.requests, key.waited, key.lock);
    });
    items.resize(kept);
}

} // namespace

void keepHottest(std::vector<HotKey>& keys)
{
    keepHottestOf(keys, std::identity());
}

void HotKeys::add(const SlotTurn& turn)
{
    constexpr qsizetype mostCounted = 20'000;
    if (turn.ended < m_warmup || (m_uses.size() >= mostCounted && !m_uses.contains(turn.slot)))
        return;
    auto& use = m_uses[turn.slot];
    const auto taken = std::max(turn.gathered.value_or(turn.entered.value_or(turn.ended)), m_warmup);
    use.requests += turn.ending != Ending::RolledBack ? 1 : 0;
    use.acquisitions += turn.entered >= m_warmup ? 1 : 0;
    addUp(use.waited, taken - std::max(turn.asked, m_warmup));
    addUp(use.held, turn.ended - taken);
}

std::vector<HotKey> HotKeys::hottest(const std::function<QString(Slot)>& nameOf) const
{
    using Use = QHash<Slot, HotKey>::const_iterator;
    std::vector<Use> uses;
    for (auto use = m_uses.cbegin(); use != m_uses.cend(); ++use) {
        if (use->requests > 0)
            uses.push_back(use);
    }
    keepHottestOf(uses, [](const Use& use) -> const HotKey& { return *use; });

    std::vector<HotKey> keys;
    keys.reserve(uses.size());
    for (const auto& use : uses)
        keys.emplace_back(*use).lock = nameOf(use.key());
    return keys;
}

} // namespace lockscope::load::engine

#include "lockscope/analysis/HotKeys.h"

namespace lockscope::analysis {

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

void HotKeyCounter::add(const TrackedAttempt& attempt)
{
    constexpr qsizetype mostCounted = 20'000;
    if (attempt.ended < m_warmup || (m_uses.size() >= mostCounted && !m_uses.contains(attempt.lockId)))
        return;
    auto& use = m_uses[attempt.lockId];
    const auto taken = std::max(attempt.gathered.value_or(attempt.entered.value_or(attempt.ended)), m_warmup);
    use.requests += attempt.ending != AttemptEnd::RolledBack ? 1 : 0;
    use.acquisitions += attempt.entered >= m_warmup ? 1 : 0;
    addUp(use.waited, taken - std::max(attempt.asked, m_warmup));
    addUp(use.held, attempt.ended - taken);
}

std::vector<HotKey> HotKeyCounter::hottest(const std::function<QString(LockId)>& nameOf) const
{
    using KeyUse = QHash<LockId, HotKey>::const_iterator;
    std::vector<KeyUse> uses;
    for (auto use = m_uses.cbegin(); use != m_uses.cend(); ++use) {
        if (use->requests > 0)
            uses.push_back(use);
    }
    keepHottestOf(uses, [](const KeyUse& use) -> const HotKey& { return *use; });

    std::vector<HotKey> keys;
    keys.reserve(uses.size());
    for (const auto& use : uses)
        keys.emplace_back(*use).lock = nameOf(use.key());
    return keys;
}

} // namespace lockscope::analysis

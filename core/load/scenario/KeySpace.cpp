#include "lockscope/load/scenario/KeySpace.h"

namespace lockscope::load::engine {

KeySpace::KeySpace(const Scenario& scenario, const QByteArray& prefix)
{
    std::vector<NameRange> pools;
    for (const auto& group : scenario.groups) {
        m_firstPoolOfGroup.push_back(pools.size());
        for (size_t depth = 0; depth < group.depth(); ++depth) {
            const auto& use = group.useAt(depth);
            const auto first = use.keys ? use.key : QStringLiteral("own:%1:0").arg(pools.size());
            auto& pool = pools.emplace_back(rangeAt(first.toUtf8()));
            pool.stem.prepend(prefix);
            pool.count = group.poolSize(depth);
        }
    }

    auto sorted = pools;
    std::ranges::sort(sorted, {}, [](const NameRange& pool) { return std::pair(pool.stem, pool.from); });
    for (const auto& pool : sorted) {
        if (!idOf(pool))
            m_ranges.push_back({.stem = pool.stem, .from = pool.from, .lockId = m_size});
        auto& range = m_ranges.back();
        range.count = std::max(range.count, pool.from + pool.count - range.from);
        m_size = range.lockId + static_cast<int>(range.count);
    }
    for (const auto& pool : pools)
        m_firstOfPool.push_back(*idOf(pool));
}

bool KeySpace::endsInNumber(const QString& key)
{
    // The pool must be able to count on from it within 18 digits.
    const auto from = rangeAt(key.toUtf8()).from;
    return from >= 0 && from < 999'999'999'000'000'000;
}

QByteArray KeySpace::nameOf(analysis::LockId lockId) const
{
    const auto& range = *std::prev(std::ranges::upper_bound(m_ranges, lockId, {}, &NameRange::lockId));
    return range.from < 0 ? range.stem : range.stem + QByteArray::number(range.from + lockId - range.lockId);
}

std::optional<analysis::LockId> KeySpace::idOf(const QByteArray& name) const
{
    return idOf(rangeAt(name));
}

KeySpace::NameRange KeySpace::rangeAt(const QByteArray& name)
{
    constexpr qsizetype mostDigits = 18;
    auto start = name.size();
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9')
        --start;
    // Leading zeros belong to the stem, so that a name has one reading only.
    while (start + 1 < name.size() && name[start] == '0')
        ++start;
    if (start == name.size() || name.size() - start > mostDigits)
        return {.stem = name, .from = -1};
    return {.stem = name.first(start), .from = QByteArrayView(name).sliced(start).toLongLong()};
}

std::optional<analysis::LockId> KeySpace::idOf(const NameRange& start) const
{
    for (const auto& range : m_ranges) {
        if (range.stem == start.stem && start.from >= range.from && start.from < range.from + range.count)
            return range.lockId + static_cast<int>(start.from - range.from);
    }
    return std::nullopt;
}

} // namespace lockscope::load::engine

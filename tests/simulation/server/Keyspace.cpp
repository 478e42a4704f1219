#include "simulation/server/Keyspace.h"

#include <algorithm>
#include <utility>

namespace lockscope::simulation {

const Record* Keyspace::find(const std::string& key) const
{
    const auto found = m_records.find(key);
    return found != m_records.end() && found->second.expiresAt >= time() ? &found->second : nullptr;
}

std::optional<Record> Keyspace::copyOf(const std::string& key) const
{
    const auto* record = find(key);
    return record ? std::optional(*record) : std::nullopt;
}

Words Keyspace::keys() const
{
    Words living;
    for (const auto& [key, record] : m_records) {
        if (record.expiresAt >= time())
            living.push_back(key);
    }
    return living;
}

void Keyspace::put(const std::string& key, std::optional<Record> record)
{
    if (std::ranges::count(m_changes, key, &Change::key) == 0)
        m_changes.push_back({.key = key, .before = copyOf(key)});
    const auto isEmpty = [](const auto& value) { return value.empty(); };
    if (record && (std::holds_alternative<std::string>(record->value) || !std::visit(isEmpty, record->value)))
        m_records.insert_or_assign(key, std::move(*record));
    else
        m_records.erase(key);
}

std::vector<Change> Keyspace::takeChanges()
{
    for (auto& change : m_changes)
        change.after = copyOf(change.key);
    return std::exchange(m_changes, {});
}

std::vector<Change> Keyspace::differencesTo(const Keyspace& other) const
{
    std::vector<Change> differences;
    for (const auto& key : keys()) {
        if (copyOf(key) != other.copyOf(key))
            differences.push_back({key, copyOf(key), other.copyOf(key)});
    }
    for (const auto& key : other.keys()) {
        if (!find(key))
            differences.push_back({key, std::nullopt, other.copyOf(key)});
    }
    return differences;
}

} // namespace lockscope::simulation

#pragma once

#include "simulation/base/EventQueue.h"
#include "simulation/server/Value.h"

#include <variant>

namespace lockscope::simulation {

/// In order of insertion, as a small hash is in Redis.
using Hash = std::vector<std::pair<std::string, std::string>>;
using List = std::vector<std::string>;
/// In order of score, then of member.
using SortedSet = std::vector<std::pair<double, std::string>>;

struct Record {
    std::variant<std::string, Hash, List, SortedSet> value;
    /// The last millisecond in which the key exists. It is in world time, so a skewed clock shows only in TIME.
    TimePoint expiresAt = never;

    bool operator==(const Record&) const = default;
};

struct Change {
    std::string key;
    std::optional<Record> before;
    std::optional<Record> after;
};

/// The keys of one node.
class Keyspace {
public:
    /// World time, in the whole milliseconds that expiry counts in.
    [[nodiscard]] static TimePoint time() { return std::chrono::floor<Milliseconds>(worldTime()); }

    /// Null if the key is absent or has expired.
    [[nodiscard]] const Record* find(const std::string& key) const;
    [[nodiscard]] std::optional<Record> copyOf(const std::string& key) const;
    [[nodiscard]] Words keys() const;

    /// Nothing, or an empty collection, deletes the key.
    void put(const std::string& key, std::optional<Record> record);
    /// What put() has changed since the last call.
    std::vector<Change> takeChanges();

    /// What would turn this into the other.
    [[nodiscard]] std::vector<Change> differencesTo(const Keyspace& other) const;

private:
    std::map<std::string, Record> m_records;
    std::vector<Change> m_changes;
};

} // namespace lockscope::simulation

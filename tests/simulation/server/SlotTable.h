#pragma once

#include "simulation/server/Value.h"

#include <map>
#include <span>

namespace lockscope::simulation {

class Node;

[[nodiscard]] int hashSlot(std::string_view key);

/// Which node of a cluster serves which slot. All nodes learn of a change at once.
class SlotTable {
public:
    static constexpr int slotCount = 16384;

    /// In equal ranges.
    explicit SlotTable(std::vector<Node*> nodes);

    [[nodiscard]] const std::vector<Node*>& nodes() const { return m_nodes; }
    [[nodiscard]] Node& ownerOf(int slot) const;
    /// Null unless the slot is migrating.
    [[nodiscard]] Node* importerOf(int slot) const;

    void beginMigration(int slot, Node& target) { m_importers[slot] = &target; }
    [[nodiscard]] Words keysToMove(int slot) const;
    void moveKey(const std::string& key) const;
    /// Moves the keys that are left, too.
    void finishMigration(int slot);

    /// The error with which a node turns away a command for these keys, if it does.
    [[nodiscard]] std::optional<Value> refusal(const Node& node, std::span<const std::string> keys,
                                               bool isAsking) const;
    /// A channel stays with the slot's owner until the migration ends.
    [[nodiscard]] std::optional<Value> channelRefusal(const Node& node, const std::string& channel,
                                                      bool isAsking) const;
    /// The reply to CLUSTER SLOTS.
    [[nodiscard]] Value describe() const;

private:
    std::vector<Node*> m_nodes;
    /// By the first slot of each range.
    std::map<int, Node*> m_owners;
    std::map<int, Node*> m_importers;
};

} // namespace lockscope::simulation

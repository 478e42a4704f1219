#include "simulation/server/SlotTable.h"

#include "simulation/server/Node.h"

#include <algorithm>

namespace lockscope::simulation {

namespace {

Value redirection(const std::string& word, int slot, const Node& node)
{
    return Value::error(word + ' ' + std::to_string(slot) + ' ' + Service::host + ':' + std::to_string(node.port()));
}

} // namespace

int hashSlot(std::string_view key)
{
    const auto open = key.find('{');
    if (const auto close = key.find('}', open); close != std::string_view::npos && close > open + 1)
        key = key.substr(open + 1, close - open - 1);
    unsigned crc = 0;
    for (const char byte : key) {
        crc ^= unsigned{static_cast<unsigned char>(byte)} << 8U;
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc & 0x8000U) != 0 ? (crc << 1U) ^ 0x1021U : crc << 1U;
    }
    return static_cast<int>(crc % SlotTable::slotCount);
}

SlotTable::SlotTable(std::vector<Node*> nodes)
    : m_nodes(std::move(nodes))
{
    for (int index = 0; auto* node : m_nodes) {
        m_owners[index++ * slotCount / static_cast<int>(m_nodes.size())] = node;
        node->joinCluster(*this);
    }
}

Node& SlotTable::ownerOf(int slot) const
{
    return *std::prev(m_owners.upper_bound(slot))->second;
}

Node* SlotTable::importerOf(int slot) const
{
    const auto found = m_importers.find(slot);
    return found == m_importers.end() ? nullptr : found->second;
}

Words SlotTable::keysToMove(int slot) const
{
    auto keys = ownerOf(slot).keyspace().keys();
    std::erase_if(keys, [&](const auto& key) { return hashSlot(key) != slot; });
    return keys;
}

void SlotTable::moveKey(const std::string& key) const
{
    auto& source = ownerOf(hashSlot(key));
    importerOf(hashSlot(key))->store(key, source.keyspace().copyOf(key));
    source.store(key, std::nullopt);
}

void SlotTable::finishMigration(int slot)
{
    for (const auto& key : keysToMove(slot))
        moveKey(key);
    auto& source = ownerOf(slot);
    if (slot + 1 < slotCount)
        m_owners.emplace(slot + 1, &source);
    m_owners[slot] = m_importers.extract(slot).mapped();
    source.loseSlot(slot);
}

std::optional<Value> SlotTable::refusal(const Node& node, std::span<const std::string> keys, bool isAsking) const
{
    if (keys.empty())
        return std::nullopt;
    const int slot = hashSlot(keys.front());
    if (std::ranges::any_of(keys.subspan(1), [&](const auto& key) { return hashSlot(key) != slot; }))
        return Value::error("CROSSSLOT Keys in request don't hash to the same slot");

    const auto& owner = ownerOf(slot);
    const auto* importer = importerOf(slot);
    if (&node != &owner && (&node != importer || !isAsking))
        return redirection("MOVED", slot, owner);
    if (!importer)
        return std::nullopt;

    const auto present = std::ranges::count_if(keys, [&](const auto& key) { return node.keyspace().find(key); });
    const bool isOneKey = std::ranges::count(keys, keys.front()) == std::ssize(keys);
    if (present == std::ssize(keys) || (&node == importer && isOneKey))
        return std::nullopt;
    if (&node == &owner && present == 0)
        return redirection("ASK", slot, *importer);
    return Value::error("TRYAGAIN Multiple keys request during rehashing of slot");
}

std::optional<Value> SlotTable::channelRefusal(const Node& node, const std::string& channel, bool isAsking) const
{
    const int slot = hashSlot(channel);
    if (&node == &ownerOf(slot) || (isAsking && &node == importerOf(slot)))
        return std::nullopt;
    return redirection("MOVED", slot, ownerOf(slot));
}

Value SlotTable::describe() const
{
    auto table = Value::array({});
    for (const auto& [first, node] : m_owners) {
        const auto next = m_owners.upper_bound(first);
        const int last = (next == m_owners.end() ? slotCount : next->first) - 1;
        const auto address = Value::array(
            {Value::bulk(Service::host), Value::integer(node->port()), Value::bulk(node->name()), Value::array({})});
        table.elements.push_back(Value::array({Value::integer(first), Value::integer(last), address}));
    }
    return table;
}

} // namespace lockscope::simulation

#include "lockscope/redis/Topology.h"

#include "lockscope/base/text/Escaping.h"

#include <array>

namespace lockscope::redis {

namespace {

/// CRC-16/XMODEM, which qChecksum() does not offer.
constexpr auto crcTable = [] {
    std::array<quint16, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        unsigned crc = byte << 8U;
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc << 1U) ^ ((crc & 0x8000U) != 0 ? 0x1021U : 0U);
        table[byte] = static_cast<quint16>(crc);
    }
    return table;
}();

/// A node that does not know its own name leaves it empty, and one whose name nobody knows is `?`.
std::optional<Endpoint> announcedEndpoint(const Reply& node, const QString& askedHost)
{
    if (node[0].bytes == "?" || node[1].integer < 1 || node[1].integer > 65535)
        return std::nullopt;
    return Endpoint{node[0].bytes.isEmpty() ? askedHost : escaped(node[0].bytes),
                    static_cast<quint16>(node[1].integer)};
}

size_t placeIn(std::vector<Endpoint>& list, const Endpoint& endpoint)
{
    const auto place = static_cast<size_t>(std::ranges::find(list, endpoint) - list.begin());
    if (place == list.size())
        list.push_back(endpoint);
    return place;
}

} // namespace

int slotOf(QByteArrayView key)
{
    const auto open = key.indexOf('{');
    const auto close = open < 0 ? -1 : key.indexOf('}', open);
    quint16 crc = 0;
    for (const char byte : close > open + 1 ? key.sliced(open + 1, close - open - 1) : key)
        crc = static_cast<quint16>(crc << 8U) ^ crcTable[(crc >> 8U) ^ static_cast<uchar>(byte)];
    return crc % Topology::slotCount;
}

Topology Topology::ofCluster(const Reply& slotTable, const QString& askedHost)
{
    std::vector<const Reply*> rows;
    for (const auto& row : slotTable.elements) {
        if (0 <= row[0].integer && row[0].integer <= row[1].integer && row[1].integer < slotCount)
            rows.push_back(&row);
    }
    std::ranges::sort(rows, {}, [](const Reply* row) { return (*row)[0].integer; });

    Topology cluster{.kind = Kind::Cluster};
    for (const auto* entry : rows) {
        const auto& row = *entry;
        const auto primary = announcedEndpoint(row[2], askedHost);
        if (!primary || (!cluster.ranges.empty() && row[0].integer <= cluster.ranges.back().last))
            continue;
        cluster.ranges.push_back({.first = static_cast<int>(row[0].integer),
                                  .last = static_cast<int>(row[1].integer),
                                  .primary = placeIn(cluster.primaries, *primary),
                                  .replicas = static_cast<int>(row.elements.size()) - 3});
        for (size_t index = 3; index < row.elements.size(); ++index) {
            if (const auto replica = announcedEndpoint(row[index], askedHost))
                placeIn(cluster.replicas, *replica);
        }
        // Redis 7 added both sharded channels and this fourth element, and asking this way needs no further right.
        cluster.capabilities.hasShardedChannels = row[2].elements.size() > 3;
    }
    return cluster;
}

Topology Topology::ofPrimary(Kind kind, const Endpoint& primary, int replicas)
{
    return {.kind = kind, .primaries = {primary}, .ranges = {{0, slotCount - 1, 0, replicas}}};
}

const Topology::SlotRange* Topology::rangeOf(QByteArrayView key) const
{
    const int slot = kind == Kind::Cluster ? slotOf(key) : 0;
    const auto range = std::ranges::lower_bound(ranges, slot, {}, &SlotRange::last);
    return range != ranges.end() && range->first <= slot ? &*range : nullptr;
}

bool Topology::coversEverySlot() const
{
    int covered = 0;
    for (const auto& range : ranges)
        covered += range.last - range.first + 1;
    return covered == slotCount;
}

} // namespace lockscope::redis

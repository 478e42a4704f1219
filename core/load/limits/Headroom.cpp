#include "lockscope/load/limits/Headroom.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/load/limits/LimitGuard.h"

#include <bit>

namespace lockscope::load {

namespace {

/// A fifth of what is free stays so, for the other users.
qint64 spareOf(qint64 limit, qint64 used)
{
    return std::max<qint64>(limit - used, 0) * 4 / 5;
}

QString formatMemory(qint64 bytes)
{
    constexpr double megabyte = 1024 * 1024;
    return Tr::tr("%1 MB").arg(static_cast<double>(bytes) / megabyte, 0, 'f', 1);
}

/// Redis doubles a hash table when it is full, so a few more keys can cost a pointer or two for every key.
qint64 tableGrowthOf(qint64 keys, qint64 added)
{
    const auto after = std::bit_ceil(static_cast<quint64>(keys + added));
    return after > std::bit_ceil(static_cast<quint64>(keys)) ? static_cast<qint64>(after * sizeof(quint64)) : 0;
}

Result<> checkConnections(const Needs& needs, const NodeHeadroom& node)
{
    if (!node.maxClients)
        return {};
    const auto needed = node.isPrimary ? needs.connections : needs.discoveryConnections;
    const auto spare = spareOf(*node.maxClients, node.clients.value_or(0));
    if (needed <= spare)
        return {};
    return fail(
        ErrorCode::Refused,
        Tr::tr("Nothing was run. The run needs up to %1 connections to %2, which can spare %3 (maxclients is "
               "%4). Use fewer clients, or a sandbox.")
            .arg(formatCount(needed), node.endpoint.label(), formatCount(spare), formatCount(*node.maxClients)));
}

Result<> checkMemory(const Needs& needs, const NodeHeadroom& node)
{
    const auto limit = node.maxMemory.value_or(0);
    if (!node.isPrimary || limit == 0)
        return {};
    const auto needed = needs.bytes + node.backlogToFill + tableGrowthOf(node.keys, needs.keys)
                      + tableGrowthOf(node.expiringKeys, needs.keys);
    const auto spare = spareOf(limit, node.usedMemory.value_or(0));
    if (needed <= spare)
        return {};
    return fail(ErrorCode::Refused,
                Tr::tr("Nothing was run. The run needs up to %1 of memory on %2, which can spare %3 (maxmemory is %4). "
                       "A full server evicts keys or refuses writes. Use fewer clients, threads or keys, or a sandbox.")
                    .arg(formatMemory(needed), node.endpoint.label(), formatMemory(spare), formatMemory(limit)));
}

bool hidesConnections(const NodeHeadroom& node)
{
    return !node.maxClients || !node.clients;
}

bool hidesMemory(const NodeHeadroom& node)
{
    return node.isPrimary && node.maxMemory != 0 && (!node.maxMemory || !node.usedMemory);
}

bool hidesEvictions(const NodeHeadroom& node)
{
    return node.isPrimary && !node.hasCounters;
}

} // namespace

Task<Result<Headroom>> readHeadroom(Scheduler* scheduler, redis::Server server, std::stop_token stop)
{
    const redis::ClientOptions options{.server = std::move(server), .access = redis::Access::ReadWrite};
    const auto redis = redis::Client::create(*scheduler, options);
    const std::stop_callback<std::function<void()>> onStop(stop, [&] { redis->link().cut(); });
    if (const auto found = co_await redis->discover(); !found)
        co_return fail(found.error());
    engine::LimitGuard guard(*redis);
    co_return co_await guard.readHeadroom();
}

Result<> checkHeadroom(const Needs& needs, const Headroom& headroom)
{
    for (const auto& node : headroom) {
        if (auto fits = checkConnections(needs, node).and_then([&] { return checkMemory(needs, node); }); !fits)
            return fits;
    }
    return {};
}

bool isFullyKnown(const Headroom& headroom)
{
    return std::ranges::none_of(headroom, [](const NodeHeadroom& node) {
        return hidesConnections(node) || hidesMemory(node) || hidesEvictions(node);
    });
}

QString describeHeadroom(const Needs& needs, const Headroom& headroom)
{
    QStringList lines{Tr::tr("It needs up to %1 connections and %2 of memory on each primary.")
                          .arg(formatCount(needs.connections), formatMemory(needs.bytes))};
    const auto addForFirst = [&](const QString& sentence, const auto& isSilent) {
        if (const auto node = std::ranges::find_if(headroom, isSilent); node != headroom.end())
            lines << sentence.arg(node->endpoint.label());
    };
    addForFirst(Tr::tr("%1 will not tell how many connections it can spare, so the run may lock its users out."),
                hidesConnections);
    addForFirst(Tr::tr("%1 will not tell how much memory it can spare, so the run may make it evict real locks."),
                hidesMemory);
    addForFirst(Tr::tr("%1 will not tell of evictions, so the run cannot stop at one."), hidesEvictions);
    if (std::ranges::none_of(headroom, hidesEvictions))
        lines << Tr::tr("It stops at the first eviction or refused connection.");
    return lines.join(u'\n');
}

} // namespace lockscope::load

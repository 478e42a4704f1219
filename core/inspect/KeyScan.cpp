#include "lockscope/inspect/KeyScan.h"

#include <deque>

namespace lockscope::inspect {

namespace {

/// Either keeps one SCAN to a few milliseconds of the server's time.
constexpr int pacedPageSize = 1000;
constexpr int unpacedPageSize = 2000;
/// Enough for the server to work on one page while we decode another.
constexpr size_t unpacedPagesUnderWay = 2;
/// A paced scan rests this many times as long as each page took, so it slows down with the server.
constexpr int restFactor = 3;

using Visits = std::deque<Task<Result<>>>;

Task<Result<>> finishVisits(Visits& visits, size_t leave)
{
    Result<> outcome;
    while (visits.size() > leave) {
        if (const auto visited = co_await visits.front(); !visited)
            outcome = visited;
        visits.pop_front();
    }
    co_return outcome;
}

/// SCAN would cover this node alone, and the list would look complete.
Task<Result<>> refuseCluster(redis::Client& client)
{
    if (const auto found = co_await client.discover(); !found)
        co_return fail(found.error());
    if (client.topology()->kind == redis::Topology::Kind::Cluster)
        co_return fail(ErrorCode::Refused, Tr::tr("The server is part of a cluster, which is not supported."));
    co_return Result<>();
}

Task<Result<>> scanNode(redis::Client& client, redis::Endpoint node, const KeyScan& scan, Visits& visits,
                        std::stop_token stop)
{
    const int pageSize = scan.paced ? pacedPageSize : unpacedPageSize;
    const size_t underWay = scan.paced ? 0 : unpacedPagesUnderWay;
    quint64 cursor = 0;
    while (!stop.stop_requested()) {
        const auto startedAt = now();
        redis::Command command("SCAN", cursor, "COUNT", pageSize, "TYPE", "hash");
        if (scan.match != "*")
            command.add(redis::Arguments::of("MATCH", scan.match));
        const auto page = co_await client.sendTo(node, command);
        if (!page)
            co_return fail(page.error());

        cursor = (*page)[0].bytes.toULongLong();
        QByteArrayList names;
        for (const auto& name : (*page)[1].elements)
            names << name.bytes;
        const double share = cursor == 0 ? 1 : progressAt(cursor);
        visits.push_back(scan.visit(std::move(names), share));
        if (auto visited = co_await finishVisits(visits, underWay); !visited || cursor == 0)
            co_return visited;
        const auto rest = std::clamp<Duration>((now() - startedAt) * restFactor, 2ms, 2s);
        if (scan.paced)
            co_await sleepFor(client.clock(), rest, stop);
    }
    co_return fail(ErrorCode::Cancelled, Tr::tr("The scan was stopped."));
}

} // namespace

Task<Result<>> scanHashes(redis::Client& client, KeyScan scan, std::stop_token stop)
{
    Visits visits;
    auto scanned = co_await refuseCluster(client);
    if (scanned)
        scanned = co_await scanNode(client, client.topology()->primaries.front(), scan, visits, stop);
    const auto visited = co_await finishVisits(visits, 0);
    co_return scanned.and_then([&] { return visited; });
}

double progressAt(quint64 cursor)
{
    double share = 0;
    for (double weight = 0.5; cursor != 0; cursor >>= 1, weight /= 2)
        share += weight * static_cast<double>(cursor & 1);
    return share;
}

} // namespace lockscope::inspect

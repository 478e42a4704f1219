#include "lockscope/inspect/KeyScan.h"

#include <deque>
#include <numeric>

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

/// How far each primary has come.
using Shares = std::vector<double>;

Task<Result<>> walkNode(redis::Client& client, redis::Endpoint node, const KeyScan& scan, Visits& visits,
                        const Shares& shares, double& share, std::stop_token stop)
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
        share = cursor == 0 ? 1 : progressAt(cursor);
        const double progress = std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size());
        visits.push_back(scan.visit(std::move(names), progress));
        if (auto visited = co_await finishVisits(visits, underWay); !visited || cursor == 0)
            co_return visited;
        const auto rest = std::clamp<Duration>((now() - startedAt) * restFactor, 2ms, 2s);
        if (scan.paced)
            co_await sleepFor(client.clock(), rest, stop);
    }
    co_return fail(ErrorCode::Cancelled, Tr::tr("The scan was stopped."));
}

Task<Result<>> scanPrimaries(redis::Client& client, std::vector<redis::Endpoint> primaries, const KeyScan& scan,
                             std::stop_token stop)
{
    Shares shares(primaries.size());
    std::vector<Visits> visits(primaries.size());
    Visits walks;
    for (size_t index = 0; index < primaries.size(); ++index)
        walks.push_back(walkNode(client, primaries[index], scan, visits[index], shares, shares[index], stop));

    auto outcome = co_await finishVisits(walks, 0);
    for (auto& ofOneNode : visits) {
        if (const auto visited = co_await finishVisits(ofOneNode, 0); outcome)
            outcome = visited;
    }
    co_return outcome;
}

bool placesKeysAlike(const redis::Topology& one, const redis::Topology& other)
{
    const auto place = [](const redis::Topology::SlotRange& range) {
        return std::tuple(range.first, range.last, range.primary);
    };
    return one.primaries == other.primaries && std::ranges::equal(one.ranges, other.ranges, {}, place, place);
}

} // namespace

Task<Result<>> scanHashes(redis::Client& client, KeyScan scan, std::stop_token stop)
{
    constexpr int attempts = 3;
    if (!client.topology()) {
        if (auto found = co_await client.discover(); !found)
            co_return found;
    }
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const auto before = *client.topology();
        auto scanned = co_await scanPrimaries(client, before.primaries, scan, stop);
        if (before.kind == redis::Topology::Kind::Single || stop.stop_requested())
            co_return scanned;

        // A cursor means nothing to another node, and a key may have moved to where the scan had already been.
        const auto found = co_await client.discover();
        if (placesKeysAlike(before, *client.topology()))
            co_return scanned ? found : scanned;
    }
    co_return fail(ErrorCode::Unreachable,
                   Tr::tr("Keys kept moving between nodes during the scan, so it may have missed some."));
}

double progressAt(quint64 cursor)
{
    double share = 0;
    for (double weight = 0.5; cursor != 0; cursor >>= 1, weight /= 2)
        share += weight * static_cast<double>(cursor & 1);
    return share;
}

} // namespace lockscope::inspect

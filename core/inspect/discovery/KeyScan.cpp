#include "lockscope/inspect/discovery/KeyScan.h"

#include "lockscope/base/platform/Platform.h"
#include "lockscope/inspect/model/Glob.h"
#include "lockscope/inspect/reading/NodeHealth.h"

#include <algorithm>
#include <deque>
#include <numeric>

namespace lockscope::inspect {

namespace {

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

/// One run of SCAN through a node.
class Cursor {
public:
    Cursor(redis::Client& client, redis::Endpoint node, QByteArray type, const QByteArray& match, LiteralStart literal)
        : m_client(client)
        , m_node(std::move(node))
        , m_type(std::move(type))
        , m_literal(std::move(literal))
    {
        if (match.count('*') < match.size() || match.isEmpty())
            m_filter.add(redis::Arguments::of("MATCH", match));
    }

    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    [[nodiscard]] double progress() const { return m_hasEnded ? 1 : progressAt(m_position.toULongLong()); }

    Task<Result<QByteArrayList>> next(int pageSize)
    {
        QByteArrayList names;
        if (m_hasEnded)
            co_return names;
        auto page = co_await m_client.sendTo(m_node, command(pageSize));
        // Redis 5 cannot scan by type.
        if (!page && !m_type.isEmpty() && m_scansByType && page.error().message.contains("syntax error")) {
            m_scansByType = false;
            page = co_await m_client.sendTo(m_node, command(pageSize));
        }
        if (!page && redis::isCommandUnknown(page.error()))
            co_return co_await withoutScan(page.error());
        if (!page)
            co_return fail(page.error());
        m_position = (*page)[0].bytes;
        m_hasEnded = m_position == "0" || m_position.isEmpty();
        if (page->elements.size() == 2) {
            names.reserve(std::ssize(page->elements[1].elements));
            for (auto& name : page->elements[1].elements)
                names << std::move(name.bytes);
        }
        if (m_scansByType)
            co_return names;
        co_return co_await thoseOfType(std::move(names));
    }

private:
    [[nodiscard]] redis::Command command(int pageSize) const
    {
        redis::Command scan("SCAN", m_position, "COUNT", pageSize, m_filter);
        if (m_scansByType && !m_type.isEmpty())
            scan.add(redis::Arguments::of("TYPE", m_type));
        return scan;
    }

    Task<Result<QByteArrayList>> withoutScan(Error refusal)
    {
        if (!m_literal.isWholeName)
            co_return fail(redis::explainMissingScan(refusal));
        m_hasEnded = true;
        QByteArrayList names;
        names << m_literal.text;
        if (m_type.isEmpty())
            co_return names;
        co_return co_await thoseOfType(std::move(names));
    }

    Task<Result<QByteArrayList>> thoseOfType(QByteArrayList names)
    {
        std::vector<redis::FutureReply> asked;
        for (const auto& name : std::as_const(names))
            asked.push_back(m_client.send(redis::Command("TYPE", name)));
        QByteArrayList found;
        for (size_t index = 0; const auto& name : std::as_const(names)) {
            auto& pending = asked[index++];
            const auto type = co_await std::move(pending);
            if (!type)
                co_return fail(type.error());
            if (type->bytes == m_type)
                found << name;
        }
        co_return found;
    }

    redis::Client& m_client;
    redis::Endpoint m_node;
    QByteArray m_type;
    LiteralStart m_literal;
    bool m_scansByType = true;
    redis::Arguments m_filter;
    /// Some servers have cursors that are no numbers.
    QByteArray m_position = "0";
    bool m_hasEnded = false;
};

/// SCAN does not tell types, so two cursors go side by side, one of them for hashes alone. The second finds each page
/// in the processor's cache, which costs the server far less than a second pass or a TYPE for each key.
class NodeWalk {
public:
    NodeWalk(redis::Client& client, const redis::Endpoint& node, const KeyScan& scan)
        : m_client(client)
        , m_node(node)
        , m_scan(scan)
        , m_hashes(client, node, "hash", scan.match, literalStartOf(scan.match))
        , m_keys(client, node, {}, '*' + scan.match + '*', literalStartOf(scan.match))
    {
    }

    [[nodiscard]] double progress() const
    {
        if (hasEnded())
            return 1;
        return m_keyCount > 0 ? std::min(m_keysWalked / m_keyCount, 0.99)
                              : std::min(m_hashes.progress(), m_keys.progress());
    }

    Task<Result<>> run(std::function<void()> progressed, std::stop_token stop)
    {
        // From Redis 7.4 on, a cluster node's cursor counts through its slots too, and no longer shows the progress.
        if (m_client.topology()->kind == redis::Topology::Kind::Cluster) {
            const auto size = co_await m_client.sendTo(m_node, redis::Command("DBSIZE"));
            m_keyCount = size ? static_cast<double>(size->integer) : 0;
        }
        auto walk = m_scan.serverShare() < 1 ? walkPaced(progressed, stop) : walkUnpaced(progressed, stop);
        const auto walked = co_await walk;
        const auto visited = co_await finishVisits(m_visits, 0);
        if (walked && stop.stop_requested())
            co_return fail(ErrorCode::Cancelled, Tr::tr("The scan was stopped."));
        co_return walked ? visited : walked;
    }

private:
    [[nodiscard]] bool hasEnded() const { return m_hashes.hasEnded() && m_keys.hasEnded(); }

    Result<KeyPage> pageOf(Result<QByteArrayList> hashes, Result<QByteArrayList> keys, int size)
    {
        if (!hashes || !keys)
            return fail(hashes ? keys.error() : hashes.error());
        m_keysWalked += size;
        return KeyPage{.hashes = std::move(*hashes), .keys = std::move(*keys)};
    }

    Task<Result<>> walkPaced(std::function<void()> progressed, std::stop_token stop)
    {
        const auto pingedAt = now();
        co_await m_client.sendTo(m_node, redis::Command("PING"));
        ScanThrottle pace(m_scan.serverShare(), now() - pingedAt);
        while (!stop.stop_requested()) {
            const auto askedAt = now();
            const auto computedAtFirst = platform::threadCpuTime();
            auto askedHashes = m_hashes.next(pace.pageSize());
            auto keys = co_await m_keys.next(pace.pageSize());
            auto hashes = co_await askedHashes;
            auto page = pageOf(std::move(hashes), std::move(keys), pace.pageSize());
            if (!page)
                co_return fail(page.error());
            const auto cameAt = now();
            const auto computedBefore = platform::threadCpuTime();
            progressed();
            if (auto visited = co_await m_scan.visit(std::move(*page)); !visited || hasEnded())
                co_return visited;
            pace.setServerShare(m_scan.serverShare());
            const auto rest = pace.restAfter({.scanning = cameAt - askedAt,
                                              .reading = now() - cameAt,
                                              .computing = platform::threadCpuTime() - computedBefore,
                                              .distracted = computedBefore - computedAtFirst});
            co_await sleepFor(m_client.scheduler(), rest, stop);
        }
        co_return Result<>();
    }

    /// The cursors take turns, so that the server walks with one while we sort out what the other has brought.
    Task<Result<>> walkUnpaced(std::function<void()> progressed, std::stop_token stop)
    {
        // A few milliseconds of the server's time. With smaller pages it is often left idle.
        constexpr int size = 3 * ScanThrottle::largestPage;
        // A visit takes several round trips, about one with each page.
        constexpr size_t visitsUnderWay = 6;
        auto askedHashes = m_hashes.next(size);
        auto askedKeys = m_keys.next(size);
        Result<> outcome;
        for (bool isLast = false; outcome && !isLast && !stop.stop_requested();) {
            auto hashes = co_await askedHashes;
            isLast = m_hashes.hasEnded();
            askedHashes = m_hashes.next(size);
            // Commands are written when control returns to the event loop.
            co_await sleepFor(m_client.scheduler(), 1us);
            auto keys = co_await askedKeys;
            isLast = isLast && m_keys.hasEnded();
            outcome = pageOf(std::move(hashes), std::move(keys), size).map([&](KeyPage page) {
                progressed();
                m_visits.push_back(m_scan.visit(std::move(page)));
            });
            askedKeys = m_keys.next(size);
            if (outcome)
                outcome = co_await finishVisits(m_visits, visitsUnderWay);
        }
        co_await askedHashes;
        co_await askedKeys;
        co_return outcome;
    }

    redis::Client& m_client;
    redis::Endpoint m_node;
    const KeyScan& m_scan;
    Cursor m_hashes;
    Cursor m_keys;
    double m_keyCount = 0;
    double m_keysWalked = 0;
    Visits m_visits;
};

Task<Result<>> scanPrimaries(redis::Client& client, std::vector<redis::Endpoint> primaries, const KeyScan& scan,
                             std::stop_token stop)
{
    std::deque<NodeWalk> nodes;
    for (const auto& primary : primaries)
        nodes.emplace_back(client, primary, scan);
    const std::function<void()> progressed = [&] {
        const double sum =
            std::transform_reduce(nodes.begin(), nodes.end(), 0.0, std::plus(), std::mem_fn(&NodeWalk::progress));
        scan.progressed(sum / static_cast<double>(nodes.size()));
    };
    Visits walks;
    for (auto& node : nodes)
        walks.push_back(node.run(progressed, stop));
    co_return co_await finishVisits(walks, 0);
}

bool placesKeysAlike(const redis::Topology& one, const redis::Topology& other)
{
    const auto place = [](const redis::Topology::SlotRange& range) {
        return std::tuple(range.first, range.last, range.primary);
    };
    return one.primaries == other.primaries && std::ranges::equal(one.ranges, other.ranges, {}, place, place);
}

} // namespace

Task<Result<>> scanKeys(redis::Client& client, KeyScan scan, std::stop_token stop)
{
    constexpr int attempts = 3;
    if (auto found = co_await awaitTopology(client); !found)
        co_return found;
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

ScanThrottle::ScanThrottle(double serverShare, Duration roundTrip)
    : m_serverShare(serverShare)
    , m_roundTrip(roundTrip)
{
}

Duration ScanThrottle::restAfter(const Effort& page)
{
    constexpr int roundTripsToRead = 5;
    constexpr Duration leastWorkPerKey = 1us;
    constexpr Duration longestRest = 2s;
    // The server works while we do, but a read costs it only a fraction of what it costs us.
    constexpr int ourTimePerServerTime = 4;

    const auto& [scanning, reading, computing, distracted] = page;
    m_roundTrip = std::min(m_roundTrip, scanning);
    const auto scanWork = std::max(scanning - distracted - m_roundTrip, leastWorkPerKey * m_pageSize);
    const auto waited = std::max(reading - computing - m_roundTrip * roundTripsToRead, Duration::zero());

    // A distant server's latency varies, and smaller pages would only add round trips.
    const auto tooLong = std::max<Duration>(5ms, m_roundTrip / 2);
    if (scanWork > tooLong)
        m_pageSize = std::max(m_pageSize / 2, smallestPage);
    else if (scanWork < tooLong / 2)
        m_pageSize = std::min(m_pageSize * 2, largestPage);

    const auto work = scanWork + waited + computing / ourTimePerServerTime;
    const auto passed = scanWork + waited + computing;
    return std::clamp(fromSeconds(toSeconds(work) / m_serverShare) - passed, Duration::zero(), longestRest);
}

} // namespace lockscope::inspect

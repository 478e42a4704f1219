#include "lockscope/trace/HostSearch.h"

#include "lockscope/analysis/TraceFacts.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/locks/Keys.h"
#include "lockscope/trace/live/ClientList.h"
#include "lockscope/trace/live/MonitorStream.h"

namespace lockscope::trace {

namespace {

constexpr Duration pollPeriod = 50ms;
/// It listens from this long before a renewal is due, and for this long at most.
constexpr Duration headStart = 300ms;
constexpr Duration longestListening = 1500ms;
constexpr int mostListenings = 3;
constexpr Duration longestSearch = 2min;

} // namespace

// Coroutines keep these in their frames, which GCC does not allow of an unnamed namespace.

/// Says when to listen, from a lock's TTL alone.
class RenewalSchedule {
public:
    explicit RenewalSchedule(std::optional<Milliseconds> lease)
        : m_lease(lease)
    {
    }

    void note(Duration ttl)
    {
        const auto deadline = now() + ttl;
        if (!m_deadline) {
            // A live watchdog has let at most a third of the lease go, so its next renewal is within half of the rest.
            m_givesUpAt = now() + std::min(ttl / 2 + 1s, longestSearch / 2);
            if (!m_lease && ttl > 19s && ttl <= 30s)
                m_lease = 30s;
        } else if (deadline > *m_deadline + std::min<Duration>(pollPeriod, ttl / 8) && ttl > m_ttl - pollPeriod / 2) {
            m_period = m_renewedAt ? std::optional(now() - *m_renewedAt) : std::nullopt;
            m_renewedAt = now();
            m_lease = std::max(m_lease.value_or(0s) <= ttl + longestListening ? m_lease.value_or(0s) : 0s, ttl);
            m_givesUpAt = now() + ttl;
            m_hasListened = false;
        }
        m_deadline = deadline;
        m_ttl = ttl;
    }

    /// True once for each renewal.
    bool isTimeToListen()
    {
        // Other libraries, and some Redisson versions, renew more often than at a third of the lease.
        const bool isDue = (m_lease && m_ttl <= *m_lease * 2 / 3 + headStart)
                        || (m_period && now() >= *m_renewedAt + *m_period - headStart);
        return isDue && !std::exchange(m_hasListened, true);
    }
    [[nodiscard]] bool isRenewed() const { return m_renewedAt.has_value(); }
    [[nodiscard]] bool isOver() const { return now() > m_givesUpAt; }

private:
    std::optional<Duration> m_lease;
    std::optional<Duration> m_period;
    std::optional<TimePoint> m_deadline;
    std::optional<TimePoint> m_renewedAt;
    Duration m_ttl{};
    TimePoint m_givesUpAt = never;
    bool m_hasListened = false;
};

/// Remembers the connection of the first operation by one client.
struct ClientMatch {
    QByteArray client;
    std::stop_source heard;
    QByteArray connection;

    void note(const Operation& operation)
    {
        const bool isOwn = operation.kind != Operation::Kind::Checked && operation.kind < Operation::Kind::Deleted;
        const inspect::Holder holder{.owner = bytesOf(operation.owner), .process = bytesOf(operation.process)};
        if (isOwn && connection.isEmpty() && holder.client() == client) {
            connection = QByteArrayView(operation.connection).toByteArray();
            heard.request_stop();
        }
    }
};

struct Hearing {
    QByteArray connection;
    /// Nothing if that could not be told.
    std::optional<bool> isRenewed;
    QString obstacle;
};

namespace {

/// Empty if the client was not heard.
Task<Result<QByteArray>> listenOnce(redis::Client* client, const HostQuery* query, std::stop_token stop)
{
    const auto* range = client->topology()->rangeOf(query->lock);
    if (range == nullptr)
        co_return fail(ErrorCode::Unreachable, Tr::tr("Some of the cluster’s slots have no primary."));
    const std::vector nodes(1, client->topology()->primaries[range->primary]);
    ClientMatch match{.client = query->holder.client()};
    const std::stop_callback<std::function<void()>> onStop(
        stop, std::bind_front(&std::stop_source::request_stop, match.heard));
    MonitorStream stream(*client, nodes, query->rules, std::bind_front(&ClientMatch::note, &match));
    const auto opened = co_await stream.open();
    if (!opened)
        co_return fail(opened.error());
    co_await stream.listenUntil(now() + longestListening, match.heard.get_token());
    stream.hangUp();
    if (match.connection.isEmpty() && !stream.trouble().isEmpty())
        co_return fail(ErrorCode::Refused, stream.trouble());
    co_return match.connection;
}

Task<Result<Hearing>> listenForRenewal(redis::Client* client, const HostQuery* query, std::stop_token stop)
{
    const auto& holder = query->holder;
    const auto key = holder.mode == inspect::Mode::Read ? keys::readMarker(query->lock, holder.owner, 1) : query->lock;
    RenewalSchedule schedule(query->lease);
    Hearing hearing;
    const auto end = now() + longestSearch;
    for (int listenings = 0; listenings < mostListenings && !schedule.isOver() && now() < end;) {
        const auto ttl = co_await client->send(redis::Command("PTTL", key));
        if (stop.stop_requested())
            co_return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
        if (!ttl)
            co_return fail(ttl.error());
        if (ttl->integer < 0) {
            hearing.obstacle = ttl->integer == -1 ? Tr::tr("The lock has no expiry, so nothing renews it.")
                                                  : Tr::tr("The lock was released, or ran out, before it was renewed.");
            co_return hearing;
        }
        schedule.note(std::min<Milliseconds>(Milliseconds(ttl->integer), 24h * 365));
        if (!schedule.isTimeToListen()) {
            co_await sleepFor(client->scheduler(), pollPeriod, stop);
            continue;
        }
        ++listenings;
        const auto heard = co_await listenOnce(client, query, stop);
        if (!heard)
            co_return fail(heard.error());
        hearing.connection = *heard;
        if (!heard->isEmpty())
            co_return hearing;
    }
    hearing.isRenewed = schedule.isRenewed();
    hearing.obstacle =
        schedule.isRenewed()
            ? Tr::tr("The lock’s lease was set again, but not by this holder while lockscope listened.")
            : Tr::tr("The lock was not renewed: its holder has stopped, or has a fixed lease and is silent.");
    co_return hearing;
}

HostFinding::State stateOf(const inspect::ClientHost& host, const ClientList& list, bool isAbandoned)
{
    auto state = HostFinding::State::Dead;
    for (const auto& [connection, name] : list.asKeyValueRange()) {
        const bool hasItsName = host.name.isEmpty() ? name != "lockscope" : escaped(name) == host.name;
        if (host.connections.contains(escaped(connection)) && (hasItsName || host.name.isEmpty()))
            return isAbandoned ? HostFinding::State::Paused : HostFinding::State::Connected;
        if (hasItsName && escaped(hostOf(connection.toStdString())) == host.address)
            state = HostFinding::State::Gone;
    }
    return state;
}

void addHeard(HostFinding& finding, const QByteArray& connection, const QByteArray& name)
{
    auto& host = finding.host ? *finding.host : finding.host.emplace();
    host.address = escaped(hostOf(connection.toStdString()));
    host.name = name.isEmpty() ? host.name : escaped(name);
    host.connections.removeAll(escaped(connection));
    constexpr qsizetype mostKept = analysis::bounds::connectionsOfAClient - 1;
    host.connections = host.connections.mid(std::max<qsizetype>(host.connections.size() - mostKept, 0))
                    << escaped(connection);
    host.seenAtMs = wallClock().count();
    finding.wasHeard = true;
    finding.state = HostFinding::State::Running;
}

void addNeighbours(HostFinding& finding, const HostQuery& query, const ClientList& list)
{
    const auto& host = *finding.host;
    for (const auto& [id, other] : query.hosts.asKeyValueRange()) {
        const auto isOpen = [&](const QString& connection) { return list.contains(connection.toUtf8()); };
        if (id == query.holder.client() || other.address != host.address
            || std::ranges::none_of(other.connections, isOpen))
            continue;
        ++finding.neighbours;
        finding.isBehindProxy =
            finding.isBehindProxy
            || std::ranges::find_first_of(other.connections, host.connections) != other.connections.end();
    }
    // The proxy's connections say nothing of the process behind it.
    if (finding.isBehindProxy && !finding.wasHeard)
        finding.state = HostFinding::State::Unknown;
}

} // namespace

HostQuery hostQueryFor(const redis::Server& server, const inspect::RuleTable& rules, const inspect::TrackedLock& lock,
                       const inspect::Holder& holder, const inspect::Hosts& hosts)
{
    const bool isJudged = lock.history.judgedHolder() != nullptr && *lock.history.judgedHolder() == holder;
    return {.server = server,
            .rules = rules,
            .lock = lock.state().name,
            .holder = holder,
            .hosts = hosts,
            .isAbandoned = isJudged && lock.verdict == inspect::Verdict::Abandoned,
            .lease = isJudged && lock.history.renewals().showWatchdog() ? std::optional(lock.history.lease())
                                                                        : std::nullopt};
}

QString hostSearchListening()
{
    return Tr::tr("for a moment around the lock’s next renewal");
}

QString HostFinding::describe() const
{
    if (!host)
        return Tr::tr("Its host was not found. %1 A trace finds every client that does anything with a lock.")
            .arg(obstacle);
    QStringList sentences{(wasHeard ? Tr::tr("It is at %1.") : Tr::tr("It was last seen at %1.")).arg(host->label())};
    switch (state) {
    case State::Running:
        sentences << Tr::tr("Its process is running.");
        break;
    case State::Connected:
        sentences << (isUnrenewed ? Tr::tr("Its process still has connections, and does not renew the lock: it is "
                                           "paused, or has a fixed lease.")
                                  : Tr::tr("Its process still has connections."));
        break;
    case State::Paused:
        sentences << Tr::tr("Its process still has connections and has stopped renewing: it is paused, or its network "
                            "has vanished. It may go on at any time.");
        break;
    case State::Dead:
        sentences << Tr::tr("Its process has no connections left: it is dead.");
        break;
    case State::Gone:
        sentences << Tr::tr("The connections that it had are all closed, so it is most likely dead. Others from that "
                            "address are open.");
        break;
    case State::Unknown:
        sentences << Tr::tr("Whether its process is still there is unknown.") << obstacle;
    }
    if (isBehindProxy)
        sentences << Tr::tr("That address is a proxy’s: other clients use the same connections.");
    else if (neighbours > 0)
        sentences << Tr::tr("Other clients share that address (%1), as on one host or behind a proxy or NAT.")
                         .arg(formatCount(neighbours));
    return sentences.join(' ').simplified();
}

Task<Result<HostFinding>> findHost(Scheduler& scheduler, HostQuery query, std::stop_token stop)
{
    const redis::ClientOptions options{.server = query.server};
    const auto client = redis::Client::create(scheduler, options);
    const auto found = co_await client->discover();
    if (!found)
        co_return fail(found.error());

    HostFinding finding;
    if (query.hosts.contains(query.holder.client()))
        finding.host = query.hosts.value(query.holder.client());
    Hearing hearing;
    if (!query.isAbandoned || !finding.host) {
        auto heard = co_await listenForRenewal(client.get(), &query, stop);
        if (!heard)
            co_return fail(heard.error());
        hearing = std::move(*heard);
    }
    finding.obstacle = hearing.obstacle;
    if (hearing.connection.isEmpty() && !finding.host)
        co_return finding;

    const auto listed = co_await listClients(client.get());
    const auto list = listed.value_or(ClientList());
    if (!hearing.connection.isEmpty())
        addHeard(finding, hearing.connection, list.value(hearing.connection));
    else if (listed)
        finding.state = stateOf(*finding.host, list, query.isAbandoned);
    else
        finding.obstacle = listed.error().message;
    finding.isUnrenewed = hearing.isRenewed == false;
    addNeighbours(finding, query, list);
    co_return finding;
}

} // namespace lockscope::trace

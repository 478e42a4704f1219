#include "lockscope/connections/ReadOnly.h"

#include "lockscope/connections/Store.h"
#include "lockscope/redis/Client.h"

#include <QFileInfo>
#include <QHostInfo>

namespace lockscope::connections {

namespace {

/// Where a server is reached.
struct KnownAddress {
    redis::Endpoint endpoint;
    /// The bastion or proxy on the way, if any.
    QString route;
    /// Of a sentinel, which may watch several.
    QByteArray master;
};

QList<KnownAddress> seedsOf(const Connection& connection)
{
    const auto master = connection.server.sentinel.value_or(redis::Sentinel()).master;
    QList<KnownAddress> addresses;
    for (const auto& seed : connection.server.seeds()) {
        addresses << KnownAddress{seed, routeOf(connection), master}
                  << KnownAddress{connection.server.reachableAddressOf(seed), routeOf(connection), master};
    }
    return addresses;
}

/// Its seeds, and both sides of each of its mappings.
QList<KnownAddress> savedAddressesOf(const Connection& connection)
{
    auto addresses = seedsOf(connection);
    for (const auto& mapping : connection.server.addressMap) {
        addresses << KnownAddress{mapping.announced, routeOf(connection), {}}
                  << KnownAddress{mapping.reachable, routeOf(connection), {}};
    }
    return addresses;
}

/// One spelling for each host. Loopback is another machine at the end of each route.
QString canonicalHost(QString host, const QString& route)
{
    if (const auto socket = QFileInfo(host).canonicalFilePath(); host.startsWith(u'/'))
        return socket.isEmpty() ? host : socket;
    host = host.toLower();
    if (host.endsWith(u'.'))
        host.chop(1);
    const QHostAddress address(host);
    if (host == "localhost" || address.isLoopback() || address == QHostAddress::AnyIPv4
        || address == QHostAddress::AnyIPv6)
        return "localhost@" + route;
    return address.isNull() ? host : address.toString().remove("::ffff:");
}

Task<QSet<QString>> spellingsOf(Scheduler& scheduler, KnownAddress address, std::stop_token stop)
{
    QSet<QString> spellings{canonicalHost(address.endpoint.host, address.route)};
    // Names behind a bastion mean nothing to our resolver.
    if (!address.route.isEmpty() || address.endpoint.isUnixSocket() || !QHostAddress(address.endpoint.host).isNull())
        co_return spellings;
    AsyncEvent answered;
    QObject asking;
    QHostInfo::lookupHost(address.endpoint.host, &asking, [&](const QHostInfo& found) {
        for (const auto& one : found.addresses())
            spellings << canonicalHost(one.toString(), {});
        answered.notify();
    });
    co_await answered.wait(scheduler, now() + 2s, stop);
    co_return spellings;
}

Task<bool> areOneServer(Scheduler& scheduler, KnownAddress one, KnownAddress other, std::stop_token stop)
{
    if (one.endpoint.port != other.endpoint.port
        || (!one.master.isEmpty() && !other.master.isEmpty() && one.master != other.master))
        co_return false;
    if (canonicalHost(one.endpoint.host, one.route) == canonicalHost(other.endpoint.host, other.route))
        co_return true;
    auto resolving = spellingsOf(scheduler, one, stop);
    const auto others = co_await spellingsOf(scheduler, other, stop);
    const auto ones = co_await resolving;
    co_return ones.intersects(others);
}

/// The label of the first of the saved connections that has one of the addresses, or nothing.
Task<QString> labelAt(Scheduler& scheduler, QList<KnownAddress> addresses, QList<Connection> saved,
                      std::stop_token stop)
{
    QStringList labels;
    std::vector<Task<bool>> comparisons;
    for (const auto& connection : std::as_const(saved)) {
        for (const auto& seed : savedAddressesOf(connection)) {
            for (const auto& address : std::as_const(addresses)) {
                labels << connection.label;
                comparisons.push_back(areOneServer(scheduler, seed, address, stop));
            }
        }
    }
    QString found;
    for (qsizetype index = 0; auto& comparison : comparisons) {
        const bool isSame = co_await comparison;
        if (isSame && found.isEmpty())
            found = labels.at(index);
        ++index;
    }
    co_return found;
}

/// Each sentinel says on the nodes that it watches, every 2 s: `ip,port,run id,epoch,master name,…`.
Task<QList<KnownAddress>> sentinelsOf(redis::Client& client, QString route, std::stop_token stop)
{
    const QByteArray channel = "__sentinel__:hello";
    QList<KnownAddress> sentinels;
    const auto listeners = co_await client.send(redis::Command("PUBSUB", "NUMSUB", channel));
    if (!listeners || (*listeners)[1].integer == 0)
        co_return sentinels;
    const auto hellos = client.subscribe({.name = channel, .isPattern = true});
    QObject::connect(hellos.get(), &redis::Subscription::messageReceived,
                     [&](const QByteArray&, const QByteArray& hello) {
                         const auto fields = hello.split(',');
                         const redis::Endpoint sentinel{QString::fromUtf8(fields.first()), fields.value(1).toUShort()};
                         sentinels << KnownAddress{sentinel, route, fields.value(4)};
                     });
    co_await sleepUntil(client.scheduler(), now() + 2500ms, stop);
    co_return sentinels;
}

/// The primary or the replicas that a reply to ROLE names. After a failover, the saved address is one of those.
std::vector<redis::Endpoint> peersIn(const redis::Reply& role)
{
    if (role[0].bytes == "slave")
        return {{QString::fromUtf8(role[1].bytes), static_cast<quint16>(role[2].integer)}};
    std::vector<redis::Endpoint> replicas;
    for (const auto& replica : role[2].elements)
        replicas.push_back({QString::fromUtf8(replica[0].bytes), replica[1].bytes.toUShort()});
    return replicas;
}

/// The other ways into the node that was given: its Unix socket, its plain port and its TLS port.
Task<QList<KnownAddress>> listenersOf(redis::Client& client, QString route)
{
    const auto given = client.options().server.endpoint();
    QHash<QByteArray, QByteArray> settings;
    for (const auto* name : {"unixsocket", "port", "tls-port"}) {
        const auto reply = co_await client.sendTo(given, redis::Command("CONFIG", "GET", name));
        settings[name] = reply ? (*reply)[1].bytes : QByteArray();
    }
    const auto ports = std::to_array({settings["port"].toUShort(), settings["tls-port"].toUShort()});
    QList<KnownAddress> addresses;
    // Behind a forwarded port, these are addresses on another machine.
    if (!given.isUnixSocket() && std::ranges::count(ports, given.port) == 0)
        co_return addresses;
    const auto host = given.isUnixSocket() ? QStringLiteral("localhost") : given.host;
    for (const auto port : ports) {
        if (port != 0)
            addresses << KnownAddress{{host, port}, route, {}};
    }
    if (!settings["unixsocket"].isEmpty() && canonicalHost(host, route) == "localhost@")
        addresses << KnownAddress{{QString::fromUtf8(settings["unixsocket"]), 0}, {}, {}};
    co_return addresses;
}

Task<Result<QList<KnownAddress>>> otherAddressesOf(Scheduler& scheduler, Connection connection, bool needsSentinels,
                                                   std::stop_token stop)
{
    const redis::ClientOptions options{.server = connection.server};
    const auto client = redis::Client::create(scheduler, options);
    const std::stop_callback<std::function<void()>> onStop(stop, [&] { client->link().cut(); });
    if (const auto found = co_await client->discover(); !found)
        co_return fail(found.error());
    const auto topology = *client->topology();
    QList<KnownAddress> addresses;
    if (topology.kind != redis::Topology::Kind::Cluster) {
        if (needsSentinels)
            addresses = co_await sentinelsOf(*client, routeOf(connection), stop);
        const auto role = co_await client->send(redis::Command("ROLE"));
        for (const auto& peer : peersIn(role.value_or(redis::Reply())))
            addresses << KnownAddress{peer, routeOf(connection), {}};
    }
    for (const auto* nodes : {&topology.primaries, &topology.replicas}) {
        for (const auto& node : *nodes)
            addresses << KnownAddress{node, routeOf(connection), {}};
    }
    if (!connection.server.sentinel) {
        const auto listening = co_await listenersOf(*client, routeOf(connection));
        addresses += listening;
    }
    co_return addresses;
}

Task<Result<Connection>> findSavedLock(Scheduler& scheduler, Connection connection, std::stop_token stop)
{
    connection.lockedBy.clear();
    if (connection.isLocked)
        co_return connection;
    auto saved = store::all();
    if (!saved) {
        co_return fail(
            saved.error().code,
            Tr::tr("It cannot be told whether this server is saved as read-only. %1").arg(saved.error().message));
    }
    saved->removeIf([](const Connection& one) { return !one.isLocked; });
    if (saved->isEmpty())
        co_return connection;

    connection.lockedBy = co_await labelAt(scheduler, seedsOf(connection), *saved, stop);
    if (!connection.lockedBy.isEmpty())
        co_return connection;
    const bool needsSentinels =
        std::ranges::any_of(*saved, [](const Connection& one) { return one.server.sentinel.has_value(); });
    const auto others = co_await otherAddressesOf(scheduler, connection, needsSentinels, stop);
    if (others)
        connection.lockedBy = co_await labelAt(scheduler, *others, *saved, stop);
    if (stop.stop_requested())
        co_return fail(ErrorCode::Cancelled, Tr::tr("Interrupted."));
    if (!others)
        co_return fail(others.error());
    co_return connection;
}

} // namespace

Task<Result<Connection>> withSavedLock(Scheduler& scheduler, Connection connection, std::stop_token stop)
{
    return findSavedLock(scheduler, std::move(connection), std::move(stop));
}

} // namespace lockscope::connections

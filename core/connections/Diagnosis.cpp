#include "lockscope/connections/Diagnosis.h"

#include "lockscope/redis/Client.h"

namespace lockscope::connections {

namespace {

using redis::Command;

constexpr auto probeKey = "lockscope:probe";

QList<DiagnosisStep> stepsOf(const Connection& connection)
{
    QList<DiagnosisStep> steps{DiagnosisStep::Name, DiagnosisStep::Tcp, DiagnosisStep::Login, DiagnosisStep::Rights};
    if (connection.server.tls)
        steps.insert(2, DiagnosisStep::Tls);
    if (connection.server.endpoint().isUnixSocket())
        return {DiagnosisStep::Socket, DiagnosisStep::Login, DiagnosisStep::Rights};
    // The proxy resolves the names.
    if (connection.server.proxy || !connection.sshHost.isEmpty())
        steps.front() = DiagnosisStep::Proxy;
    return steps;
}

DiagnosisStep stepOf(const Error& error)
{
    switch (error.stage) {
    case ConnectStage::Proxy:
        return DiagnosisStep::Proxy;
    case ConnectStage::Name:
        return DiagnosisStep::Name;
    case ConnectStage::Tcp:
        return DiagnosisStep::Tcp;
    case ConnectStage::Tls:
        return DiagnosisStep::Tls;
    case ConnectStage::Login:
    case ConnectStage::None:
        break;
    }
    return error.code == ErrorCode::Denied ? DiagnosisStep::Rights : DiagnosisStep::Login;
}

Diagnosis failedDiagnosis(const Connection& connection, const Error& error)
{
    Diagnosis diagnosis{stepsOf(connection), stepOf(error), error.message};
    // ssh tells its SOCKS client nothing of a host that it cannot reach: it just hangs up.
    if (error.stage == ConnectStage::Proxy && connection.tunnel && connection.tunnel->isRunning()) {
        diagnosis.failedStep = DiagnosisStep::Tcp;
        diagnosis.message = Tr::tr("%1 cannot reach %2. %3")
                                .arg(connection.sshHost, connection.server.label(), connection.tunnel->takeMessages());
    } else if (!diagnosis.steps.contains(*diagnosis.failedStep)) {
        diagnosis.failedStep =
            diagnosis.steps.contains(DiagnosisStep::Tcp) ? DiagnosisStep::Tcp : DiagnosisStep::Socket;
    }
    return diagnosis;
}

/// The names of commands that cannot be used.
struct Unusable {
    QStringList forbidden;
    QStringList unknown;
};

/// Being denied one made-up key, or being sent to its node, says nothing of the real ones.
Task<Result<Unusable>> unusableAmong(redis::Client* client, std::vector<Command> commands)
{
    Unusable unusable;
    const auto primaries = client->topology()->primaries;
    for (const auto& node : primaries) {
        for (const auto& command : commands) {
            const auto reply = co_await client->sendTo(node, command);
            if (reply || reply.error().code == ErrorCode::WrongType || redis::isKeyForbidden(reply.error()))
                continue;
            const auto& error = reply.error();
            const bool isScan = command.name() == "SCAN";
            if (isScan && redis::isCommandUnknown(error))
                co_return fail(redis::explainMissingScan(error));
            if (error.code == ErrorCode::Denied)
                (redis::isCommandUnknown(error) ? unusable.unknown : unusable.forbidden)
                    << QString::fromLatin1(command.name());
            else if (isScan || error.code != ErrorCode::Refused)
                co_return fail(error);
        }
    }
    unusable.forbidden.removeDuplicates();
    unusable.unknown.removeDuplicates();
    co_return unusable;
}

Task<Result<>> checkListing(redis::Client* client)
{
    if (!client->topology()->coversEverySlot())
        co_return fail(ErrorCode::Unreachable, Tr::tr("Some slots of the cluster are served by no node."));
    const std::vector essential{Command("SCAN", 0, "COUNT", 1), Command("PTTL", probeKey),
                                Command("HSCAN", probeKey, 0)};
    const auto missing = co_await unusableAmong(client, essential);
    if (!missing)
        co_return fail(missing.error());
    if (!missing->forbidden.isEmpty())
        co_return fail(
            ErrorCode::Denied,
            Tr::tr("Listing locks needs %1, which this user may not run.").arg(missing->forbidden.join(", ")));
    if (!missing->unknown.isEmpty())
        co_return fail(
            ErrorCode::Denied,
            Tr::tr("Listing locks needs %1, which this server does not offer.").arg(missing->unknown.join(", ")));
    co_return Result<>();
}

/// Yields a sentence for each thing that `list` would say it cannot show because of a replica.
Task<Result<QStringList>> checkReplicas(redis::Client* client)
{
    const auto topology = *client->topology();
    QStringList limits;
    if (topology.kind == redis::Topology::Kind::Single) {
        const Command question("INFO", "replication");
        const auto info = co_await client->sendTo(topology.primaries.front(), question);
        if (info && info->infoField("master_link_status") == "down")
            co_return fail(ErrorCode::Unreachable,
                           Tr::tr("This replica has lost its primary, so its locks may be long out of date."));
        if (info && info->infoField("role") == "slave")
            limits << Tr::tr("This server is a replica: it may lag, it knows of no waiters, and it cannot release.");
    }
    std::vector<redis::FutureReply> pings;
    pings.reserve(topology.replicas.size());
    for (const auto& replica : topology.replicas)
        pings.push_back(client->sendTo(replica, Command("PING")));
    for (auto& ping : pings) {
        const auto pong = co_await std::move(ping);
        if (!pong && isOutage(pong.error()))
            limits << Tr::tr("Waiters that listen on a replica are not counted. %1").arg(pong.error().message);
    }
    co_return limits;
}

QString describeTopology(const redis::Topology& topology)
{
    if (topology.kind == redis::Topology::Kind::Cluster)
        return Tr::tr("Reached every primary of the cluster: %1.").arg(topology.primaries.size());
    const auto sentence =
        topology.kind == redis::Topology::Kind::Single ? Tr::tr("Reached %1.") : Tr::tr("Reached the primary, %1.");
    return sentence.arg(topology.primaries.front().label());
}

Task<Result<Diagnosis>> examine(redis::Client* client)
{
    if (const auto found = co_await client->discover(); !found)
        co_return fail(found.error());

    const auto lists = co_await checkListing(client);
    if (!lists)
        co_return fail(lists.error());

    const std::vector helpful{Command("PUBSUB", "NUMSUB"), Command("INFO", "server"), Command("TIME"),
                              Command("LRANGE", probeKey, 0, 0)};
    const auto missing = co_await unusableAmong(client, helpful);
    auto limits = co_await checkReplicas(client);
    if (!missing || !limits)
        co_return fail(missing ? limits.error() : missing.error());
    if (!missing->forbidden.isEmpty())
        *limits << Tr::tr("This user may not run %1, so less can be shown.").arg(missing->forbidden.join(", "));
    if (!missing->unknown.isEmpty())
        *limits << Tr::tr("This server does not offer %1, so less can be shown.").arg(missing->unknown.join(", "));
    const bool isLimited = !limits->isEmpty();
    limits->prepend(describeTopology(*client->topology()));
    co_return Diagnosis{.message = limits->join(' '), .isLimited = isLimited};
}

} // namespace

QString titleOf(DiagnosisStep step)
{
    const std::array titles{Tr::tr("Proxy"), Tr::tr("Name", "resolving a host name"),
                            Tr::tr("TCP"),   Tr::tr("Socket"),
                            Tr::tr("TLS"),   Tr::tr("Login"),
                            Tr::tr("Rights")};
    return titles.at(static_cast<size_t>(step));
}

Task<Diagnosis> diagnose(Connection connection, SshListener listener, std::stop_token stop)
{
    const auto opened = co_await openTunnel(connection, listener, stop);
    if (!opened)
        co_return Diagnosis{stepsOf(connection), stepsOf(connection).front(), opened.error().message};

    Scheduler scheduler;
    const auto client = redis::Client::create(scheduler, {.server = opened->server});
    const std::stop_callback onStop(stop, std::function<void()>([link = &client->link()] { link->cut(); }));
    auto diagnosis = co_await examine(client.get());
    if (!diagnosis)
        co_return failedDiagnosis(*opened, diagnosis.error());
    diagnosis->steps = stepsOf(connection);
    co_return *diagnosis;
}

} // namespace lockscope::connections

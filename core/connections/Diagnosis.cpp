#include "lockscope/connections/Diagnosis.h"

#include "lockscope/redis/Client.h"

namespace lockscope::connections {

namespace {

using redis::Command;

QList<Step> stepsOf(const Connection& connection)
{
    QList<Step> steps{Step::Name, Step::Tcp, Step::Login, Step::Rights};
    if (connection.server.tls)
        steps.insert(2, Step::Tls);
    // The proxy resolves the names.
    if (connection.server.proxy || !connection.sshHost.isEmpty())
        steps.front() = Step::Proxy;
    return steps;
}

Step stepOf(const Error& error)
{
    switch (error.stage) {
    case Stage::Proxy:
        return Step::Proxy;
    case Stage::Name:
        return Step::Name;
    case Stage::Tcp:
        return Step::Tcp;
    case Stage::Tls:
        return Step::Tls;
    case Stage::Login:
    case Stage::None:
        break;
    }
    return error.code == ErrorCode::Denied ? Step::Rights : Step::Login;
}

Diagnosis failedDiagnosis(const Connection& connection, const Error& error)
{
    Diagnosis diagnosis{stepsOf(connection), stepOf(error), error.message};
    // ssh tells its SOCKS client nothing of a host that it cannot reach: it just hangs up.
    if (error.stage == Stage::Proxy && connection.tunnel && connection.tunnel->isRunning()) {
        diagnosis.failedStep = Step::Tcp;
        diagnosis.message = Tr::tr("%1 cannot reach %2. %3")
                                .arg(connection.sshHost, connection.server.label(), connection.tunnel->takeMessages());
    } else if (!diagnosis.steps.contains(*diagnosis.failedStep)) {
        diagnosis.failedStep = Step::Tcp;
    }
    return diagnosis;
}

/// Yields the names of those that the user may not send. Being denied one made-up key says nothing of the real ones.
Task<Result<QStringList>> deniedAmong(redis::Client* client, std::vector<Command> commands)
{
    QStringList denied;
    const auto primaries = client->topology()->primaries;
    for (const auto& node : primaries) {
        for (const auto& command : commands) {
            const auto reply = co_await client->sendTo(node, command);
            if (reply || reply.error().code == ErrorCode::Refused || reply.error().code == ErrorCode::WrongType)
                continue;
            if (reply.error().code != ErrorCode::Denied)
                co_return fail(reply.error());
            if (!redis::isKeyForbidden(reply.error()))
                denied << QString::fromLatin1(command.name());
        }
    }
    denied.removeDuplicates();
    co_return denied;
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

    const QByteArray key = "lockscope:probe";
    const std::vector essential{Command("SCAN", 0, "COUNT", 1), Command("PTTL", key), Command("HSCAN", key, 0)};
    const auto missing = co_await deniedAmong(client, essential);
    if (!missing)
        co_return fail(missing.error());
    if (!missing->isEmpty())
        co_return fail(ErrorCode::Denied,
                       Tr::tr("Listing locks needs %1, which this user may not run.").arg(missing->join(", ")));

    const std::vector helpful{Command("PUBSUB", "NUMSUB"), Command("INFO", "server"), Command("TIME"),
                              Command("LRANGE", key, 0, 0)};
    const auto limits = co_await deniedAmong(client, helpful);
    if (!limits)
        co_return fail(limits.error());
    Diagnosis diagnosis{.message = describeTopology(*client->topology()), .isLimited = !limits->isEmpty()};
    if (diagnosis.isLimited)
        diagnosis.message += ' ' + Tr::tr("This user may not run %1, so less can be shown.").arg(limits->join(", "));
    co_return diagnosis;
}

} // namespace

QString titleOf(Step step)
{
    const std::array titles{Tr::tr("Proxy"), Tr::tr("Name", "resolving a host name"),
                            Tr::tr("TCP"),   Tr::tr("TLS"),
                            Tr::tr("Login"), Tr::tr("Rights")};
    return titles.at(static_cast<size_t>(step));
}

Task<Diagnosis> diagnose(Connection connection, SshListener listener, std::stop_token stop)
{
    const auto opened = co_await openTunnel(connection, listener, stop);
    if (!opened)
        co_return Diagnosis{stepsOf(connection), stepsOf(connection).front(), opened.error().message};

    Clock clock;
    const auto client = redis::Client::create(clock, {.server = opened->server});
    const std::stop_callback onStop(stop, std::function<void()>([link = &client->link()] { link->cut(); }));
    auto diagnosis = co_await examine(client.get());
    if (!diagnosis)
        co_return failedDiagnosis(*opened, diagnosis.error());
    diagnosis->steps = stepsOf(connection);
    co_return *diagnosis;
}

} // namespace lockscope::connections

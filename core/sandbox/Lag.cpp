#include "lockscope/sandbox/Lag.h"

namespace lockscope {

namespace {

constexpr auto promotionLimit = 15s;
constexpr auto promotionPause = 50ms;

using Settings = std::vector<std::pair<QByteArray, QByteArray>>;

/// The first is what a sentinel goes by, and the second a cluster.
Settings candidacy(bool mayTakeOver)
{
    return {{"replica-priority", mayTakeOver ? "100" : "0"},
            {"cluster-replica-no-failover", mayTakeOver ? "no" : "yes"}};
}

Settings replicationPassword(const QByteArray& password)
{
    return {{"masterauth", password}};
}

Task<Result<>> configure(Deployment* deployment, const Sandbox* node, Settings settings)
{
    for (const auto& setting : settings) {
        const redis::Command change("CONFIG", "SET", setting.first, setting.second);
        if (const auto reply = co_await deployment->call(node, change); !reply)
            co_return fail(reply.error());
    }
    co_return Result<>();
}

/// A replica's is `slave`, its primary's host and port, and the state of its link. It is empty for a node that is down.
Task<redis::Reply> roleOf(Deployment* deployment, const Sandbox* node)
{
    const redis::Command question("ROLE");
    const auto reply = co_await deployment->call(node, question);
    co_return reply.value_or(redis::Reply());
}

} // namespace

Task<Result<const Sandbox*>> lagSuccessorOf(Deployment* deployment, const Sandbox* primary)
{
    const Sandbox* successor = nullptr;
    std::vector<const Sandbox*> others;
    for (const auto& node : deployment->nodes()) {
        const auto role = co_await roleOf(deployment, node.get());
        if (role[0].bytes != "slave" || role[2].integer != primary->server().port)
            continue;
        if (successor == nullptr && role[3].bytes == "connected")
            successor = node.get();
        else
            others.push_back(node.get());
    }
    if (successor == nullptr) {
        co_return fail(ErrorCode::Process,
                       Tr::tr("%1 has no replica left to fail over to.").arg(primary->endpoint().label()));
    }

    for (const auto* other : others)
        co_await configure(deployment, other, candidacy(false));
    if (const auto barred = co_await configure(deployment, successor, replicationPassword("wrong")); !barred)
        co_return fail(barred.error());
    const redis::Command hangUp("CLIENT", "KILL", "TYPE", "master");
    const auto cut = co_await deployment->call(successor, hangUp);
    co_return cut.map([successor](const redis::Reply&) { return successor; });
}

Task<> endLag(Deployment* deployment, const Sandbox* successor, Scheduler* scheduler, std::stop_token stop)
{
    for (const auto deadline = now() + promotionLimit; now() < deadline && !stop.stop_requested();) {
        if (const auto role = co_await roleOf(deployment, successor); role[0].bytes == "master")
            break;
        co_await sleepFor(*scheduler, promotionPause, stop);
    }
    // A node that is down comes back with its first settings.
    co_await configure(deployment, successor, replicationPassword(successor->server().password));
    for (const auto& node : deployment->nodes())
        co_await configure(deployment, node.get(), candidacy(true));
}

} // namespace lockscope
